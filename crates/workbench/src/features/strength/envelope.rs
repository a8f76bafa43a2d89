//! The Barton-Bandis envelope of one set, and the values that are read from it.

use super::input::Assessment;
use super::unit::StressUnit;
use base::stats::{Span, linspace};
use base::text::{fixed, significant};
use base::{Notice, NoticeKind};
use document::chart::{Axis, Chart};
use document::{Figure, ResultTable};
use rock::strength::{Design, DesignValues, MohrCoulomb};

/// The points of an envelope up to a normal stress, closer together at low stress, where it curves most.
pub fn traced(highest_mpa: f64, unit: StressUnit, shear_mpa: impl Fn(f64) -> f64) -> Vec<[f64; 2]> {
    let stresses = linspace(0.0, 1.0, 33).into_iter().map(|share| highest_mpa * share * share);
    stresses.map(|stress| unit.point([stress, shear_mpa(stress)])).collect()
}

/// The two ends of a straight line over a range of normal stress.
pub fn straight(range_mpa: Span, unit: StressUnit, line: MohrCoulomb) -> Vec<[f64; 2]> {
    [range_mpa.low, range_mpa.high].map(|stress| unit.point([stress, line.at(stress)])).into()
}

/// Empty axes of shear against normal stress, both from zero.
pub fn envelope_chart(title: &str, unit: StressUnit) -> Chart {
    let axis = |quantity: &str| Axis::from(unit.heading(quantity)).from_zero();
    Chart::new(title, axis("Normal stress"), axis("Shear stress"))
}

/// "a, b and c".
pub fn in_words(items: &[&str]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Where the criterion is stretched, or its scaling turns back, at a design stress.
pub fn caveats(design: &Design, stresses: Option<(f64, Span)>) -> Vec<Notice> {
    let mut notices = design.notices.clone();
    let Some((stress, range)) = stresses else { return notices };
    if design.joint.is_capped(stress) {
        let warning = "At this normal stress the total friction angle is held at its cap of 70°.";
        notices.push(Notice::warning(NoticeKind::OutOfRange, warning));
    }
    if stress.max(range.high) > design.joint.jcs_mpa {
        let warning = "The normal stress passes JCS. Beyond it roughness adds nothing, and the strength is \
            residual friction alone.";
        notices.push(Notice::warning(NoticeKind::OutOfRange, warning));
    }
    if !range.contains(stress) {
        let warning = "The design stress lies outside the stress range, where c and φ overstate the strength.";
        notices.push(Notice::warning(NoticeKind::OutOfRange, warning));
    }
    if design.is_past_turning_point(stress) {
        let note = "At this block size, the published scaling makes a rougher joint weaker: a lower JRC would give more \
            strength. That errs on the safe side, so it is kept.";
        notices.push(Notice::note(NoticeKind::Basis, note));
    }
    notices
}

/// The envelope of a joint, with as much as can be read from it.
pub(super) struct Envelope<'a> {
    pub design: &'a Design,
    pub assessment: &'a Assessment,
    pub block_m: Option<f64>,
    pub unit: StressUnit,
}

