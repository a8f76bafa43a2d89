//! A population of trial positions, and how each algorithm moves it.

use super::algorithm::Algorithm;
use base::random::{Rng, Seed, below, uniform};
use base::stats::Span;
use serde::{Deserialize, Serialize};

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    /// Every member has the same cost, to the tolerance.
    Converged,
    /// It has used all its evaluations.
    BudgetSpent,
}

/// One trial solution.
#[derive(Clone, Debug)]
pub struct Member {
    /// A value for each parameter.
    pub position: Vec<f64>,
    /// Lower is better. Infinite where the cost has no value.
    pub cost: f64,
}

/// One run of an algorithm, which minimises the cost `F` inside bounds.
pub struct Search<F> {
    algorithm: Algorithm,
    bounds: Vec<Span>,
    cost: F,
    rng: Rng,
    members: Vec<Member>,
    /// Each particle's velocity. Empty for the other algorithms.
    velocities: Vec<Vec<f64>>,
    /// Each particle's own best, or the three leading wolves. Empty for the other algorithms.
    remembered: Vec<Member>,
    best: Member,
    evaluations: usize,
    budget: usize,
}

impl<F: FnMut(&[f64]) -> f64> Search<F> {
    /// Starts ten members per parameter at random inside `bounds`, with as many evaluations to spend as
    /// `generations` of DE would take.
    pub fn new(algorithm: Algorithm, bounds: Vec<Span>, generations: usize, seed: Seed, cost: F) -> Self {
        let size = 10 * bounds.len().max(1);
        let best = Member { position: bounds.iter().map(|span| span.at(0.5)).collect(), cost: f64::INFINITY };
        let budget = size * generations;
        let mut search = Self {
            algorithm,
            bounds,
            cost,
            rng: seed.rng(),
            members: Vec::new(),
            velocities: Vec::new(),
            remembered: Vec::new(),
            best,
            evaluations: 0,
            budget,
        };
        for _ in 0..size {
            let mut position: Vec<f64> = search.bounds.iter().map(|span| span.at(uniform(&mut search.rng))).collect();
            let cost = search.evaluate(&mut position);
            search.members.push(Member { position, cost });
        }
        search
    }

    /// Brings a position inside the bounds and returns its cost. A cost that is not finite ranks last.
    fn evaluate(&mut self, position: &mut [f64]) -> f64 {
        position.iter_mut().zip(&self.bounds).for_each(|(value, span)| *value = span.clamp(*value));
        self.evaluations += 1;
        let cost = (self.cost)(position);
        let cost = if cost.is_finite() { cost } else { f64::INFINITY };
        if cost < self.best.cost {
            self.best.position.copy_from_slice(position);
            self.best.cost = cost;
        }
        cost
    }

    /// One iteration: N evaluations for DE, PSO and GWO, 4N for SOS and one for HS.
    pub fn step(&mut self) {
        match self.algorithm {
            Algorithm::De => self.differential_evolution(),
            Algorithm::Pso => self.particle_swarm(),
            Algorithm::Gwo => self.grey_wolves(),
            Algorithm::Hs => self.harmony(),
            Algorithm::Sos => self.symbiosis(),
        }
    }

    /// Why the search should stop, if it should. A tolerance of zero spends the whole budget.
    pub fn stop(&self, tolerance: f64) -> Option<Stop> {
        if self.evaluations >= self.budget {
            return Some(Stop::BudgetSpent);
        }
        let is_close = |member: &Member| member.cost - self.best.cost < tolerance * self.best.cost.abs();
        self.members.iter().all(is_close).then_some(Stop::Converged)
    }

    /// Steps until it stops. Returns why, and the best cost against evaluations at geometrically spaced points.
    pub fn run(&mut self, tolerance: f64) -> (Stop, Vec<[f64; 2]>) {
        let mut history = vec![[self.evaluations as f64, self.best.cost]];
        loop {
            self.step();
            let stop = self.stop(tolerance);
            if stop.is_some() || self.evaluations as f64 > 1.04 * history[history.len() - 1][0] {
                history.push([self.evaluations as f64, self.best.cost]);
            }
            if let Some(stop) = stop {
                return (stop, history);
            }
        }
    }

