//! A user's file to a table whose columns have roles and units.

pub mod limits;
mod preview;
mod role;
mod saved;
mod schema;
mod sheet;
mod source;
mod variable;

pub use preview::{Preview, PreviewColumn};
pub use role::{End, Role};
pub use schema::{Limits, Schema};
pub use sheet::{Sheet, read_table};
pub use source::{Answer, Made, Origin, Source, ask_length_unit, length_units};
pub use variable::{Variable, published_inputs};
