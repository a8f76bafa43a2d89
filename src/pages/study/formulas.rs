//! Each fitted formula: its equation, its coefficients and how the search converged.

use super::Scene;
use crate::Result;
use crate::chart::{Axis, Chart, Shape};
use crate::document::{Block, Document, ResultTable, list};
use crate::learn::Model;
use crate::learn::formula::{Formula, typable};
use crate::optimise::Stop;

pub fn show(scene: &Scene, document: &mut Document) -> Result<()> {
    let (names, target) = (scene.data.names(), &scene.data.target);
    let mut convergence =
        Chart::new("Convergence of differential evolution", Axis::log("Evaluations"), Axis::log("Best training MSE"))
            .shape(Shape::Wide);
    let (mut rows, mut unsettled) = (Vec::new(), Vec::new());
    for entry in scene.study.entries.iter().filter(|entry| entry.candidate.is_formula() && entry.candidate.is_fitted())
    {
        let (name, model) = (&entry.candidate.name, scene.study.model(entry, scene.context)?);
        let (fitted, errors) = match &model.top {
            Model::Formula(fitted, report) => {
                let bound: Vec<&String> = fitted
                    .formula
                    .parameters
                    .iter()
                    .zip(&report.on_bound)
                    .filter(|(_, on)| **on)
                    .map(|(name, _)| name)
                    .collect();
                if !bound.is_empty() {
                    document.warn(format!("{name}: the optimum lies on the bound of {}.", list(&bound, 8)));
                }
                unsettled.extend((report.stop == Stop::BudgetSpent).then_some(name));
                let colour = convergence.series.len();
                convergence = convergence.line(name, colour, report.convergence.clone());
                (fitted.clone(), report.standard_errors.clone())
            }
            Model::Linear(linear) => {
                let fitted = Formula::linear(&linear.slopes, linear.intercept);
                let errors =
                    fitted.standard_errors(scene.data.x(), &scene.data.y, &(0..=names.len()).collect::<Vec<_>>());
                (fitted, errors)
            }
            _ => continue,
        };
        let text = format!("{} = {}", typable(&target.name), fitted.text(&names));
        document.blocks.push(Block::Equation {
            label: name.clone(),
            text,
            spreadsheet: fitted.spreadsheet(names.len()),
        });
        rows.extend(
            fitted
                .formula
                .parameters
                .iter()
                .zip(&fitted.coefficients)
                .zip(errors)
                .map(|((parameter, &value), error)| (format!("{name} {parameter}"), value, error)),
        );
    }
    if rows.is_empty() {
        return Ok(());
    }
    document.blocks.insert(0, Block::Heading("Fitted formulas".into()));
    let units = list(&scene.data.inputs.iter().map(|input| input.label()).collect::<Vec<_>>(), 12);
    document.text(format!(
        "Fitted on all rows, for {}. A copied spreadsheet formula expects {units} in A2, B2 and so on.",
        target.label()
    ));
    document.table(
        ResultTable::new("Coefficients", "Coefficient", rows.iter().map(|row| &row.0))
            .number("Value", rows.iter().map(|row| row.1))
            .number("Standard error", rows.iter().map(|row| row.2))
            .footnote("Standard errors assume independent residuals. A dash marks a coefficient that is fixed, on a bound, or not determined by the data.")
            .folded(),
    );
    if !convergence.series.is_empty() {
        document.chart(convergence);
        let spent = if unsettled.is_empty() {
            String::new()
        } else {
            format!(" It used all 1,000 generations for {}.", list(&unsettled, 8))
        };
        let sample = if scene.data.rows() > 400 { " The search sees 400 rows, and the polish all." } else { "" };
        document.text(format!("Differential evolution runs until its population agrees, and least squares then polishes the result.{spent}{sample}"));
    }
    Ok(())
}
