//! Latent classes of a table's rows, by Gaussian mixture.

use super::TypedRow;
use super::data::{leading, variables};
use super::explore::scatter;
use crate::chart::{Chart, curve};
use crate::document::{Document, ResultTable, count, significant};
use crate::explore::mixture::{self, Component, Covariance, Mixture, Points};
use crate::import::Source;
use crate::job::Context;
use crate::learn::Scaler;
use crate::pages::profiles;
use crate::random::Seed;
use crate::stats::{Span, correlation, linspace, order, pick, spread};
use crate::study::Dataset;
use crate::{Result, ensure, error};
use ndarray::{Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

const MOST_INPUTS: usize = 20;
const MOST_ROWS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MixtureSettings {
    pub covariance: Covariance,
    /// By default, the number with the lowest BIC.
    pub classes: Option<u32>,
    /// Stops one start of EM after this many steps, to watch it converge.
    pub steps: Option<u32>,
    pub seed: u32,
}

impl Default for MixtureSettings {
    fn default() -> Self {
        Self { covariance: Covariance::Full, classes: None, steps: None, seed: 1 }
    }
}

/// A mixture with its classes in order of their mean target.
struct Classes {
    mixture: Mixture,
    ranking: Vec<usize>,
    inputs: Vec<usize>,
    scalers: Vec<Scaler>,
}

fn points(x: ArrayView2<f64>, inputs: &[usize], scalers: &[Scaler]) -> Points {
    Points::new(
        Array2::from_shape_fn((x.nrows(), inputs.len()), |(row, k)| scalers[inputs[k]].apply(x[(row, inputs[k])]))
            .view(),
    )
}

impl Classes {
    /// Each class's probability on each row, and each row's likeliest class.
    fn assign(&self, x: ArrayView2<f64>) -> (Vec<Vec<f64>>, Vec<usize>) {
        let shares = pick(&self.mixture.memberships(&points(x, &self.inputs, &self.scalers)), &self.ranking);
        let likeliest = (0..x.nrows())
            .map(|row| (0..shares.len()).max_by(|&a, &b| shares[a][row].total_cmp(&shares[b][row])).unwrap_or(0))
            .collect();
        (shares, likeliest)
    }

    fn table<T: ToString>(&self, caption: &str, names: impl IntoIterator<Item = T>, x: ArrayView2<f64>) -> ResultTable {
        let (shares, likeliest) = self.assign(x);
        let known = |row: usize, value: f64| if x.row(row).iter().all(|v| v.is_finite()) { value } else { f64::NAN };
        let table = ResultTable::new(caption, "Row", names).fixed(
            "Class",
            0,
            likeliest.iter().enumerate().map(|(row, &class)| known(row, class as f64 + 1.0)),
        );
        shares.iter().zip(1..).fold(table, |table, (shares, class)| {
            table.fixed(
                format!("P(class {class})"),
                3,
                shares.iter().enumerate().map(|(row, &share)| known(row, share)),
            )
        })
    }

    /// The outline two standard deviations from a component's centre, in two of the mixture's dimensions.
    fn ellipse(&self, component: &Component, [a, b]: [usize; 2]) -> Vec<[f64; 2]> {
        let (spread, covariance) = (component.covariance[(a, a)].sqrt(), &component.covariance);
        let slope = covariance[(a, b)] / spread;
        let rest = (covariance[(b, b)] - slope * slope).max(0.0).sqrt();
        let place = |k: usize, offset: f64| self.scalers[self.inputs[k]].undo(component.mean[k] + 2.0 * offset);
        linspace(0.0, std::f64::consts::TAU, 49)
            .into_iter()
            .map(f64::sin_cos)
            .map(|(sin, cos)| [place(a, spread * cos), place(b, slope * cos + rest * sin)])
            .collect()
    }
}

/// The mixture to show. It also writes the search over the number of classes.
fn search(points: &Points, settings: &MixtureSettings, document: &mut Document, context: &Context) -> Result<Mixture> {
    ensure!(
        settings.classes.is_none_or(|classes| (1..=7).contains(&classes)),
        "The number of classes must lie between 1 and 7."
    );
    let (em, seed) =
        (mixture::Settings { covariance: settings.covariance, ..Default::default() }, Seed::from(settings.seed));
    let failed = || error!("The mixture could not be fitted to these inputs.");
    if let Some(steps) = settings.steps {
        let mixture = mixture::Settings { iterations: steps as usize, ..em }
            .fit_slowly(points, settings.classes.unwrap_or(3) as usize, seed)
            .ok_or_else(failed)?;
        let state = if mixture.iterations < steps as usize { "Converged" } else { "Stopped" };
        document.text(format!(
            "{state} after {} of EM from one start, with a log-likelihood of {}.",
            count(mixture.iterations, "step"),
            significant(mixture.log_likelihood, 5)
        ));
        return Ok(mixture);
    }
    let fit = |classes: usize| (context.progress((classes as f64 / 7.0).powi(2)), em.fit(points, classes, seed)).1;
    let mut fits: Vec<Mixture> =
        (1..=settings.classes.unwrap_or(0).max(6) as usize).map(fit).collect::<Option<_>>().ok_or_else(failed)?;
    let chosen = settings.classes.map(|classes| classes as usize - 1).or(mixture::choose(&fits)).ok_or_else(failed)?;
    let how = if settings.classes.is_some() { "as you chose" } else { "by the lowest BIC" };
    document.text(format!(
        "The rows fall into {} {}, {how}.",
        chosen + 1,
        if chosen == 0 { "class" } else { "classes" }
    ));
    if fits[chosen].collapsed {
        document.warn(
            "A class has collapsed onto too few rows or onto one value. Choose fewer classes or a simpler covariance.",
        );
    }
    let counts = linspace(1.0, fits.len() as f64, fits.len());
    let line = |score: fn(&Mixture) -> f64| {
        curve(&counts, |k| Some(&fits[k.round() as usize - 1]).filter(|fit| !fit.collapsed).map_or(f64::NAN, score))
    };
    document.table(
        ResultTable::new("Number of classes", "K", 1..=fits.len())
            .fixed("BIC", 1, fits.iter().map(Mixture::bic))
            .fixed("AIC", 1, fits.iter().map(Mixture::aic))
            .fixed("Log-likelihood", 1, fits.iter().map(|fit| fit.log_likelihood))
            .text(
                "Remark",
                fits.iter().enumerate().map(|(k, fit)| {
                    if k == chosen {
                        "Chosen"
                    } else if fit.collapsed {
                        "Collapsed, so out of the choice"
                    } else {
                        ""
                    }
                }),
            )
            .footnote(format!(
                "{:?} covariance on z-scores, the best of 5 starts, seed {}.",
                settings.covariance, settings.seed
            ))
            .folded(),
    );
    let chart = Chart::new("BIC and AIC against the number of classes", "Classes", "Criterion (lower is better)");
    document.chart(
        chart
            .line("BIC", 0, line(Mixture::bic))
            .dots("", 0, line(Mixture::bic))
            .line("AIC", 1, line(Mixture::aic))
            .dots("", 1, line(Mixture::aic)),
    );
    Ok(fits.swap_remove(chosen))
}

pub fn show(
    source: &Source,
    settings: &MixtureSettings,
    profiles: Option<&(profiles::Input, Option<f64>)>,
    typed: &TypedRow,
    context: &Context,
) -> Result<Document> {
    let (data, mut document) = (Dataset::load(source, context)?, Document::default());
    let (all, scalers) = (variables(&data), Scaler::each(data.x(), true));
    let strengths: Vec<f64> = all[..data.inputs.len()].iter().map(|(_, values)| correlation(values, &data.y)).collect();
    let (inputs, rows) = (leading(&strengths, MOST_INPUTS), spread(data.rows(), MOST_ROWS));
    if inputs.len() < strengths.len() || rows.len() < data.rows() {
        document.note(format!(
            "The mixture is fitted to {} and {}, and leaves out the rest.",
            count(rows.len(), "row"),
            count(inputs.len(), "input")
        ));
    }
    let sample = points(data.x().select(Axis(0), &rows).view(), &inputs, &scalers);
    let mixture = search(&sample, settings, &mut document, context)?;
    let (y, memberships) = (pick(&data.y, &rows), mixture.memberships(&sample));
    let ranking = order(
        &memberships
            .iter()
            .map(|shares| crate::linalg::dot(shares, &y) / shares.iter().sum::<f64>())
            .collect::<Vec<_>>(),
    );
    let classes = Classes { mixture, ranking, inputs, scalers };
    let likeliest = classes.assign(data.x()).1;
    let members = |class: usize| {
        (format!("Class {}", class + 1), (0..data.rows()).filter(|&row| likeliest[row] == class).collect())
    };
    let groups: Vec<(String, Vec<usize>)> = (0..classes.ranking.len()).map(members).collect();
    // The strongest input, and the one that repeats it least.
    let first = leading(&pick(&strengths, &classes.inputs), 1)[0];
    let second = order(
        &classes
            .inputs
            .iter()
            .map(|&input| correlation(&all[input].1, &all[classes.inputs[first]].1).abs())
            .collect::<Vec<_>>(),
    )[0];
    let [x, other] = [first, second].map(|k| &all[classes.inputs[k]]);
    let outline = |chart: Chart, (colour, &k): (usize, &usize)| {
        chart.line("", colour, classes.ellipse(&classes.mixture.components[k], [first, second]))
    };
    document.chart(classes.ranking.iter().enumerate().fold(scatter(x, other, &groups, true), outline));
    document.chart(scatter(x, &all[data.inputs.len()], &groups, true));
    let table = ResultTable::new(
        "Ranges of each class",
        "Variable",
        ["Rows".into()].into_iter().chain(all.iter().rev().map(|(variable, _)| variable.label())),
    );
    let ranges = |rows: &[usize]| {
        let range = |(_, values): &(_, Vec<f64>)| {
            Some(Span::of(pick(values, rows)))
                .map_or(String::new(), |span| format!("{} to {}", significant(span.low, 4), significant(span.high, 4)))
        };
        [rows.len().to_string()].into_iter().chain(all.iter().rev().map(range)).collect::<Vec<_>>()
    };
    let part = if classes.inputs.len() < data.inputs.len() {
        "only chose the inputs that form them"
    } else {
        "plays no part in forming them"
    };
    let direction = if data.target.role == crate::import::Role::Jrc {
        "from smooth to rough".into()
    } else {
        format!("by rising {}", data.target.name)
    };
    document.table(
        groups
            .iter()
            .fold(table, |table, (name, rows)| table.text(name, ranges(rows)))
            .footnote(format!("Classes are ordered {direction}. The target {part}.")),
    );
    document.table(classes.table("Membership of each row", &data.lines, data.x()).folded());
    if typed.is_used(&data.inputs) {
        document.table(classes.table(
            "Class of the typed row",
            ["Typed"],
            ndarray::aview1(&typed.values(&data.inputs)).insert_axis(Axis(0)),
        ));
    }
    if let Some((profiles, typed_interval)) =
        profiles.filter(|_| data.inputs.iter().all(|input| crate::roughness::statistics::ROLES.contains(&input.role)))
    {
        let known = data.interval_mm.or(*typed_interval);
        let (results, interval) = (profiles.results(context)?, known.unwrap_or(0.5));
        let table = classes.table(
            "Class of each open profile",
            results.analyses.iter().map(|analysis| &analysis.name),
            profiles::as_inputs(&results.analyses, &data.inputs, interval).view(),
        );
        document.table(table.footnote(format!(
            "From their statistics at {interval} mm{}.",
            if known.is_none() { ", since the table gives no interval" } else { "" }
        )));
    }
    Ok(document)
}
