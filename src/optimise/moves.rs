//! One iteration of each algorithm.

use super::Search;
use crate::random::{below, uniform};
use crate::stats::Span;

impl<F: FnMut(&[f64]) -> f64> Search<F> {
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

    pub(super) fn differential_evolution(&mut self) {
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

    pub(super) fn particle_swarm(&mut self) {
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

    pub(super) fn grey_wolves(&mut self) {
        self.remembered.extend(self.members.iter().cloned());
        self.remembered.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        self.remembered.truncate(3);
        let a = 2.0 * (1.0 - self.evaluations as f64 / self.budget as f64).max(0.0);
        for i in 0..self.members.len() {
            let mut position = self.members[i].position.clone();
            for (k, x) in position.iter_mut().enumerate() {
                let leaders = [0, 1, 2].map(|rank| self.remembered[rank].position[k]);
                *x = leaders
                    .map(|leader| leader - a * (2.0 * self.r() - 1.0) * (2.0 * self.r() * leader - *x).abs())
                    .iter()
                    .sum::<f64>()
                    / 3.0;
            }
            self.move_to(i, position);
        }
    }

    pub(super) fn harmony(&mut self) {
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

    pub(super) fn symbiosis(&mut self) {
        let parameters = 0..self.bounds.len();
        for i in 0..self.members.len() {
            let partner = self.another(&[i]);
            let mutual: Vec<f64> = parameters
                .clone()
                .map(|k| (self.members[i].position[k] + self.members[partner].position[k]) / 2.0)
                .collect();
            for index in [i, partner] {
                let benefit = if self.r() < 0.5 { 1.0 } else { 2.0 };
                let toward = |k: usize| {
                    self.r() * (self.best.position[k] - benefit * mutual[k]) + self.members[index].position[k]
                };
                let mut trial = parameters.clone().map(toward).collect();
                self.offer(index, &mut trial);
            }
            let host = self.another(&[i]);
            let gain = |k: usize| {
                (2.0 * self.r() - 1.0) * (self.best.position[k] - self.members[host].position[k])
                    + self.members[i].position[k]
            };
            let mut trial = parameters.clone().map(gain).collect();
            self.offer(i, &mut trial);
            let (host, always) = (self.another(&[i]), below(self.bounds.len(), &mut self.rng));
            let mutate = |k: usize| {
                let (mutates, share) = (self.r() < 0.5 || k == always, self.r());
                if mutates { self.bounds[k].at(share) } else { self.members[i].position[k] }
            };
            let mut parasite = parameters.clone().map(mutate).collect();
            self.offer(host, &mut parasite);
        }
    }
}