    /// Steps until it has spent this many evaluations.
    pub fn advance_to(&mut self, evaluations: usize) {
        while self.evaluations < evaluations {
            self.step();
        }
    }

    /// The position of lowest cost that has been evaluated so far.
    pub fn best(&self) -> &Member {
        &self.best
    }

    /// The population as it now stands.
    pub fn members(&self) -> &[Member] {
        &self.members
    }
}

// One iteration of each algorithm.
impl<F: FnMut(&[f64]) -> f64> Search<F> {
    /// A fresh uniform number from 0 to 1: the r of the published methods.
    fn r(&mut self) -> f64 {
        uniform(&mut self.rng)
    }

    /// A member that is none of those given.
    fn another(&mut self, taken: &[usize]) -> usize {
        loop {
            let index = below(self.members.len(), &mut self.rng);
            if !taken.contains(&index) {
                return index;
            }
        }
    }

    /// Replaces a member with the trial, if the trial is no worse.
    fn offer(&mut self, index: usize, trial: &mut Vec<f64>) {
        let cost = self.evaluate(trial);
        let member = &mut self.members[index];
        if cost <= member.cost {
            member.cost = cost;
            std::mem::swap(&mut member.position, trial);
        }
    }

    fn move_to(&mut self, index: usize, mut position: Vec<f64>) {
        self.members[index].cost = self.evaluate(&mut position);
        self.members[index].position = position;
    }

    fn differential_evolution(&mut self) {
        let (weight, crossover) = (Span::new(0.5, 0.8).at(self.r()), Span::new(0.7, 0.9).at(self.r()));
        let mut trial = vec![0.0; self.bounds.len()];
        for i in 0..self.members.len() {
            let a = self.another(&[i]);
            let b = self.another(&[i, a]);
            let c = self.another(&[i, a, b]);
            let always = below(trial.len(), &mut self.rng);
            let [own, a, b, c] = [i, a, b, c].map(|index| &self.members[index].position);
            for (k, value) in trial.iter_mut().enumerate() {
                let mutant = a[k] + weight * (b[k] - c[k]);
                *value = if uniform(&mut self.rng) < crossover || k == always { mutant } else { own[k] };
            }
            self.offer(i, &mut trial);
        }
    }

    fn particle_swarm(&mut self) {
        if self.remembered.is_empty() {
            self.remembered = self.members.clone();
            self.velocities = vec![vec![0.0; self.bounds.len()]; self.members.len()];
        }
        for i in 0..self.members.len() {
            let mut position = self.members[i].position.clone();
            for (k, x) in position.iter_mut().enumerate() {
                let pull = self.r() * (self.remembered[i].position[k] - *x) + self.r() * (self.best.position[k] - *x);
                let velocity = 0.7298 * self.velocities[i][k] + 1.49618 * pull;
                *x += velocity;
                self.velocities[i][k] = if self.bounds[k].contains(*x) { velocity } else { 0.0 };
            }
            self.move_to(i, position);
            if self.members[i].cost < self.remembered[i].cost {
                self.remembered[i] = self.members[i].clone();
            }
        }
    }

    fn grey_wolves(&mut self) {
        self.remembered.extend(self.members.iter().cloned());
        self.remembered.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        self.remembered.truncate(3);
        let a = 2.0 * (1.0 - self.evaluations as f64 / self.budget as f64).max(0.0);
        for i in 0..self.members.len() {
            let mut position = self.members[i].position.clone();
            for (k, x) in position.iter_mut().enumerate() {
                let leaders = [0, 1, 2].map(|rank| self.remembered[rank].position[k]);
                let proposals =
                    leaders.map(|leader| leader - a * (2.0 * self.r() - 1.0) * (2.0 * self.r() * leader - *x).abs());
                *x = proposals.iter().sum::<f64>() / 3.0;
            }
            self.move_to(i, position);
        }
    }

