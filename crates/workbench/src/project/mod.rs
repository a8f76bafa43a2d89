//! A project: all that the user has opened, chosen and fitted. And the files that it leaves the browser as.

mod added_profiles;
mod divide;
mod examples;
mod file;
mod format_1;
mod hand_over;
mod history;
mod inspect;
mod kind;
mod list;
mod open;
mod part;
mod parts;
mod report;
mod report_parts;
mod saved;
mod sections;
mod state;

pub use added_profiles::LabelsBeside;
pub use divide::{JoinPart, ShareOfPart};
pub use examples::{Example, MakeExample};
pub use file::{Pack, Unpack};
pub use format_1::Migrate;
pub use hand_over::HandOver;
pub use history::History;
pub use inspect::{Inspect, Inspection};
pub use kind::Kind;
pub use list::OpenAmong;
pub use open::{FORMAT, SavedProject};
pub use part::Part;
pub use report::{Export, Report, ReportFormat, TableCsv};
pub use sections::Section;
pub use state::{Details, JointSet, Project};
