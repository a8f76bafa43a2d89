//! The empirical equations from one statistic to JRC.

use crate::import::Role;
use crate::stats::Span;

/// What an equation is a function of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Statistic(Role),
    /// θ*max/(C + 1) of the profile.
    Grasselli,
    /// k a / L, which the analysis computes whole.
    StraightEdge,
}

#[derive(Debug)]
pub struct Equation {
    pub source: &'static str,
    pub text: &'static str,
    pub input: Input,
    /// The sampling interval that it was calibrated at. Zero where any will do.
    pub interval_mm: f64,
    /// One of the twelve that the JRC paper compares.
    pub in_paper: bool,
    /// Why it is shown as printed only, and never enters a design value or a range.
    pub fault: Option<&'static str>,
    pub jrc: fn(f64) -> f64,
}

const fn paper(
    source: &'static str,
    text: &'static str,
    role: Role,
    interval_mm: f64,
    jrc: fn(f64) -> f64,
) -> Equation {
    Equation { source, text, input: Input::Statistic(role), interval_mm, in_paper: true, fault: None, jrc }
}

const fn printed(
    source: &'static str,
    text: &'static str,
    role: Role,
    fault: &'static str,
    jrc: fn(f64) -> f64,
) -> Equation {
    Equation { fault: Some(fault), ..paper(source, text, role, 0.5, jrc) }
}

const fn further(
    source: &'static str,
    text: &'static str,
    input: Input,
    interval_mm: f64,
    jrc: fn(f64) -> f64,
) -> Equation {
    Equation { source, text, input, interval_mm, in_paper: false, fault: None, jrc }
}

const Z2: Input = Input::Statistic(Role::Z2);
const OTHER_SF: &str = "it was fitted to another definition of SF";

pub const COUNT: usize = 18;

pub static EQUATIONS: [Equation; COUNT] = [
    paper("Tatone & Grasselli 2010", "51.85 Z2^0.60 − 10.37", Role::Z2, 0.5, |z| 51.85 * z.powf(0.6) - 10.37),
    paper("Tatone & Grasselli 2010", "55.03 Z2^0.74 − 6.10", Role::Z2, 1.0, |z| 55.03 * z.powf(0.74) - 6.10),
    paper("Yu & Vayssade 1991", "61.79 Z2 − 3.47", Role::Z2, 0.5, |z| 61.79 * z - 3.47),
    paper("Yu & Vayssade 1991", "64.22 Z2 − 2.31", Role::Z2, 1.0, |z| 64.22 * z - 2.31),
    paper("Luo et al. 2022", "65.7899 Z2 − 6.1936", Role::Z2, 0.5, |z| 65.7899 * z - 6.1936),
    paper("Luo et al. 2022", "281.84 (Rp − 1) + 1.2289", Role::Rp, 0.5, |r| 281.84 * (r - 1.0) + 1.2289),
    paper("Luo et al. 2022", "476.2897 SF + 1.8542", Role::Sf, 0.5, |s| 476.2897 * s + 1.8542),
    paper("Maerz et al. 1990", "411 (Rp − 1)", Role::Rp, 0.5, |r| 411.0 * (r - 1.0)),
    printed("Bandis 1999", "57.5 Rp − 36.6", Role::Rp, "a flat line scores 20.9", |r| 57.5 * r - 36.6),
    printed("Harrison & Rasouli 2001", "7.1496 ln SF + 37.014", Role::Sf, OTHER_SF, |s| 7.1496 * s.ln() + 37.014),
    printed("Tesfamariam 2007", "241.59 SF + 2.7478", Role::Sf, OTHER_SF, |s| 241.59 * s + 2.7478),
    printed(
        "Abolfazli & Fahimifar 2020",
        "7.862 ln(SDi − 5.187) − 3.325",
        Role::Sdi,
        "it is undefined for smooth joints",
        |s| 7.862 * (s - 5.187).ln() - 3.325,
    ),
    further("Tse & Cruden 1979", "32.2 + 32.47 log10 Z2", Z2, 0.5, |z| 32.2 + 32.47 * z.log10()),
    further("Yu & Vayssade 1991", "60.32 Z2 − 4.51", Z2, 0.25, |z| 60.32 * z - 4.51),
    further("Jang et al. 2014", "51.16 Z2^0.531 − 11.44", Z2, 0.5, |z| 51.16 * z.powf(0.531) - 11.44),
    further("Tatone & Grasselli 2010", "3.95 P^0.7 − 7.98", Input::Grasselli, 0.5, |p| 3.95 * p.powf(0.7) - 7.98),
    further("Tatone & Grasselli 2010", "2.40 P^0.85 − 4.42", Input::Grasselli, 1.0, |p| 2.40 * p.powf(0.85) - 4.42),
    further("Barton's straight edge", "(450 + 50 log10 L) a / L", Input::StraightEdge, 0.0, |jrc| jrc),
];

pub const STRAIGHT_EDGE: usize = COUNT - 1;

/// The index of the equation that gives the headline JRC at this spacing.
pub fn headline(spacing_mm: f64) -> usize {
    let fine_enough = |&index: &usize| super::spacing::resolves(spacing_mm, EQUATIONS[index].interval_mm);
    (0..2).find(fine_enough).unwrap_or(STRAIGHT_EDGE)
}

impl Equation {
    /// "Yu & Vayssade 1991 (Z2, 0.5 mm)".
    pub fn name(&self) -> String {
        match self.input {
            Input::Statistic(role) => format!("{} ({}, {} mm)", self.source, role.label(), self.interval_mm),
            Input::Grasselli => format!("{} (P, {} mm)", self.source, self.interval_mm),
            Input::StraightEdge => self.source.into(),
        }
    }
}

pub fn straight_edge_jrc(gap_mm: f64, length_mm: f64) -> f64 {
    (450.0 + 50.0 * (length_mm / 1000.0).log10()) * gap_mm / length_mm
}

/// The range of JRC that Barton defined.
pub const SCALE: Span = Span::new(0.0, 20.0);

/// A JRC outside this more likely means a wrong unit or column than a rock.
pub const PLAUSIBLE: Span = Span::new(-5.0, 30.0);

/// The JRC of Barton's ten typical profiles.
pub const BARTON_JRC: [f64; 10] = [0.4, 2.8, 5.8, 6.7, 9.5, 10.8, 12.8, 14.5, 16.7, 18.7];

/// The class of a JRC, named as in the JRC paper's Table 1.
pub fn class(jrc: f64) -> String {
    const NAMES: [&str; 10] = [
        "nearly planar",
        "smooth",
        "slightly rough",
        "rough surface",
        "moderately rough",
        "rough",
        "very rough",
        "rough-undulating",
        "rough-undulating",
        "steep-undulating",
    ];
    if !SCALE.contains(jrc) {
        return "outside 0–20".into();
    }
    let index = ((jrc / 2.0) as usize).min(9);
    format!("{}–{}, {}", 2 * index, 2 * index + 2, NAMES[index])
}
