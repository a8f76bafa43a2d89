//! Bytes to tables and meshes. This crate knows nothing of what they are for.

#![warn(missing_docs)]

mod aside;
mod cell;
mod column;
mod delimited;
mod header;
pub mod heading;
mod layout;
pub mod limits;
pub mod mesh;
mod reading;
mod row;
mod summary;
mod table;
mod turned;
mod workbook;

pub use cell::{typed_length_mm, typed_number, typed_numbers};
pub use column::Column;
pub use reading::{Reading, Said};
pub use table::Table;