    fn harmony(&mut self) {
        const MEMORY_RATE: f64 = 0.95;
        const PITCH_RATE: f64 = 0.55;
        // The bandwidth narrows from 1 % to 0.01 % of each range over the run.
        let bandwidth = 0.01 * 0.01f64.powf(self.evaluations as f64 / self.budget as f64);
        let mut trial = Vec::with_capacity(self.bounds.len());
        for k in 0..self.bounds.len() {
            let (span, remembered) = (self.bounds[k], self.another(&[]));
            let pitch = if self.r() < PITCH_RATE { bandwidth * span.width() * (2.0 * self.r() - 1.0) } else { 0.0 };
            trial.push(if self.r() < MEMORY_RATE {
                self.members[remembered].position[k] + pitch
            } else {
                span.at(self.r())
            });
        }
        let worst = (0..self.members.len()).max_by(|&a, &b| self.members[a].cost.total_cmp(&self.members[b].cost));
        self.offer(worst.unwrap_or(0), &mut trial);
    }

    fn symbiosis(&mut self) {
        for i in 0..self.members.len() {
            self.mutualism(i);
            self.commensalism(i);
            self.parasitism(i);
        }
    }

    /// A member and a partner each try a move from their mean toward the best.
    fn mutualism(&mut self, i: usize) {
        let parameters = self.bounds.len();
        let partner = self.another(&[i]);
        let middle = |k: usize| (self.members[i].position[k] + self.members[partner].position[k]) / 2.0;
        let mutual: Vec<f64> = (0..parameters).map(middle).collect();
        for index in [i, partner] {
            let benefit = if self.r() < 0.5 { 1.0 } else { 2.0 };
            let toward =
                |k: usize| self.r() * (self.best.position[k] - benefit * mutual[k]) + self.members[index].position[k];
            let mut trial = (0..parameters).map(toward).collect();
            self.offer(index, &mut trial);
        }
    }

    /// A member tries a move whose size is the distance from another member to the best.
    fn commensalism(&mut self, i: usize) {
        let parameters = self.bounds.len();
        let host = self.another(&[i]);
        let gain = |k: usize| {
            let distance = self.best.position[k] - self.members[host].position[k];
            (2.0 * self.r() - 1.0) * distance + self.members[i].position[k]
        };
        let mut trial = (0..parameters).map(gain).collect();
        self.offer(i, &mut trial);
    }

    /// A copy of a member, with some parameters drawn afresh, challenges another member.
    fn parasitism(&mut self, i: usize) {
        let parameters = self.bounds.len();
        let host = self.another(&[i]);
        let always = below(parameters, &mut self.rng);
        let mutate = |k: usize| {
            let mutates = self.r() < 0.5 || k == always;
            let share = self.r();
            if mutates { self.bounds[k].at(share) } else { self.members[i].position[k] }
        };
        let mut parasite = (0..parameters).map(mutate).collect();
        self.offer(host, &mut parasite);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_finds_a_bowl_and_respects_a_fixed_parameter_and_a_hole() {
        for algorithm in Algorithm::ALL {
            let bowl =
                |p: &[f64]| if p[0] < -2.0 { f64::NAN } else { (p[0] - 1.0).powi(2) + (p[1] + 2.0).powi(2) + p[2] };
            let bounds = vec![Span::new(-5.0, 5.0), Span::new(-5.0, 5.0), Span::new(3.0, 3.0)];
            let mut search = Search::new(algorithm, bounds, 300, Seed(1), bowl);
            assert_eq!(search.run(0.0).0, Stop::BudgetSpent);
            assert!((search.best().cost - 3.0).abs() < 1e-3, "{algorithm:?} reached {:?}", search.best());
            assert_eq!(search.best().position[2], 3.0);
        }
    }

    #[test]
    fn an_iteration_costs_what_the_method_says() {
        for (algorithm, cost) in Algorithm::ALL.into_iter().zip([20, 20, 20, 1, 80]) {
            let mut search = Search::new(algorithm, vec![Span::new(0.0, 1.0); 2], 10, Seed(1), |p: &[f64]| p[0]);
            search.step();
            assert_eq!(search.evaluations, 20 + cost, "{algorithm:?}");
        }
    }
}
