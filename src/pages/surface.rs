//! The Surfaces page: roughness by direction, and sections.

use super::{given, mark_synthetic, profiles, yes_no};
use crate::chart::{Chart, Field, Shape, curve};
use crate::document::{Document, Figure, Notice, ResultTable, count, fixed, significant};
use crate::import::Source;
use crate::import::profiles::Trace;
use crate::job::Context;
use crate::roughness::equations::{EQUATIONS, PLAUSIBLE, SCALE};
use crate::roughness::grasselli::Directional;
use crate::roughness::surface::{Cut, DIRECTION_STEP_DEG, DirectionalZ2, Selection};
use crate::roughness::{Analysis, IMPLAUSIBLE, Preparation, SetJrc, Surface};
use crate::stats::{Span, mean, order};
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// How many of each kind of point that was left out are listed.
const MOST_LISTED: usize = 1000;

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

/// A scan, and what the user has said about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scan {
    pub source: Source,
    pub selection: Selection,
    /// The user has confirmed that a JRC below −5 or above 30 is meant.
    pub count_implausible: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub scan: Scan,
    pub sections: Sections,
}

impl Scan {
    fn surface(&self, context: &Context) -> Result<Rc<Surface>> {
        Surface::load_selection(&self.source, &self.selection, context)
    }

    /// Something worked out from the surface, which is remembered for as long as the selection stays.
    fn derived<T: 'static>(&self, context: &Context, make: impl FnOnce(&Surface) -> T) -> Result<Rc<T>> {
        let surface = self.surface(context)?;
        context.remember(&(&self.source, &self.selection), || Ok(make(&surface)))
    }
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
        let surface = self.scan.surface(context)?;
        context.remember(self, || {
            let (cuts, mut measured) = (
                self.cuts(&surface)?,
                Measured { cuts: Vec::new(), traces: Vec::new(), analyses: Vec::new(), missed: 0 },
            );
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
                "No section crosses enough of the surface to give a profile. Move it onto the map."
            );
            Ok(measured)
        })
    }
}

/// The shear directions, in degrees.
fn directions() -> Vec<f64> {
    (0..360).step_by(DIRECTION_STEP_DEG).map(|degrees| degrees as f64).collect()
}

fn grasselli_figures(surface: &Surface, roughness: &[f64]) -> [Figure; 2] {
    let ranked = order(roughness);
    let (least, most) = (ranked[0], ranked[ranked.len() - 1]);
    let toward = |index: usize| format!("{}° toward {}°", fixed(roughness[index], 2), index * DIRECTION_STEP_DEG);
    let (ratio, meaning) = match surface.spacing.is_line_scan() {
        true => (f64::NAN, "Not known: a line scan's facets look rougher along its lines"),
        false => (roughness[most] / roughness[least], "Roughest over smoothest direction"),
    };
    let extremes = format!("From {} to {}", toward(least), toward(most));
    [
        Figure::new("Mean θ*max/(C+1)", format!("{}°", fixed(mean(roughness), 2)), extremes),
        Figure::new("Anisotropy ratio", fixed(ratio, 2), meaning),
    ]
}

/// The mean JRC over all directions, and the reasons to doubt it.
fn mean_jrc(scan: &Scan, rose: Option<&DirectionalZ2>, jrcs: &[f64]) -> (Figure, Vec<Notice>) {
    let Some(rose) = rose else {
        return (Figure::new("Mean JRC", "–", "The points are too far apart, or too few"), Vec::new());
    };
    let (jrc, span) = (mean(jrcs), Span::of(jrcs.iter().copied()));
    if !PLAUSIBLE.contains(jrc) && !scan.count_implausible {
        let doubt = format!(
            "The scan gives a mean JRC of {}. {IMPLAUSIBLE} Two layers of points in one file do this too.",
            fixed(jrc, 1)
        );
        return (Figure::new("Mean JRC", "–", "No plausible value"), vec![Notice::Warning(doubt)]);
    }
    let doubts = [
        (
            span.low < SCALE.low || span.high > SCALE.high,
            "JRC lies outside 0–20 in some directions, and is shown as computed.",
        ),
        (
            rose.hurst < 0.3,
            "Close points differ in height nearly as much as distant ones do. That is the mark of noise, or of two layers of points, and either raises JRC.",
        ),
    ];
    let [low, high] = [span.low, span.high].map(|end| fixed(end, 1));
    let detail = format!("Over all directions, from {low} to {high}. {}", EQUATIONS[rose.equation].name());
    let notices = doubts.into_iter().filter(|doubt| doubt.0).map(|doubt| Notice::Warning(doubt.1.into())).collect();
    (Figure::new("Mean JRC", fixed(jrc, 1), detail), notices)
}

