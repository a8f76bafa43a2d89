//! Bytes to tables and meshes. This crate knows nothing of what they are for.

#![warn(missing_docs)]

mod cell;
mod delimited;
pub mod heading;
mod layout;
pub mod limits;
pub mod mesh;
mod table;
mod workbook;

pub use cell::typed_number;
pub use table::{Column, Reading, Table};
