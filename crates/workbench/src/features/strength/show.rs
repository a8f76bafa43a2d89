//! The Strength page: the envelope, its design values, and direct shear tests.

use super::envelope::{Envelope, envelope_chart};
use super::input::Input;
use super::shear_tests::Tested;
use crate::job::Context;
use crate::present::mark_synthetic;
use base::Result;
use base::text::fixed;
use document::Document;
use rock::strength::{Design, JrcSource, Measured, Settings};

/// Says so if some of the files behind the result are generated.
fn mark_sources(input: &Input, document: &mut Document) {
    let profiles = input.profiles.iter().flat_map(|profiles| &profiles.sources);
    let scan = input.scan.iter().map(|sections| &sections.scan.source);
    mark_synthetic(document, profiles.chain(scan).chain(&input.tests));
}

/// What the user has still to give for an envelope.
fn what_is_lacking(measured: Option<&Measured>, settings: &Settings) -> String {
    const FOR_TILT_TEST: &str = "A tilt test needs the tilt angle, the block's thickness, the unit weight, JCS and the \
        residual friction angle.";
    match measured {
        Some(Measured { jrc, origin, .. }) => {
            let jrc = fixed(*jrc, 1);
            format!("JRC is {jrc}, {origin}. For an envelope, give JCS and the residual friction angle too.")
        }
        None if settings.jrc_source == JrcSource::TiltTest => FOR_TILT_TEST.into(),
        None => "For an envelope, give JRC, JCS and the residual friction angle.".into(),
    }
}

/// The envelope, or what it still needs, with the shear tests if any are open.
pub fn show(input: &Input, context: &Context) -> Result<Document> {
    let measured = input.measured(context)?;
    let design = match &measured {
        Some(measured) => Design::new(measured, &input.settings)?,
        None => None,
    };
    let design = design.as_ref();
    let envelope = design.map(|design| Envelope::new(design, &input.settings)).transpose()?;
    let tested = input.tests.as_ref().map(|source| Tested::load(input, source, context)).transpose()?;
    let mut document = Document::default();
    match (&envelope, &tested) {
        (Some(envelope), None) => {
            envelope.answer(&mut document);
            document.chart(envelope.chart(0.0));
        }
        (Some(envelope), Some(tested)) => {
            envelope.answer(&mut document);
            document.chart(tested.draw(envelope.chart(tested.reach_mpa()), design));
            tested.answer(design, &mut document);
        }
        (None, Some(tested)) => {
            tested.answer(None, &mut document);
            document.text(what_is_lacking(measured.as_ref(), &input.settings));
            document.chart(tested.draw(envelope_chart("Tests, at laboratory scale"), None));
        }
        (None, None) => document.text(what_is_lacking(measured.as_ref(), &input.settings)),
    }
    mark_sources(input, &mut document);
    if let Some(tested) = &tested {
        tested.list(&input.settings, &mut document)?;
    }
    if let Some((envelope, measured)) = envelope.zip(measured.as_ref()) {
        envelope.evidence(measured, &mut document);
    }
    Ok(document)
}
