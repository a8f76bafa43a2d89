//! A set's direct shear tests, and what is fitted to those that count.

use super::columns::{SCHEMA, ShearTests};
use super::settings::{TestKey, Tests};
use crate::intake::Sheet;
use crate::job::Context;
use base::stats::{order, sd};
use base::text::{count, list, significant};
use base::{Notice, NoticeKind, Result};
use rock::strength::{
    BackAnalysis, Design, Flag, Joint, JrcSource, Measured, MohrCoulomb, Sample, Settings, ShearTest, fit_jrc, fit_line,
};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// This many of the weakest tests are compared with the characteristic envelope.
const MOST_COMPARED: usize = 5;

/// Takes one shear stress from a test, such as its peak, in MPa.
pub(super) type ShearOf = fn(&ShearTest) -> Option<f64>;

/// One test, with the JRC that it implies.
pub(super) struct Entry {
    pub key: TestKey,
    /// What the page calls it, which no other test of the set is called.
    pub name: String,
    pub test: ShearTest,
    pub analysis: BackAnalysis,
    /// What the user has said of it.
    pub tick: Option<bool>,
}

impl Entry {
    /// Whether it met a fresh surface, and has no flag.
    fn counts_by_default(&self) -> bool {
        self.test.stage <= 1 && self.analysis.flag.is_none()
    }

    /// Whether it enters the fitted JRC.
    pub fn is_fitted(&self) -> bool {
        self.analysis.joint.jrc.is_finite() && self.tick.unwrap_or(self.counts_by_default())
    }

    /// Whether its JRC can stand as a profile's measured one.
    pub fn can_label(&self) -> bool {
        self.analysis.can_label() && self.tick.unwrap_or(self.test.stage <= 1)
    }
}

/// A test as it stands beside its tick.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListedTest {
    /// What its tick is kept under.
    pub key: TestKey,
    /// What the page calls it.
    pub name: String,
    /// On its specimen, from 1.
    pub stage: usize,
    /// `None` where it has none.
    pub jrc: Option<f64>,
    /// Why it is doubtful, if it is.
    pub flag: String,
    /// Whether it counts while the user says nothing.
    pub counts_by_default: bool,
}

/// All the tests of one set.
#[derive(Default)]
pub(super) struct Tested {
    pub entries: Vec<Entry>,
    /// Whether every table names its tests.
    pub are_named: bool,
    /// Whether the set's JCS or φr has taken the place of a table's own.
    pub has_rock_of_set: bool,
    /// On the reading of the tables.
    pub notices: Vec<Notice>,
}

impl Tested {
    /// Reads the set's share of each table, and works back to each test's JRC.
    pub fn load(tests: &Tests, settings: &Settings, context: &Context) -> Result<Self> {
        let jcs = settings.jcs()?;
        let friction = settings.friction()?;
        let mut tested = Self { are_named: true, ..Self::default() };
        for (file, source) in tests.sources.iter().enumerate() {
            let read =
                context.remember(&source.whole(), || ShearTests::read(&Sheet::load(&SCHEMA, source, context)?))?;
            let own =
                read.tests.iter().zip(&read.sets).filter(|(test, set)| source.share.has(&test.name, set.as_deref()));
            let mut repeats: HashMap<String, usize> = HashMap::new();
            for ((test, _), place) in own.zip(1..) {
                let is_named = read.are_named || test.specimen.is_some();
                let known_as = if is_named { test.name.clone() } else { significant(test.normal_mpa, 6) };
                let repeat = *repeats.entry(known_as.clone()).and_modify(|times| *times += 1).or_insert(1);
                let key = TestKey { file, name: known_as, repeat };
                let name = if tests.sources.len() > 1 {
                    format!("{}/{}", source.stem(), test.name)
                } else {
                    test.name.clone()
                };
                let mut test = ShearTest { stage: if tests.are_stages { place } else { test.stage }, ..test.clone() };
                if settings.jrc_source == JrcSource::ShearTests {
                    // A fitted JRC gives the tests' strength back only with the rock that it was fitted with.
                    let replaced =
                        [test.jcs_mpa.take_if(|_| jcs.is_some()), test.friction_deg.take_if(|_| friction.is_some())];
                    tested.has_rock_of_set |= replaced.iter().any(Option::is_some);
                }
                let analysis = test.back_analyse(jcs, friction);
                tested.entries.push(Entry { tick: tests.tick(&key), key, test, name, analysis });
            }
            tested.are_named &= read.are_named;
            let fresh: Vec<Notice> =
                read.notices.iter().filter(|notice| !tested.notices.contains(notice)).cloned().collect();
            tested.notices.extend(fresh);
        }
        tested.tell_stages_apart();
        Ok(tested)
    }

