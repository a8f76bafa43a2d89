//! The bundled examples. All are generated from a seed, and every result says that they are synthetic.

use crate::document::ResultTable;
use crate::import::profiles::{self, Trace};
use crate::import::{Kind, Origin, Source};
use crate::job::{Context, Job};
use crate::learn::{Predict, matrix};
use crate::random::{Rng, Seed, normal, uniform};
use crate::roughness::equations::EQUATIONS;
use crate::roughness::{Analysis, Preparation, statistics, synthetic};
use crate::stats::{Span, lerp};
use crate::strength::{self, Joint};
use crate::{Result, tunnel};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Example {
    Profiles,
    Scan,
    ShearTests,
    JrcTable,
    TunnelLog,
    Drive,
}

/// The joint that the example's shear tests are drawn from.
const EXAMPLE_JOINT: Joint = Joint { jrc: 11.0, jcs_mpa: 90.0, friction_deg: 29.0 };

fn rock(settings: &mut strength::Settings) -> [(&mut Option<f64>, f64); 4] {
    let Joint { jrc, jcs_mpa, friction_deg } = EXAMPLE_JOINT;
    [
        (&mut settings.jrc, jrc),
        (&mut settings.jrc_sd, 1.5),
        (&mut settings.jcs_mpa, jcs_mpa),
        (&mut settings.friction_deg, friction_deg),
    ]
}

/// Fills in the rock that goes with the example's shear tests, unless the user has described one.
pub fn lend_rock(settings: &mut strength::Settings) {
    if settings.jcs() == Ok(None) && settings.friction() == Ok(None) && settings.jrc.is_none() {
        rock(settings).into_iter().for_each(|(field, value)| *field = Some(value));
    }
}

/// Takes that rock back, so that it never stands beside real tests.
pub fn forget_rock(settings: &mut strength::Settings) {
    rock(settings).into_iter().for_each(|(field, value)| *field = field.filter(|typed| *typed != value));
}

impl Example {
    pub const ALL: [Self; 6] =
        [Self::Profiles, Self::Scan, Self::ShearTests, Self::JrcTable, Self::TunnelLog, Self::Drive];

