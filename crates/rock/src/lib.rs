//! Joint roughness, shear strength and tunnel boring. Values go in, and values come out.
//!
//! From the coordinates of a profile, in mm, to the shear strength of its joint:
//!
//! ```
//! use base::Trace;
//! use rock::roughness::{Analysis, Preparation};
//! use rock::strength::Joint;
//!
//! // At steps of 0.5 mm this wave has Z2 = 0.2094, so JRC = 51.85 Z2^0.6 − 10.37 = 9.93.
//! let points = (0..=200).map(|i| 0.5 * f64::from(i)).map(|x| [x, 0.3 * x.sin()]).collect();
//! let jrc = Analysis::of(&Trace::new(points), &Preparation::default())?.headline_jrc();
//! let joint = Joint { jrc, jcs_mpa: 100.0, friction_deg: 30.0 };
//! // Under 1 MPa, the peak strength is tan(30° + 9.93° × log10(100 / 1)).
//! assert_eq!(format!("JRC {jrc:.1}, {:.2} MPa", joint.peak_mpa(1.0)), "JRC 9.9, 1.19 MPa");
//! # Ok::<(), base::Error>(())
//! ```

#![warn(missing_docs)]

pub mod roughness;
pub mod strength;
pub mod tunnel;
