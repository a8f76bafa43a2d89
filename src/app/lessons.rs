//! Five guided lessons. Each step is a link to a real page, with a few words above it.

use crate::route::Route;
use crate::services::{links, workspace::Workspace};
use leptos::prelude::*;

pub struct Lesson {
    pub title: &'static str,
    about: &'static str,
    example: &'static str,
    /// The page, its settings as a link carries them, and what to look at.
    steps: &'static [(Route, &'static str, &'static str)],
}

const LESSONS: [Lesson; 5] = [
    Lesson {
        title: "Sampling interval and JRC",
        about: "Why one joint has many values of Z2, and why each equation needs its own interval.",
        example: "profiles",
        steps: &[
            (
                Route::Profiles,
                r#"{"joint_sets":{"items":{"1":{"profiles":{"preparation":{"interval_mm":0.125}}}}}}"#,
                "These traces have a point every 0.125 mm. Note Z2 and JRC of S01 in the table.",
            ),
            (
                Route::Profiles,
                r#"{"joint_sets":{"items":{"1":{"profiles":{"preparation":{"interval_mm":2}}}}}}"#,
                "Now the statistics use a point every 2 mm. Z2 has fallen by over a third, though the rock is the same. JRC has not moved, because its equation always gets points 0.5 mm apart.",
            ),
            (
                Route::Profiles,
                "{}",
                "Find the chart “JRC against sampling interval” further down. It shows how far an equation is out when it is fed the wrong interval.",
            ),
        ],
    },
    Lesson {
        title: "A mixture converging step by step",
        about: "How expectation-maximisation finds classes that nobody labelled.",
        example: "jrc-table",
        steps: &[
            (
                Route::Explore,
                r#"{"studies":{"items":{"1":{"mixture":{"classes":3,"steps":0,"seed":3}}}}}"#,
                "Go down to “Latent classes”. Three rows were picked at random, and every row has joined the nearest. Note the log-likelihood.",
            ),
            (
                Route::Explore,
                r#"{"studies":{"items":{"1":{"mixture":{"classes":3,"steps":2,"seed":3}}}}}"#,
                "Two steps on. In each, rows are shared among the classes by likelihood, and then each ellipse moves to fit its share.",
            ),
            (
                Route::Explore,
                r#"{"studies":{"items":{"1":{"mixture":{"classes":3,"steps":100,"seed":3}}}}}"#,
                "The likelihood has stopped rising. Change the seed of the starts: EM can end somewhere else, which is why it is run several times.",
            ),
            (
                Route::Explore,
                "{}",
                "Here the number of classes is chosen by BIC, which charges for every parameter. AIC charges less. Do they agree?",
            ),
        ],
    },
    Lesson {
        title: "Differential evolution searching",
        about: "How a population closes in on the coefficients of a formula.",
        example: "tunnel-log",
        steps: &[
            (
                Route::Fitting,
                r#"{"studies":{"items":{"1":{"race":{"formula":"m6","generations":1}}}}}"#,
                "Go down to “Optimiser race”. Seventy sets of M6's coefficients lie at random in the search box, and all fit badly.",
            ),
            (
                Route::Fitting,
                r#"{"studies":{"items":{"1":{"race":{"formula":"m6","generations":40}}}}}"#,
                "Each member is challenged by another plus the difference of two more. As the cloud shrinks, so do the steps.",
            ),
            (
                Route::Fitting,
                r#"{"studies":{"items":{"1":{"race":{"formula":"m6","generations":1000}}}}}"#,
                "The cloud has reached the least-squares optimum. M6 has only one valley, so an optimiser that ends higher is slow, not trapped.",
            ),
        ],
    },
    Lesson {
        title: "Training against held-out scores",
        about: "Why the model that fits best is seldom the one to trust.",
        example: "tunnel-log",
        steps: &[
            (
                Route::Study,
                r#"{"studies":{"items":{"1":{"settings":{"tuning":"Off"},"model":"level-wise"}}}}"#,
                "Read the column “Training R²”. The boosted trees are nearly perfect on the rows that they were fitted to.",
            ),
            (
                Route::Models,
                r#"{"studies":{"items":{"1":{"settings":{"tuning":"Off"},"model":"level-wise"}}}}"#,
                "Now read “Held-out R²”, scored on stretches of tunnel that the model never saw. Compare the two scatter plots below.",
            ),
            (
                Route::Models,
                r#"{"studies":{"items":{"1":{"settings":{"tuning":"Off"},"model":"m6"}}}}"#,
                "M6 has seven coefficients, too few to memorise noise, and its two plots look alike. This log was generated from M6, which favours the formulas.",
            ),
        ],
    },
    Lesson {
        title: "What a stack adds",
        about: "What combining five learners can and cannot do.",
        example: "jrc-table",
        steps: &[
            (
                Route::Models,
                r#"{"studies":{"items":{"1":{"settings":{"combiner":"Weights"},"model":"stack"}}}}"#,
                "Find “Weights of the stack”. The weights come from predictions on rows that each learner had not seen. Compare the stack's held-out R² with its best learner's.",
            ),
            (
                Route::Models,
                r#"{"studies":{"items":{"1":{"settings":{"combiner":"Booster"},"model":"stack"}}}}"#,
                "Now boosted trees do the combining. With 112 rows they have room to overfit. What happened to the held-out score?",
            ),
            (
                Route::Study,
                r#"{"studies":{"items":{"1":{"settings":{"paper":true}}}}}"#,
                "These are the paper's settings, with one 80/20 split. Change the seed under Study settings a few times: 23 test rows cannot rank models.",
            ),
        ],
    },
];

