//! A set's direct shear tests, and what is fitted to those that count.

use super::columns::{SCHEMA, ShearTests};
use super::settings::{TestKey, Tests};
use crate::intake::Sheet;
use crate::job::Context;
use base::{Notice, Result};
use rock::strength::{BackAnalysis, Flag, Joint, MohrCoulomb, Settings, ShearTest, fit_jrc, fit_line};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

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
            let own = read
                .tests
                .iter()
                .zip(&read.places)
                .filter(|(test, (_, set))| source.share.has(&test.name, set.as_deref()));
            for ((test, &(line, _)), place) in own.zip(1..) {
                let key = TestKey { file, line };
                let name = if tests.sources.len() > 1 {
                    format!("{}/{}", source.stem(), test.name)
                } else {
                    test.name.clone()
                };
                let test = ShearTest { stage: if tests.are_stages { place } else { test.stage }, ..test.clone() };
                let analysis = test.back_analyse(jcs, friction);
                tested.entries.push(Entry { key, test, name, analysis, tick: tests.tick(key) });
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
            key: entry.key,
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
