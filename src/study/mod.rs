//! A study: a table, a target, inputs and a set of models, validated on shared folds.

mod candidates;
mod compare;
mod copies;
mod dataset;
pub mod fit;
pub mod folds;
pub mod metrics;
mod run;
mod settings;
pub mod tuning;
mod variable;

pub use candidates::{Candidate, Family, Method, STACK};
pub use compare::{Comparison, Scored};
pub(crate) use dataset::guess_roles;
pub use dataset::{Dataset, Preset};
pub use fit::{Collect, FitSplits};
pub use run::{Entry, Failure, PlanStudy, Study, run};
pub use settings::{Settings, Tuning, TypedFormula, Validation};
pub use variable::Variable;
