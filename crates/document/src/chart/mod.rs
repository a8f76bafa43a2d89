//! Charts as data, and their drawing for any plotters backend.

mod axis;
mod data;
mod dots;
mod draw;
mod hover;
mod palette;
mod thin;

pub use axis::Axis;
pub use data::{Chart, Field, Mark, Series, Shape, curve, zip};
pub use draw::{Frame, draw, svg};
pub use palette::Theme;
