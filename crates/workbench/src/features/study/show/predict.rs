//! Predictions for new rows, with their intervals.

use crate::features::study::columns::ROWS;
use crate::features::study::prediction::{Flag, Prediction, predict};
use crate::features::study::scene::Scene;
use crate::features::study::view::TypedRow;
use crate::intake::{Binding, Role, Sheet, Source, Variable};
use crate::present::mark_synthetic;
use base::digits::Digits;
use base::stats::Span;
use base::text::count;
use base::{Notice, NoticeKind, Result, ensure};
use document::chart::{Chart, Mark, curve, zip};
use document::{Document, Figure, ResultTable};
use learn::matrix;
use std::iter::repeat_n;

/// This many of the first rows have their interval drawn as a bar.
const MOST_BARS: usize = 20;

/// A flag in words.
fn describe(flag: &Flag, inputs: &[Variable]) -> String {
    match *flag {
        Flag::Missing(ref missing) => {
            let names: Vec<&str> = missing.iter().map(|&input| inputs[input].name.as_str()).collect();
            format!("No prediction: {} is missing", names.join(", "))
        }
        Flag::Impossible(input, rule) => format!("No prediction: {} {rule}", inputs[input].name),
        Flag::Undefined => "No prediction: the model has no possible value here".into(),
        Flag::OffScale => "JRC is outside 0–20".into(),
        Flag::Outside(input, value) => inputs[input].outside(value),
    }
}

/// The rows to predict: the typed one first, if it is used, and then those of the table.
struct NewRows {
    names: Vec<String>,
    /// The values of each input.
    columns: Vec<Vec<f64>>,
    has_typed: bool,
    /// The table, and the places of its columns that are no inputs: the user's own chainages, names and the like.
    own: Option<(Sheet, Vec<usize>)>,
    /// From reading the table.
    notices: Vec<Notice>,
}

impl NewRows {
    fn read(scene: &Scene, source: Option<&Source>, typed: &TypedRow) -> Result<Self> {
        let inputs = &scene.data.inputs;
        let mut notices = Vec::new();
        let mut names = Vec::new();
        let mut columns = vec![Vec::new(); inputs.len()];
        let mut own = None;
        if let Some(source) = source {
            let sheet = Sheet::load(&ROWS, source, scene.context)?;
            let binding = Binding::new(inputs, &sheet);
            let name_at = sheet.find(Role::Name).filter(|&at| binding.given_by(at).is_none());
            let is_used = |at: usize| binding.given_by(at).is_some() || Some(at) == name_at;
            notices = sheet.notices(is_used);
            columns = binding.read_all(&mut notices).map_err(|error| error.within(&source.name))?;
            let name = |(row, line): (usize, &usize)| {
                let given = name_at.map(|at| sheet.table.columns[at].label(row)).filter(|name| !name.is_empty());
                given.unwrap_or_else(|| line.to_string())
            };
            names = sheet.table.lines.iter().enumerate().map(name).collect();
            let others = (0..sheet.plan.len()).filter(|&at| !is_used(at)).collect();
            own = Some((sheet, others));
        }
        let has_typed = source.is_none() || typed.is_used(inputs);
        if has_typed {
            names.insert(0, "Typed".into());
            for (column, value) in columns.iter_mut().zip(typed.values(inputs)) {
                column.insert(0, value);
            }
        }
        Ok(Self { names, columns, has_typed, own, notices })
    }
}

/// Adds the user's own columns as the file has them. The typed row has nothing in them.
fn with_own_columns(mut table: ResultTable, sheet: &Sheet, own: &[usize], has_typed: bool) -> ResultTable {
    let typed = usize::from(has_typed);
    for &at in own {
        let column = &sheet.table.columns[at];
        let mut heading = sheet.heading(at);
        if table.columns.iter().any(|other| other.heading == heading) {
            heading = format!("Your {heading}");
        }
        table = if column.is_plain_numbers() {
            table.exact(heading, repeat_n(f64::NAN, typed).chain(column.values.iter().copied()))
        } else {
            table.text(heading, repeat_n(String::new(), typed).chain((0..sheet.rows()).map(|row| column.label(row))))
        };
    }
    table
}

/// The prediction for the typed row, and its interval.
fn typed_figures(scene: &Scene, predicted: f64) -> [Figure; 2] {
    let name = scene.chosen.name();
    let target = &scene.data.target;
    let percent = scene.chosen.held_out.coverage_percent();
    let margin = scene.chosen.held_out.margin();
    let [value, lower, upper] =
        [0.0, -margin, margin].map(|shift| Digits::for_margin(predicted, margin).format(predicted + shift));
    [
        Figure::new(
            format!("Predicted {}", target.name),
            format!("{value} {}", target.unit),
            format!("For the typed row, by {name}"),
        ),
        Figure::new(format!("{percent} % interval"), format!("{lower} to {upper}"), "From the held-out residuals"),
    ]
}

