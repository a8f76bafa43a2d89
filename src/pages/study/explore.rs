//! The table before any model: grey grades, correlations, distributions and outliers.

use super::data::{MOST_PANELS, leading, variables};
use crate::chart::{Axis, Chart, Field, Shape, zip};
use crate::document::{Document, ResultTable, count, list};
use crate::explore::{COLLINEAR, correlations, fences, grey, variance_inflation};
use crate::import::Source;
use crate::job::Context;
use crate::learn::columns;
use crate::pages::mark_synthetic;
use crate::stats::{Span, order, pick};
use crate::study::{Dataset, Variable};
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExploreSettings {
    /// The distinguishing coefficient of grey correlation.
    pub rho: f64,
}

impl Default for ExploreSettings {
    fn default() -> Self {
        Self { rho: 0.5 }
    }
}

type Values<'a> = (&'a Variable, Vec<f64>);

/// One variable against another, in a colour for each named group of rows.
pub fn scatter(x: &Values, y: &Values, groups: &[(String, Vec<usize>)], legend: bool) -> Chart {
    let (chart, points) =
        (Chart::new(format!("{} against {}", y.0.name, x.0.name), x.0.label(), y.0.label()), zip(&x.1, &y.1));
    groups.iter().enumerate().fold(chart, |chart, (colour, (name, rows))| {
        chart.dots(if legend { name } else { "" }, colour, pick(&points, rows))
    })
}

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

pub fn show(source: &Source, settings: &ExploreSettings, context: &Context) -> Result<Document> {
    ensure!(settings.rho > 0.0 && settings.rho <= 1.0, "ρ must lie above 0 and up to 1.");
    let (data, mut document) = (Dataset::load(source, context)?, Document::default());
    let (inputs, all) = (columns(data.x()), variables(&data));
    let grades = grey(&inputs, &data.y, settings.rho);
    let ranked = order(&grades.iter().map(|grey| -grey.grade).collect::<Vec<_>>());
    let (names, by_rank) = (pick(&data.names(), &ranked), pick(&grades, &ranked));
    mark_synthetic(&mut document, [source]);
    document.notices(&data.notices);
    document.table(
        ResultTable::new("Grey correlation", "Input", &names)
            .fixed("Grade", 5, by_rank.iter().map(|grey| grey.grade))
            .text("Strength", by_rank.iter().map(|grey| grey.strength()))
            .fixed("Signed correlation", 3, by_rank.iter().map(|grey| grey.correlation))
            .footnote(format!("With {}, at ρ = {}. An input that falls as the target rises gets a low grade, however much it matters.", data.target.name, settings.rho)),
    );
    let top = ranked.len().min(MOST_PANELS);
    document.chart(Chart::bars(
        "Grey grades",
        "Grade",
        &names[..top],
        &[("", by_rank[..top].iter().map(|grey| grey.grade).collect())],
    ));
    let strengths: Vec<f64> = grades.iter().map(|grey| grey.correlation).chain([1.0]).collect();
    let shown = pick(&all, &leading(&strengths, MOST_PANELS));
    document.chart(matrix_chart(&shown));
    document.heading("Collinearity and outliers");
    let inflation = variance_inflation(&inputs);
    let collinear: Vec<&String> = data
        .inputs
        .iter()
        .zip(&inflation)
        .filter(|(_, factor)| **factor > COLLINEAR)
        .map(|(input, _)| &input.name)
        .collect();
    if !collinear.is_empty() {
        document.warn(format!(
            "{} are collinear, with variance inflation above 10. A model cannot tell their effects apart.",
            list(&collinear, 8)
        ));
    }
    let outliers = |values: &[f64]| {
        Some(fences(values))
            .map_or(Vec::new(), |fences| (0..values.len()).filter(|&row| !fences.contains(values[row])).collect())
    };
    let marked: Vec<Vec<usize>> = all.iter().map(|(_, values)| outliers(values)).collect();
    document.table(
        ResultTable::new("Variance inflation and outliers", "Variable", all.iter().map(|(variable, _)| &variable.name))
            .fixed("Variance inflation", 2, inflation.iter().copied().chain([f64::NAN]))
            .fixed("Outliers", 0, marked.iter().map(|rows| rows.len() as f64))
            .text("In rows", marked.iter().map(|rows| list(&pick(&data.lines, rows), 10)))
            .footnote("An outlier lies more than 1.5 interquartile ranges beyond a quartile. Outliers are marked, and kept in every fit."),
    );
    document.heading("Distributions");
    if shown.len() < all.len() {
        document.text(format!("For the {} most correlated with the target.", count(shown.len() - 1, "input")));
    }
    for (variable, values) in &shown {
        let marks: Vec<[f64; 2]> = outliers(values).into_iter().map(|row| [values[row], 0.0]).collect();
        let chart = Chart::histogram(format!("Distribution of {}", variable.name), &variable.label(), "Rows", values)
            .shape(Shape::Small);
        document.chart(chart.dots(if marks.is_empty() { "" } else { "Outliers" }, 1, marks));
    }
    document.heading("Scatter matrix");
    let rows_of =
        |of_row: &[u32], class: usize| (0..data.rows()).filter(|&row| of_row[row] as usize == class).collect();
    let groups: Vec<(String, Vec<usize>)> = match data.classes.as_ref().filter(|classes| classes.names.len() <= 7) {
        Some(classes) => classes
            .names
            .iter()
            .enumerate()
            .map(|(class, name)| (name.clone(), rows_of(&classes.of_row, class)))
            .collect(),
        None => vec![(String::new(), (0..data.rows()).collect())],
    };
    if let Some(classes) = data.classes.as_ref().filter(|classes| classes.names.len() > groups.len()) {
        document.note(format!(
            "{} has {} values, too many to tell apart by colour.",
            classes.column,
            classes.names.len()
        ));
    }
    let paired = pick(&all, &leading(&strengths, 6));
    if paired.len() < all.len() {
        document.text("For the target and the five inputs most correlated with it.");
    }
    if groups.len() > 1 {
        document.chart(
            scatter(&all[leading(&strengths[..inputs.len()], 1)[0]], &all[inputs.len()], &groups, true)
                .shape(Shape::Wide),
        );
    }
    for (row, y) in paired.iter().enumerate().rev() {
        paired[..row].iter().for_each(|x| document.chart(scatter(x, y, &groups, false).shape(Shape::Small)));
    }
    Ok(document)
}