pub struct Step {
    pub lesson: &'static Lesson,
    number: usize,
    step: usize,
}

/// The step that an address names, as in `lesson=2.1`.
pub fn step(query: &str) -> Option<Step> {
    let (number, step) = query.split('&').find_map(|pair| pair.strip_prefix("lesson="))?.split_once('.')?;
    let [number, step] = [number, step].map(|text| text.parse::<usize>().ok()?.checked_sub(1));
    let lesson = LESSONS.get(number?)?;
    Some(Step { lesson, number: number?, step: step.filter(|step| *step < lesson.steps.len())? })
}

fn href(number: usize, step: usize) -> Option<String> {
    let (route, settings, _) = LESSONS[number].steps.get(step)?;
    Some(format!(
        "{}?lesson={}.{}&example={}&format=2&settings={}",
        route.href(),
        number + 1,
        step + 1,
        LESSONS[number].example,
        js_sys::encode_uri_component(settings)
    ))
}

pub fn banner(query: &str) -> Option<AnyView> {
    let Step { lesson, number, step } = self::step(query)?;
    let back =
        step.checked_sub(1).and_then(|step| href(number, step)).map(|href| view! { <a href=href>"Previous step"</a> });
    let workspace = Workspace::get();
    let leave = move |_| workspace.attempt(links::leave_lesson(workspace));
    let next = href(number, step + 1).map(|href| view! { <a href=href>"Next step"</a> });
    let end =
        view! { <a href=Route::Lessons.href() on:click=leave>{if next.is_some() { "Leave" } else { "Finish" }}</a> };
    let title = format!("{}, step {} of {}", lesson.title, step + 1, lesson.steps.len());
    Some(view! { <section class="lesson" aria-label="Lesson"><p><b>{title} ". "</b>{lesson.steps[step].2}</p>{back}{next}{end}</section> }.into_any())
}

pub fn page() -> AnyView {
    let entry = |(number, lesson): (usize, &Lesson)| view! { <li><a href=href(number, 0)>{lesson.title}</a> <br /> {lesson.about}</li> };
    view! {
        <p>"Each lesson takes a few minutes, on the real pages with synthetic data. It opens as a project of its own, so your work is untouched."</p>
        <ol class="lessons">{LESSONS.iter().enumerate().map(entry).collect_view()}</ol>
        <h2>"For the lecturer"</h2>
        <p>"“Copy link”, at the foot of any page, gives a link with the page, its example and its settings, so that everyone sees the same numbers."</p>
        <p>"To hand out your own data, put the file beside the site and link to " <code>"#/study?data=log.csv"</code> ". After one visit, Rockbench runs with no network."</p>
    }
    .into_any()
}
