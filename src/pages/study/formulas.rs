//! Each fitted formula: its equation, its coefficients and how the search converged.

use super::Scene;
use crate::Result;
use crate::chart::{Axis, Chart, Shape};
use crate::document::{Block, Document, ResultTable, list};
use crate::learn::Model;
use crate::learn::formula::{FitReport, Fitted, Formula, typable};
use crate::optimise::Stop;
use crate::stats::pick;

fn undetermined(fitted: &Fitted, parameters: &[usize]) -> Option<String> {
    let names = list(&pick(&fitted.formula.parameters, parameters), 8);
    let fault =
        if parameters.len() == 1 { format!("do not fix {names}") } else { format!("cannot tell {names} apart") };
    (!parameters.is_empty()).then(|| {
        format!("the data {fault}. Other values fit as well, so read nothing into these. The scores still hold.")
    })
}

/// The reasons not to take a fit's coefficients at their word.
fn doubts(fitted: &Fitted, report: &FitReport) -> Vec<String> {
    let on_bound: Vec<usize> = (0..report.on_bound.len()).filter(|&parameter| report.on_bound[parameter]).collect();
    let bounded =
        format!("the optimum lies on the bound of {}.", list(&pick(&fitted.formula.parameters, &on_bound), 8));
    let drifting = "the fit has not converged: its error was still falling when the search ended. A parameter may be running off without limit. Give it bounds, or simplify the formula.";
    let doubts = [
        report.is_unsettled.then(|| drifting.into()),
        undetermined(fitted, &report.undetermined),
        (!on_bound.is_empty()).then_some(bounded),
    ];
    doubts.into_iter().flatten().collect()
}

pub fn show(scene: &Scene, document: &mut Document) -> Result<()> {
    let (names, target) = (scene.data.names(), &scene.data.target);
    let mut convergence =
        Chart::new("Convergence of differential evolution", Axis::log("Evaluations"), Axis::log("Best training MSE"))
            .shape(Shape::Wide);
    let (mut rows, mut unsettled) = (Vec::new(), Vec::new());
    for entry in scene.study.entries.iter().filter(|entry| entry.candidate.is_formula() && entry.candidate.is_fitted())
    {
        let (name, model) = (&entry.candidate.name, scene.study.model(entry, scene.context)?);
        let (fitted, errors, doubts) = match &model.top {
            Model::Formula(fitted, report) => {
                unsettled.extend((report.stop == Stop::BudgetSpent).then_some(name));
                let colour = convergence.series.len();
                convergence = convergence.line(name, colour, report.convergence.clone());
                (fitted.clone(), report.standard_errors.clone(), doubts(fitted, report))
            }
            Model::Linear(linear) => {
                let fitted = Formula::linear(&linear.slopes, linear.intercept);
                let found = fitted.uncertainty(scene.data.x(), &scene.data.y, &(0..=names.len()).collect::<Vec<_>>());
                let doubts = Vec::from_iter(undetermined(&fitted, &found.undetermined));
                (fitted, found.standard_errors, doubts)
            }
            _ => continue,
        };
        let text = format!("{} = {}", typable(&target.name), fitted.text(&names, fitted.digits_needed(scene.data.x())));
        document.blocks.push(Block::Equation {
            label: name.clone(),
            text,
            spreadsheet: fitted.spreadsheet(names.len()),
        });
        doubts.iter().for_each(|doubt| document.warn(format!("{name}: {doubt}")));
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
