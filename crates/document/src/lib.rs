//! Results as data: figures, notices, tables and charts. The page, SVG, CSV, the workbook and the report all render them.

#![warn(missing_docs)]

mod blocks;
pub mod chart;
pub mod html;
pub mod math;
mod row;
mod sort;
mod table;
pub mod workbook;

pub use blocks::{Block, Document, Figure};
pub use row::Row;
pub use sort::Direction;
pub use table::{Cells, Column, ResultTable};
