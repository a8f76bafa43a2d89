//! Five population optimisers behind one step function. The caller owns the loop.

mod algorithm;
mod search;

pub use algorithm::Algorithm;
pub use search::{Member, Search, Stop};
