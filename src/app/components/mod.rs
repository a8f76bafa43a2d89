//! The pieces that every page is made of.

mod basics;
mod bench;
mod chart;
mod choices;
mod data_input;
mod display;
mod document;
pub mod form;
mod glossary;
pub mod history;
mod icon;
pub mod keeping;
mod plan;
mod question;
mod resize;
mod results;
mod select;
mod surface_view;
mod table;
mod tabs;
mod tip;

pub use basics::{alert, button, copy_button, folded, formula, hint, outcome, repeating_button, row, stack};
pub use bench::{Bench, beside, group, onward, page_head};
pub use chart::MapClick;
pub use data_input::{DataInput, data_input};
pub use display::Display;

pub use glossary::prose;
pub use icon::Icon;
pub use results::{Results, results};
pub use select::select;
pub use surface_view::surface_view;
pub use table::pager;
pub use tabs::{OpenTopics, Tab, tabs};
pub use tip::tip;
