//! Parsing, fitting and writing formulas.

use crate::common::*;
use base::Result;
use base::random::{Rng, Seed, normal, uniform};
use base::stats::{Span, linspace, sd};
use learn::formula::{Columns, Effort, FitReport, Fitted, Formula, Limit, Settings, Typed};
use learn::{Predict, matrix, metrics};
use rock::tunnel::MODELS;
use workbench::intake::{Role, Variable, published_inputs};

/// Among these inputs, for a target y.
fn typed(text: &str, inputs: &[&str]) -> Result<Typed> {
    let named =
        |name: &&str| Variable { name: name.to_string(), ..Variable::of_role(Role::Input, Span::new(0.0, 1.0), 0.5) };
    let inputs: Vec<Variable> = inputs.iter().map(named).collect();
    Typed::parse(text, &Columns { inputs: &inputs, target: &named(&"y"), others: &[] })
}

fn parse(text: &str) -> Result<Formula> {
    Ok(typed(text, &["x"])?.formula)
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
#[ignore = "needs ../shared/data"]
fn nist_problems_reach_their_certified_sums() {
    let mut unaided = Vec::new();
    for (name, text) in NIST {
        let bytes = shared(&format!("nist-strd/{name}.dat"));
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
#[ignore = "needs ../shared/data"]
fn m5_finds_its_deeper_valley_on_queens_whatever_the_seed() {
    let data = Desk::default().dataset("queens.csv", shared("queens-tbm/queens.csv")).unwrap();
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
        MODELS[3].fitted().unwrap().text(&names, 5),
        "1.057 + 0.0291 × BI − 0.0037 × UCS + 0.1908 × ln(α) − 0.339 × DPW^0.615 + 0.0186 × BTS"
    );
    let fitted = Fitted { formula: parse("-x^2 - (a + x)/(b*x) - a^b").unwrap(), coefficients: vec![-2.0, -3.0] };
    assert!(parse(&Fitted { coefficients: vec![1e-32, 1.0], ..fitted.clone() }.text(&["x".into()], 5)).is_ok());
    assert_eq!(fitted.spreadsheet(&["A2".into()]), "=-(A2^2)-(-2+A2)/(-3*A2)-(-2)^(-3)");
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
    for left in ["y", "Y (m/h)", "y(x)", "f(x)", "\"y\""] {
        assert_eq!(parse(&format!("{left} = a + b*x")), parse("a + b*x"), "{left}");
    }
    for left in ["ln(y)", "log y", "1/y", "sqrt(y)", "y - c", "y^2", "y(x)/2", ""] {
        refused(parse(&format!("{left} = a + b*x")), &["Only the target"]);
    }
    for left in ["x", "ROP"] {
        refused(parse(&format!("{left} = a + b*x")), &["this study predicts y"]);
    }
    refused(parse("a + b*y"), &["y is the target"]);
}

#[test]
fn a_name_with_signs_in_it_is_written_in_quotes() {
    let fitted = Fitted { formula: parse("a - x^b").unwrap(), coefficients: vec![1.0, 0.5] };
    assert_eq!(fitted.text(&["w-c".into()], 5), "1 − \"w-c\"^0.5");
}

#[test]
fn exact_names_win_and_a_near_miss_is_a_question() {
    let both = typed("b0 + b1*B1 + b2*B2 + b3*X", &["B1", "B2", "X"]).unwrap();
    assert!(both.formula.parameters == ["b0", "b1", "b2", "b3"] && both.near_misses.is_empty());
    let misses = typed("a*h + h^2 + tanh(z2)", &["H", "Z2"]).unwrap().near_misses;
    assert_eq!(
        misses.iter().map(|miss| &miss.corrected).collect::<Vec<_>>(),
        ["a*H + H^2 + tanh(z2)", "a*h + h^2 + tanh(Z2)"]
    );
    assert!(typed("a*depth", &["Depth", "depth"]).unwrap().formula.uses_input(1));
    assert!(typed("a*depth", &["x", "Depth"]).unwrap().formula.uses_input(1));
    refused(typed("a*DEPTH", &["Depth", "depth"]), &["could be Depth or depth"]);
    refused(typed("a*pi", &["PI"]), &["the constant or the column PI"]);
    assert!(typed("a*e^(b*E)", &["E"]).is_ok());
}

#[test]
fn a_formula_that_cannot_be_fitted_stops_no_other_model() {
    use workbench::features::study::{ModelId, Work};
    let desk = Desk::default();
    let mut work = Work { settings: formulas_only(), ..Work::default() };
    for text in ["a*ln(-var0)", "a*gone", "var1 = a*var0", "a*var3"] {
        work.add_formula(text.into(), Vec::new());
    }
    let (study, _) = desk.study(&desk.table(&table_of(&friedman(30, 1))), work.settings);
    assert_eq!(
        study.failures.iter().map(|failure| failure.id.name()).collect::<Vec<_>>(),
        ["Formula 2", "Formula 3", "Formula 1"]
    );
    assert!(study.entry(&ModelId::formula(4)).is_some() && study.entry(&ModelId::mean()).is_some());
}

#[test]
fn a_printed_formula_gives_the_models_values() {
    let years = linspace(1990.0, 2020.0, 31);
    let y: Vec<f64> = years.iter().map(|year| ((year - 2003.0) / 7.0).powi(3) + year.sin()).collect();
    let (fitted, _) = fit("a + b*x + c*x^2 + d*x^3 + 0.123456789", Vec::new(), &years, &y);
    let x = matrix(&[&years]);
    let printed = fitted.text(&["x".into()], fitted.digits_needed(x.view()));
    let again = Fitted { formula: parse(&printed).unwrap(), coefficients: Vec::new() };
    all_near(&again.predict(x.view()), &fitted.predict(x.view()), 1e-3 * sd(&y));
    assert!(printed.ends_with("0.123456789") && metrics::r2(&y, &again.predict(x.view())) > 0.97, "{printed}");
}

#[test]
fn a_fit_says_when_it_drifts_or_its_parameters_are_one() {
    let x = linspace(1.0, 9.0, 40);
    let y: Vec<f64> = x.iter().map(|x| 2.0 * x + 3.0 + 0.1 * (9.0 * x).sin()).collect();
    let report = |text: &str| fit(text, Vec::new(), &x, &y).1;
    assert_eq!(report("a*b*x + c").undetermined, [0, 1]);
    assert_eq!(report("a*exp(b*x + c)").undetermined, [0, 2]);
    assert_eq!(report("a + b*x + 0*c").undetermined, [2]);
    for sound in ["a + b*x", "a*x^b", "a + b*(x + 6500000)"].map(report) {
        assert!(sound.undetermined.is_empty() && !sound.is_unsettled, "{sound:?}");
    }
    // A line is the limit of this curve as b goes to 0 and a to infinity, which no fit reaches.
    let line: Vec<f64> = x.iter().map(|x| 2.0 * x).collect();
    let drifting = fit("a*tanh(b*x)^3 / x^2", Vec::new(), &x, &line).1;
    assert!(drifting.is_unsettled || !drifting.undetermined.is_empty(), "{drifting:?}");
}

#[test]
fn a_polynomial_far_from_zero_is_not_said_to_drift() {
    let along = linspace(0.0, 1.0, 120);
    let x: Vec<f64> = along.iter().map(|u| 6.5e6 + u).collect();
    for seed in 0..8 {
        let rng = &mut Seed(seed).rng();
        let y: Vec<f64> = along.iter().map(|u| 1.0 + 2.0 * u + 3.0 * u * u + 0.02 * normal(rng)).collect();
        let (fitted, report) = fit("a + b*x + c*x^2", Vec::new(), &x, &y);
        assert!(!report.is_unsettled && metrics::r2(&y, &fitted.predict(matrix(&[&x]).view())) > 0.999, "{report:?}");
    }
}

/// A formula in u, which runs from 0 to 1 over the data, and a range for each parameter in the order of their use.
type Shape = (&'static str, &'static [[f64; 2]]);

#[rustfmt::skip]
const SHAPES: [Shape; 14] = [
    ("a*exp(-b*u) + c*exp(-(x-m)^2/w^2) + d*exp(-(x-n)^2/v^2)", &[[0.5, 2.0], [1.0, 4.0], [0.5, 1.5], [0.35, 0.45], [0.06, 0.1], [0.5, 1.5], [0.55, 0.62], [0.06, 0.1]]),
    ("a + c*exp(-(x-m)^2/(2*w^2))", &[[-1.0, 1.0], [-2.0, -1.0], [0.1, 0.9], [0.01, 0.05]]),
    ("c/(1+((x-m)/w)^2) + d/(1+((x-n)/v)^2) + f/(1+((x-p)/s)^2)", &[[1.0, 2.0], [0.1, 0.3], [0.02, 0.08], [1.0, 2.0], [0.4, 0.55], [0.02, 0.08], [1.0, 2.0], [0.65, 0.9], [0.02, 0.08]]),
    ("a + c/(1+exp(-(x-m)/w))", &[[0.0, 1.0], [1.0, 3.0], [0.2, 0.8], [0.01, 0.1]]),
    ("c*tanh((x-m)/w) + d*tanh((x-n)/v)", &[[1.0, 2.0], [0.2, 0.4], [0.02, 0.1], [-2.0, -1.0], [0.6, 0.8], [0.02, 0.1]]),
    ("a*exp(-b*u)*sin(k*u + g) + c", &[[1.0, 2.0], [0.5, 3.0], [10.0, 60.0], [0.0, 3.0], [0.0, 1.0]]),
    ("a*sin(2*pi*(x-m)/w) + b*u", &[[1.0, 2.0], [0.0, 0.1], [0.1, 0.5], [0.0, 1.0]]),
    ("a*exp(-b*u) + c*exp(-d*u)", &[[1.0, 2.0], [1.0, 3.0], [1.0, 2.0], [10.0, 40.0]]),
    ("a*exp(-b*exp(-c*u))", &[[1.0, 9.0], [3.0, 9.0], [3.0, 9.0]]),
    ("a/(1+exp(b-c*u))^(1/d)", &[[100.0, 900.0], [3.0, 7.0], [8.0, 14.0], [0.7, 2.0]]),
    ("a*u^b/(c^b + u^b)", &[[1.0, 9.0], [1.0, 4.0], [0.2, 0.6]]),
    ("a*(1-exp(-(u/b)^c))", &[[1.0, 9.0], [0.2, 0.6], [0.7, 4.0]]),
    ("a + b*abs(x-m) + c*u", &[[0.0, 1.0], [1.0, 2.0], [0.2, 0.8], [0.0, 1.0]]),
    ("(a + b*u + c*u^2)/(1 + d*u + f*u^2)", &[[0.0, 1.0], [1.0, 3.0], [5.0, 9.0], [-3.0, -1.0], [4.0, 9.0]]),
];

/// Whether a fit with no starting values is at least as close as the curve that the data were drawn from.
fn finds_the_planted_curve((shape, ranges): Shape, rng: &mut Rng) -> bool {
    let width = 10f64.powf(5.0 * uniform(rng) - 2.0);
    let start = if uniform(rng) < 0.5 { 0.0 } else { 20.0 * width * uniform(rng) };
    let coefficients = ranges.iter().map(|&[low, high]| Span::new(low, high).at(uniform(rng))).collect();
    let planted = Fitted { formula: parse(&shape.replace('u', "x")).unwrap(), coefficients };
    let shares = linspace(0.005, 1.0, 120);
    let curve = planted.predict(matrix(&[&shares]).view());
    let y: Vec<f64> = curve.iter().map(|value| value + 0.03 * sd(&curve) * normal(rng)).collect();
    let x: Vec<f64> = shares.iter().map(|share| start + width * share).collect();
    let (fitted, _) = fit(&shape.replace('u', &format!("(x - {start})")), Vec::new(), &x, &y);
    metrics::mse(&y, &fitted.predict(matrix(&[&x]).view())) <= metrics::mse(&y, &curve)
}

#[test]
fn generated_problems_of_many_shapes_are_solved_without_starting_values() {
    let draws = config(4).cases as usize;
    let misses = |shape: Shape| {
        (0..draws).filter(|&draw| !finds_the_planted_curve(shape, &mut Seed(7).child(draw).rng())).count()
    };
    let missed: Vec<_> = SHAPES.map(|shape| (shape.0, misses(shape))).into_iter().filter(|shape| shape.1 > 0).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}
