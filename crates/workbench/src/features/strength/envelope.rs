//! The Barton-Bandis envelope, the design values read from it, and the parameters behind it.

use crate::present::{given, rounded};
use crate::topic::Topic;
use base::stats::{Span, linspace};
use base::text::{fixed, significant};
use base::{NoticeKind, Result};
use document::chart::{self, Axis, Chart, curve};
use document::{Block, Document, Figure, ResultTable};
use rock::strength::{Design, Joint, JrcSource, Measured, MohrCoulomb, Settings};

/// Closer together at low stress, where the envelope curves most.
pub(super) fn stresses(highest_mpa: f64) -> Vec<f64> {
    linspace(0.0, 1.0, 41).into_iter().map(|share| highest_mpa * share * share).collect()
}

/// Empty axes of shear against normal stress, both from zero.
pub(super) fn envelope_chart(title: &str) -> Chart {
    Chart::new(title, Axis::from("Normal stress (MPa)").from_zero(), Axis::from("Shear stress (MPa)").from_zero())
}

/// A straight line that stands in for the envelope, with the stresses at which it does.
struct Fitted {
    line: MohrCoulomb,
    stresses: String,
}

/// The Mohr-Coulomb lines that a designer may use.
struct Lines {
    /// Touches the envelope at the design stress.
    tangent: Fitted,
    /// The least-squares line over the range of stress.
    equivalent: Fitted,
    /// The same for the 5 % fractile, if there is a spread.
    characteristic: Option<Fitted>,
}

impl Lines {
    fn of(design: &Design, stress: f64, range: Span) -> Self {
        let at = format!("at σn = {} MPa", significant(stress, 5));
        let over = format!("from {} to {} MPa", significant(range.low, 4), significant(range.high, 4));
        let tangent = Fitted { line: design.joint.tangent(stress), stresses: at };
        let equivalent = Fitted {
            line: MohrCoulomb::equivalent(range, |stress| design.joint.peak_mpa(stress)),
            stresses: over.clone(),
        };
        let characteristic = design.has_spread().then(|| Fitted {
            line: MohrCoulomb::equivalent(range, |stress| design.band_mpa(stress).low),
            stresses: over,
        });
        Self { tangent, equivalent, characteristic }
    }

    /// c and φ of each line.
    fn table(&self, scale: &str) -> ResultTable {
        let mut rows = vec![("Tangent", &self.tangent), ("Equivalent", &self.equivalent)];
        if let Some(characteristic) = &self.characteristic {
            rows.push(("Characteristic, equivalent", characteristic));
        }
        let names = rows.iter().map(|(kind, fitted)| format!("{kind} {}", fitted.stresses));
        let cohesions: Vec<f64> = rows.iter().map(|(_, fitted)| fitted.line.cohesion_mpa).collect();
        let cohesion_decimals = match Span::of(cohesions.iter().copied()).high {
            ..0.1 => 4,
            ..1.0 => 3,
            _ => 2,
        };
        ResultTable::new(format!("Mohr-Coulomb parameters, {scale}"), "Line", names)
            .fixed("c (MPa)", cohesion_decimals, cohesions)
            .fixed("φ (°)", 1, rows.iter().map(|(_, fitted)| fitted.line.friction_deg))
    }
}

/// The strength at the design stress, and c and φ.
fn figures(design: &Design, stress: f64, lines: &Lines, scale: &str) -> Vec<Figure> {
    let Lines { tangent, equivalent, .. } = lines;
    let mpa = |strength: f64| format!("{} MPa", significant(rounded(strength, 6), 3));
    let pair = |line: MohrCoulomb| format!("{}, {}°", mpa(line.cohesion_mpa), fixed(line.friction_deg, 1));
    let best = format!("Best estimate {}, {scale}", tangent.stresses);
    let mut figures = vec![Figure::new("Peak shear strength", mpa(design.joint.peak_mpa(stress)), best)];
    if design.has_spread() {
        let strength = mpa(design.band_mpa(stress).low);
        figures.push(Figure::new(
            "Characteristic strength",
            strength,
            "19 joints in 20 are stronger: the 5 % fractile, before any safety factor",
        ));
    }
    figures.extend([
        Figure::new("Tangent c, φ", pair(tangent.line), tangent.stresses.clone()),
        Figure::new("Equivalent c, φ", pair(equivalent.line), format!("Least-squares line {}", equivalent.stresses)),
    ]);
    figures
}

