//! Seeded randomness. Every random step derives its own seed, so no result depends on the order of work.

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

pub type Rng = rand::rngs::Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed of a numbered sub-step.
    pub fn child(self, index: usize) -> Self {
        Self(Rng::seed_from_u64(self.0 ^ (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15)).random())
    }

    pub fn rng(self) -> Rng {
        Rng::seed_from_u64(self.0)
    }
}

impl From<u32> for Seed {
    fn from(seed: u32) -> Self {
        Self(seed.into())
    }
}

pub fn normal(rng: &mut Rng) -> f64 {
    rng.sample(StandardNormal)
}

pub fn uniform(rng: &mut Rng) -> f64 {
    rng.random()
}

pub fn below(count: usize, rng: &mut Rng) -> usize {
    rng.random_range(0..count as u32) as usize
}

/// `0..count` in random order.
pub fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.shuffle(rng);
    order
}

/// `count` draws from `0..count` with replacement.
pub fn bootstrap(count: usize, rng: &mut Rng) -> Vec<usize> {
    (0..count).map(|_| below(count, rng)).collect()
}
