//! A study: a table, a target, inputs and a set of models, validated on shared folds.

mod candidates;
mod checks;
pub mod columns;
mod compare;
mod dataset;
pub mod example;
mod fit;
mod fitted;
mod folds;
mod importance;
mod model_id;
mod prediction;
mod reading;
mod run;
mod saved;
mod scene;
mod settings;
pub(crate) mod show;
mod usable;
mod view;
mod work;

pub use candidates::{Candidate, Failure, Method, equation_formula};
pub use columns::Preset;
pub use compare::{Comparison, Scored};
pub use dataset::Dataset;
pub use fit::{Collect, FitSplits};
pub use fitted::{Entry, Study};
pub use folds::Folds;
pub use model_id::{Family, ModelId};
pub use run::{PlanStudy, run, run_with_progress};
pub use settings::{Settings, TypedFormula, Validation};
pub use view::{Chosen, ExploreSettings, MixtureSettings, RaceSettings, Subject, TypedRow, View};
pub use work::Work;
