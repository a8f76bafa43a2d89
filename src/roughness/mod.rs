//! Joint roughness: preparation, statistics, JRC equations, fractals and surfaces.

mod analysis;
pub mod equations;
pub mod fractal;
pub mod grasselli;
mod prepare;
mod profile;
mod set;
mod spacing;
mod spikes;
pub mod statistics;
mod summary;
pub mod surface;
pub mod synthetic;

pub use analysis::{Analysis, Preparation, Window};
pub(crate) use prepare::level;
pub use profile::Profile;
pub use set::{ProfileSet, Results, warnings};
pub use statistics::Statistics;
pub use summary::{IMPLAUSIBLE, SetJrc};
pub use surface::Surface;
