//! Keeps the project's study fitted: it runs whenever the table or the settings no longer match the last one.

use super::activity::Activity;
use super::workspace::Workspace;
use leptos::prelude::*;
use rockbench::job::Runner;
use rockbench::study::{self, PlanStudy, Study};
use std::time::Duration;

/// Models that finish within this time of one another appear together.
const BATCH: Duration = Duration::from_millis(120);

#[derive(Clone, Copy)]
pub struct Fitting {
    pub activity: Activity,
    /// The study so far, while it runs or after it was cancelled.
    pub partial: RwSignal<Option<Study>>,
    again: Trigger,
}

impl Fitting {
    pub fn provide() {
        let (workspace, latest) = (Workspace::get(), StoredValue::new(None::<Study>));
        let fitting =
            Self { activity: Activity::new("Fitting models"), partial: RwSignal::new(None), again: Trigger::new() };
        provide_context(fitting);
        let wanted = Memo::new(move |_| {
            workspace.project.with(|project| {
                Some((
                    project.study.source.clone().filter(|_| project.current_study().is_none())?,
                    project.study.settings.clone(),
                ))
            })
        });
        let publish = move || {
            latest.try_update_value(Option::take).flatten().map_or((), |study| fitting.partial.set(Some(study)))
        };
        Effect::new(move || {
            fitting.again.track();
            fitting.activity.stop();
            latest.set_value(None);
            let wanted = wanted.get();
            fitting.partial.update(|partial| {
                drop(partial.take_if(|study| {
                    wanted.as_ref().is_none_or(|wanted| study.source != wanted.0 || study.asked != wanted.1)
                }))
            });
            let Some((source, settings)) = wanted else { return };
            fitting.activity.start(async move |pool| {
                let plan = match fitting.partial.get_untracked() {
                    Some(unfinished) => unfinished,
                    None => pool.run(PlanStudy { source, settings }).await?,
                };
                fitting.partial.set(Some(plan.clone()));
                let on_model = |study: &Study| {
                    fitting
                        .activity
                        .progress
                        .set(Some(study.entries.len() as f64 / (study.entries.len() + study.waiting.len()) as f64));
                    if latest.try_update_value(|latest| latest.replace(study.clone())).flatten().is_none() {
                        set_timeout(publish, BATCH);
                    }
                };
                let study = study::run(&pool, plan, on_model).await?;
                latest.set_value(None);
                workspace.edit(|project| project.study.fitted = Some(study));
                Ok(())
            });
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Goes on from the models that are already fitted.
    pub fn resume(self) {
        self.again.notify();
    }
}
