//! Optimisers, learners, validation, exploring and explaining. This crate knows nothing of rock.
//!
//! A [`Learner`] is settings, a [`Model`] is what fitting gives, and all that predicts does so through [`Predict`].

#![warn(missing_docs)]

pub mod copies;
pub mod explain;
pub mod explore;
pub mod folds;
pub mod formula;
pub mod gam;
mod linear;
pub mod metrics;
pub mod mlp;
mod model;
pub mod optimise;
mod predict;
mod scale;
pub mod stack;
pub mod svr;
pub mod tree;
pub mod tuning;
pub mod validate;

pub use linear::Linear;
pub use model::{Learner, Model};
pub use predict::{Predict, columns, matrix};
pub use scale::Scaler;
