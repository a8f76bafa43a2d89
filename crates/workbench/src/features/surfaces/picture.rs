//! The jobs that give the 3D view what it draws.

use super::measure::{Input, Scan};
use super::relief::Relief;
use super::show::directions;
use crate::job::{Context, Job, Lane};
use base::Result;
use rock::roughness::surface::{Cut, DirectionalZ2};
use serde::{Deserialize, Serialize};

/// The roughness against shear in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Petal {
    /// Anticlockwise from +x.
    pub direction_deg: f64,
    /// Grasselli's θ*max/(C+1).
    pub roughness_deg: f64,
    /// The share of the area that faces the shear.
    pub a0: f64,
    /// NaN where the points are too far apart, or too few.
    pub jrc: f64,
}

/// A scan's shape, and its roughness in each direction that is measured.
#[derive(Serialize, Deserialize)]
pub struct Picture {
    /// The mesh.
    pub relief: Relief,
    /// In equal steps from 0°.
    pub rose: Vec<Petal>,
}

/// Prepares the picture of a scan.
#[derive(Serialize, Deserialize)]
pub struct PreparePicture(pub Scan);

impl Job for PreparePicture {
    const NAME: &str = "PreparePicture";
    type Output = Picture;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Picture> {
        let Self(scan) = self;
        let ways = scan.directional(context)?;
        let z2 = scan.derived(context, DirectionalZ2::of)?;
        let petals = directions().into_iter().zip(ways.iter()).map(|(direction_deg, way)| Petal {
            direction_deg,
            roughness_deg: way.roughness(),
            a0: way.a0,
            jrc: Option::as_ref(&z2).map_or(f64::NAN, |z2| z2.jrc(direction_deg)),
        });
        let surface = scan.surface(context)?;
        Ok(Picture { relief: Relief::of(&surface), rose: petals.collect() })
    }
}

/// Finds where the sections that give a profile lie on the map.
#[derive(Serialize, Deserialize)]
pub struct PlaceSections(pub Input);

impl Job for PlaceSections {
    const NAME: &str = "PlaceSections";
    type Output = Vec<Cut>;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Vec<Cut>> {
        Ok(self.0.measure(context)?.cuts.clone())
    }
}