/// What was left out of the scan, and what its sampling cannot show.
fn remark(scan: &Scan, surface: &Surface, document: &mut Document) {
    let (strays, unused) = (surface.left_out.strays.len(), surface.left_out.unused.len());
    let kinds = [(strays, "as dropouts or strays"), (unused, "since no face uses them")];
    for (points, reason) in kinds.into_iter().filter(|kind| kind.0 > 0) {
        document.note(format!(
            "{} left out {reason}. The map marks them, and “Put stray points back” keeps them.",
            count(points, "point")
        ));
    }
    if scan.selection.keep_strays {
        document.warn("Dropouts, strays and unused vertices are put back, and count as rock.");
    }
    if surface.spacing.is_line_scan() {
        let [along, across] = [surface.spacing.along_mm, surface.spacing.across_mm].map(|mm| significant(mm, 2));
        document.note(format!("This is a line scan, with points {along} mm apart on lines {across} mm apart. JRC across the lines is scaled to the equation's interval as the roughness scales along them."));
    }
    if surface.extent().iter().all(|span| span.width() < 70.0) {
        document.warn("The scan is much smaller than the 100 mm that the JRC equations were calibrated on.");
    }
}

fn preparation_tables(scan: &Scan, surface: &Surface, document: &mut Document) {
    let left_out = [("Dropout or stray", &surface.left_out.strays), ("Unused vertex", &surface.left_out.unused)];
    let listed =
        || left_out.iter().flat_map(|(kind, points)| points.iter().take(MOST_LISTED).map(move |point| (kind, point)));
    if listed().next().is_some() {
        let table = ResultTable::new("Points left out", "Kind", listed().map(|(kind, _)| kind))
            .fixed("x (mm)", 2, listed().map(|(_, point)| point[0]))
            .fixed("y (mm)", 2, listed().map(|(_, point)| point[1]))
            .fixed("Height (mm)", 2, listed().map(|(_, point)| point[2]))
            .footnote(format!(
                "Places on the map, and heights above the plane, of up to {} of each kind.",
                count(MOST_LISTED, "point")
            ));
        document.table(table.folded());
    }
    let crop = &scan.selection.crop;
    let range =
        |from: Option<f64>, to: Option<f64>| format!("{} to {}", given(from, "the edge"), given(to, "the edge"));
    let facts = [
        ("Size (mm)", surface.extent().map(|span| significant(span.width(), 3)).join(" × ")),
        ("Points and facets", format!("{}, {}", count(surface.points(), "point"), count(surface.facets(), "facet"))),
        ("Spacing (mm)", significant(surface.spacing.along_mm, 3)),
        ("Crop in x (mm)", range(crop.x_from, crop.x_to)),
        ("Crop in y (mm)", range(crop.y_from, crop.y_to)),
        ("Stray points left out", yes_no(!scan.selection.keep_strays)),
        ("Implausible JRC values counted", yes_no(scan.count_implausible)),
    ];
    document.table(ResultTable::facts("Preparation of the scan", &facts).folded());
}

