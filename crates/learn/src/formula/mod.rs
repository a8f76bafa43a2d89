//! Formulas over a table's columns, with coefficients to fit.

mod evaluate;
mod fit;
mod guess;
mod names;
mod nodes;
mod parse;
mod polish;
mod search;
mod settings;
mod uncertainty;
mod write;

pub use evaluate::Objective;
pub use fit::{FitReport, search_bounds};
pub use names::{Columns, NearMiss, Typed};
pub use nodes::{Fitted, Formula};
pub use parse::Named;
pub use settings::{Effort, Limit, Settings};
pub use uncertainty::Uncertainty;
pub use write::typable;
