//! What a fitted model does with its inputs. Each method is written once, against [`crate::Predict`].

mod consensus;
mod effects;
mod local;
mod sensitivity;

pub use consensus::Consensus;
pub use effects::{Effect, ale, noise_inputs, partial_dependence, permutation_rises};
pub use local::{Lime, Shapley, lime};
pub use sensitivity::{Sensitivity, noisy};
