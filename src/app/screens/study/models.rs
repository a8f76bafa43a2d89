//! The Models page: one model's evidence, and the scores of all.

use super::choices::model_choice;
use super::{StudyPage, is_fitted, live, settings};
use crate::components::form::holds;
use crate::components::{Bench, Results, Tab, onward, results, stack, tabs};
use crate::route::Route;
use workbench::features::study::View;
use workbench::topic::Topic;

/// The page.
pub fn bench() -> Bench {
    let scores = live(View::AllMetrics);
    let model = Results::of(|project| project.study_part(View::Model));
    let evidence = move || {
        let learning_curve = || results(|project| project.study_part(View::LearningCurve));
        tabs([
            Tab::new(Topic::Residuals, move || model.topic(Topic::Residuals)).when(holds(is_fitted)),
            model.tab(Topic::AlongTunnel),
            Tab::new(Topic::LearningCurve, learning_curve).when(holds(is_fitted)),
            model.tab(Topic::Stack),
            model.tab(Topic::Tuning),
            scores.tab(Topic::TrainingScores),
        ])
    };
    StudyPage {
        results: scores,
        action: || onward("Explain the model", Route::Explain.href()),
        inputs: || stack([model_choice(), settings::view()]),
        answer: move || stack([model.lead(), scores.lead()]),
        evidence,
    }
    .bench()
}
