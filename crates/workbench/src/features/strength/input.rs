//! Where the envelope's JRC comes from, and the JRC that the tests give.

use super::columns::ShearTests;
use crate::features::profiles::labels::{FromTests, from_tests};
use crate::features::{profiles, surfaces};
use crate::intake::{Sheet, Source};
use crate::job::{Context, Job};
use base::text::{count, list};
use base::{Notice, NoticeKind, Result, ensure, error};
use rock::roughness::equations::STRAIGHT_EDGE;
use rock::roughness::{Analysis, Remark, SetJrc};
use rock::strength::{BackAnalysis, JrcSource, Measured, Settings};
use serde::{Deserialize, Serialize};

/// All that the strength of a joint set depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The rock, the scale and the stresses.
    pub settings: Settings,
    /// The table of direct shear tests, if one is open.
    pub tests: Option<Source>,
    /// Given when the JRC comes from profiles.
    pub profiles: Option<profiles::Input>,
    /// Given when the JRC comes from sections of a scan.
    pub scan: Option<surfaces::Input>,
}

/// The mean JRC of a set, with its spread and the reasons to doubt it. `noun` says what its profiles are.
fn from_set(set: &SetJrc, noun: &str, source: &str) -> Result<Measured> {
    let mut notices = set.notices();
    if set.counted.is_empty() {
        return Err(error!(
            Missing,
            "There is no JRC to use. {}",
            notices.iter().map(|notice| notice.text.as_str()).collect::<String>()
        ));
    }
    if set.counted.iter().any(|analysis| analysis.headline == STRAIGHT_EDGE) {
        let doubt = "The JRC is by the straight edge, which sees only amplitude.";
        notices.push(Notice::warning(NoticeKind::Doubtful, doubt));
    }
    let flagged: Vec<&&Analysis> = set.counted.iter().filter(|analysis| analysis.warning().is_some()).collect();
    if let Some(Remark { text: flag, .. }) = flagged.first().and_then(|first| first.warning()) {
        let names = list(&flagged.iter().map(|analysis| &analysis.name).collect::<Vec<_>>(), 6);

        notices.push(Notice::warning(
            NoticeKind::Doubtful,
            format!("The JRC includes {names}, whose results are flagged. The first flag: {flag}."),
        ));
    }
    Ok(Measured {
        jrc: set.jrc(),
        spread: set.spread(),
        length_m: set.mean_of(Analysis::measured_length_mm) / 1000.0,
        origin: format!("the mean of {} from {source}", count(set.counted.len(), noun)),
        notices,
    })
}

impl Input {
    /// The JRC from the source that the settings name. `None` until enough is typed.
    pub(super) fn measured(&self, context: &Context) -> Result<Option<Measured>> {
        match (self.settings.jrc_source, &self.profiles, &self.scan) {
            (JrcSource::Profiles, Some(input), _) => {
                let files = list(&input.sources.iter().map(|source| &source.name).collect::<Vec<_>>(), 2);
                let results = input.results(context)?;
                let set = SetJrc::of(&results.analyses, input.preparation.count_implausible);
                from_set(&set, "profile", &files).map(Some)
            }
            (JrcSource::Scan, _, Some(input)) => {
                let sections = input.measure(context)?;
                let set = SetJrc::of(&sections.analyses, input.scan.count_implausible);
                from_set(&set, "section", &input.scan.source.name).map(Some)
            }
            (JrcSource::Profiles, ..) => {
                Err(error!(Missing, "No profiles are open. Open some on the Profiles page, or type a JRC."))
            }
            (JrcSource::Scan, ..) => {
                Err(error!(Missing, "No scan is open. Open one on the Surfaces page, or type a JRC."))
            }
            _ => self.settings.own_jrc(),
        }
    }

    /// The tests of a table, and the JRC that each one implies.
    pub(super) fn back_analyses(&self, source: &Source, context: &Context) -> Result<(ShearTests, Vec<BackAnalysis>)> {
        let sheet = Sheet::load(&super::columns::SCHEMA, source, context)?;
        let tests = ShearTests::read(&sheet)?;
        let jcs = self.settings.jcs()?;
        let friction = self.settings.friction()?;
        let analyses = tests.tests.iter().map(|test| test.back_analyse(jcs, friction)).collect();
        Ok((tests, analyses))
    }
}

/// Matches the tests to profiles, and gives each of those the back-calculated JRC.
#[derive(Serialize, Deserialize)]
pub struct LabelsFromTests(pub Input, pub profiles::Input);

impl Job for LabelsFromTests {
    const NAME: &str = "LabelsFromTests";
    type Output = FromTests;

    fn run(self, context: &Context) -> Result<FromTests> {
        let Self(input, profiles) = self;
        let source = input.tests.as_ref().ok_or_else(|| error!(Missing, "No shear tests are open."))?;
        let (table, analyses) = input.back_analyses(source, context)?;
        let usable = table.tests.iter().zip(analyses).filter(|(_, analysis)| analysis.can_label());
        let tests: Vec<_> = usable.map(|(test, analysis)| (test, analysis.joint.jrc)).collect();
        ensure!(!tests.is_empty(), Missing, "No test has a JRC yet. Give JCS and the residual friction angle.");
        from_tests(&tests, table.are_named, &*profiles.results(context)?)
    }
}
