//! A project: all that the user has opened, chosen and fitted. And the files that it leaves the browser as.

mod divide;
mod elsewhere;
mod examples;
mod file;
mod format_1;
mod hand_over;
mod history;
mod inspect;
mod kind;
mod list;
mod open;
mod opening;
mod part;
mod parts;
mod report;
mod report_parts;
mod revise;
mod saved;
mod sections;
mod state;

pub use divide::{JoinPart, ShareOfPart};
pub use examples::{Example, MakeExample};
pub use file::{Pack, Unpack};
pub use format_1::Migrate;
pub use hand_over::HandOver;
pub use history::History;
pub use inspect::{Inspect, Inspection, ReadAlike};
pub use kind::Kind;
pub use list::OpenAmong;
pub use open::{FORMAT, SavedProject};
pub use part::Part;
pub use report::{Export, Report, ReportFormat, TableCsv, TableOrder};
pub use revise::{Revise, Revised};
pub use sections::Section;
pub use state::{Details, JointSet, Project};
