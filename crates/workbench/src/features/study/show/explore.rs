//! The table before any model: grey grades, correlations, distributions and outliers.

use super::data::{MOST_PANELS, leading, row_names, variables};
use crate::features::study::dataset::Dataset;
use crate::features::study::view::ExploreSettings;
use crate::intake::{Source, Variable};
use crate::job::Context;
use crate::present::mark_synthetic;
use crate::topic::Topic;
use base::stats::{Span, order, pick, spread};
use base::text::{count, fixed, list};
use base::{NoticeKind, Result, ensure};
use document::chart::{Axis, Chart, Field, Shape, zip};
use document::{Document, Figure, ResultTable};
use learn::columns;
use learn::explore::{COLLINEAR, Grey, correlations, fences, grey, variance_inflation};

/// The scatter matrix samples this many rows, since it draws each up to fifteen times.
const MATRIX_ROWS: usize = 260;

/// A variable, and its value on each row.
pub(super) type Values<'a> = (&'a Variable, Vec<f64>);

/// One variable against another, in a colour for each named group of rows.
pub fn scatter(data: &Dataset, x: &Values, y: &Values, groups: &[(String, Vec<usize>)]) -> Chart {
    let (x_variable, x_values) = x;
    let (y_variable, y_values) = y;
    let points = zip(x_values, y_values);
    let title = format!("{} against {}", y_variable.name, x_variable.name);
    let mut chart = Chart::new(title, x_variable.label(), y_variable.label()).of_rows("Row");
    for (colour, (name, rows)) in groups.iter().enumerate() {
        chart = chart.named_dots(name, colour, &pick(&points, rows), row_names(data, rows));
    }
    chart
}

/// The correlation of each pair of variables, as a grid of colours.
fn matrix_chart(all: &[Values]) -> Chart {
    let (names, values): (Vec<String>, Vec<Vec<f64>>) =
        all.iter().map(|(variable, values)| (variable.name.clone(), values.clone())).unzip();
    let span = Span::new(-0.5, names.len() as f64 - 0.5);
    let field = Field {
        label: "Correlation".into(),
        x: span,
        y: span,
        columns: names.len(),
        values: correlations(&values).iter().map(|&r| r as f32).collect(),
        relief: false,
    };
    Chart::new("Correlation matrix", Axis::categories(&names), Axis::categories(&names)).field(field)
}

/// The first look at a table, which needs no fitted model.
pub fn show(source: &Source, settings: &ExploreSettings, context: &Context) -> Result<Document> {
    ensure!(settings.rho > 0.0 && settings.rho <= 1.0, Invalid, "ρ must lie above 0 and up to 1.");
    let data = Dataset::load(source, context)?;
    let inputs = columns(data.x());
    let all = variables(&data);
    let grades = grey(&inputs, &data.y, settings.rho);
    // The target comes last, and correlates fully with itself.
    let strengths: Vec<f64> = grades.iter().map(|grey| grey.correlation).chain([1.0]).collect();
    let shown = pick(&all, &leading(&strengths, MOST_PANELS));

    let mut document = Document::default();
    document.figures(figures(&data, &grades));
    mark_synthetic(&mut document, [source]);
    document.notices(&data.notices);
    grey_grades(&data, &grades, settings.rho, matrix_chart(&shown).showing(shown.len(), all.len()), &mut document);
    scatter_matrix(&data, &all, &strengths, &mut document);
    distributions(&data, &shown, all.len(), &mut document);
    collinearity_and_outliers(&data, &inputs, &all, &mut document);
    Ok(document)
}

/// The inputs that follow the target most closely, and the size of the table.
fn figures(data: &Dataset, grades: &[Grey]) -> [Figure; 3] {
    let highest = |score: fn(&Grey) -> f64| leading(&grades.iter().map(score).collect::<Vec<_>>(), 1)[0];
    let by_grade = highest(|grey| grey.grade);
    let by_correlation = highest(|grey| grey.correlation);
    let target = &data.target.name;
    let grade = format!("{} with {target}", fixed(grades[by_grade].grade, 3));
    let correlation = format!("{} with {target}", fixed(grades[by_correlation].correlation, 3));
    [
        Figure::new("Highest grey grade", &data.inputs[by_grade].name, grade),
        Figure::new("Strongest correlation", &data.inputs[by_correlation].name, correlation),
        Figure::new("Table", count(data.rows(), "row"), format!("{} and {target}", count(data.inputs.len(), "input"))),
    ]
}

/// Writes the inputs from the highest grey grade to the lowest: as bars `beside` another chart, and as a table.
fn grey_grades(data: &Dataset, grades: &[Grey], rho: f64, beside: Chart, document: &mut Document) {
    let ranked = order(&grades.iter().map(|grey| -grey.grade).collect::<Vec<_>>());
    let names = pick(&data.names(), &ranked);
    let by_rank = pick(grades, &ranked);
    let footnote = format!(
        "With {}, at ρ = {}. An input that falls as the target rises gets a low grade, however much it matters.",
        data.target.name, rho
    );
    let top = ranked.len().min(MOST_PANELS);
    let bars = by_rank[..top].iter().map(|grey| grey.grade).collect();
    document.chart(
        Chart::bars("Grey grades", "Grade", &names[..top], &[("", bars)]).showing(top, ranked.len()).of_rows("Input"),
    );
    document.chart(beside);
    document.table(
        ResultTable::new("Grey correlation", "Input", &names)
            .fixed("Grade", 3, by_rank.iter().map(|grey| grey.grade))
            .fixed("Signed correlation", 3, by_rank.iter().map(|grey| grey.correlation))
            .text("Strength", by_rank.iter().map(|grey| grey.strength()))
            .footnote(footnote),
    );
}

