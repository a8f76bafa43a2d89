//! Looking at a table before modelling it: correlation, collinearity, outliers, grey grades and latent classes.

mod classes;
mod columns;
pub mod mixture;

pub use classes::{Assignment, Classes, Space};
pub use columns::{COLLINEAR, Grey, correlations, fences, grey, variance_inflation};
