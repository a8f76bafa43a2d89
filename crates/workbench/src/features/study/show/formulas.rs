//! Each fitted formula: its equation, its coefficients and how the search converged.

use super::model::against_measured;
use crate::features::study::compare::Scored;
use crate::features::study::dataset::Dataset;
use crate::features::study::scene::Scene;
use crate::present::mark_synthetic;
use crate::topic::Topic;
use base::stats::pick;
use base::text::{fixed, list};
use base::{NoticeKind, Result};
use document::chart::{Axis, Chart};
use document::workbook::second_row_cells;
use document::{Block, Document, Figure, ResultTable};
use learn::Model;
use learn::formula::{FitReport, Fitted, Formula, typable};
use learn::metrics::Metric;
use learn::optimise::Stop;

/// The doubt about parameters that the data do not determine. `None` if there are none.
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
    let drifting = "the fit has not converged: its error was still falling when the search ended. A parameter may be \
         running off without limit. Give it bounds, or simplify the formula.";
    let doubts = [
        report.is_unsettled.then(|| drifting.into()),
        undetermined(fitted, &report.undetermined),
        (!on_bound.is_empty()).then_some(bounded),
    ];
    doubts.into_iter().flatten().collect()
}

/// A fitted formula, with how far its coefficients can be trusted.
struct Estimate {
    fitted: Fitted,
    standard_errors: Vec<f64>,
    doubts: Vec<String>,
}

impl Estimate {
    /// `None` for a model that is neither a fitted formula nor linear regression.
    fn of(model: &Model, data: &Dataset) -> Option<Self> {
        match model {
            Model::Formula(fitted, report) => Some(Self {
                fitted: fitted.clone(),
                standard_errors: report.standard_errors.clone(),
                doubts: doubts(fitted, report),
            }),
            Model::Linear(linear) => {
                let fitted = Formula::linear(&linear.slopes, linear.intercept);
                let parameters: Vec<usize> = (0..=data.inputs.len()).collect();
                let found = fitted.uncertainty(data.x(), &data.y, &parameters);
                let doubts = Vec::from_iter(undetermined(&fitted, &found.undetermined));
                Some(Self { fitted, standard_errors: found.standard_errors, doubts })
            }
            _ => None,
        }
    }
}

/// One row of the table of coefficients.
struct Coefficient {
    name: String,
    value: f64,
    standard_error: f64,
}

/// A fitted formula as it is printed, and as it is copied into a spreadsheet.
fn equation(name: &str, fitted: &Fitted, data: &Dataset) -> Block {
    let names = data.names();
    let digits = fitted.digits_needed(data.x());
    let text = format!("{} = {}", typable(&data.target.name), fitted.text(&names, digits));
    Block::Equation { label: name.into(), text, spreadsheet: fitted.spreadsheet(&second_row_cells(names.len())) }
}

fn coefficient_table(rows: &[Coefficient]) -> ResultTable {
    let footnote = "Standard errors assume independent residuals. A dash marks a coefficient that is fixed, on a \
         bound, or not determined by the data.";
    ResultTable::new("Coefficients", "Coefficient", rows.iter().map(|row| &row.name))
        .mixed("Value", rows.iter().map(|row| row.value))
        .mixed("Standard error", rows.iter().map(|row| row.standard_error))
        .footnote(footnote)
}

/// How the search works, in words. The formulas that are named in `unsettled` used up its budget.
fn about_the_search(unsettled: &[String], rows: usize) -> String {
    let spent = if unsettled.is_empty() {
        String::new()
    } else {
        format!(" It used all 1,000 generations for {}.", list(unsettled, 8))
    };
    let sample = if rows > 400 { " The search sees 400 rows, and the polish all." } else { "" };
    format!(
        "Differential evolution runs until its population agrees, and least squares then polishes the \
         result.{spent}{sample}"
    )
}

/// The formula with the lowest held-out error, and its scores.
fn figures(scene: &Scene, best: &Scored) -> [Figure; 3] {
    let among = match scene.comparison.models.len() {
        1 => "The only one".into(),
        formulas => format!("The lowest held-out error among {formulas} formulas"),
    };
    let [held_out, training] = [&best.held_out, &best.training].map(|pairs| fixed(pairs.score(Metric::R2), 3));
    [
        Figure::new("Best formula", best.name(), among),
        Figure::new("Its held-out R²", held_out, format!("Over {}", scene.comparison.folds.description)),
        Figure::new("Its training R²", training, "On the rows that it was fitted to"),
    ]
}

/// Writes the best formula and the curves of the searches, then each formula with its doubts, and all coefficients.
pub fn show(scene: &Scene, document: &mut Document) -> Result<()> {
    let data = scene.data;
    let mut equations = Document::default();
    let mut convergence =
        Chart::new("Convergence of differential evolution", Axis::log("Evaluations"), Axis::log("Best training MSE"));
    let mut rows = Vec::new();
    let mut forms = Vec::new();
    let mut unsettled = Vec::new();
    for entry in scene.study.entries.iter().filter(|entry| entry.candidate.is_formula() && entry.candidate.is_fitted())
    {
        let name = entry.candidate.id.name();
        let model = scene.study.model(entry, scene.context)?;
        if let Model::Formula(_, report) = &model.top {
            if report.stop == Stop::BudgetSpent {
                unsettled.push(name.clone());
            }
            let colour = convergence.series.len();
            convergence = convergence.line(&name, colour, report.convergence.clone());
        }
        let Some(Estimate { fitted, standard_errors, doubts }) = Estimate::of(&model.top, data) else { continue };
        equations.blocks.push(equation(&name, &fitted, data));
        forms.push((name.clone(), fitted.formula.text(&data.names())));
        for doubt in doubts {
            equations.warn(NoticeKind::Doubtful, format!("{name}: {doubt}"));
        }
        let values = fitted.coefficients.iter().zip(standard_errors);
        for (parameter, (&value, standard_error)) in fitted.formula.parameters.iter().zip(values) {
            rows.push(Coefficient { name: format!("{name} {parameter}"), value, standard_error });
        }
    }
    if rows.is_empty() {
        return Ok(());
    }
    document.heading("The best formula");
    let best = &scene.comparison.models[0];
    document.figures(figures(scene, best));
    mark_synthetic(document, [&scene.study.source]);
    document.chart(against_measured(data, best));
    if !convergence.series.is_empty() {
        document.chart(convergence);
        document.note(NoticeKind::Basis, about_the_search(&unsettled, data.rows()));
    }
    document.heading(Topic::Formulas);
    document.append(equations);
    let units = list(&data.inputs.iter().map(|input| input.label()).collect::<Vec<_>>(), 12);
    document.text(format!(
        "Fitted on all rows, for {}. As a spreadsheet formula, each expects {units} in A2, B2 and so on.",
        data.target.label()
    ));
    document.heading(Topic::Coefficients);
    let (names, forms): (Vec<String>, Vec<String>) = forms.into_iter().unzip();
    document.table(ResultTable::new("Where the coefficients stand", "Model", names).formulas("Formula", forms));
    document.table(coefficient_table(&rows));
    Ok(())
}
