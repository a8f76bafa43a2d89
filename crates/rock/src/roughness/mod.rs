//! Joint roughness: preparation, statistics, JRC equations, fractals and surfaces.

mod analysis;
pub mod equations;
pub mod fractal;
pub mod grasselli;
mod prepare;
mod profile;
mod remark;
mod spacing;
mod spikes;
pub mod statistics;
mod summary;
pub mod surface;
pub mod synthetic;

pub use analysis::{Analysis, Preparation, Window};
pub use prepare::level;
pub use profile::Profile;
pub use remark::{Remark, RemarkKind};
pub use statistics::{Statistic, Statistics};
pub use summary::{IMPLAUSIBLE, SetJrc};
pub use surface::Surface;