/// The new predictions among those for held-out rows, whose measurements show how far off the model can be.
fn chart(scene: &Scene, names: &[String], predictions: &[Prediction]) -> Chart {
    let held_out = &scene.chosen.held_out;
    let new: Vec<[f64; 2]> = predictions.iter().map(|prediction| [prediction.value; 2]).collect();
    let reach = Span::of(held_out.predicted.iter().copied().chain(new.iter().map(|point| point[0])));
    let edge = |shift: f64| curve(&[reach.low, reach.high], |predicted| predicted + shift);
    let bar = |&[value, _]: &[f64; 2]| [-1.0, 1.0, f64::NAN].map(|side| [value, value + side * held_out.margin()]);
    let [predicted, measured] = ["Predicted", "Measured"].map(|heading| scene.data.target.qualified(heading));
    Chart::new("The new rows among rows that were measured", predicted, measured)
        .dots("Held-out rows", None, zip(&held_out.predicted, &held_out.measured))
        .band(
            &format!("{} % interval", held_out.coverage_percent()),
            0,
            edge(-held_out.margin()),
            edge(held_out.margin()),
        )
        .guide(Mark::Line, 1, new.iter().take(MOST_BARS).flat_map(bar).collect())
        .of_rows("Row")
        .named_dots("New rows", 1, &new, |row| names[row].clone())
}

/// Each row's prediction, interval and flags.
fn table(scene: &Scene, rows: NewRows, predictions: &[Prediction]) -> ResultTable {
    let inputs = &scene.data.inputs;
    let target = &scene.data.target;
    let name = scene.chosen.name();
    let percent = scene.chosen.held_out.coverage_percent();
    let margin = scene.chosen.held_out.margin();
    let shifted = |shift: f64| predictions.iter().map(move |prediction| prediction.value + shift);
    let described = |prediction: &Prediction| {
        prediction.flags.iter().map(|flag| describe(flag, inputs)).collect::<Vec<_>>().join("; ")
    };
    let flags: Vec<String> = predictions.iter().map(described).collect();
    let footnote = format!(
        "By {name}. The interval holds {percent} % of rows like the training data, judging by the held-out \
         errors over {}. A row without a name goes by its number in the file.",
        scene.comparison.folds.description
    );
    let mut table = ResultTable::new("Predictions", "Row", rows.names)
        .number(target.qualified("Prediction"), shifted(0.0))
        .number(target.qualified("Lower"), shifted(-margin))
        .number(target.qualified("Upper"), shifted(margin))
        .text("Flags", flags)
        .text("Model", repeat_n(name, predictions.len()))
        .footnote(footnote);
    if let Some((sheet, own)) = &rows.own {
        table = with_own_columns(table, sheet, own, rows.has_typed);
    }
    // A long table's inputs are in the user's own file, and would only slow the page.
    if predictions.len() * inputs.len() <= 100_000 {
        for (input, values) in inputs.iter().zip(rows.columns) {
            table = table.number(input.label(), values);
        }
    }
    table
}

/// Writes the chosen model's predictions. Without a table of rows, it predicts the typed row alone.
pub fn show(scene: &Scene, source: Option<&Source>, typed: &TypedRow, document: &mut Document) -> Result<()> {
    let name = scene.chosen.name();
    let caveat = &scene.chosen.entry.candidate.caveat;
    ensure!(
        !scene.chosen.entry.candidate.is_misprint(),
        NoResult,
        "{name} gives no predictions. {caveat}. Choose another model."
    );
    let rows = NewRows::read(scene, source, typed)?;
    let x = matrix(&rows.columns);
    let predictions = predict(&*scene.model(scene.chosen)?, x.view(), &scene.data.inputs, scene.data.target.role);
    if rows.has_typed {
        document.figures(typed_figures(scene, predictions[0].value));
    }
    mark_synthetic(document, [&scene.study.source]);
    if !caveat.is_empty() {
        document.warn(NoticeKind::Doubtful, format!("{name} is not recommended for design. {caveat}."));
    }
    document.notices(&rows.notices);
    let flagged = predictions.iter().filter(|prediction| !prediction.flags.is_empty()).count();
    if flagged > 0 {
        let text = format!(
            "{} flagged in the table. Outside the training data, neither a prediction nor its interval can be \
             trusted.",
            count(flagged, "row")
        );
        document.warn(NoticeKind::OutOfRange, text);
    }
    document.chart(chart(scene, &rows.names, &predictions));
    document.table(table(scene, rows, &predictions));
    Ok(())
}
