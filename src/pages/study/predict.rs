//! Predictions for new rows, with their intervals.

use super::{Scene, TypedRow};
use crate::document::{Document, Figure, ResultTable, count, significant};
use crate::import::{Kind, Role, Source};
use crate::learn::{Predict, matrix};
use crate::pages::mark_synthetic;
use crate::roughness::equations::SCALE;
use crate::study::Variable;
use crate::{Result, ensure};

pub fn show(scene: &Scene, source: Option<&Source>, typed: &TypedRow, document: &mut Document) -> Result<()> {
    let (name, caveat, percent) =
        (scene.chosen.name(), &scene.chosen.entry.candidate.caveat, scene.chosen.coverage_percent());
    ensure!(
        !scene.chosen.entry.candidate.is_misprint(),
        "{name} gives no predictions. {caveat}. Choose another model."
    );
    let (inputs, target, mut notices) = (&scene.data.inputs, &scene.data.target, Vec::new());
    let (mut names, mut columns) = (Vec::new(), vec![Vec::new(); inputs.len()]);
    if let Some(source) = source {
        let sheet = Kind::Rows.sheet(source, scene.context)?;
        notices.clone_from(&sheet.table.notices);
        columns = Variable::read_all(inputs, &sheet, &mut notices).map_err(|error| error.within(&source.name))?;
        names = sheet.labels(Role::Name, |row| (row + 1).to_string());
    }
    let has_typed = source.is_none() || typed.is_used(inputs);
    if has_typed {
        names.insert(0, "Typed".into());
        columns.iter_mut().zip(typed.values(inputs)).for_each(|(column, value)| column.insert(0, value));
    }
    let (x, margin) = (matrix(&columns), scene.chosen.margin());
    let mut predicted = scene.model(scene.chosen)?.predict(x.view());
    let flag = |(row, prediction): (ndarray::ArrayView1<f64>, &mut f64)| {
        let missing: Vec<&str> =
            inputs.iter().zip(row).filter(|(_, value)| value.is_nan()).map(|(input, _)| input.name.as_str()).collect();
        if !missing.is_empty() {
            *prediction = f64::NAN;
            return format!("No prediction: {} is missing", missing.join(", "));
        }
        let impossible =
            |(input, &value): (&Variable, &f64)| Some(format!("{} {}", input.name, input.role.impossible(value)?));
        if let Some(cause) = inputs.iter().zip(row).find_map(impossible) {
            *prediction = f64::NAN;
            return format!("No prediction: {cause}");
        }
        if target.role.impossible(*prediction).is_some() {
            *prediction = f64::NAN;
        }
        let undefined =
            (!prediction.is_finite()).then(|| "No prediction: the model has no possible value here".to_string());
        let off_scale =
            (target.role == Role::Jrc && !SCALE.contains(*prediction)).then(|| "JRC is outside 0–20".to_string());
        undefined
            .or(off_scale)
            .into_iter()
            .chain(inputs.iter().zip(row).filter_map(|(input, &value)| input.outside(value)))
            .collect::<Vec<_>>()
            .join("; ")
    };
    let flags: Vec<String> = x.rows().into_iter().zip(&mut predicted).map(flag).collect();
    if has_typed {
        let [value, lower, upper] = [0.0, -margin, margin].map(|shift| significant(predicted[0] + shift, 4));
        document.figures([
            Figure::new(
                format!("Predicted {}", target.name),
                format!("{value} {}", target.unit),
                format!("For the typed row, by {name}"),
            ),
            Figure::new(format!("{percent} % interval"), format!("{lower} to {upper}"), "From the held-out residuals"),
        ]);
    }
    mark_synthetic(document, [&scene.study.source]);
    if !caveat.is_empty() {
        document.warn(format!("{name} is not recommended for design. {caveat}."));
    }
    document.notices(&notices);
    let flagged = flags.iter().filter(|flag| !flag.is_empty()).count();
    if flagged > 0 {
        document.warn(format!(
            "{} flagged in the table. Outside the training data, neither a prediction nor its interval can be trusted.",
            count(flagged, "row")
        ));
    }
    let shifted = |shift: f64| predicted.iter().map(move |value| value + shift);
    let table = ResultTable::new("Predictions", "Row", names)
        .number(target.qualified("Prediction"), shifted(0.0))
        .number(target.qualified("Lower"), shifted(-margin))
        .number(target.qualified("Upper"), shifted(margin))
        .text("Flags", flags)
        .footnote(format!(
            "By {name}. The interval holds {percent} % of rows like the training data, judging by the held-out errors over {}.",
            scene.comparison.folds.description
        ));
    // A long table's inputs are in the user's own file, and would only slow the page.
    let echoed = inputs.iter().zip(columns).filter(|_| x.len() <= 100_000);
    document.table(echoed.fold(table, |table, (input, values)| table.number(input.label(), values)));
    Ok(())
}
