//! The Surfaces page: roughness by direction, and sections.

use super::{given, mark_synthetic};
use crate::chart::{Chart, Field, Shape, curve};
use crate::document::{Document, Figure, ResultTable, count, fixed, significant};
use crate::import::Source;
use crate::import::profiles::Trace;
use crate::job::Context;
use crate::roughness::equations::{EQUATIONS, SCALE};
use crate::roughness::surface::{Crop, Cut, DIRECTION_STEP_DEG, DirectionalZ2};
use crate::roughness::{Analysis, Preparation, Surface};
use crate::stats::{Span, linspace, mean, order, sd};
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sections {
    /// Anticlockwise from +x. A drawn line takes its place.
    pub direction_deg: f64,
    pub count: u32,
    /// A drawn line's start x and y, then its end's. It counts once all four are given.
    pub line: [Option<f64>; 4],
    /// Repeats a drawn line to its left at this distance.
    pub offset_mm: Option<f64>,
}

impl Default for Sections {
    fn default() -> Self {
        Self { direction_deg: 0.0, count: 12, line: [None; 4], offset_mm: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub source: Source,
    pub crop: Crop,
    pub sections: Sections,
}

fn pairs(source: &Source, crop: &Crop, surface: &Surface, context: &Context) -> Result<Rc<Option<DirectionalZ2>>> {
    context.remember(&(source, crop), || Ok(DirectionalZ2::of(surface)))
}

/// The sections that could be measured.
pub struct Measured {
    pub cuts: Vec<Cut>,
    pub traces: Vec<Trace>,
    pub analyses: Vec<Analysis>,
    missed: usize,
}

impl Input {
    fn cuts(&self, surface: &Surface) -> Result<Vec<Cut>> {
        let Sections { direction_deg, count, line, offset_mm } = self.sections;
        ensure!((1..=200).contains(&count), "The number of sections must lie between 1 and 200.");
        let [Some(x0), Some(y0), Some(x1), Some(y1)] = line else {
            return Ok(surface.parallel_cuts(direction_deg, count as usize));
        };
        let length = (x1 - x0).hypot(y1 - y0);
        ensure!(length > 0.0, "The section starts where it ends. Move one of its ends.");
        let copy = |index: u32| {
            let shift = f64::from(index) * offset_mm.unwrap_or(0.0) / length;
            let [from, to] = [[x0, y0], [x1, y1]].map(|[x, y]| [x - shift * (y1 - y0), y + shift * (x1 - x0)]);
            Cut { from, to }
        };
        Ok((0..if offset_mm.is_some() { count } else { 1 }).map(copy).collect())
    }

    pub fn measure(&self, context: &Context) -> Result<Rc<Measured>> {
        let surface = Surface::load_cropped(&self.source, &self.crop, context)?;
        context.remember(self, || {
            let (cuts, mut measured) = (
                self.cuts(&surface)?,
                Measured { cuts: Vec::new(), traces: Vec::new(), analyses: Vec::new(), missed: 0 },
            );
            let traces = surface.sections(&cuts, pairs(&self.source, &self.crop, &surface, context)?.as_ref().as_ref());
            for (index, (cut, trace)) in cuts.into_iter().zip(traces).enumerate() {
                let trace = Trace {
                    name: format!("Section {}", index + 1),
                    specimen: Some(self.source.stem().into()),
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
                "No section crosses enough of the surface to give a profile. Move it onto the map."
            );
            Ok(measured)
        })
    }
}

pub(super) fn show(source: &Source, crop: &Crop, context: &Context) -> Result<Document> {
    let (surface, mut document) = (Surface::load_cropped(source, crop, context)?, Document::default());
    let (ways, pairs) = (
        context.remember(&(source, crop), || Ok(surface.directional(context)))?,
        pairs(source, crop, &surface, context)?,
    );
    let directions: Vec<f64> = (0..ways.len()).map(|index| (index * DIRECTION_STEP_DEG) as f64).collect();
    let roughness: Vec<f64> = ways.iter().map(|way| way.roughness()).collect();
    let jrcs: Vec<f64> =
        directions.iter().map(|&direction| (*pairs).as_ref().map_or(f64::NAN, |pairs| pairs.jrc(direction))).collect();
    let (ranked, jrc_span, (dip, dip_direction)) =
        (order(&roughness), Span::of(jrcs.iter().copied()), surface.orientation());
    let (least, most) = (ranked[0], ranked[ranked.len() - 1]);
    let extremes = format!(
        "From {}° toward {}° to {}° toward {}°",
        fixed(roughness[least], 2),
        directions[least],
        fixed(roughness[most], 2),
        directions[most]
    );
    let by = (*pairs).as_ref().map_or("The points are too far apart, or too few".into(), |pairs| {
        format!("From {} to {}. {}", fixed(jrc_span.low, 1), fixed(jrc_span.high, 1), EQUATIONS[pairs.equation].name())
    });
    document.figures([
        Figure::new("Mean θ*max/(C+1)", format!("{}°", fixed(mean(&roughness), 2)), extremes),
        Figure::new(
            "Anisotropy ratio",
            fixed(roughness[most] / roughness[least], 2),
            "Roughest over smoothest direction",
        ),
        Figure::new("Mean JRC", fixed(mean(&jrcs), 1), by),
        Figure::new(
            "Dip / dip direction",
            format!("{}° / {dip_direction:03.0}°", fixed(dip, 1)),
            "Of the best-fit plane, taking +y as north",
        ),
    ]);
    mark_synthetic(&mut document, [source]);
    document.notices(&surface.notices);
    if jrc_span.low < SCALE.low || jrc_span.high > SCALE.high {
        document.warn("JRC lies outside 0–20 in some directions, and is shown as computed.");
    }
    let [x, y] = surface.extent().map(Span::width);
    if x.max(y) < 70.0 {
        document.warn("The scan is much smaller than the 100 mm that the JRC equations were calibrated on.");
    }
    let closed =
        |values: &[f64]| crate::chart::zip(&[&directions[..], &[360.0]].concat(), &[values, &values[..1]].concat());
    document.chart(
        Chart::new("Roughness by shear direction", "Direction (°)", "θ*max/(C+1) (°)").shape(Shape::Polar).line(
            "",
            0,
            closed(&roughness),
        ),
    );
    if let Some(pairs) = &*pairs {
        let rose = curve(&linspace(0.0, 360.0, 73), |direction| {
            Some(pairs.jrc(direction)).filter(|jrc| *jrc >= 0.0).unwrap_or(f64::NAN)
        });
        document.chart(Chart::new("JRC by direction", "Direction (°)", "JRC").shape(Shape::Polar).line("", 1, rose));
    }
    document.table(
        ResultTable::empty("Directional roughness")
            .fixed("Direction (°)", 0, directions.clone())
            .fixed("θ*max/(C+1) (°)", 3, roughness)
            .fixed("A0", 3, ways.iter().map(|way| way.a0))
            .fixed("θ*max (°)", 1, ways.iter().map(|way| way.theta_max))
            .fixed("C", 2, ways.iter().map(|way| way.c))
            .fixed("JRC", 2, jrcs)
            .footnote("Directions run anticlockwise from +x. θ*max/(C+1) is Grasselli's, at the scan's own spacing. JRC comes from height differences between measured points."),
    );
    let range =
        |from: Option<f64>, to: Option<f64>| format!("{} to {}", given(from, "the edge"), given(to, "the edge"));
    let facts = [
        ("Size (mm)", format!("{} × {}", significant(x, 4), significant(y, 4))),
        ("Points and facets", format!("{}, {}", count(surface.points(), "point"), count(surface.facets(), "facet"))),
        ("Spacing (mm)", significant(surface.spacing_mm, 3)),
        ("Crop in x (mm)", range(crop.x_from, crop.x_to)),
        ("Crop in y (mm)", range(crop.y_from, crop.y_to)),
    ];
    document.table(ResultTable::facts("Preparation of the scan", &facts).folded());
    Ok(document)
}

pub(super) fn show_sections(input: &Input, context: &Context) -> Result<Document> {
    let (surface, mut document) = (Surface::load_cropped(&input.source, &input.crop, context)?, Document::default());
    let field: Rc<Field> = context.remember(&(&input.source, &input.crop), || Ok(surface.height_map(9_000)))?;
    let map = Chart::new("Height above the best-fit plane", "x (mm)", "y (mm)")
        .field((*field).clone())
        .true_scale(true)
        .shape(Shape::Wide);
    let measured = match input.measure(context) {
        Ok(measured) => measured,
        Err(error) => {
            // The map stays, so that another line can be drawn on it.
            document.notices(&[crate::document::Notice::Error(error.to_string())]);
            document.chart(map);
            return Ok(document);
        }
    };
    document.chart(map.line(
        "Sections",
        1,
        measured.cuts.iter().flat_map(|cut| [cut.from, cut.to, [f64::NAN; 2]]).collect(),
    ));
    let jrcs: Vec<f64> = measured.analyses.iter().map(Analysis::headline_jrc).collect();
    let spread =
        if jrcs.len() > 1 { format!(", with a standard deviation of {}", fixed(sd(&jrcs), 1)) } else { String::new() };
    document.text(format!("Mean JRC of {}: {}{spread}.", count(jrcs.len(), "section"), fixed(mean(&jrcs), 1)));
    document.notices(&crate::roughness::warnings(&measured.analyses));
    if measured.missed > 0 {
        document
            .warn(format!("{} left out for crossing too little of the surface.", count(measured.missed, "section")));
    }
    let ends = |end: fn(&Cut) -> [f64; 2]| {
        measured.cuts.iter().map(move |cut| end(cut).map(|value| fixed(value, 1)).join(", "))
    };
    document.table(
        ResultTable::new("Sections of the scan", "Section", measured.analyses.iter().map(|analysis| &analysis.name))
            .fixed("JRC", 2, jrcs)
            .fixed("Length (mm)", 1, measured.analyses.iter().map(|analysis| analysis.profile.length_mm()))
            .text("From x, y (mm)", ends(|cut| cut.from))
            .text("To x, y (mm)", ends(|cut| cut.to))
            .fixed("Slope correction", 3, measured.traces.iter().map(|trace| trace.slope_gain.unwrap_or(1.0)))
            .footnote("A section along a row of the scan uses its measured points. Any other is interpolated, and its slopes are corrected for the smoothing."),
    );
    Ok(document)
}
