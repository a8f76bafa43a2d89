//! The empirical equations from one statistic to JRC.

use super::spacing;
use super::statistics::Statistic;
use base::stats::Span;

/// What an equation is a function of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// One of the profile's statistics, at the equation's interval.
    Statistic(Statistic),
    /// θ*max/(C + 1) of the profile.
    Grasselli,
    /// k a / L, which the analysis computes whole.
    StraightEdge,
}

/// A published relation from one measure of a profile to its JRC.
#[derive(Debug)]
pub struct Equation {
    /// What a saved project knows it by. It never changes.
    pub id: &'static str,
    /// Its authors and year.
    pub source: &'static str,
    /// As a typed formula would have it.
    pub text: &'static str,
    /// The measure that `jrc` takes.
    pub input: Input,
    /// The sampling interval that it was calibrated at. Zero where any will do.
    pub interval_mm: f64,
    /// One of the twelve that the JRC paper compares.
    pub in_paper: bool,
    /// Why it is shown as printed only, and never enters a design value or a range.
    pub fault: Option<&'static str>,
    /// The relation itself. It may give a value outside 0–20, or none that is finite.
    pub jrc: fn(f64) -> f64,
}

const Z2: Input = Input::Statistic(Statistic::Z2);
const RP: Input = Input::Statistic(Statistic::Rp);
const SF: Input = Input::Statistic(Statistic::Sf);
const SDI: Input = Input::Statistic(Statistic::Sdi);
const OTHER_SF: &str = "it was fitted to another definition of SF";

/// How many equations there are.
pub const COUNT: usize = 18;

/// The two that give the headline value come first, and the straight edge last.
pub static EQUATIONS: [Equation; COUNT] = [
    Equation {
        id: "tatone-2010-z2-0.5mm",
        source: "Tatone & Grasselli 2010",
        text: "51.85 × Z2^0.60 − 10.37",
        input: Z2,
        interval_mm: 0.5,
        in_paper: true,
        fault: None,
        jrc: |z| 51.85 * z.powf(0.6) - 10.37,
    },
    Equation {
        id: "tatone-2010-z2-1mm",
        source: "Tatone & Grasselli 2010",
        text: "55.03 × Z2^0.74 − 6.10",
        input: Z2,
        interval_mm: 1.0,
        in_paper: true,
        fault: None,
        jrc: |z| 55.03 * z.powf(0.74) - 6.10,
    },
    Equation {
        id: "yu-1991-z2-0.5mm",
        source: "Yu & Vayssade 1991",
        text: "61.79 × Z2 − 3.47",
        input: Z2,
        interval_mm: 0.5,
        in_paper: true,
        fault: None,
        jrc: |z| 61.79 * z - 3.47,
    },
    Equation {
        id: "yu-1991-z2-1mm",
        source: "Yu & Vayssade 1991",
        text: "64.22 × Z2 − 2.31",
        input: Z2,
        interval_mm: 1.0,
        in_paper: true,
        fault: None,
        jrc: |z| 64.22 * z - 2.31,
    },
    Equation {
        id: "luo-2022-z2",
        source: "Luo et al. 2022",
        text: "65.7899 × Z2 − 6.1936",
        input: Z2,
        interval_mm: 0.5,
        in_paper: true,
        fault: None,
        jrc: |z| 65.7899 * z - 6.1936,
    },
    Equation {
        id: "luo-2022-rp",
        source: "Luo et al. 2022",
        text: "281.84 × (Rp − 1) + 1.2289",
        input: RP,
        interval_mm: 0.5,
        in_paper: true,
        fault: None,
        jrc: |r| 281.84 * (r - 1.0) + 1.2289,
    },
    Equation {
        id: "luo-2022-sf",
        source: "Luo et al. 2022",
        text: "476.2897 × SF + 1.8542",
        input: SF,
        interval_mm: 0.5,
        in_paper: true,
        fault: None,
        jrc: |s| 476.2897 * s + 1.8542,
    },
    Equation {
        id: "maerz-1990-rp",
        source: "Maerz et al. 1990",
        text: "411 × (Rp − 1)",
        input: RP,
        interval_mm: 0.5,
        in_paper: true,
        fault: None,
        jrc: |r| 411.0 * (r - 1.0),
    },
    Equation {
        id: "bandis-1999-rp",
        source: "Bandis 1999",
        text: "57.5 × Rp − 36.6",
        input: RP,
        interval_mm: 0.5,
        in_paper: true,
        fault: Some("a flat line scores 20.9"),
        jrc: |r| 57.5 * r - 36.6,
    },
    Equation {
        id: "harrison-2001-sf",
        source: "Harrison & Rasouli 2001",
        text: "7.1496 × ln(SF) + 37.014",
        input: SF,
        interval_mm: 0.5,
        in_paper: true,
        fault: Some(OTHER_SF),
        jrc: |s| 7.1496 * s.ln() + 37.014,
    },
    Equation {
        id: "tesfamariam-2007-sf",
        source: "Tesfamariam 2007",
        text: "241.59 × SF + 2.7478",
        input: SF,
        interval_mm: 0.5,
        in_paper: true,
        fault: Some(OTHER_SF),
        jrc: |s| 241.59 * s + 2.7478,
    },
    Equation {
        id: "abolfazli-2020-sdi",
        source: "Abolfazli & Fahimifar 2020",
        text: "7.862 × ln(SDi − 5.187) − 3.325",
        input: SDI,
        interval_mm: 0.5,
        in_paper: true,
        fault: Some("it is undefined for smooth joints"),
        jrc: |s| 7.862 * (s - 5.187).ln() - 3.325,
    },
    Equation {
        id: "tse-1979-z2",
        source: "Tse & Cruden 1979",
        text: "32.2 + 32.47 × log10(Z2)",
        input: Z2,
        interval_mm: 0.5,
        in_paper: false,
        fault: None,
        jrc: |z| 32.2 + 32.47 * z.log10(),
    },
    Equation {
        id: "yu-1991-z2-0.25mm",
        source: "Yu & Vayssade 1991",
        text: "60.32 × Z2 − 4.51",
        input: Z2,
        interval_mm: 0.25,
        in_paper: false,
        fault: None,
        jrc: |z| 60.32 * z - 4.51,
    },
    Equation {
        id: "jang-2014-z2",
        source: "Jang et al. 2014",
        text: "51.16 × Z2^0.531 − 11.44",
        input: Z2,
        interval_mm: 0.5,
        in_paper: false,
        fault: None,
        jrc: |z| 51.16 * z.powf(0.531) - 11.44,
    },
    Equation {
        id: "tatone-2010-p-0.5mm",
        source: "Tatone & Grasselli 2010",
        text: "3.95 × P^0.7 − 7.98",
        input: Input::Grasselli,
        interval_mm: 0.5,
        in_paper: false,
        fault: None,
        jrc: |p| 3.95 * p.powf(0.7) - 7.98,
    },
    Equation {
        id: "tatone-2010-p-1mm",
        source: "Tatone & Grasselli 2010",
        text: "2.40 × P^0.85 − 4.42",
        input: Input::Grasselli,
        interval_mm: 1.0,
        in_paper: false,
        fault: None,
        jrc: |p| 2.40 * p.powf(0.85) - 4.42,
    },
    Equation {
        id: "straight-edge",
        source: "Barton's straight edge",
        text: "(450 + 50 × log10(L)) × a / L",
        input: Input::StraightEdge,
        interval_mm: 0.0,
        in_paper: false,
        fault: None,
        jrc: |jrc| jrc,
    },
];

