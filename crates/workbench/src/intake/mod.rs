//! A user's file to a table whose columns have roles and units, by a plan that the user can see and change.

mod answer;
mod binding;
pub mod limits;
mod names;
mod plan;
mod planned;
mod preview;
mod role;
mod saved;
mod schema;
mod share;
mod sheet;
mod source;
mod units;
mod variable;
mod wanted;

pub use answer::Answer;
pub use binding::Binding;
pub use names::{Claim, End, Evidence};
pub use plan::by_names;
pub use planned::{Planned, holder};
pub use preview::{Preview, PreviewColumn, PreviewLayout};
pub use role::Role;
pub use schema::{Limits, Schema, numbers_are_inputs};
pub use share::{Rows, Share, distinct_sets};
pub use sheet::{Sheet, read_table};
pub use source::{Made, Origin, Source, ask_length_unit, length_units};
pub use variable::{ReadFrom, Variable, published_inputs};
pub use wanted::Wanted;
