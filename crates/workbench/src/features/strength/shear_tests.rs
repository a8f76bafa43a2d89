//! Direct shear tests, the JRC that they imply, and how they lie against the envelope.

use super::columns::ShearTests;
use super::envelope::stresses;
use super::input::Input;
use crate::intake::Source;
use crate::job::Context;

use base::stats::Span;
use base::text::{count, fixed, significant};
use base::{NoticeKind, Result};
use document::chart::{Chart, curve};
use document::{Document, Figure, ResultTable};
use rock::strength::{BackAnalysis, Design, Flag, Joint, Settings, ShearTest, fit_jrc};

/// The analyses that carry no flag, to which a JRC is fitted.
fn usable(analyses: &[BackAnalysis]) -> Vec<&BackAnalysis> {
    analyses.iter().filter(|analysis| analysis.flag.is_none()).collect()
}

/// The JRC fitted to a number of tests, beside that of the envelope if there is one.
fn figures(jrc: f64, rmse: f64, tests: usize, design: Option<&Design>) -> Vec<Figure> {
    let detail =
        format!("One envelope through {}, with a training RMSE of {} MPa", count(tests, "test"), significant(rmse, 3));
    let mut figures = vec![Figure::new("Fitted JRC", fixed(jrc, 1), detail)];
    if let Some(design) = design {
        let jrc = fixed(design.laboratory.jrc, 1);
        figures.push(Figure::new("JRC to compare", jrc, "That of the envelope, at laboratory scale"));
    }
    figures
}

/// Adds how many tests are flagged, and what those without a JRC still need.
fn warn_of_flags(analyses: &[BackAnalysis], is_fitted: bool, document: &mut Document) {
    let lack_rock = analyses.iter().filter(|analysis| analysis.flag == Some(Flag::RockNotGiven)).count();
    let flagged = analyses.len() - usable(analyses).len() - lack_rock;
    if flagged > 0 {
        let left = if is_fitted { "and left out of the fitted JRC" } else { "which leaves none to fit a JRC to" };
        document.warn(NoticeKind::Doubtful, format!("{} flagged in the table, {left}.", count(flagged, "test")));
    }
    if lack_rock > 0 {
        let warning = "Give JCS and the residual friction angle, in the fields or as columns, to \
            back-calculate JRC. Neither is assumed.";
        document.warn(NoticeKind::Missing, warning);
    }
}

/// Adds where the table's own strength or friction angle is used.
fn remark_on_rock(tests: &[ShearTest], typed_jcs: Option<f64>, typed_friction: Option<f64>, document: &mut Document) {
    if tests.iter().any(|test| test.jcs_mpa.or(typed_jcs).is_none() && test.ucs_mpa.is_some()) {
        let warning = "The table's UCS is taken as JCS, which holds only for unweathered joint walls. Type a \
            JCS to use that instead.";
        document.warn(NoticeKind::Doubtful, warning);
    }
    let overrides_field = |test: &ShearTest| {
        (test.jcs_mpa.is_some() && typed_jcs.is_some()) || (test.friction_deg.is_some() && typed_friction.is_some())
    };
    if tests.iter().any(overrides_field) {
        let note = "Where the table gives a test its own JCS or friction angle, that is used in place of the field's.";
        document.note(NoticeKind::Basis, note);
    }
}

/// The joint with the fitted JRC. `None` if the tests differ in JCS or friction angle.
fn common_joint(usable: &[&BackAnalysis], jrc: f64) -> Option<Joint> {
    let joint = Joint { jrc, ..usable[0].joint };
    usable.iter().all(|analysis| Joint { jrc, ..analysis.joint } == joint).then_some(joint)
}

/// Each test, with its JRC and the rock that was assumed for it.
fn tests_table(tests: &[ShearTest], analyses: &[BackAnalysis]) -> ResultTable {
    let each = |value: fn(&Joint) -> f64| analyses.iter().map(move |analysis| value(&analysis.joint));
    ResultTable::new("Shear tests", "Test", tests.iter().map(|test| &test.name))
        .number("Normal stress (MPa)", tests.iter().map(|test| test.normal_mpa))
        .number("Shear stress (MPa)", tests.iter().map(|test| test.shear_mpa))
        .fixed("JRC", 1, each(|joint| joint.jrc))
        .number("JCS used (MPa)", each(|joint| joint.jcs_mpa))
        .number("φr used (°)", each(|joint| joint.friction_deg))
        .text("Flag", analyses.iter().map(|analysis| analysis.flag.map_or("", Flag::text)))
}

/// Direct shear tests, with the JRC that they imply.
pub(super) struct Tested {
    read: ShearTests,
    analyses: Vec<BackAnalysis>,
    /// The one JRC that fits them best, with its RMSE.
    fit: Option<(f64, f64)>,
}

impl Tested {
    /// Reads the tests of `source`, and works back to their JRC.
    pub fn load(input: &Input, source: &Source, context: &Context) -> Result<Self> {
        let (read, analyses) = input.back_analyses(source, context)?;
        Ok(Self { fit: fit_jrc(&read.tests, &analyses), read, analyses })
    }

    /// How far along the normal stress a chart must reach to show them.
    pub fn reach_mpa(&self) -> f64 {
        1.05 * Span::of(self.read.tests.iter().map(|test| test.normal_mpa)).high
    }

    /// The joint with the fitted JRC, if that is one curve.
    fn fitted(&self) -> Option<Joint> {
        common_joint(&usable(&self.analyses), self.fit?.0)
    }

    /// Draws them over an envelope, with the fitted one. A design for the field gets its laboratory curve too.
    pub fn draw(&self, mut chart: Chart, design: Option<&Design>) -> Chart {
        let grid = stresses(self.reach_mpa());
        let envelope = |joint: Joint| curve(&grid, |stress| joint.peak_mpa(stress));
        if let Some(design) = design.filter(|design| design.laboratory != design.joint) {
            chart = chart.dashes("At laboratory scale", 0, envelope(design.laboratory));
        }
        if let Some(joint) = self.fitted() {
            chart = chart.dashes(&format!("Fitted to the tests, JRC {}", fixed(joint.jrc, 1)), 2, envelope(joint));
        }
        let tests = &self.read.tests;
        let points: Vec<[f64; 2]> = tests.iter().map(|test| [test.normal_mpa, test.shear_mpa]).collect();
        chart.of_rows("Test").named_dots("Laboratory tests", 2, &points, |test| tests[test].name.clone())
    }

    /// Adds the fitted JRC, beside that of the `design` if there is one.
    pub fn answer(&self, design: Option<&Design>, document: &mut Document) {
        if let Some((jrc, rmse)) = self.fit {
            document.figures(figures(jrc, rmse, usable(&self.analyses).len(), design));
        }
    }

    /// Adds the table of the tests, under the remarks on them.
    pub fn list(&self, settings: &Settings, document: &mut Document) -> Result<()> {
        let ShearTests { tests, notices, .. } = &self.read;
        document.notices(notices);
        warn_of_flags(&self.analyses, self.fit.is_some(), document);
        remark_on_rock(tests, settings.jcs()?, settings.friction_deg, document);
        if self.fit.is_some() && self.fitted().is_none() {
            let note =
                "The tests differ in JCS or friction angle, so the fitted JRC is no single curve, and none is drawn.";
            document.note(NoticeKind::Basis, note);
        }
        document.table(tests_table(tests, &self.analyses));
        Ok(())
    }
}
