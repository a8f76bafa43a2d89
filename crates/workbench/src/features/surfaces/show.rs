//! The Surfaces page: roughness by direction, and sections.

use super::measure::{Input, Measured, Scan};
use super::relief::left_out_places;
use crate::features::profiles::show::answer;
use crate::job::Context;
use crate::present::{given, mark_synthetic, yes_no};
use crate::topic::Topic;
use base::stats::{Span, mean, order};
use base::text::{count, fixed, significant};
use base::{Level, Notice, NoticeKind, Result};
use document::chart::{self, Chart, Field, Shape, curve};
use document::{Document, Figure, ResultTable};
use rock::roughness::equations::{EQUATIONS, PLAUSIBLE, SCALE};
use rock::roughness::grasselli::Directional;
use rock::roughness::surface::{Cut, DIRECTION_STEP_DEG, DirectionalZ2};
use rock::roughness::{Analysis, IMPLAUSIBLE, SetJrc, Surface};

/// How many of each kind of point that was left out are listed.
const MOST_LISTED: usize = 1000;

/// The label of the mean of the rose.
const ALL_DIRECTIONS: &str = "JRC over all directions";

/// The shear directions, in degrees.
pub(super) fn directions() -> Vec<f64> {
    (0..360).step_by(DIRECTION_STEP_DEG).map(|degrees| degrees as f64).collect()
}

/// The mean of θ*max/(C+1) over the directions, and the ratio of its extremes.
fn grasselli_figures(surface: &Surface, roughness: &[f64]) -> [Figure; 2] {
    let ranked = order(roughness);
    let least = ranked[0];
    let most = ranked[ranked.len() - 1];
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
        return (Figure::new(ALL_DIRECTIONS, "–", "The points are too far apart, or too few"), Vec::new());
    };
    let jrc = mean(jrcs);
    let span = Span::of(jrcs.iter().copied());
    if !PLAUSIBLE.contains(jrc) && !scan.count_implausible {
        let doubt = format!(
            "The scan gives a mean JRC of {}. {IMPLAUSIBLE} Two layers of points in one file do this too.",
            fixed(jrc, 1)
        );
        return (
            Figure::new(ALL_DIRECTIONS, "–", "No plausible value"),
            vec![Notice::warning(NoticeKind::Doubtful, doubt)],
        );
    }
    let mut notices = Vec::new();
    if span.low < SCALE.low || span.high > SCALE.high {
        let doubt = "JRC lies outside 0–20 in some directions, and is shown as computed.";
        notices.push(Notice::warning(NoticeKind::Doubtful, doubt));
    }
    if rose.hurst < 0.3 {
        let doubt = "Close points differ in height nearly as much as distant ones do. That is the mark of \
            noise, or of two layers of points, and either raises JRC.";
        notices.push(Notice::warning(NoticeKind::Doubtful, doubt));
    }
    let [low, high] = [span.low, span.high].map(|end| fixed(end, 1));
    let detail = format!("From {low} to {high}. {}", EQUATIONS[rose.equation].name());

    (Figure::new(ALL_DIRECTIONS, fixed(jrc, 1), detail), notices)
}

/// What was left out of the scan, and what its sampling cannot show.
fn remark(scan: &Scan, surface: &Surface, document: &mut Document) {
    let strays = surface.left_out.strays.len();
    let unused = surface.left_out.unused.len();
    let kinds = [(strays, "as dropouts or strays"), (unused, "since no face uses them")];
    for (points, reason) in kinds.into_iter().filter(|&(points, _)| points > 0) {
        document.note(
            NoticeKind::LeftOut,
            format!(
                "{} left out {reason}. The picture marks them, and “Put stray points back” keeps them.",
                count(points, "point")
            ),
        );
    }
    if scan.keep_strays {
        document.warn(NoticeKind::LeftOut, "Dropouts, strays and unused vertices are put back, and count as rock.");
    }
    if surface.spacing.is_line_scan() {
        let [along, across] = [surface.spacing.along_mm, surface.spacing.across_mm].map(|mm| significant(mm, 2));
        let basis = format!(
            "This is a line scan, with points {along} mm apart on lines {across} mm apart. JRC \
             across the lines is scaled to the equation's interval as the roughness scales along \
             them."
        );
        document.note(NoticeKind::Basis, basis);
    }
}

