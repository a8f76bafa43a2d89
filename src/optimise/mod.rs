//! Five population optimisers behind one step function. The caller owns the loop.

mod moves;

use crate::random::{Rng, Seed, uniform};
use crate::stats::Span;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Algorithm {
    /// DE/rand/1/bin (Storn & Price 1997).
    De,
    /// Particle swarm with constriction (Clerc & Kennedy 2002).
    Pso,
    /// Grey wolf optimiser (Mirjalili et al. 2014).
    Gwo,
    /// Harmony search (Geem et al. 2001).
    Hs,
    /// Symbiotic organisms search (Cheng & Prayogo 2014).
    Sos,
}

impl Algorithm {
    pub const ALL: [Self; 5] = [Self::De, Self::Pso, Self::Gwo, Self::Hs, Self::Sos];

    pub fn name(self) -> &'static str {
        ["DE", "PSO", "GWO", "HS", "SOS"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    /// Every member has the same cost, to the tolerance.
    Converged,
    BudgetSpent,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub position: Vec<f64>,
    pub cost: f64,
}

pub struct Search<F> {
    algorithm: Algorithm,
    bounds: Vec<Span>,
    cost: F,
    rng: Rng,
    members: Vec<Member>,
    /// Each particle's velocity and own best, or the three leading wolves. Empty for the others.
    velocities: Vec<Vec<f64>>,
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
        let (members, velocities, remembered) = Default::default();
        let budget = size * generations;
        let mut search = Self {
            algorithm,
            bounds,
            cost,
            rng: seed.rng(),
            members,
            velocities,
            remembered,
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
        let cost = Some((self.cost)(position)).filter(|cost| cost.is_finite()).unwrap_or(f64::INFINITY);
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
        match () {
            _ if self.evaluations >= self.budget => Some(Stop::BudgetSpent),
            _ if self.members.iter().all(|member| member.cost - self.best.cost < tolerance * self.best.cost.abs()) => {
                Some(Stop::Converged)
            }
            _ => None,
        }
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

    pub fn best(&self) -> &Member {
        &self.best
    }

    pub fn members(&self) -> &[Member] {
        &self.members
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