/// Adds where the criterion is stretched, and whether the values are for the laboratory only.
fn caveats(design: &Design, settings: &Settings, range: Span, document: &mut Document) {
    let joint = design.joint;
    let stress = settings.normal_mpa;
    document.notices(&design.notices);
    if joint.is_capped(stress) {
        let warning = "At this normal stress the total friction angle is held at its cap of 70°.";
        document.warn(NoticeKind::OutOfRange, warning);
    }
    if stress.max(range.high) > joint.jcs_mpa {
        let warning = "The normal stress passes JCS. Beyond it roughness adds nothing, and the strength is \
            residual friction alone.";
        document.warn(NoticeKind::OutOfRange, warning);
    }
    if settings.block_m.is_none() {
        let warning =
            "These values are at laboratory scale. Give a block size to correct them to the field, which lowers them.";
        document.warn(NoticeKind::Basis, warning);
    }
}

/// The envelope with its band up to a normal stress, and its tangent at the design stress.
fn design_chart(design: &Design, stress: f64, highest_mpa: f64, tangent: MohrCoulomb, scale: &str) -> Chart {
    let joint = design.joint;
    let grid = stresses(highest_mpa.max(1.25 * stress));
    let mut chart = envelope_chart(&format!("Barton-Bandis envelope, {scale}"));
    if design.has_spread() {
        let bands: Vec<Span> = grid.iter().map(|&stress| design.band_mpa(stress)).collect();
        let edge = |end: fn(&Span) -> f64| chart::zip(&grid, &bands.iter().map(end).collect::<Vec<_>>());
        chart = chart.band("5 to 95 %", 0, edge(|band| band.low), edge(|band| band.high));
        chart = chart.line("Characteristic", 1, edge(|band| band.low));
    }
    let on_tangent = |stress: f64| tangent.cohesion_mpa + stress * tangent.friction_deg.to_radians().tan();
    chart
        .line("Best estimate", 0, curve(&grid, |stress| joint.peak_mpa(stress)))
        .dashes("Tangent", None, curve(&[0.0, grid[grid.len() - 1]], on_tangent))
        .dots("", 0, vec![[stress, joint.peak_mpa(stress)]])
}

/// Shear stress against displacement, up to ten times the displacement at the peak.
fn mobilised_chart(design: &Design, stress: f64) -> Chart {
    let peak_mm = design.joint.peak_displacement_mm(design.length_m);
    let point = |ratio: f64| [ratio * peak_mm, design.joint.mobilised_mpa(stress, ratio)];
    let points = linspace(0.0, 10.0, 101).into_iter().map(point).collect();
    Chart::new("Mobilised shear curve", "Shear displacement (mm)", "Shear stress (MPa)").line("", 0, points)
}

/// The strength at eleven even steps over the range of stress.
fn points_table(design: &Design, range: Span) -> ResultTable {
    let grid = linspace(range.low, range.high, 11);
    ResultTable::empty("Points on the envelope")
        .number("σn (MPa)", grid.clone())
        .number("τ (MPa)", grid.iter().map(|&stress| design.joint.peak_mpa(stress)))
        .number("Characteristic τ (MPa)", grid.iter().map(|&stress| design.band_mpa(stress).low))
}

/// The envelope of a joint, with what is read from it.
pub(super) struct Envelope<'a> {
    design: &'a Design,
    settings: &'a Settings,
    range: Span,
    /// "laboratory scale", or the block size.
    scale: String,
    lines: Lines,
}

impl<'a> Envelope<'a> {
    /// Fails if the range of stress is not valid.
    pub fn new(design: &'a Design, settings: &'a Settings) -> Result<Self> {
        let range = settings.range_mpa()?;
        let scale = match settings.block_m {
            Some(block) => format!("block size {} m", significant(block, 4)),
            None => "laboratory scale".into(),
        };
        Ok(Self { design, settings, range, scale, lines: Lines::of(design, settings.normal_mpa, range) })
    }