pub(super) fn show(scan: &Scan, context: &Context) -> Result<Document> {
    let surface = scan.surface(context)?;
    let ways = scan.derived(context, |surface| surface.directional(context))?;
    let rose = scan.derived(context, DirectionalZ2::of)?;
    let rose = Option::as_ref(&rose);
    let directions = directions();
    let roughness: Vec<f64> = ways.iter().map(Directional::roughness).collect();
    let jrc_toward = |direction: f64| rose.map_or(f64::NAN, |rose| rose.jrc(direction));
    let jrcs: Vec<f64> = directions.iter().copied().map(jrc_toward).collect();

    let mut document = Document::default();
    let [mean_roughness, anisotropy] = grasselli_figures(&surface, &roughness);
    let (jrc, doubts) = mean_jrc(scan, rose, &jrcs);
    let (dip, dip_direction) = surface.orientation();
    let orientation = format!("{}° / {dip_direction:03.0}°", fixed(dip, 1));
    let orientation = Figure::new("Dip / dip direction", orientation, "Of the best-fit plane, taking +y as north");
    document.figures([mean_roughness, anisotropy, jrc, orientation]);
    mark_synthetic(&mut document, [&scan.source]);
    document.notices(&surface.notices);
    document.notices(&doubts);
    remark(scan, &surface, &mut document);

    let full_turn = [&directions[..], &[360.0]].concat();
    let polar = |title: &str, radius: &str| Chart::new(title, "Direction (°)", radius).shape(Shape::Polar);
    let closed = crate::chart::zip(&full_turn, &[&roughness[..], &roughness[..1]].concat());
    document.chart(polar("Roughness by shear direction", "θ*max/(C+1) (°)").line("", 0, closed));
    if rose.is_some() {
        let radius = |direction| Some(jrc_toward(direction)).filter(|jrc| *jrc >= 0.0).unwrap_or(f64::NAN);
        document.chart(polar("JRC by direction", "JRC").line("", 1, curve(&full_turn, radius)));
    }
    document.table(
        ResultTable::empty("Directional roughness")
            .fixed("Direction (°)", 0, directions)
            .fixed("θ*max/(C+1) (°)", 3, roughness)
            .fixed("A0", 3, ways.iter().map(|way| way.a0))
            .fixed("θ*max (°)", 1, ways.iter().map(|way| way.theta_max))
            .fixed("C", 2, ways.iter().map(|way| way.c))
            .fixed("JRC", 2, jrcs)
            .footnote("Directions run anticlockwise from +x. θ*max/(C+1) is Grasselli's, at the scan's own spacing. JRC comes from height differences between measured points."),
    );
    preparation_tables(scan, &surface, &mut document);
    Ok(document)
}

/// The heights, with the points that were left out. One beyond the map is marked at its edge.
fn map(scan: &Scan, context: &Context) -> Result<Chart> {
    let surface = scan.surface(context)?;
    let field: Rc<Field> = scan.derived(context, |surface| surface.height_map(9_000))?;
    let left_out = surface.left_out.strays.iter().chain(&surface.left_out.unused);
    let marks: Vec<[f64; 2]> = left_out.map(|&[x, y, _]| [field.x.clamp(x), field.y.clamp(y)]).collect();
    let map = Chart::new("Height above the best-fit plane", "x (mm)", "y (mm)")
        .field(Field::clone(&field))
        .true_scale(true)
        .shape(Shape::Wide);
    Ok(if marks.is_empty() { map } else { map.dots("Left out", 3, marks) })
}

pub(super) fn show_sections(input: &Input, context: &Context) -> Result<Document> {
    let (map, mut document) = (map(&input.scan, context)?, Document::default());
    let measured = match input.measure(context) {
        Ok(measured) => measured,
        Err(error) => {
            // The map stays, so that another line can be drawn on it.
            document.notices(&[Notice::Error(error.to_string())]);
            document.chart(map);
            return Ok(document);
        }
    };
    let lines = measured.cuts.iter().flat_map(|cut| [cut.from, cut.to, [f64::NAN; 2]]).collect();
    document.chart(map.line("Sections", 1, lines));
    let set = SetJrc::of(&measured.analyses, input.scan.count_implausible);
    document.figures(profiles::answer(&set, "section"));
    document.notices(&set.notices());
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
            .fixed("JRC", 2, measured.analyses.iter().map(Analysis::headline_jrc))
            .fixed("Length (mm)", 1, measured.analyses.iter().map(|analysis| analysis.profile.length_mm()))
            .text("From x, y (mm)", ends(|cut| cut.from))
            .text("To x, y (mm)", ends(|cut| cut.to))
            .fixed("Slope correction", 3, measured.traces.iter().map(|trace| trace.slope_gain.unwrap_or(1.0)))
            .footnote("A section along a row of the scan uses its measured points. Any other is interpolated, and its slopes are corrected for the smoothing."),
    );
    Ok(document)
}