/// Adds the points that were left out, and the settings that the results depend on.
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
    let crop = &scan.crop;
    let range = |from: Option<f64>, to: Option<f64>| format!("{} to {}", given(from, "Edge"), given(to, "edge"));
    let facts = [
        ("Size (mm)", surface.extent().map(|span| significant(span.width(), 3)).join(" × ")),
        ("Points and facets", format!("{}, {}", count(surface.points(), "point"), count(surface.facets(), "facet"))),
        ("Spacing (mm)", significant(surface.spacing.along_mm, 3)),
        ("Crop in x (mm)", range(crop.x_from, crop.x_to)),
        ("Crop in y (mm)", range(crop.y_from, crop.y_to)),
        ("Stray points left out", yes_no(!scan.keep_strays)),
        ("Implausible JRC values counted", yes_no(scan.count_implausible)),
    ];
    document.table(ResultTable::facts("Preparation of the scan", &facts));
}

/// Adds the roughness by direction, and the JRC where it is known. A negative JRC leaves a gap.
fn polar_charts(directions: &[f64], roughness: &[f64], rose: Option<&DirectionalZ2>, document: &mut Document) {
    let full_turn = [directions, &[360.0]].concat();
    let polar = |title: &str, radius: &str| Chart::new(title, "Direction (°)", radius).shape(Shape::Polar);
    let closed = chart::zip(&full_turn, &[roughness, &roughness[..1]].concat());
    document.chart(polar("Roughness by shear direction", "θ*max/(C+1) (°)").line("", 0, closed));
    if let Some(rose) = rose {
        let radius = |direction: f64| {
            let jrc = rose.jrc(direction);
            if jrc >= 0.0 { jrc } else { f64::NAN }
        };
        document.chart(polar("JRC by direction", "JRC").line("", 1, curve(&full_turn, radius)));
    }
}

/// Grasselli's roughness and the JRC in every shear direction.
pub fn show(scan: &Scan, context: &Context) -> Result<Document> {
    let surface = scan.surface(context)?;
    let ways = scan.directional(context)?;
    let rose = scan.derived(context, DirectionalZ2::of)?;
    let rose = Option::as_ref(&rose);
    let directions = directions();
    let roughness: Vec<f64> = ways.iter().map(Directional::roughness).collect();
    let jrc_toward = |direction: f64| rose.map_or(f64::NAN, |rose| rose.jrc(direction));
    let jrcs: Vec<f64> = directions.iter().copied().map(jrc_toward).collect();

    let mut document = Document::default();
    document.heading("Roughness by direction");
    let [mean_roughness, anisotropy] = grasselli_figures(&surface, &roughness);
    let (jrc, doubts) = mean_jrc(scan, rose, &jrcs);
    let (dip, dip_direction) = surface.orientation();
    let orientation = format!("{}° / {dip_direction:03.0}°", fixed(dip, 1));
    let orientation = Figure::new("Dip / dip direction", orientation, "Of the best-fit plane, taking +y as north");
    document.figures([jrc, mean_roughness, anisotropy, orientation]);
    mark_synthetic(&mut document, [&scan.source]);
    document.notices(&surface.notices);
    document.notices(&doubts);
    remark(scan, &surface, &mut document);

    let footnote = "Directions run anticlockwise from +x. θ*max/(C+1) is Grasselli's, at the scan's own \
        spacing. JRC comes from height differences between measured points.";
    document.table(
        ResultTable::empty("Directional roughness")
            .fixed("Direction (°)", 0, directions.clone())
            .fixed("θ*max/(C+1) (°)", 2, roughness.clone())
            .fixed("A0", 3, ways.iter().map(|way| way.a0))
            .fixed("θ*max (°)", 1, ways.iter().map(|way| way.theta_max))
            .fixed("C", 2, ways.iter().map(|way| way.c))
            .fixed("JRC", 1, jrcs)
            .footnote(footnote),
    );
    document.heading(Topic::Directions);
    polar_charts(&directions, &roughness, rose, &mut document);
    document.heading(Topic::ScanDetails);
    preparation_tables(scan, &surface, &mut document);
    Ok(document)
}

