//! Charts as data, and their drawing for any plotters backend.

mod axis;
mod clip;
mod data;
mod dots;
mod draw;
mod frame;
mod grid;
mod listing;
mod marks;
mod matrix;
mod names;
mod palette;
mod pen;
mod pointing;
mod round;
mod thin;
mod view;

pub use axis::{Axis, Panel};
pub use data::{Chart, Field, Mark, Series, Shape, Stretch, curve, zip};
pub use draw::{draw, svg};
pub use frame::Frame;
pub use palette::Theme;
pub use pointing::{Highlight, Spot};
pub use view::View;
