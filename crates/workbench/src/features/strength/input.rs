//! Where a set's JRC comes from, and what follows from it and the rock.

use super::settings::Tests;
use super::tested::{ListedTest, Tested};
use crate::features::profiles::labels::{FromTests, from_tests};
use crate::features::{profiles, surfaces};
use crate::intake::Source;
use crate::job::{Context, Job, Lane};
use base::stats::{Span, sd};
use base::text::{count, fixed, list};
use base::{Notice, NoticeKind, Result, ensure, error};
use rock::roughness::equations::STRAIGHT_EDGE;
use rock::roughness::{Analysis, Remark, SetJrc};
use rock::strength::{Design, DesignValues, JrcSource, Measured, Sample, Settings};
use serde::{Deserialize, Serialize};

/// All that the strength of a joint set depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The rock, the scale and the stresses, with the source of the JRC as it has been settled.
    pub settings: Settings,
    /// Its direct shear tests.
    pub tests: Tests,
    /// Given when the JRC comes from profiles, or is typed beside them.
    pub profiles: Option<profiles::Input>,
    /// The same for the sections of scans.
    pub scans: Vec<surfaces::Input>,
    /// Whether an example has filled in some of the settings.
    pub has_lent_rock: bool,
}

/// All that can be said of a set's strength so far.
pub struct Assessment {
    /// Its JRC.
    pub measured: Option<Measured>,
    /// Its envelopes, once it has a JRC, JCS and φr.
    pub design: Option<Design>,
    /// The design stress and the range for c and φ, once the stress is given.
    pub stresses: Option<(f64, Span)>,
    /// The characteristic c and φ, once it lacks nothing.
    pub values: Option<DesignValues>,
    /// What it lacks for those, in words.
    pub lacking: Vec<&'static str>,
}

