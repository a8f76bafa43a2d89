//! The pieces that every page is made of.

mod basics;
mod chart;
mod choices;
mod data_input;
mod display;
mod document;
pub mod form;
pub mod history;
pub mod keeping;
mod plan;
mod question;
mod results;
mod surface_view;
mod table;

pub use basics::{alert, button, copy_button, folded, heading, hint, outcome, repeating_button, row, stack};
pub use chart::MapClick;
pub use data_input::data_input;
pub use display::Display;
pub use results::{Results, results, results_with};
pub use surface_view::surface_view;
pub use table::pager;
