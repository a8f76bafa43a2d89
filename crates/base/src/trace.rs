//! A profile as it was measured.

/// A profile as the file gives it: in mm, in file order.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// What tables and charts call the profile. It may be empty.
    pub name: String,
    /// The specimen that it was taken from, where several share one.
    pub specimen: Option<String>,
    /// The joint set that its file puts it in.
    pub set: Option<String>,
    /// The joint roughness coefficient that the file states, to compare estimates with.
    pub measured_jrc: Option<f64>,
    /// Restores the slopes that interpolation took from a section of a scan.
    pub slope_gain: Option<f64>,
    /// Distance along the profile and height, both in mm.
    pub points: Vec<[f64; 2]>,
}

impl Trace {
    /// A trace with no name.
    pub fn new(points: Vec<[f64; 2]>) -> Self {
        Self { points, ..Self::default() }
    }
}