impl Envelope<'_> {
    /// "laboratory scale", or the block size.
    fn scale(&self) -> String {
        self.block_m.map_or("laboratory scale".into(), |block| format!("block size {} m", significant(block, 4)))
    }

    /// "from 0 to 229 kPa".
    fn over(&self, range: Span) -> String {
        format!("from {} to {}", significant(self.unit.of(range.low), 3), self.unit.text(range.high))
    }

    /// The strength at the design stress, and c and φ. Without a stress, the joint itself.
    pub fn figures(&self) -> Vec<Figure> {
        let Self { design, unit, .. } = *self;
        let scale = self.scale();
        let Some((stress, range)) = self.assessment.stresses else {
            let at = format!("At {scale}");
            return vec![
                Figure::new("JRC used", fixed(design.joint.jrc, 1), &at),
                Figure::new("JCS used", format!("{} MPa", significant(design.joint.jcs_mpa, 3)), &at),
                Figure::new("φr used", format!("{}°", fixed(design.joint.friction_deg, 1)), "At any scale"),
            ];
        };
        let best = format!("Best estimate at σn = {}, {scale}", unit.text(stress));
        let cautious = format!("The 5 % fractile, {scale}, with no safety factor");
        let mut figures = vec![
            Figure::new("Peak shear strength", unit.text(design.joint.peak_mpa(stress)), best),
            Figure::new("Characteristic strength", unit.text(design.characteristic_mpa(stress)), cautious),
        ];
        if let Some(DesignValues { line, secant_deg }) = self.assessment.values {
            let pair = format!("{}, {}°", unit.text(line.cohesion_mpa), fixed(line.friction_deg, 1));
            figures.extend([
                Figure::new("Characteristic c, φ", pair, format!("The straight line {}", self.over(range))),
                Figure::new("Secant φ", format!("{}°", fixed(secant_deg, 1)), "Characteristic, with c = 0"),
            ]);
        }
        figures
    }

    /// The envelope with its band, at least up to a normal stress. Without any stress it runs to a hundredth of JCS.
    pub fn chart(&self, reach_mpa: f64) -> Chart {
        let Self { design, unit, .. } = *self;
        let stresses = self.assessment.stresses;
        let highest = stresses.map_or(reach_mpa, |(stress, range)| reach_mpa.max(range.high).max(1.25 * stress));
        let highest = if highest > 0.0 { highest } else { design.laboratory.jcs_mpa / 100.0 };
        let lower = traced(highest, unit, |stress| design.characteristic_mpa(stress));
        let title = if self.block_m.is_some() {
            format!("Barton-Bandis envelope, {}", self.scale())
        } else {
            "Laboratory envelope".into()
        };
        let mut chart = envelope_chart(&title, unit)
            .band("5 to 95 %", 0, lower.clone(), traced(highest, unit, |stress| design.upper_mpa(stress)))
            .line("Characteristic", 1, lower)
            .line("Best estimate", 0, traced(highest, unit, |stress| design.joint.peak_mpa(stress)));
        if let Some((stress, _)) = stresses {
            chart = chart.dots("", 0, vec![unit.point([stress, design.joint.peak_mpa(stress)])]);
            chart = chart.dots("", 1, vec![unit.point([stress, design.characteristic_mpa(stress)])]);
        }
        chart
    }

    /// c and φ of each straight line that stands in for an envelope. `None` until the set lacks nothing.
    pub fn lines_table(&self) -> Option<ResultTable> {
        let (values, (stress, range)) = self.assessment.values.zip(self.assessment.stresses)?;
        let joint = self.design.joint;
        let over = self.over(range);
        let at = format!("at σn = {}", self.unit.text(stress));
        let rows = [
            (format!("Characteristic, {over}"), values.line),
            (
                format!("Characteristic, secant {at}"),
                MohrCoulomb { cohesion_mpa: 0.0, friction_deg: values.secant_deg },
            ),
            (format!("Best estimate, {over}"), MohrCoulomb::equivalent(range, |stress| joint.peak_mpa(stress))),
            (format!("Best estimate, tangent {at}"), joint.tangent(stress)),
        ];
        Some(lines_table(&format!("Mohr-Coulomb parameters, {}", self.scale()), &rows, self.unit))
    }

    /// Shear stress against displacement at a stress, up to ten times the displacement at the peak.
    pub fn mobilised_chart(&self, stress_mpa: f64) -> Chart {
        let joint = self.design.joint;
        let peak_mm = joint.peak_displacement_mm(self.design.length_m);
        let point = |ratio: f64| [ratio * peak_mm, self.unit.of(joint.mobilised_mpa(stress_mpa, ratio))];
        let title = format!("Mobilised shear curve, with its peak at {} mm", significant(peak_mm, 3));
        let chart = Chart::new(title, "Shear displacement (mm)", self.unit.heading("Shear stress"));
        chart.line("", 0, linspace(0.0, 10.0, 101).into_iter().map(point).collect())
    }

    /// The strength at eleven even steps over a range of stress.
    pub fn points_table(&self, range: Span) -> ResultTable {
        let Self { design, unit, .. } = *self;
        let grid = linspace(range.low, range.high, 11);
        ResultTable::empty("Points on the envelope")
            .number(unit.heading("σn"), grid.iter().map(|&stress| unit.of(stress)))
            .number(unit.heading("τ"), grid.iter().map(|&stress| unit.of(design.joint.peak_mpa(stress))))
            .number(
                unit.heading("Characteristic τ"),
                grid.iter().map(|&stress| unit.of(design.characteristic_mpa(stress))),
            )
    }
}

/// c and φ of some named lines.
pub(super) fn lines_table(caption: &str, rows: &[(String, MohrCoulomb)], unit: StressUnit) -> ResultTable {
    let cohesions = || rows.iter().map(|(_, line)| line.cohesion_mpa);
    ResultTable::new(caption, "Line", rows.iter().map(|(name, _)| name))
        .fixed(unit.heading("c"), unit.decimals_for(cohesions()), cohesions().map(|cohesion| unit.of(cohesion)))
        .fixed("φ (°)", 1, rows.iter().map(|(_, line)| line.friction_deg))
}