/// The mean JRC of a set, with its spread and the reasons to doubt it. `noun` says what its profiles are.
fn from_set(set: &SetJrc, noun: &str, source: &str) -> Result<Measured> {
    let mut notices = set.notices();
    if set.counted.is_empty() {
        return Err(error!(
            Missing,
            "There is no JRC to use, since no {noun} counts. {}",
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
    let jrcs: Vec<f64> = set.counted.iter().map(|analysis| analysis.headline_jrc()).collect();
    Ok(Measured {
        jrc: set.jrc(),
        sample: Some(Sample { count: set.counted.len(), sd: sd(&jrcs), is_of_tests: false }),
        length_m: set.mean_of(Analysis::measured_length_mm) / 1000.0,
        origin: format!("the mean of {} from {source}", count(set.counted.len(), noun)),
        notices,
    })
}

fn of_profiles(input: &profiles::Input, context: &Context) -> Result<Measured> {
    let files = list(&input.sources.iter().map(|source| &source.name).collect::<Vec<_>>(), 2);
    let results = input.results(context)?;
    let mut measured = from_set(&input.set_jrc(&results), "profile", &files)?;
    measured.notices.extend(input.left_out_note(&results));
    Ok(measured)
}

/// The sections of all the scans count alike.
fn of_scans(scans: &[surfaces::Input], context: &Context) -> Result<Measured> {
    let files = list(&scans.iter().map(|input| &input.scan.source.name).collect::<Vec<_>>(), 2);
    let sections = scans.iter().map(|input| input.measure(context)).collect::<Result<Vec<_>>>()?;
    let count_implausible = scans.iter().all(|input| input.scan.count_implausible);
    from_set(&SetJrc::of(sections.iter().flat_map(|own| &own.analyses), count_implausible), "section", &files)
}

impl Input {
    /// The JRC of the profiles, or else of the scans, if it has been given either.
    fn of_shape(&self, context: &Context) -> Result<Option<Measured>> {
        let scans = &self.scans;
        let measured = match &self.profiles {
            Some(input) => context.remember_small(input, || of_profiles(input, context))?,
            None if scans.is_empty() => return Ok(None),
            None => context.remember_small(scans, || of_scans(scans, context))?,
        };
        Ok(Some(Measured::clone(&measured)))
    }

    /// The typed JRC, with a warning if the set's own measurements give another.
    fn as_typed(&self, context: &Context) -> Result<Option<Measured>> {
        let Some(mut typed) = self.settings.own_jrc()? else { return Ok(None) };
        if let Some(shape) = self.of_shape(context).ok().flatten().filter(|shape| (shape.jrc - typed.jrc).abs() > 0.1) {
            let [used, measured] = [typed.jrc, shape.jrc].map(|jrc| fixed(jrc, 1));
            let text = format!(
                "The typed JRC of {used} is used, though {} is {measured}. Clear the field to use that.",
                shape.origin
            );
            typed.notices.push(Notice::warning(NoticeKind::Doubtful, text));
        }
        Ok(Some(typed))
    }

    /// The JRC from the source that the settings name. `None` until that has enough.
    fn measured(&self, tested: &Tested, context: &Context) -> Result<Option<Measured>> {
        match self.settings.jrc_source {
            JrcSource::Profiles | JrcSource::Scan => self.of_shape(context),
            JrcSource::ShearTests => tested.as_roughness(&self.settings),
            JrcSource::Typed => self.as_typed(context),
            JrcSource::TiltTest => self.settings.own_jrc(),
        }
    }

    /// What the source of the JRC needs, in words.
    fn lacking_roughness(&self) -> &'static str {
        match self.settings.jrc_source {
            JrcSource::Typed => "a JRC",
            JrcSource::Profiles => "profiles",
            JrcSource::Scan => "a scan",
            JrcSource::ShearTests => "a shear test that counts",
            JrcSource::TiltTest => "the tilt angle, the block's thickness and its unit weight",
        }
    }

    /// Works out as much as the inputs allow. Fails for an input that cannot be.
    pub fn assess(&self, context: &Context) -> Result<Assessment> {
        let settings = &self.settings;
        settings.orientation()?;
        let tested = self.tested(context)?;
        let measured = self.measured(&tested, context)?;
        let mut design = measured.as_ref().map(|measured| Design::new(measured, settings)).transpose()?.flatten();
        if let Some(design) = &mut design {
            design.notices.extend(tested.weaker_than(design));
        }
        let stresses =
            settings.stress_mpa()?.map(|stress| settings.range_mpa(stress).map(|range| (stress, range))).transpose()?;
        let mut lacking = Vec::from_iter(measured.is_none().then(|| self.lacking_roughness()));
        lacking.extend(settings.lacking()?);
        let complete = design.as_ref().zip(stresses).filter(|_| lacking.is_empty());
        let values = complete.map(|(design, (stress, range))| DesignValues::characteristic(design, stress, range));
        Ok(Assessment { measured, design, stresses, values, lacking })
    }

    /// Its tests, and the JRC that each one implies.
    pub(super) fn tested(&self, context: &Context) -> Result<Tested> {
        Tested::load(&self.tests, &self.settings, context)
    }

    /// The files that its JRC and its tests come from.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let profiles = self.profiles.iter().flat_map(|profiles| &profiles.sources);
        profiles.chain(self.scans.iter().map(|sections| &sections.scan.source)).chain(&self.tests.sources)
    }

    /// Whether any of it is generated.
    pub fn is_synthetic(&self) -> bool {
        self.has_lent_rock || self.sources().any(|source| source.synthetic)
    }
}

/// Lists the tests that can be ticked in or out.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListTests(pub Tests, pub Settings);

impl Job for ListTests {
    const NAME: &str = "ListTests";
    type Output = Vec<ListedTest>;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Vec<ListedTest>> {
        Ok(Tested::load(&self.0, &self.1, context)?.listed())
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
        let tested = input.tested(context)?;
        let usable = tested.entries.iter().filter(|entry| entry.can_label());
        let tests: Vec<_> = usable.map(|entry| (&entry.test, entry.analysis.joint.jrc)).collect();
        ensure!(!tests.is_empty(), Missing, "No test has a JRC yet. Give JCS and the residual friction angle.");
        from_tests(&tests, tested.are_named, &*profiles.results(context)?)
    }
}
