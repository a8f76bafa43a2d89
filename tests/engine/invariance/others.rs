//! Shear tests, exploring, explaining and forecasts under the changes that mean nothing.

use super::in_any_order;
use crate::common::*;
use base::random::{Seed, normal, uniform};
use base::stats::{Span, pick};
use document::{Document, ResultTable};
use learn::explain::{Sensitivity, Shapley, ale, lime, partial_dependence};
use learn::explore::{grey, variance_inflation};
use learn::tree::ForestSettings;
use learn::{Scaler, matrix};
use proptest::prelude::*;
use rock::roughness::{Profile, fractal, synthetic};
use rock::strength::{Design, Joint, Measured, MohrCoulomb, Settings};
use workbench::project::{Kind, Part, Project};

fn page(kind: Kind, table: &ResultTable, part: fn(&Project) -> Option<Part>) -> Document {
    let (desk, mut project) = (Desk::default(), Project::default());
    project.set_sources(kind, vec![desk.table(table)]);
    (project.joints.strength.settings.jcs_mpa, project.joints.strength.settings.friction_deg) =
        (Some(20.2), Some(30.0));
    project.forecast.settings.simulation.draws = 500;
    desk.show(part(&project)).unwrap()
}

fn fitted_jrc(tests: &[[f64; 2]], unit: &str, per_mpa: f64) -> f64 {
    let table = ResultTable::empty("")
        .number(format!("Normal stress ({unit})"), tests.iter().map(|test| test[0] * per_mpa))
        .number(format!("Shear stress ({unit})"), tests.iter().map(|test| test[1] * per_mpa));
    let shown = page(Kind::ShearTests, &table, |project| project.strength_part());
    figure(&shown, "Fitted JRC").parse().unwrap()
}

/// Each column in another unit and from another zero.
fn rescaled(columns: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let column =
        |(values, power): (&Vec<f64>, i32)| values.iter().map(|value| (value + 6.5e4) * 10f64.powi(power)).collect();
    columns.iter().zip(-3..).map(column).collect()
}