    /// Its name in a link.
    pub fn key(self) -> &'static str {
        ["profiles", "scan", "shear-tests", "jrc-table", "tunnel-log", "drive"][self as usize]
    }

    pub fn title(self) -> &'static str {
        [
            "Synthetic profiles",
            "Synthetic scan",
            "Synthetic shear tests",
            "Synthetic JRC table",
            "Synthetic tunnel log",
            "Synthetic drive",
        ][self as usize]
    }

    pub fn kind(self) -> Kind {
        [Kind::Profiles, Kind::Scan, Kind::ShearTests, Kind::Study, Kind::Study, Kind::Drive][self as usize]
    }

    pub fn table(self) -> Result<ResultTable> {
        let rng = &mut Seed(2025).child(self as usize).rng();
        Ok(match self {
            Self::Profiles => example_profiles(rng),
            Self::Scan => scan(rng),
            Self::ShearTests => shear_tests(rng),
            Self::JrcTable => jrc_table(rng)?,
            Self::TunnelLog => tunnel_log(151, rng)?,
            Self::Drive => drive(rng),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakeExample(pub Example);

impl Job for MakeExample {
    type Output = Source;

    fn run(self, context: &Context) -> Result<Source> {
        Ok(Source {
            origin: Some(Origin::Example(self.0)),
            ..Source::of_table(self.0.title(), &self.0.table()?, true, context)?
        })
    }
}

fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

/// Twelve tilted traces of one joint, finer than any equation needs.
fn example_profiles(rng: &mut Rng) -> ResultTable {
    const HURST: f64 = 0.8;
    let trace = |index: usize| {
        // A step of 0.5 mm is four of these steps.
        let gain = 0.5 * synthetic::z2_for(11.0 + 2.0 * normal(rng)) / 4f64.powf(HURST);
        let (sin, cos) = (3.0 * normal(rng)).to_radians().sin_cos();
        let place = |(i, y): (usize, f64)| {
            [0.125 * i as f64 * cos - gain * y * sin, 0.125 * i as f64 * sin + gain * y * cos].map(|v| rounded(v, 4))
        };
        Trace {
            name: format!("S{:02}", index + 1),
            points: synthetic::brownian(801, HURST, rng).into_iter().enumerate().map(place).collect(),
            ..Trace::default()
        }
    };
    profiles::table(&(0..12).map(trace).collect::<Vec<_>>())
}

/// A dipping joint that is rougher along y, with one hole.
fn scan(rng: &mut Rng) -> ResultTable {
    const SIDE: usize = 201;
    let heights = synthetic::surface(SIDE, 0.5, synthetic::z2_for(13.0), 1.5, rng);
    let point = |(i, z): (usize, f64)| {
        [0.5 * (i % SIDE) as f64, 0.5 * (i / SIDE) as f64, rounded(z + 0.03 * (i % SIDE) as f64, 3)]
    };
    let points: Vec<[f64; 3]> =
        heights.into_iter().enumerate().map(point).filter(|p| (p[0] - 70.0).hypot(p[1] - 30.0) > 5.0).collect();
    ["x (mm)", "y (mm)", "z (mm)"]
        .into_iter()
        .enumerate()
        .fold(ResultTable::empty(""), |table, (k, heading)| table.number(heading, points.iter().map(|p| p[k])))
}

fn shear_tests(rng: &mut Rng) -> ResultTable {
    let stresses = [0.25, 0.5, 1.0, 1.5, 2.0, 3.0];
    let peaks = stresses.map(|stress| {
        rounded(Joint { jrc: EXAMPLE_JOINT.jrc + 0.9 * normal(rng), ..EXAMPLE_JOINT }.peak_mpa(stress), 3)
    });
    ResultTable::new("", "Test", (1..=6).map(|test| format!("S{test:02}")))
        .number("Normal stress (MPa)", stresses)
        .number("Shear stress (MPa)", peaks)
}

/// 112 profiles over the paper's ranges. Their JRC rises with slope, a little with amplitude, and scatters by 1.4.
fn jrc_table(rng: &mut Rng) -> Result<ResultTable> {
    let (mut analyses, mut labels) = (Vec::new(), Vec::new());
    for index in 0..112 {
        let centre = [0.12, 0.23, 0.23, 0.43][index % 4];
        let z2 = Span::new(0.075, 0.675).clamp(centre * (0.19 * normal(rng)).exp());
        let points = synthetic::profile(z2, lerp(0.72, 0.93, uniform(rng)), rng);
        let analysis = Analysis::of(
            &Trace { name: format!("J{:03}", index + 1), points, ..Trace::default() },
            &Preparation::default(),
        )?;
        let waviness = analysis.statistics.get(crate::import::Role::Rmax) / z2;
        let jrc = 24.0 * (((EQUATIONS[0].jrc)(z2) * (0.8 + 1.2 * waviness)) / 24.0).tanh() + 1.4 * normal(rng);
        labels.push(rounded(Span::new(0.4, 20.0).clamp(jrc), 1));
        analyses.push(analysis);
    }
    let table = ResultTable::new("", "Profile", analyses.iter().map(|analysis| &analysis.name));
    Ok(statistics::columns(table, &analyses.iter().map(|analysis| analysis.statistics).collect::<Vec<_>>())
        .number("Interval (mm)", [0.5; 112])
        .number("JRC", labels))
}

/// Standard normal values along a log, each correlated with the one before.
fn wander(rows: usize, memory: f64, rng: &mut Rng) -> Vec<f64> {
    let mut value = normal(rng);
    let values: Vec<f64> =
        (0..rows).map(|_| (value = memory * value + (1.0 - memory * memory).sqrt() * normal(rng), value).1).collect();
    let scaler = crate::learn::Scaler::fit(&values);
    values.into_iter().map(|value| scaler.apply(value)).collect()
}

/// Ground with the means, spreads and ranges of the paper's Table 1, in which brittleness goes with strength.
fn ground(rows: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
    let [bi, own_ucs, alpha, dpw, own_bts] = [0.85, 0.8, 0.2, 0.3, 0.8].map(|memory| wander(rows, memory, rng));
    let mix = |own: Vec<f64>, share: f64| {
        own.iter().zip(&bi).map(|(own, bi)| share * bi + (1.0 - share * share).sqrt() * own).collect::<Vec<_>>()
    };
    let scores = [bi.clone(), mix(own_ucs, 0.68), alpha, dpw, mix(own_bts, 0.2)];
    let column = |(input, (scores, [low, high, mean, sd])): (usize, (Vec<f64>, [f64; 4]))| {
        // BI and UCS have a long upper tail.
        let skewed = |z: f64| if input < 2 { (0.45 * z - 0.101).exp_m1() / 0.474 } else { 1.08 * z };
        scores
            .into_iter()
            .map(|z| Span::new(low, high).clamp(rounded(mean + sd * skewed(z), [1, 1, 0, 2, 1][input])))
            .collect()
    };
    scores.into_iter().zip(tunnel::TABLE_1).enumerate().map(column).collect()
}

fn with_ground(table: ResultTable, ground: Vec<Vec<f64>>) -> ResultTable {
    tunnel::published_inputs()
        .iter()
        .zip(ground)
        .fold(table, |table, (input, values)| table.number(input.label(), values))
}

/// A log whose rate is the published M6 with that model's scatter.
pub fn tunnel_log(rows: usize, rng: &mut Rng) -> Result<ResultTable> {
    let (ground, model) = (ground(rows, rng), &tunnel::MODELS[5]);
    let rates: Vec<f64> = model
        .fitted()?
        .predict(matrix(&ground).view())
        .into_iter()
        .map(|rate| rounded(rate + model.rmse * normal(rng), 2))
        .collect();
    let table = ResultTable::empty("").number("Chainage (m)", (0..rows).map(|row| 50.0 * row as f64));
    Ok(with_ground(table, ground).number("ROP (m/h)", rates))
}

fn drive(rng: &mut Rng) -> ResultTable {
    const EDGES: [f64; 9] = [0.0, 350.0, 800.0, 1000.0, 1600.0, 1900.0, 2450.0, 2700.0, 3200.0];
    let mut ground = ground(8, rng);
    ground[0].iter_mut().for_each(|bi| *bi = Span::new(29.0, 53.0).clamp(*bi));
    let bi = |shift: f64| ground[0].iter().map(|bi| rounded(bi + shift, 1)).collect::<Vec<_>>();
    let (low, high) = (bi(-4.0), bi(4.0));
    let table = ResultTable::new("", "Section", "ABCDEFGH".chars())
        .number("From (m)", EDGES[..8].to_vec())
        .number("To (m)", EDGES[1..].to_vec());
    with_ground(table, ground)
        .number("BI min (kN/mm)", low)
        .number("BI max (kN/mm)", high)
        .number("Measured ROP (m/h)", [f64::NAN; 8])
}