/// The places of the values that lie beyond Tukey's fences.
fn outliers(values: &[f64]) -> Vec<usize> {
    let fences = fences(values);
    (0..values.len()).filter(|&row| !fences.contains(values[row])).collect()
}

/// Writes each variable's variance inflation and outliers, with a warning if inputs are collinear.
fn collinearity_and_outliers(data: &Dataset, inputs: &[Vec<f64>], all: &[Values], document: &mut Document) {
    document.heading(Topic::Collinearity);
    let inflation = variance_inflation(inputs);
    let collinear: Vec<&String> = data
        .inputs
        .iter()
        .zip(&inflation)
        .filter(|(_, factor)| **factor > COLLINEAR)
        .map(|(input, _)| &input.name)
        .collect();
    if !collinear.is_empty() {
        document.warn(
            NoticeKind::Collinear,
            format!(
                "{} are collinear, with variance inflation above 10. A model cannot tell their effects apart.",
                list(&collinear, 8)
            ),
        );
    }
    let marked: Vec<Vec<usize>> = all.iter().map(|(_, values)| outliers(values)).collect();
    let footnote = "An outlier lies more than 1.5 interquartile ranges beyond a quartile. Outliers are marked, and \
         kept in every fit.";
    document.table(
        ResultTable::new("Variance inflation and outliers", "Variable", all.iter().map(|(variable, _)| &variable.name))
            .fixed("Variance inflation", 2, inflation.iter().copied().chain([f64::NAN]))
            .fixed("Outliers", 0, marked.iter().map(|rows| rows.len() as f64))
            .text("In rows", marked.iter().map(|rows| list(&pick(&data.lines, rows), 10)))
            .footnote(footnote),
    );
}

/// Writes a histogram of each `shown` variable, out of the `total` that the table has.
fn distributions(data: &Dataset, shown: &[Values], total: usize, document: &mut Document) {
    document.heading(Topic::Distributions);
    if shown.len() < total {
        document.text(format!("For the {} most correlated with the target.", count(shown.len() - 1, "input")));
    }
    for (variable, values) in shown {
        let rows = outliers(values);
        let marks: Vec<[f64; 2]> = rows.iter().map(|&row| [values[row], 0.0]).collect();
        let chart = Chart::histogram(format!("Distribution of {}", variable.name), &variable.label(), "Rows", values)
            .shape(Shape::Small);
        let legend = if marks.is_empty() { "" } else { "Outliers" };
        document.chart(chart.of_rows("Row").named_dots(legend, 1, &marks, row_names(data, &rows)));
    }
}

/// The rows of each of the table's classes, or all rows as one group if it has no classes or too many.
fn colour_groups(data: &Dataset) -> Vec<(String, Vec<usize>)> {
    let rows_of =
        |of_row: &[u32], class: usize| (0..data.rows()).filter(|&row| of_row[row] as usize == class).collect();
    match data.classes.as_ref().filter(|classes| classes.names.len() <= 7) {
        Some(classes) => classes
            .names
            .iter()
            .enumerate()
            .map(|(class, name)| (name.clone(), rows_of(&classes.of_row, class)))
            .collect(),
        None => vec![(String::new(), (0..data.rows()).collect())],
    }
}

/// The rows that the scatter matrix draws, in order: an even sample, and each variable's least and greatest.
fn matrix_rows(data: &Dataset, paired: &[Values]) -> Vec<usize> {
    let mut rows = spread(data.rows(), MATRIX_ROWS);
    for (_, values) in paired {
        let Span { low, high } = Span::of(values.iter().copied());
        rows.extend([low, high].iter().filter_map(|end| values.iter().position(|value| value == end)));
    }
    rows.sort_unstable();
    rows.dedup();
    rows
}

/// Writes one chart with a panel for each pair of the leading variables. `strengths` has each one's correlation with the target.
fn scatter_matrix(data: &Dataset, all: &[Values], strengths: &[f64], document: &mut Document) {
    document.heading(Topic::ScatterMatrix);
    let mut groups = colour_groups(data);
    if let Some(classes) = data.classes.as_ref().filter(|classes| classes.names.len() > groups.len()) {
        document.note(
            NoticeKind::Basis,
            format!("{} has {} values, too many to tell apart by colour.", classes.column, classes.names.len()),
        );
    }
    let paired = pick(all, &leading(strengths, 6));
    if paired.len() < all.len() {
        document.text("For the target and the five inputs most correlated with it.");
    }
    let drawn = matrix_rows(data, &paired);
    if drawn.len() < data.rows() {
        let sample = count(drawn.len(), "row");
        document.text(format!("It shows {sample}, spread evenly through the table, with each variable's extremes."));
    }
    for (_, rows) in &mut groups {
        rows.retain(|row| drawn.binary_search(row).is_ok());
    }
    let variables: Vec<_> = paired.iter().map(|(variable, values)| (variable.label(), values.as_slice())).collect();
    let chart = Chart::scatter_matrix("Each pair of variables", &variables, &groups, |row| data.lines[row].to_string());
    document.chart(chart.of_rows("Row"));
}
