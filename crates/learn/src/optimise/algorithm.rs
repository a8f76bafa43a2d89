//! The optimisers to choose from.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// A way to minimise a cost with a population of trial positions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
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
    /// In the order in which they are listed.
    pub const ALL: [Self; 5] = [Self::De, Self::Pso, Self::Gwo, Self::Hs, Self::Sos];

    /// The usual abbreviation, such as "PSO".
    pub fn name(self) -> &'static str {
        self.into()
    }
}
