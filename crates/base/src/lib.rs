//! What every other crate of Rockbench stands on: numbers, seeds, units, notices, errors, and the shapes of measured data.

#![warn(missing_docs)]

pub mod digits;
mod error;
pub mod linalg;
mod mesh;
mod notice;
pub mod packed;
pub mod random;
pub mod simd;
pub mod stats;
pub mod text;
mod trace;
pub mod units;

pub use error::{Choice, DecimalMark, Error, ErrorKind, Result};
pub use mesh::Mesh;
pub use notice::{Level, Notice, NoticeKind};
pub use trace::Trace;
