//! Parsing, fitting and writing formulas.

use crate::common::*;
use rockbench::import::Role;
use rockbench::learn::formula::{Effort, FitReport, Fitted, Formula, Limit, Settings};
use rockbench::learn::{Predict, matrix};
use rockbench::random::Seed;
use rockbench::stats::Span;
use rockbench::study::{Variable, metrics};
use rockbench::tunnel::{MODELS, published_inputs};

fn parse(text: &str) -> rockbench::Result<Formula> {
    Formula::parse(text, &[Variable { name: "x".into(), ..Variable::of_role(Role::Input, Span::new(0.0, 1.0), 0.5) }])
}

fn fit(text: &str, limits: Vec<Limit>, x: &[f64], y: &[f64]) -> (Fitted, FitReport) {
    Settings { formula: parse(text).unwrap(), limits, effort: Effort::THOROUGH }
        .fit(matrix(&[x]).view(), y, Seed(1))
        .unwrap()
}

const GAUSS: &str = "b1*exp(-b2*x) + b3*exp(-(x-b4)**2/b5**2) + b6*exp(-(x-b7)**2/b8**2)";
const CUBICS: &str = "(b1+b2*x+b3*x^2+b4*x^3)/(1+b5*x+b6*x^2+b7*x^3)";
const NIST: [(&str, &str); 18] = [
    ("BoxBOD", "b1*(1-exp[-b2*x])"),
    ("Chwirut2", "exp(-b1*x)/(b2+b3*x)"),
    ("DanWood", "y = b1*x**b2"),
    (
        "ENSO",
        "b1 + b2*cos(2*pi*x/12) + b3*sin(2*pi*x/12) + b5*cos(2*pi*x/b4) + b6*sin(2*pi*x/b4) + b8*cos(2*pi*x/b7) + b9*sin(2*pi*x/b7)",
    ),
    ("Eckerle4", "(b1/b2) * exp[-0.5*((x-b3)/b2)**2]"),
    ("Gauss1", GAUSS),
    ("Hahn1", CUBICS),
    ("Kirby2", "(b1 + b2*x + b3*x**2) / (1 + b4*x + b5*x**2)"),
    ("Lanczos3", "b1*exp(-b2*x) + b3*exp(-b4*x) + b5*exp(-b6*x)"),
    ("MGH09", "b1*(x**2+x*b2) / (x**2+x*b3+b4)"),
    ("MGH10", "b1 * exp[b2/(x+b3)]"),
    ("MGH17", "b1 + b2*exp[-x*b4] + b3*exp[-x*b5]"),
    ("Misra1a", "b1*(1-exp[-b2*x])"),
    ("Misra1b", "b1 * (1-(1+b2*x/2)**(-2))"),
    ("Misra1c", "b1 * (1-(1+2*b2*x)**(-.5))"),
    ("Rat42", "b1 / (1+exp[b2-b3*x])"),
    ("Roszman1", "b1 - b2*x - arctan[b3/(x-b4)]/pi"),
    ("Thurber", CUBICS),
];

#[test]
fn nist_problems_reach_their_certified_sums() {
    let mut unaided = Vec::new();
    for (name, text) in NIST {
        let bytes = shared!(&format!("nist-strd/{name}.dat"));
        let (file, rows) = (String::from_utf8_lossy(&bytes), numbers(&bytes, 60));
        let [y, x] = [0, 1].map(|k| rows.iter().map(|row| row[k]).collect::<Vec<_>>());
        let certified: f64 = file
            .lines()
            .find_map(|line| line.strip_prefix("Residual Sum of Squares:"))
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        let parameters: Vec<Vec<f64>> =
            numbers(&bytes, 40).into_iter().take_while(|row| row.len() == 6 && row[2].is_finite()).collect();
        let reaches = |fitted: &Fitted| {
            (metrics::mse(&y, &fitted.predict(matrix(&[&x]).view())) * y.len() as f64 / certified - 1.0).abs() < 1e-6
        };
        for column in [2, 3] {
            let start = |(i, row): (usize, &Vec<f64>)| Limit {
                name: format!("b{}", i + 1),
                start: Some(row[column]),
                ..Limit::default()
            };
            let (fitted, report) = fit(text, parameters.iter().enumerate().map(start).collect(), &x, &y);
            assert!(reaches(&fitted), "{name} from start {}", column - 1);
            if ["Misra1a", "Rat42", "Kirby2"].contains(&name) {
                report.standard_errors.iter().zip(&parameters).for_each(|(error, row)| near(error / row[5], 1.0, 1e-3));
            }
        }
        unaided.extend(reaches(&fit(text, Vec::new(), &x, &y).0).then_some(name));
    }
    println!("{} without starting values: {unaided:?}", unaided.len());
    assert_eq!(unaided.len(), 18);
}

