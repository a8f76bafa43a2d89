//! Seeded randomness. Every random step derives its own seed, so no result depends on the order of work.

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_distr::{StandardNormal, StudentT};
use serde::{Deserialize, Serialize};

/// A named algorithm, so that a seed gives the same draws on every platform.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The number that fixes every draw of one random step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed of a numbered sub-step.
    pub fn child(self, index: usize) -> Self {
        let step = (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self(Rng::seed_from_u64(self.0 ^ step).random())
    }

    /// A generator at the start of this seed's sequence.
    pub fn rng(self) -> Rng {
        Rng::seed_from_u64(self.0)
    }
}

impl From<u32> for Seed {
    fn from(seed: u32) -> Self {
        Self(seed.into())
    }
}

/// A draw with mean 0 and standard deviation 1.
pub fn normal(rng: &mut Rng) -> f64 {
    rng.sample(StandardNormal)
}

/// A draw from Student's t. NaN without a degree of freedom.
pub fn student(degrees_of_freedom: usize, rng: &mut Rng) -> f64 {
    StudentT::new(degrees_of_freedom as f64).map_or(f64::NAN, |distribution| rng.sample(distribution))
}

/// A draw from 0 up to, but not including, 1.
pub fn uniform(rng: &mut Rng) -> f64 {
    rng.random()
}

/// A draw from `0..count`, the same on 32-bit and 64-bit targets. Panics if `count` is zero.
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
