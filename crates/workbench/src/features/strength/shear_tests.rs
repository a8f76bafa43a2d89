//! Direct shear tests, the JRC that they imply, and how they lie against the envelope.

use super::columns::ShearTests;
use super::envelope::{envelope_chart, stresses};
use super::input::Input;
use crate::intake::Source;
use crate::job::Context;
use crate::present::mark_synthetic;
use base::stats::Span;
use base::text::{count, fixed, significant};
use base::{NoticeKind, Result};
use document::chart::{Chart, curve};
use document::{Document, Figure, ResultTable};
use rock::strength::{BackAnalysis, Design, Flag, Joint, ShearTest, fit_jrc};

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
        figures.push(Figure::new("JRC to compare", jrc, "The value above, at laboratory scale"));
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

/// The tests as dots, with the predicted and the fitted envelope where they are known.
fn tests_chart(tests: &[ShearTest], predicted: Option<Joint>, fitted: Option<Joint>) -> Chart {
    let grid = stresses(1.05 * Span::of(tests.iter().map(|test| test.normal_mpa)).high);
    let envelope = |joint: Joint| curve(&grid, |stress| joint.peak_mpa(stress));
    let mut chart = envelope_chart("Tests and envelopes, at laboratory scale");
    if let Some(joint) = predicted {
        chart = chart.dashes(&format!("Predicted, JRC {}", fixed(joint.jrc, 1)), 0, envelope(joint));
    }
    if let Some(joint) = fitted {
        chart = chart.line(&format!("Fitted, JRC {}", fixed(joint.jrc, 1)), 1, envelope(joint));
    }
    let points: Vec<[f64; 2]> = tests.iter().map(|test| [test.normal_mpa, test.shear_mpa]).collect();
    chart.of_rows("Test").named_dots("Tests", 2, &points, |test| tests[test].name.clone())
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

/// Adds the tests of `source` under their own heading, compared with the `design` if there is one.
pub(super) fn shear_tests(
    input: &Input,
    source: &Source,
    design: Option<&Design>,
    document: &mut Document,
    context: &Context,
) -> Result<()> {
    let (ShearTests { tests, notices, .. }, analyses) = input.back_analyses(source, context)?;
    let typed_jcs = input.settings.jcs()?;
    let fit = fit_jrc(&tests, &analyses);
    let usable = usable(&analyses);

    document.heading("Direct shear tests");
    if let Some((jrc, rmse)) = fit {
        document.figures(figures(jrc, rmse, usable.len(), design));
    }
    mark_synthetic(document, design.is_none().then_some(source));
    document.notices(&notices);
    warn_of_flags(&analyses, fit.is_some(), document);
    remark_on_rock(&tests, typed_jcs, input.settings.friction_deg, document);
    let fitted = fit.and_then(|(jrc, _)| common_joint(&usable, jrc));
    if fit.is_some() && fitted.is_none() {
        let note =
            "The tests differ in JCS or friction angle, so the fitted JRC is no single curve, and none is drawn.";
        document.note(NoticeKind::Basis, note);
    }
    document.table(tests_table(&tests, &analyses));
    document.chart(tests_chart(&tests, design.map(|design| design.laboratory), fitted));
    Ok(())
}
