//! From the settings to a surface and its sections, each worked out once and remembered.

use super::columns;
use super::settings::{Sections, Work};
use crate::intake::{Preview, Source};
use crate::job::Context;
use base::{Result, Trace, ensure};
use rock::roughness::grasselli::Directional;
use rock::roughness::surface::{Crop, Cut, DirectionalZ2};
use rock::roughness::{Analysis, Preparation, Surface};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// A scan, and what the user has said about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scan {
    /// A mesh, a cloud of points or a matrix of heights.
    pub source: Source,
    /// The part of the map that counts.
    pub crop: Crop,
    /// Puts back dropouts, strays and unused vertices.
    pub keep_strays: bool,
    /// The user has confirmed that a JRC below −5 or above 30 is meant.
    pub count_implausible: bool,
}

/// All that the sections of a scan depend on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The surface that is cut.
    pub scan: Scan,
    /// Where it is cut.
    pub sections: Sections,
}

/// A whole scan, and how its file was read.
struct Whole {
    surface: Rc<Surface>,
    preview: Preview,
}

impl Work {
    /// The scan, if one is open.
    pub fn scan(&self) -> Option<Scan> {
        let Self { source, crop, keep_strays, count_implausible, .. } = self.clone();
        Some(Scan { source: source?, crop, keep_strays, count_implausible })
    }

    /// The same, with its sections.
    pub fn input(&self) -> Option<Input> {
        Some(Input { scan: self.scan()?, sections: self.sections.clone() })
    }
}

impl Scan {
    /// All of a file, without its strays.
    pub fn of(source: &Source) -> Self {
        Self { source: source.clone(), crop: Crop::default(), keep_strays: false, count_implausible: false }
    }

    fn whole(&self, context: &Context) -> Result<Rc<Whole>> {
        context.remember(&(&self.source, self.keep_strays), || {
            context.progress(0.05);
            let columns::Points { mesh, preview, notices } = columns::read(&self.source, context)?;
            context.progress(0.4);
            let mut surface = Surface::new(mesh, self.keep_strays)?;
            surface.notices.splice(..0, notices);
            Ok(Whole { surface: Rc::new(surface), preview })
        })
    }

    /// How the file was read.
    pub fn preview(&self, context: &Context) -> Result<Preview> {
        Ok(self.whole(context)?.preview.clone())
    }

    /// The surface, levelled and cropped.
    pub fn surface(&self, context: &Context) -> Result<Rc<Surface>> {
        let whole = self.whole(context)?;
        if self.crop == Crop::default() {
            return Ok(whole.surface.clone());
        }
        context.remember(&(&self.source, &self.crop, self.keep_strays), || whole.surface.cropped(&self.crop))
    }

    /// Something worked out from the surface, which is remembered for as long as the selection stays.
    pub(super) fn derived<T: 'static>(&self, context: &Context, make: impl FnOnce(&Surface) -> T) -> Result<Rc<T>> {
        let surface = self.surface(context)?;
        context.remember(&(&self.source, &self.crop, self.keep_strays), || Ok(make(&surface)))
    }

    /// Grasselli's roughness in each direction.
    pub(super) fn directional(&self, context: &Context) -> Result<Rc<Vec<Directional>>> {
        self.derived(context, |surface| surface.directional(|share| context.progress(share)))
    }
}

/// The sections that could be measured.
#[derive(Default)]
pub struct Measured {
    /// Where each lies on the map.
    pub cuts: Vec<Cut>,
    /// The heights along each cut.
    pub traces: Vec<Trace>,
    /// The roughness of each trace.
    pub analyses: Vec<Analysis>,
    /// How many more crossed too little of the surface.
    pub(super) missed: usize,
}

impl Input {
    /// The drawn line and its copies, or else parallel lines across the surface.
    fn cuts(&self, surface: &Surface) -> Result<Vec<Cut>> {
        let Sections { direction_deg, count, line, offset_mm } = self.sections;
        ensure!((1..=200).contains(&count), Invalid, "The number of sections must lie between 1 and 200.");
        let [Some(x0), Some(y0), Some(x1), Some(y1)] = line else {
            return Ok(surface.parallel_cuts(direction_deg, count as usize));
        };
        let length = (x1 - x0).hypot(y1 - y0);
        ensure!(length > 0.0, Invalid, "The section starts where it ends. Move one of its ends.");
        let copy = |index: u32| {
            let shift = f64::from(index) * offset_mm.unwrap_or(0.0) / length;
            let [from, to] = [[x0, y0], [x1, y1]].map(|[x, y]| [x - shift * (y1 - y0), y + shift * (x1 - x0)]);
            Cut { from, to }
        };
        let copies = if offset_mm.is_some() { count } else { 1 };
        Ok((0..copies).map(copy).collect())
    }

    /// Cuts and analyses the sections. Fails if none gives a profile.
    pub fn measure(&self, context: &Context) -> Result<Rc<Measured>> {
        let surface = self.scan.surface(context)?;
        context.remember(self, || {
            let cuts = self.cuts(&surface)?;
            let mut measured = Measured::default();
            let rose = self.scan.derived(context, DirectionalZ2::of)?;
            let traces = surface.sections(&cuts, Option::as_ref(&rose));
            for (index, (cut, trace)) in cuts.into_iter().zip(traces).enumerate() {
                let trace = Trace {
                    name: format!("Section {}", index + 1),
                    specimen: Some(self.scan.source.stem().into()),
                    ..trace
                };
                let Ok(analysis) = Analysis::of(&trace, &Preparation::default()) else {
                    measured.missed += 1;
                    continue;
                };
                measured.cuts.push(cut);
                measured.traces.push(trace);
                measured.analyses.push(analysis);
            }
            ensure!(
                !measured.cuts.is_empty(),
                NoResult,
                "No section crosses enough of the surface to give a profile. Move it onto the map."
            );
            Ok(measured)
        })
    }
}
