//! What the tests share.

use base::Result;
use base::random::{Seed, normal, uniform};
use document::{Block, Document, ResultTable};
use learn::matrix;
use rock::roughness::Surface;
use std::rc::Rc;
use strum::IntoEnumIterator;
use workbench::features::study::{self, Comparison, Dataset, Family, PlanStudy, Scored, Settings, Study};
use workbench::features::surfaces::Scan;
use workbench::intake::Source;
use workbench::job::Context;
use workbench::project::Part;
use workbench::registry::Local;

/// The bytes of a file under `../shared/data`. A test that needs one is ignored, unless `cargo xtask test` finds the folder.
pub fn shared(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../shared/data/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A whole scan, without its strays.
pub fn load_scan(source: &Source, context: &Context) -> Result<Rc<Surface>> {
    Scan::of(source).surface(context)
}

/// Finds a study's model as a user does.
pub trait ByName {
    fn named(&self, name: &str) -> &Scored;
}

impl ByName for Comparison {
    fn named(&self, name: &str) -> &Scored {
        self.models.iter().find(|model| model.name() == name).unwrap_or_else(|| panic!("no model {name}"))
    }
}

/// A fixed seed and this many cases, unless `PROPTEST_RNG_SEED` and `PROPTEST_CASES` say otherwise.
pub fn config(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    let given = Config::default();
    let rng_seed = if given.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { given.rng_seed };
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { given.cases } else { cases };
    Config { rng_seed, cases, failure_persistence: None, max_shrink_iters: cases, ..given }
}

/// The value of a headline figure.
pub fn figure(document: &Document, label: &str) -> String {
    let all =
        document.blocks.iter().flat_map(|block| if let Block::Figures(figures) = block { &figures[..] } else { &[] });
    all.into_iter().find(|figure| figure.label == label).unwrap_or_else(|| panic!("no figure {label}")).value.clone()
}

/// The hours of a forecast's sections in all, to two decimals.
pub fn boring_hours(document: &Document) -> String {
    format!("{:.2}", column(document, "Forecast by section", "Boring hours").iter().sum::<f64>())
}

/// The numbers in one column of a table.
pub fn column(document: &Document, caption: &str, heading: &str) -> Vec<f64> {
    let table = document.tables().find(|table| table.caption == caption).unwrap();
    table.columns.iter().find(|column| column.heading == heading).unwrap().numbers().unwrap().to_vec()
}

#[track_caller]
pub fn near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn all_near(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance),
        "{found:?} is not within {tolerance} of {expected:?}"
    );
}

/// Asserts that a result is an error whose text has each of the given parts.
#[track_caller]
pub fn refused<T>(result: Result<T>, parts: &[&str]) {
    let text = result.err().expect("it was accepted").to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} lacks one of {parts:?}");
}

/// The rows of plain numbers in a text, with NaN for any other cell.
pub fn numbers(bytes: &[u8], skip: usize) -> Vec<Vec<f64>> {
    let cells = |line: &str| {
        line.split([',', ' '])
            .filter(|cell| !cell.is_empty())
            .map(|cell| cell.parse().unwrap_or(f64::NAN))
            .collect::<Vec<_>>()
    };
    String::from_utf8_lossy(bytes).lines().skip(skip).map(cells).filter(|row| !row.is_empty()).collect()
}

/// An engine with files in it.
#[derive(Default)]
pub struct Desk {
    pub local: Local,
}

impl std::ops::Deref for Desk {
    type Target = Context;

    fn deref(&self) -> &Self::Target {
        &self.local.0
    }
}

impl Desk {
    pub fn file(&self, name: &str, bytes: impl Into<Vec<u8>>) -> Source {
        Source::new(name, self.store_file(bytes.into()).unwrap())
    }

    pub fn table(&self, table: &ResultTable) -> Source {
        self.file("table.csv", table.to_csv().unwrap())
    }

    pub fn show(&self, part: Option<Part>) -> Result<Document> {
        Ok(self.local.now(part.unwrap())?.document)
    }

    pub fn dataset(&self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<Rc<Dataset>> {
        Dataset::load(&self.file(name, bytes), self)
    }

    pub fn study(&self, source: &Source, settings: Settings) -> (Study, Rc<Comparison>) {
        let plan = self.local.now(PlanStudy { source: source.clone(), settings }).unwrap();
        let study = futures::executor::block_on(study::run(&self.local, plan, |_| {})).unwrap();
        let comparison = Comparison::of(&study, self).unwrap();
        (study, comparison)
    }
}

pub fn formulas_only() -> Settings {
    Settings { left_out: Family::iter().collect(), ..Settings::default() }
}

/// Friedman's first benchmark: five inputs, and the target as a sixth column.
pub fn friedman(rows: usize, seed: u64) -> Vec<Vec<f64>> {
    let rng = &mut Seed(seed).rng();
    let mut columns: Vec<Vec<f64>> = (0..5).map(|_| (0..rows).map(|_| uniform(rng)).collect()).collect();
    let target = |row: usize| {
        let [a, b, c, d, e] = std::array::from_fn(|k| columns[k][row]);
        10.0 * (std::f64::consts::PI * a * b).sin() + 20.0 * (c - 0.5).powi(2) + 10.0 * d + 5.0 * e + normal(rng)
    };
    columns.push((0..rows).map(target).collect());
    columns
}

pub fn table_of(columns: &[Vec<f64>]) -> ResultTable {
    columns
        .iter()
        .enumerate()
        .fold(ResultTable::empty(""), |table, (k, column)| table.number(format!("var{k}"), column.clone()))
}

pub fn reference() -> serde_json::Value {
    serde_json::from_str(include_str!("reference.json")).unwrap()
}

pub fn from_json<T: serde::de::DeserializeOwned>(value: &serde_json::Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

pub fn rows_from_json(value: &serde_json::Value) -> ndarray::Array2<f64> {
    matrix(&from_json::<Vec<Vec<f64>>>(value)).reversed_axes()
}