/// The heights, with the points that were left out. One beyond the map is marked at its edge.
fn map(scan: &Scan, context: &Context) -> Result<Chart> {
    let surface = scan.surface(context)?;
    let heights = scan.derived(context, |surface| surface.height_map(9_000))?;
    let field = Field {
        label: "Height (mm)".into(),
        x: heights.x,
        y: heights.y,
        columns: heights.columns,
        values: heights.heights.clone(),
        relief: true,
    };
    let marks = left_out_places(&surface, [field.x, field.y]);
    let map = Chart::new("Height above the best-fit plane", "x (mm)", "y (mm)")
        .field(field)
        .true_scale(true)
        .shape(Shape::Wide);
    Ok(if marks.is_empty() { map } else { map.dots("Left out", 3, marks) })
}

/// Each section's JRC and place.
fn section_table(measured: &Measured) -> ResultTable {
    let ends = |end: fn(&Cut) -> [f64; 2]| {
        measured.cuts.iter().map(move |cut| end(cut).map(|value| fixed(value, 1)).join(", "))
    };
    let footnote = "A section along a row of the scan uses its measured points. Any other is interpolated, \
        and its slopes are corrected for the smoothing.";

    ResultTable::new("Sections of the scan", "Section", measured.analyses.iter().map(|analysis| &analysis.name))
        .fixed("JRC", 1, measured.analyses.iter().map(Analysis::headline_jrc))
        .fixed("Length (mm)", 1, measured.analyses.iter().map(|analysis| analysis.profile.length_mm()))
        .text("From x, y (mm)", ends(|cut| cut.from))
        .text("To x, y (mm)", ends(|cut| cut.to))
        .fixed("Slope correction", 3, measured.traces.iter().map(|trace| trace.slope_gain.unwrap_or(1.0)))
        .footnote(footnote)
}

/// The JRC of the sections, which says what it is the mean of and where it is used. Then what it rests on.
fn section_figures(set: &SetJrc, cuts: &[Cut]) -> Vec<Figure> {
    let mut figures = answer(set, "section");
    if let ([jrc, ..], [cut, ..]) = (&mut figures[..], cuts)
        && !set.counted.is_empty()
    {
        let direction = fixed(cut.direction_deg().rem_euclid(360.0), 0);
        jrc.detail = format!("Toward {direction}°, as Profiles and Strength use it. {}", jrc.detail);
    }
    figures
}

/// The JRC of the sections, and the map with them on it.
pub fn show_sections(input: &Input, context: &Context) -> Result<Document> {
    let mut map = map(&input.scan, context)?;
    if let Some(start) = input.sections.lone_start() {
        map = map.dots("Start of the section", 6, vec![start]);
    }
    let mut document = Document::default();
    document.heading(Topic::Sections);
    let measured = match input.measure(context) {
        Ok(measured) => measured,
        Err(error) => {
            // The map stays, so that another line can be drawn on it.
            document.fail(error);
            document.chart(map);
            return Ok(document);
        }
    };
    let set = SetJrc::of(&measured.analyses, input.scan.count_implausible);
    document.figures(section_figures(&set, &measured.cuts));

    document.notices(&set.notices());
    let mut warnings = Analysis::notices(&measured.analyses);
    warnings.retain(|notice| notice.level == Level::Warning);
    document.notices(&warnings);
    if measured.missed > 0 {
        document.warn(
            NoticeKind::LeftOut,
            format!("{} left out for crossing too little of the surface.", count(measured.missed, "section")),
        );
    }
    let lines = measured.cuts.iter().flat_map(|cut| [cut.from, cut.to, [f64::NAN; 2]]).collect();
    document.chart(map.line("Sections", 1, lines));
    document.table(section_table(&measured));
    Ok(document)
}
