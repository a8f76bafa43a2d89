//! Every model's rate in one rock.

use super::settings::Rock;
use crate::features::study::Study;
use crate::intake::{Variable, published_inputs};
use crate::job::Context;
use base::Result;
use document::Document;
use document::chart::{Chart, Mark, Shape};
use learn::Predict;
use ndarray::Array2;
use rock::tunnel::MODELS;
use rock::tunnel::checks::yagiz;

/// A model's rate in the rock. `None` if it has an input that no slider gives.
fn rate(model: &dyn Predict, inputs: &[Variable], rock: &Rock) -> Option<f64> {
    let row = inputs.iter().map(|input| Some(rock.get(input.role.property()?))).collect::<Option<Vec<f64>>>()?;
    model.predict(Array2::from_shape_vec((1, row.len()), row).ok()?.view()).pop()
}

/// The published models, and those of a study.
pub fn show(rock: &Rock, study: Option<&Study>, context: &Context) -> Result<Document> {
    let mut bars = Vec::new();
    for model in &MODELS {
        bars.push((model.title(), rate(&model.fitted()?, &published_inputs(), rock)));
    }
    bars.push(("Yagiz 2008".into(), Some(yagiz(|property| rock.get(property)))));
    if let Some(study) = study {
        let origin = if study.source.synthetic { "synthetic" } else { "study" };
        for entry in &study.entries {
            let name = format!("{} ({origin})", entry.candidate.id.name());
            bars.push((name, rate(&*study.model(entry, context)?, &study.inputs, rock)));
        }
    }
    let (names, rates): (Vec<String>, Vec<f64>) =
        bars.into_iter().filter_map(|(name, rate)| Some((name, rate?))).unzip();
    let chart = Chart::bars("Every model in this rock", "ROP (m/h)", &names, &[("", rates)]);
    let mut document = Document::default();
    // The guide holds the axis still while a slider moves.
    document.chart(chart.guide(Mark::Line, None, vec![[3.5, 0.0]]).shape(Shape::Wide));
    Ok(document)
}
