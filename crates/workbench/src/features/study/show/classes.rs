//! Latent classes of a table's rows, by Gaussian mixture.

use super::data::{leading, variables};
use super::explore::{Values, scatter};
use crate::features::study::dataset::Dataset;
use crate::features::study::view::{MixtureSettings, TypedRow};
use crate::intake::{Role, Source};
use crate::job::Context;
use crate::topic::Topic;
use base::digits::Digits;
use base::random::Seed;
use base::stats::{Span, correlation, linspace, order, pick, spread};
use base::text::{count, significant};
use base::{NoticeKind, Result, ensure, error};
use document::chart::{Chart, curve};
use document::{Document, ResultTable};
use learn::Scaler;
use learn::explore::mixture::{self, Mixture, Points};
use learn::explore::{Assignment, Classes, Space};
use ndarray::Axis;

const MOST_INPUTS: usize = 20;
const MOST_ROWS: usize = 10_000;

/// The mixture to show, and the evidence for its number of classes. It writes how that was chosen.
fn search(
    points: &Points,
    settings: &MixtureSettings,
    document: &mut Document,
    context: &Context,
) -> Result<(Mixture, Document)> {
    let mut evidence = Document::default();
    ensure!(
        settings.classes.is_none_or(|classes| (1..=7).contains(&classes)),
        Invalid,
        "The number of classes must lie between 1 and 7."
    );
    let em = mixture::Settings { covariance: settings.covariance, ..Default::default() };
    let seed = Seed::from(settings.seed);
    let failed = || error!(NoResult, "The mixture could not be fitted to these inputs.");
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
        return Ok((mixture, evidence));
    }
    let fit = |classes: usize| {
        context.progress((classes as f64 / 7.0).powi(2));
        em.fit(points, classes, seed)
    };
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
            NoticeKind::Doubtful,
            "A class has collapsed onto too few rows or onto one value. Choose fewer classes or a simpler covariance.",
        );
    }
    evidence.heading(Topic::ClassCount);
    evidence.chart(criteria_chart(&fits));
    evidence.table(criteria_table(&fits, chosen, settings));
    Ok((fits.swap_remove(chosen), evidence))
}

/// The scores of the mixtures with one class, two and so on, with the `chosen` one marked.
fn criteria_table(fits: &[Mixture], chosen: usize, settings: &MixtureSettings) -> ResultTable {
    let remarks = fits.iter().enumerate().map(|(k, fit)| {
        if k == chosen {
            "Chosen"
        } else if fit.collapsed {
            "Collapsed, so out of the choice"
        } else {
            ""
        }
    });
    ResultTable::new("Number of classes", "K", 1..=fits.len())
        .naming("Classes")
        .fixed("BIC", 1, fits.iter().map(Mixture::bic))
        .fixed("AIC", 1, fits.iter().map(Mixture::aic))
        .fixed("Log-likelihood", 1, fits.iter().map(|fit| fit.log_likelihood))
        .text("Remark", remarks)
        .highlight(chosen)
        .footnote(format!(
            "{:?} covariance on z-scores, the best of 5 starts, seed {}.",
            settings.covariance, settings.seed
        ))
}

/// BIC and AIC against the number of classes, with a gap where a class has collapsed.
fn criteria_chart(fits: &[Mixture]) -> Chart {
    let counts = linspace(1.0, fits.len() as f64, fits.len());
    let line = |score: fn(&Mixture) -> f64| {
        curve(&counts, |classes| {
            let fit = &fits[classes.round() as usize - 1];
            if fit.collapsed { f64::NAN } else { score(fit) }
        })
    };
    Chart::new("BIC and AIC against the number of classes", "Classes", "Criterion (lower is better)")
        .line("BIC", 0, line(Mixture::bic))
        .dots("", 0, line(Mixture::bic))
        .line("AIC", 1, line(Mixture::aic))
        .dots("", 1, line(Mixture::aic))
}

/// Each row's likeliest class, and the probability of each.
pub fn membership_table<T: ToString>(
    caption: &str,
    names: impl IntoIterator<Item = T>,
    assignment: &Assignment,
) -> ResultTable {
    let numbers = assignment.likeliest.iter().map(|class| class.map_or(f64::NAN, |class| class as f64 + 1.0));
    let mut table = ResultTable::new(caption, "Row", names).fixed("Class", 0, numbers);
    for (probabilities, class) in assignment.probabilities.iter().zip(1..) {
        table = table.fixed(format!("P(class {class})"), 3, probabilities.iter().copied());
    }
    table
}