/// The index of Barton's straight edge in [`EQUATIONS`].
pub const STRAIGHT_EDGE: usize = COUNT - 1;

/// The index of the equation that gives the headline JRC at this spacing.
pub fn headline(spacing_mm: f64) -> usize {
    let fine_enough = |&index: &usize| spacing::resolves(spacing_mm, EQUATIONS[index].interval_mm);
    (0..2).find(fine_enough).unwrap_or(STRAIGHT_EDGE)
}

impl Equation {
    /// "Yu & Vayssade 1991 (Z2, 0.5 mm)".
    pub fn name(&self) -> String {
        match self.input {
            Input::Statistic(statistic) => format!("{} ({}, {} mm)", self.source, statistic.symbol(), self.interval_mm),
            Input::Grasselli => format!("{} (P, {} mm)", self.source, self.interval_mm),
            Input::StraightEdge => self.source.into(),
        }
    }
}

/// Barton's straight edge: JRC from the largest gap under an edge of this length.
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

#[cfg(test)]
mod tests {
    use super::*;
    use learn::formula::{Fitted, Formula};
    use learn::{Predict, matrix};

    #[test]
    fn each_equation_computes_what_it_prints() {
        for equation in &EQUATIONS[..STRAIGHT_EDGE] {
            let symbol = if let Input::Statistic(statistic) = equation.input { statistic.symbol() } else { "P" };
            let formula = Formula::parse(equation.text, &[symbol.to_string()]).unwrap();
            let printed = Fitted { formula, coefficients: Vec::new() }.predict(matrix(&[[6.3]]).view())[0];
            assert!((printed - (equation.jrc)(6.3)).abs() < 1e-9, "{}", equation.id);
        }
    }
}