    /// Adds its stage to the name of each test whose name another has.
    fn tell_stages_apart(&mut self) {
        let mut times: HashMap<String, usize> = HashMap::new();
        self.entries.iter().for_each(|entry| *times.entry(entry.name.clone()).or_default() += 1);
        for entry in self.entries.iter_mut().filter(|entry| times[&entry.name] > 1) {
            entry.name = format!("{}, stage {}", entry.name, entry.test.stage);
        }
    }

    /// The tests that enter the fitted JRC.
    pub fn fitted(&self) -> Vec<(&ShearTest, &BackAnalysis)> {
        self.entries.iter().filter(|entry| entry.is_fitted()).map(|entry| (&entry.test, &entry.analysis)).collect()
    }

    /// The one JRC that fits those best, with its RMSE.
    pub fn fit(&self) -> Option<(f64, f64)> {
        fit_jrc(&self.fitted())
    }

    /// The tests of a fresh surface that the user has not ticked out, and any that are ticked in.
    fn fresh(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.tick.unwrap_or(entry.test.stage <= 1))
    }

    /// The fitted JRC as a set's roughness. A test that is too weak for the fit still counts in its spread.
    pub fn as_roughness(&self, settings: &Settings) -> Result<Option<Measured>> {
        let Some((jrc, _)) = self.fit() else { return Ok(None) };
        let mut measured =
            settings.on_sample(jrc, format!("fitted to {}", count(self.fitted().len(), "shear test")))?;
        let scattered = self.fresh().filter(|entry| entry.is_fitted() || entry.analysis.flag == Some(Flag::BelowScale));
        let jrcs: Vec<f64> = scattered.map(|entry| entry.analysis.joint.jrc).collect();
        measured.sample = Some(Sample { count: jrcs.len(), sd: sd(&jrcs), is_of_tests: true });
        if self.has_rock_of_set {
            let text = "The JRC is fitted with the set's JCS and φr, and not the table's, since it is used with those.";
            measured.notices.push(Notice::note(NoticeKind::Basis, text));
        }
        Ok(Some(measured))
    }

    /// The warning that fresh surfaces have proved weaker than a characteristic envelope, if the weakest have.
    pub fn weaker_than(&self, design: &Design) -> Option<Notice> {
        let fresh: Vec<&Entry> =
            self.fresh().filter(|entry| entry.test.normal_mpa > 0.0 && entry.test.shear_mpa > 0.0).collect();
        let shares: Vec<f64> =
            fresh.iter().map(|entry| entry.test.shear_mpa / design.joint.peak_mpa(entry.test.normal_mpa)).collect();
        let weakest = order(&shares).into_iter().take(MOST_COMPARED).map(|place| fresh[place]);
        let below = weakest.filter(|entry| entry.test.shear_mpa < design.characteristic_mpa(entry.test.normal_mpa));
        let names: Vec<&String> = below.map(|entry| &entry.name).collect();
        let text = format!(
            "Some tests have failed below the characteristic envelope, among them {}.",
            list(&names, MOST_COMPARED)
        );
        (!names.is_empty()).then(|| Notice::warning(NoticeKind::Doubtful, text))
    }

    /// The joint with a fitted JRC. `None` if the tests differ in JCS or friction angle.
    pub fn common_joint(&self, jrc: f64) -> Option<Joint> {
        let fitted = self.fitted();
        let joint = Joint { jrc, ..fitted.first()?.1.joint };
        fitted.iter().all(|(_, analysis)| Joint { jrc, ..analysis.joint } == joint).then_some(joint)
    }

    /// The line through one shear stress of every stage that is not ticked out, and how many those are.
    pub fn line(&self, shear_mpa: ShearOf) -> Option<(MohrCoulomb, usize)> {
        let kept = self.entries.iter().filter(|entry| entry.tick != Some(false));
        let points = kept.filter_map(|entry| Some([entry.test.normal_mpa, shear_mpa(&entry.test)?]));
        let points: Vec<[f64; 2]> = points.filter(|point| point.iter().all(|stress| *stress > 0.0)).collect();
        Some((fit_line(&points)?, points.len()))
    }

    /// Each test, for the list in which it is ticked.
    pub fn listed(&self) -> Vec<ListedTest> {
        let listed = |entry: &Entry| ListedTest {
            key: entry.key.clone(),
            name: entry.name.clone(),
            stage: entry.test.stage,
            jrc: Some(entry.analysis.joint.jrc).filter(|jrc| jrc.is_finite()),
            flag: entry.analysis.flag.map_or("", |flag| flag.text()).into(),
            counts_by_default: entry.test.stage <= 1
                && entry.analysis.flag.is_none_or(|flag| flag == Flag::RockNotGiven),
        };
        self.entries.iter().map(listed).collect()
    }
}