proptest! {
    #![proptest_config(config(8))]

    #[test]
    fn a_fitted_jrc_ignores_order_unit_repeats_and_flagged_tests(seed: u64, jrc in 2.0..18.0f64) {
        let rng = &mut Seed(seed).rng();
        let joint = Joint { jrc, jcs_mpa: 20.2, friction_deg: 30.0 };
        let sound = [0.5, 1.0, 2.0, 5.0].map(|normal| [normal, joint.peak_mpa(normal)]);
        let flagged = [[20.0, 17.0], [19.0, 9.0], [25.0, 15.0], [0.1, 2.0], [3.0, 0.2], [8.0, 14.0]];
        near(fitted_jrc(&sound, "MPa", 1.0), jrc, 0.051);
        near(fitted_jrc(&in_any_order(&[&sound[..], &flagged, &sound].concat(), rng), "kPa", 1e3), jrc, 0.051);
    }

    #[test]
    fn strength_scales_with_the_stresses_and_angles_do_not(jrc in 2.0..18.0f64, factor in 0.2..8.0f64) {
        let design = |factor: f64| {
            let measured = Measured { jrc, sample: None, length_m: 0.1, origin: String::new(), notices: Vec::new() };
            let (jcs_mpa, jcs_sd_mpa) = (Some(80.0 * factor), Some(9.0 * factor));
            let settings = Settings { jcs_mpa, jcs_sd_mpa, friction_deg: Some(30.0), block_m: Some(2.0), ..Settings::default() };
            let design = Design::new(&measured, &settings).unwrap().unwrap();
            let line = MohrCoulomb::equivalent(Span::new(0.0, factor), |stress| design.joint.peak_mpa(stress));
            [design.characteristic_mpa(factor) / factor, line.cohesion_mpa / factor, line.friction_deg]
        };
        all_near(&design(factor), &design(1.0), 1e-9);
    }

    #[test]
    fn fractal_dimensions_ignore_the_direction_and_the_side(seed: u64) {
        let points = synthetic::profile(0.25, 0.8, &mut Seed(seed).rng());
        let dimensions = |points: Vec<[f64; 2]>| {
            let profile = Profile::new(points, 1.0).unwrap();
            [fractal::compass, fractal::box_counting, fractal::variogram].map(|method| method(&profile).unwrap().dimension)
        };
        all_near(&dimensions(points.iter().rev().map(|[x, y]| [-x, -y]).collect()), &dimensions(points), 1e-6);
    }

    #[test]
    fn exploring_ignores_units_and_the_order_of_rows(seed: u64) {
        let columns = friedman(80, seed);
        let rows = in_any_order(&(0..80).collect::<Vec<_>>(), &mut Seed(seed).rng());
        let moved: Vec<Vec<f64>> = rescaled(&columns).iter().map(|column| pick(column, &rows)).collect();
        let explored = |columns: &[Vec<f64>]| {
            let grades = grey(&columns[..5], &columns[5], 0.5).into_iter().map(|input| input.grade);
            grades.chain(variance_inflation(&columns[..5])).collect::<Vec<_>>()
        };
        all_near(&explored(&moved), &explored(&columns), 1e-6);
    }

    #[test]
    fn latent_classes_ignore_units(seed: u64) {
        let mut columns = friedman(90, seed);
        columns[..3].iter_mut().for_each(|column| column[..40].iter_mut().for_each(|value| *value += 3.0));
        let [own, moved] = [columns.clone(), rescaled(&columns)].map(|columns| {
            let shown = page(Kind::Study, &table_of(&columns), Project::mixture_part);
            let criteria = shown.tables().flat_map(|table| &table.columns).find(|column| column.heading == "BIC");
            criteria.unwrap().numbers().unwrap().to_vec()
        });
        all_near(&moved, &own, 1e-3);
    }

    #[test]
    fn explanations_ignore_the_units_of_the_inputs(seed: u64) {
        let columns = friedman(80, seed);
        let explained = |inputs: &[Vec<f64>]| {
            let (x, rng) = (matrix(inputs), &mut Seed(1).rng());
            let (model, row) = (ForestSettings::FOREST.fit(x.view(), &columns[5], Seed(1)), x.row(3).to_vec());
            let effects = [partial_dependence(&model, x.view(), 3, Span::of(inputs[3].clone())), ale(&model, x.view(), 3)];
            [
                effects.map(|effect| effect.importance()).into(),
                Sensitivity::of(&model, x.view()).standardised(1.0),
                lime(&model, &row, &Scaler::each(x.view(), true), 200, rng).unwrap().contributions,
                Shapley::new(&model, x.view(), 16).values(&row, rng),
            ]
            .concat()
        };
        all_near(&explained(&rescaled(&columns[..5])), &explained(&columns[..5]), 1e-5);
    }

    #[test]
    fn a_forecast_ignores_order_units_the_start_of_chainage_and_other_columns(seed: u64, start in 0.0..90_000.0f64) {
        let rng = &mut Seed(seed).rng();
        let rocks: Vec<[f64; 3]> = (0..6).map(|index| [130.0 * f64::from(index), 35.0 + 3.0 * normal(rng), 130.0 + 50.0 * uniform(rng)]).collect();
        let days = |rocks: &[[f64; 3]], start: f64, unit: &str, per_mpa: f64, others: &[&str]| {
            let each = |value: &dyn Fn(&[f64; 3]) -> f64| rocks.iter().map(value).collect::<Vec<_>>();
            let table = others.iter().fold(ResultTable::empty(""), |table, name| table.number(*name, each(&|rock| rock[1] * rock[2])))
                .number("From", each(&|rock| start + rock[0]))
                .number("To", each(&|rock| start + rock[0] + 130.0))
                .number("BI", each(&|rock| rock[1]))
                .number("BI max", each(&|rock| rock[1] + 4.0))
                .number(format!("UCS ({unit})"), each(&|rock| rock[2] * per_mpa));
            let table = [("α", 40.0), ("DPW", 1.0), ("BTS", 9.0)].into_iter().fold(table, |table, (name, value)| table.number(name, [value; 6]));
            column(&page(Kind::Drive, &table, Project::forecast_part), "Duration of the drive", "Working days")
        };
        all_near(&days(&in_any_order(&rocks, rng), start, "kPa", 1e3, &["Cost"]), &days(&rocks, 0.0, "MPa", 1.0, &[]), 1e-6);
    }
}