    /// Adds the design values, and the reasons to be careful with them.
    pub fn answer(&self, document: &mut Document) {
        document.figures(figures(self.design, self.settings.normal_mpa, &self.lines, &self.scale));
        caveats(self.design, self.settings, self.range, document);
    }

    /// Its chart, which reaches at least to a normal stress.
    pub fn chart(&self, reach_mpa: f64) -> Chart {
        let highest_mpa = self.range.high.max(reach_mpa);
        design_chart(self.design, self.settings.normal_mpa, highest_mpa, self.lines.tangent.line, &self.scale)
    }

    /// Adds what the design values rest on.
    pub fn evidence(&self, measured: &Measured, document: &mut Document) {
        let Self { design, settings, .. } = *self;
        document.heading(Topic::StrengthParameters);
        document.table(self.lines.table(&self.scale));
        basis(design, measured, settings, document);
        document.heading(Topic::ShearCurve);
        document.chart(mobilised_chart(design, settings.normal_mpa));
        document.heading(Topic::EnvelopePoints);
        document.table(points_table(design, self.range));
    }
}

/// Where JRC, JCS and φr each come from, in words.
fn origins(measured: &Measured, settings: &Settings) -> [String; 3] {
    let text = |value: Option<f64>| given(value, "");
    let unit_weight = text(settings.unit_weight);
    let wall = text(settings.wall_rebound);
    let jrc = if settings.jrc_source == JrcSource::TiltTest {
        let tilt = text(settings.tilt_deg);
        let thickness = text(settings.thickness_m);
        format!("from a tilt of {tilt}°, a block {thickness} m thick and {unit_weight} kN/m³")
    } else {
        measured.origin.clone()
    };
    let jcs = match settings.jcs_mpa {
        Some(_) => "as typed".into(),
        None => format!("from rebound {wall} and {unit_weight} kN/m³"),
    };
    let friction = match settings.friction_deg {
        Some(_) => "as typed".into(),
        None => {
            format!("from φb {}°, r {wall} and R {}", text(settings.basic_friction_deg), text(settings.fresh_rebound))
        }
    };
    [format!("{jrc}, measured over {} m", significant(measured.length_m, 3)), jcs, friction]
}

/// The peak strength at the normal stress in A2, with the criterion's two limits.
fn spreadsheet_formula(Joint { jrc, jcs_mpa, friction_deg }: Joint) -> String {
    format!("=A2*TAN(RADIANS(MIN(70,{friction_deg}+{jrc}*MAX(0,LOG10({jcs_mpa}/A2)))))")
}

/// Adds the joint's parameters before and after scaling, with their origins and the method.
fn basis(design: &Design, measured: &Measured, settings: &Settings, document: &mut Document) {
    let values = |joint: Joint| [joint.jrc, joint.jcs_mpa, joint.friction_deg];
    let band = match design.has_spread() {
        true => format!(
            "The band is the 5 and 95 % fractiles of 4,000 draws (seed {}), with JRC and φr normal \
             and JCS lognormal, each independent. It is the scatter of single joints, and leaves out \
             the error of the criterion and of the JRC equation.",
            settings.seed
        ),
        false => "With no spread given, there is no band and no characteristic value.".into(),
    };
    let peak_mm = significant(design.joint.peak_displacement_mm(design.length_m), 3);
    let footnote = format!(
        "The criterion is for unfilled joints (Barton & Choubey 1977), and is scaled \
         after Barton & Bandis 1982. Peak displacement {peak_mm} mm. {band}"
    );
    document.blocks.push(Block::Equation {
        label: "Peak strength".into(),
        text: "τ = σn × tan(φr + JRC × log10(JCS / σn))".into(),
        spreadsheet: spreadsheet_formula(design.joint),
    });
    document.table(
        ResultTable::new("Joint parameters", "Parameter", ["JRC", "JCS (MPa)", "φr (°)"])
            .fixed("Laboratory", 1, values(design.laboratory))
            .fixed("Used", 1, values(design.joint))
            .fixed("Standard deviation", 1, design.spreads.map(|spread| if spread > 0.0 { spread } else { f64::NAN }))
            .text("Origin", origins(measured, settings))
            .footnote(footnote),
    );
}