/// M5 has a second valley, in which its power of α fades into M4's logarithm.
#[test]
fn m5_finds_its_deeper_valley_on_queens_whatever_the_seed() {
    let data = Desk::default().dataset("queens.csv", shared!("queens-tbm/queens.csv")).unwrap();
    let settings = Settings {
        formula: MODELS[4].fitted().unwrap().formula,
        limits: Vec::new(),
        effort: Effort { generations: 10, ..Effort::LIGHT },
    };
    for seed in 0..300 {
        near(
            metrics::r2(&data.y, &settings.fit(data.x(), &data.y, Seed(seed)).unwrap().0.predict(data.x())),
            0.67008,
            1e-5,
        );
    }
}

#[test]
fn bounds_hold_and_are_flagged() {
    let (x, y) = ([0.0, 1.0, 2.0, 3.0, 4.0], [1.0, 3.0, 5.0, 7.0, 9.0]);
    let (fitted, report) =
        fit("a + b*x", vec![Limit { name: "b".into(), high: Some(1.5), ..Limit::default() }], &x, &y);
    all_near(&fitted.coefficients, &[2.0, 1.5], 1e-7);
    assert_eq!(report.on_bound, [false, true]);
    let (fitted, _) =
        fit("a + b*x^c", vec![Limit { name: "a".into(), low: Some(1.0), high: Some(1.0), start: None }], &x, &y);
    all_near(&fitted.coefficients, &[1.0, 2.0, 1.0], 1e-6);
}

#[test]
fn analytic_derivatives_match_differences() {
    let text = "a*exp(x) - ln(x)/sqrt(x) + log10(x)*sin(x) + cos(x)^2 - tan(x) + atan(x)^b + tanh(-x) + abs(x - 1) + x^x + x^-3";
    let fitted = Fitted { formula: parse(text).unwrap(), coefficients: vec![0.7, 1.3] };
    let at = |shift: f64| matrix(&[[0.4, 0.9, 1.2, 2.0, 2.5].map(|x| x + shift)]);
    let differences: Vec<f64> = fitted
        .predict(at(1e-6).view())
        .iter()
        .zip(fitted.predict(at(-1e-6).view()))
        .map(|(a, b)| (a - b) / 2e-6)
        .collect();
    all_near(fitted.jacobian(at(0.0).view()).unwrap().as_slice().unwrap(), &differences, 1e-5);
}

#[test]
fn formulas_are_written_as_they_compute() {
    let names: Vec<String> = published_inputs().into_iter().map(|input| input.name).collect();
    assert_eq!(
        MODELS[3].fitted().unwrap().text(&names),
        "1.057 + 0.0291 × BI − 0.0037 × UCS + 0.1908 × ln(α) − 0.339 × DPW^0.615 + 0.0186 × BTS"
    );
    let fitted = Fitted { formula: parse("-x^2 - (a + x)/(b*x) - a^b").unwrap(), coefficients: vec![-2.0, -3.0] };
    assert!(parse(&Fitted { coefficients: vec![1e-32, 1.0], ..fitted.clone() }.text(&["x".into()])).is_ok());
    assert_eq!(fitted.spreadsheet(1), "=-(A2^2)-(-2+A2)/(-3*A2)-(-2)^(-3)");
}

#[test]
fn errors_point_at_their_place() {
    refused(parse("a + b*"), &["character 7", "missing"]);
    refused(parse("a*(x + 1"), &["character 9", "closing bracket"]);
    refused(parse("a + 2x"), &["character 6", "operator", "2▸x"]);
    refused(parse("a*ucs"), &["character 3", "'ucs'"]);
    refused(parse("log(x)"), &["ln", "log10"]);
    refused(parse(&"x+".repeat(1001)), &["2,000"]);
    assert!(parse(&format!("{}x{}", "(".repeat(50), ")".repeat(50))).is_ok());
    refused(parse(&format!("{}x{}", "(".repeat(51), ")".repeat(51))), &["50 levels"]);
    refused(parse(&(0..31).map(|i| format!("p{i}")).collect::<Vec<_>>().join("+")), &["30 parameters"]);
}

#[test]
fn only_the_target_stands_before_the_equals_sign() {
    for left in ["y", "ROP (m/h)", "y(x)", "Rate of penetration", "\"w/c\""] {
        assert_eq!(parse(&format!("{left} = a + b*x")), parse("a + b*x"), "{left}");
    }
    for left in ["ln(y)", "log y", "1/y", "sqrt(y)", "y - c", "y^2", "y(x)/2", ""] {
        refused(parse(&format!("{left} = a + b*x")), &["Only the target"]);
    }
}

#[test]
fn a_name_with_signs_in_it_is_written_in_quotes() {
    let fitted = Fitted { formula: parse("a - x^b").unwrap(), coefficients: vec![1.0, 0.5] };
    assert_eq!(fitted.text(&["w-c".into()]), "1 − \"w-c\"^0.5");
}
