//! Keeps the project's studies fitted: one runs whenever its table or its settings no longer match its last fit.

use super::activity::{Activity, State};
use super::workspace::Workspace;
use leptos::prelude::*;
use std::time::Duration;
use workbench::features::study::{self, PlanStudy, Study};
use workbench::job::Runner;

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
        let workspace = Workspace::get();
        let latest = StoredValue::new(None::<Study>);
        let fitting =
            Self { activity: Activity::new("Fitting models"), partial: RwSignal::new(None), again: Trigger::new() };
        provide_context(fitting);
        // What failed or was cancelled is tried again only once its study is the open one, which goes first.
        let stopped = RwSignal::new(Vec::new());
        let wanted = Memo::new(move |_| {
            let studies = &workspace.project.read().study;
            let to_fit = |(id, work): (u32, &study::Work)| {
                Some((id, work.source.clone().filter(|_| work.current().is_none())?, work.settings.clone()))
            };
            to_fit((studies.open_id(), studies))
                .or_else(|| studies.all().filter_map(to_fit).find(|fit| !stopped.read().contains(fit)))
        });
        Effect::new(move || {
            if matches!(fitting.activity.state.get(), State::Failed(_) | State::Cancelled) {
                stopped.set(stopped.get_untracked().into_iter().chain(wanted.get_untracked()).collect());
            }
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
                    wanted.as_ref().is_none_or(|(_, source, settings)| !study.answers(source, settings))
                }))
            });
            let Some((_, source, settings)) = wanted else { return };
            fitting.activity.start(async move |pool| {
                let plan = match fitting.partial.get_untracked() {
                    Some(unfinished) => unfinished,
                    None => pool.run(PlanStudy { source, settings }).await?,
                };
                fitting.partial.set(Some(plan.clone()));
                let on_model = |study: &Study| {
                    if latest.try_update_value(|latest| latest.replace(study.clone())).flatten().is_none() {
                        set_timeout(publish, BATCH);
                    }
                };
                let progress = |share| fitting.activity.progress.set(Some(share));
                let study = study::run_with_progress(&pool, plan, on_model, &progress).await?;
                latest.set_value(None);
                workspace.amend(&|project| project.take_fit(&study));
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
