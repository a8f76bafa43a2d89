//! The Strength page: one set's envelope, the values read from it, and its direct shear tests.

use super::basis::{criterion, parameters_table};
use super::envelope::{Envelope, caveats, envelope_chart, in_words};
use super::input::{Assessment, Input};
use super::shear_tests::ShownTests;
use super::unit::StressUnit;
use crate::job::Context;
use crate::present::{Shown, mark_synthetic};
use crate::topic::Topic;
use base::text::fixed;
use base::{NoticeKind, Result};
use document::Document;

/// Says so if the files or the rock are generated.
pub(crate) fn mark(input: &Input, document: &mut Document) {
    mark_synthetic(document, input.sources());
    if input.has_lent_rock && !input.sources().any(|source| source.synthetic) {
        document.warn(NoticeKind::Synthetic, "Some values of the rock are an example's, and synthetic. Type your own.");
    }
}

/// Adds what the user has still to give: for an envelope, or else for design values.
fn say_what_is_lacking(assessment: &Assessment, is_at_field_scale: bool, document: &mut Document) {
    let lacking = in_words(&assessment.lacking);
    match (&assessment.measured, &assessment.design) {
        _ if lacking.is_empty() => {}
        (_, Some(_)) if is_at_field_scale => {
            document.warn(NoticeKind::Missing, format!("For c and φ, give {lacking}."))
        }
        (_, Some(_)) => {
            let text = format!(
                "This envelope is at laboratory scale, which is too strong for the field. For c and φ, give {lacking}."
            );
            document.warn(NoticeKind::Missing, text);
        }
        (Some(measured), None) => document.text(format!(
            "JRC is {}, {}. This set still needs {lacking}.",
            fixed(measured.jrc, 1),
            measured.origin
        )),
        (None, None) => document.text(format!("This set still needs {lacking}.")),
    }
}

/// Adds what the envelope rests on, and what else follows from it.
fn evidence(envelope: &Envelope, input: &Input, document: &mut Document) {
    document.heading(Topic::StrengthParameters);
    if let Some(measured) = &envelope.assessment.measured {
        document.table(parameters_table(envelope.design, measured, &input.settings));
    }
    document.blocks.push(criterion(envelope.design.joint, envelope.unit));
    if let Some(table) = envelope.lines_table() {
        document.table(table);
    }
    if let Some((stress, range)) = envelope.assessment.stresses {
        document.heading(Topic::ShearCurve);
        document.chart(envelope.mobilised_chart(stress));
        document.heading(Topic::EnvelopePoints);
        document.table(envelope.points_table(range));
    }
}

/// The envelope, or what it still needs, with the shear tests if any are open.
pub fn show(input: &Input, unit: StressUnit, context: &Context) -> Result<Shown> {
    let assessment = &input.assess(context)?;
    let design = assessment.design.as_ref();
    let block_m = input.settings.block_m;
    let envelope = design.map(|design| Envelope { design, assessment, block_m, unit });
    let tests = Some(input.tested(context)?)
        .filter(|tested| !tested.entries.is_empty())
        .map(|tested| ShownTests::new(tested, unit));
    let mut document = Document::default();
    match (&envelope, &tests) {
        (Some(envelope), _) => document.figures(envelope.figures()),
        (None, Some(tests)) => tests.answer(None, &mut document),
        (None, None) => {}
    }
    mark(input, &mut document);
    say_what_is_lacking(assessment, block_m.is_some(), &mut document);
    document.notices(&design.map(|design| caveats(design, assessment.stresses)).unwrap_or_default());
    match (&envelope, &tests) {
        (Some(envelope), None) => document.chart(envelope.chart(0.0)),
        (Some(envelope), Some(tests)) => {
            document.chart(tests.draw(envelope.chart(tests.reach_mpa()), design));
            tests.answer(design, &mut document);
        }
        (None, Some(tests)) => document.chart(tests.draw(envelope_chart("Tests, at laboratory scale", unit), None)),
        (None, None) => {}
    }
    if let Some(tests) = &tests {
        tests.list(&input.settings, &mut document)?;
    }
    if let Some(envelope) = &envelope {
        evidence(envelope, input, &mut document);
    }
    if let Some(tests) = &tests {
        tests.lines(&mut document);
        tests.curves(&mut document);
    }
    let roughness = assessment.measured.as_ref().map(|measured| (measured.jrc, measured.sample));
    Ok(Shown { roughness, ..document.into() })
}
