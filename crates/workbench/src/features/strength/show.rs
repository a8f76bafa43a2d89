//! The Strength page: the envelope, its design values, and direct shear tests.

use super::envelope::{basis, design_values};
use super::input::Input;
use super::shear_tests::shear_tests;
use crate::job::Context;
use crate::present::mark_synthetic;
use base::Result;
use base::text::fixed;
use document::Document;
use rock::strength::{Design, JrcSource, Measured, Settings};

/// The notice that some of the files behind the result are generated. Empty if none is.
fn synthetic_mark(input: &Input) -> Document {
    let profiles = input.profiles.iter().flat_map(|profiles| &profiles.sources);
    let scan = input.scan.iter().map(|sections| &sections.scan.source);
    let mut document = Document::default();
    mark_synthetic(&mut document, profiles.chain(scan).chain(&input.tests));
    document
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

/// The envelope, or what it still needs, and then the shear tests if any are open.
pub fn show(input: &Input, context: &Context) -> Result<Document> {
    let measured = input.measured(context)?;
    let design = match &measured {
        Some(measured) => Design::new(measured, &input.settings)?,
        None => None,
    };
    let mut document = Document::default();
    if let (Some(design), Some(measured)) = (&design, &measured) {
        design_values(design, &input.settings, &mut document)?;
        // The mark goes straight after the figures.
        document.blocks.splice(1..1, synthetic_mark(input).blocks);
        basis(design, measured, &input.settings, &mut document);
    } else {
        document.text(what_is_lacking(measured.as_ref(), &input.settings));
    }
    if let Some(source) = &input.tests {
        shear_tests(input, source, design.as_ref(), &mut document, context)?;
    }
    Ok(document)
}