/// The name of each class, and the rows that most likely belong to it.
fn members(classes: &Classes, assignment: &Assignment, rows: usize) -> Vec<(String, Vec<usize>)> {
    let rows_of = |class: usize| (0..rows).filter(|&row| assignment.likeliest[row] == Some(class)).collect();
    (0..classes.count()).map(|class| (format!("Class {}", class + 1), rows_of(class))).collect()
}

/// Two charts of the strongest input: against the input that repeats it least, and against the target.
///
/// `all` has the inputs and then the target, and `strengths` each input's correlation with the target.
fn class_charts(
    data: &Dataset,
    classes: &Classes,
    groups: &[(String, Vec<usize>)],
    all: &[Values],
    strengths: &[f64],
) -> [Chart; 2] {
    let inputs = &classes.space.inputs;
    let first = leading(&pick(strengths, inputs), 1)[0];
    let strongest = &all[inputs[first]];
    let likeness = |(_, a): &Values, (_, b): &Values| correlation(a, b).abs();
    let likenesses: Vec<f64> = inputs.iter().map(|&input| likeness(&all[input], strongest)).collect();
    let second = order(&likenesses)[0];
    let mut outlined = scatter(data, strongest, &all[inputs[second]], groups);
    for class in 0..classes.count() {
        outlined = outlined.line("", class, classes.ellipse(class, [first, second]));
    }
    let target = &all[strengths.len()];
    [outlined, scatter(data, strongest, target, groups)]
}

/// Each class's number of rows, and its range in each variable.
fn range_table(data: &Dataset, classes: &Classes, groups: &[(String, Vec<usize>)], all: &[Values]) -> ResultTable {
    let target_first = || all[data.inputs.len()..].iter().chain(&all[..data.inputs.len()]);
    let mut table = ResultTable::new(
        "Ranges of each class",
        "Variable",
        ["Rows".into()].into_iter().chain(target_first().map(|(variable, _)| variable.label())),
    );
    let ranges = |rows: &[usize]| {
        let range = |(_, values): &(_, Vec<f64>)| {
            let span = Span::of(pick(values, rows));
            let digits = Digits::for_quantity(values);
            format!("{} to {}", digits.format(span.low), digits.format(span.high))
        };
        [rows.len().to_string()].into_iter().chain(target_first().map(range)).collect::<Vec<_>>()
    };
    let part = if classes.space.inputs.len() < data.inputs.len() {
        "only chose the inputs that form them"
    } else {
        "plays no part in forming them"
    };
    let direction = if data.target.role == Role::Jrc {
        "from smooth to rough".into()
    } else {
        format!("by rising {}", data.target.name)
    };
    for (name, rows) in groups {
        table = table.text(name, ranges(rows));
    }
    table.footnote(format!("Classes are ordered {direction}. The target {part}."))
}

/// The classes of a table's rows, as they are shown. Then the evidence for their number, and the classes themselves.
pub fn show(
    source: &Source,
    settings: &MixtureSettings,
    typed: &TypedRow,
    context: &Context,
) -> Result<(Document, Document, Classes)> {
    let data = Dataset::load(source, context)?;
    let mut document = Document::default();
    document.heading(Topic::Classes);
    let all = variables(&data);
    let scalers = Scaler::each(data.x(), true);
    let strengths: Vec<f64> = all[..data.inputs.len()].iter().map(|(_, values)| correlation(values, &data.y)).collect();
    let inputs = leading(&strengths, MOST_INPUTS);
    let rows = spread(data.rows(), MOST_ROWS);
    if inputs.len() < strengths.len() || rows.len() < data.rows() {
        document.note(
            NoticeKind::LeftOut,
            format!(
                "The mixture is fitted to {} and {}, and leaves out the rest.",
                count(rows.len(), "row"),
                count(inputs.len(), "input")
            ),
        );
    }
    let space = Space { inputs, scalers };
    let sample = space.points(data.x().select(Axis(0), &rows).view());
    let (mixture, evidence) = search(&sample, settings, &mut document, context)?;
    let classes = Classes::new(space, mixture, &sample, &pick(&data.y, &rows));
    let assignment = classes.assign(data.x());
    let groups = members(&classes, &assignment, data.rows());
    for chart in class_charts(&data, &classes, &groups, &all, &strengths) {
        document.chart(chart);
    }
    document.table(range_table(&data, &classes, &groups, &all));
    document.table(membership_table("Membership of each row", &data.lines, &assignment).folded());
    if typed.is_used(&data.inputs) {
        let row = ndarray::Array1::from(typed.values(&data.inputs)).insert_axis(Axis(0));
        document.table(membership_table("Class of the typed row", ["Typed"], &classes.assign(row.view())));
    }
    Ok((document, evidence, classes))
}
