//! The five lessons.

use crate::route::Route;
use learn::stack::Combiner;
use learn::tuning::Tuning;
use workbench::features::study::{Family, MixtureSettings, ModelId};
use workbench::project::{Example, Project};
use workbench::topic::Topic;

/// A walk through the real pages, with one example.
pub struct Lesson {
    /// Its name, by which its project is known too.
    pub title: &'static str,
    /// What it teaches, in a sentence.
    pub about: &'static str,
    /// Its data.
    pub example: Example,
    /// In order.
    pub steps: &'static [Stop],
}

/// The part of a page that a step scrolls to.
#[derive(Clone, Copy)]
pub enum Sight {
    /// The answer and the main picture.
    Top,
    /// The table under them.
    Table,
    Tab(Topic),
}

/// One step of a lesson.
pub struct Stop {
    /// Where it is.
    pub page: Route,
    /// What it is about there.
    pub sight: Sight,
    /// Sets all that any step of the lesson sets, so that the steps can be taken in any order.
    pub set_up: fn(&mut Project),
    /// What to look at.
    pub text: &'static str,
}

/// Lists the profiles' statistics at an interval, or at the headline equation's.
fn sample(project: &mut Project, interval_mm: Option<f64>) {
    project.joints.profiles.preparation.interval_mm = interval_mm;
}

/// Stops a mixture of three classes after some steps, or leaves all to BIC.
fn mix(project: &mut Project, steps: Option<u32>) {
    let usual = MixtureSettings::default();
    project.study.mixture = match steps {
        Some(_) => MixtureSettings { classes: Some(3), steps, seed: 3, ..usual },
        None => usual,
    };
}

/// Races the optimisers on M6.
fn race(project: &mut Project, generations: u32) {
    project.study.race.formula = Some(m6());
    project.study.race.generations = generations;
}

/// Shows one model of a study that is not tuned.
fn show_untuned(project: &mut Project, model: ModelId) {
    project.study.settings.tuning = Tuning::Off;
    project.study.model = Some(model);
}

/// Shows the stack with a combiner, or with none the paper's study.
fn stack(project: &mut Project, combiner: Option<Combiner>) {
    project.study.settings.combiner = combiner;
    project.study.settings.paper = combiner.is_none();
    project.study.model = combiner.map(|_| Family::Stack.id());
}

/// The last of the published formulas.
fn m6() -> ModelId {
    ModelId("m6".into())
}

/// Every lesson. Their places in this list are in their addresses, so a new one goes last.
pub static LESSONS: [Lesson; 5] = [
    Lesson {
        title: "Sampling interval and JRC",
        about: "Why one joint has many values of Z2, and why each equation needs its own interval.",
        example: Example::Profiles,
        steps: &[
            Stop {
                page: Route::Profiles,
                sight: Sight::Table,
                set_up: |project| sample(project, Some(0.125)),
                text: "These traces have a point every 0.125 mm. Note Z2 and JRC of S01 in the table.",
            },
            Stop {
                page: Route::Profiles,
                sight: Sight::Table,
                set_up: |project| sample(project, Some(2.0)),
                text: "Now the statistics use a point every 2 mm. Z2 has fallen by over a third, though the rock is the same. JRC has not moved, because its equation always gets points 0.5 mm apart.",
            },
            Stop {
                page: Route::Profiles,
                sight: Sight::Tab(Topic::Sampling),
                set_up: |project| sample(project, None),
                text: "The chart “JRC against sampling interval” shows how far an equation is out when it is fed the wrong interval.",
            },
        ],
    },
    Lesson {
        title: "A mixture converging step by step",
        about: "How expectation-maximisation finds classes that nobody labelled.",
        example: Example::JrcTable,
        steps: &[
            Stop {
                page: Route::Explore,
                sight: Sight::Tab(Topic::Classes),
                set_up: |project| mix(project, Some(0)),
                text: "Three rows were picked at random, and every row has joined the nearest. Note the log-likelihood.",
            },
            Stop {
                page: Route::Explore,
                sight: Sight::Tab(Topic::Classes),
                set_up: |project| mix(project, Some(2)),
                text: "Two steps on. In each, rows are shared among the classes by likelihood, and then each ellipse moves to fit its share.",
            },
            Stop {
                page: Route::Explore,
                sight: Sight::Tab(Topic::Classes),
                set_up: |project| mix(project, Some(100)),
                text: "The likelihood has stopped rising. Change the seed of the starts: EM can end somewhere else, which is why it is run several times.",
            },
            Stop {
                page: Route::Explore,
                sight: Sight::Tab(Topic::ClassCount),
                set_up: |project| mix(project, None),
                text: "Here the number of classes is chosen by BIC, which charges for every parameter. AIC charges less. Do they agree?",
            },
        ],
    },
    Lesson {
        title: "Differential evolution searching",
        about: "How a population closes in on the coefficients of a formula.",
        example: Example::TunnelLog,
        steps: &[
            Stop {
                page: Route::Fitting,
                sight: Sight::Tab(Topic::Race),
                set_up: |project| race(project, 1),
                text: "Seventy sets of M6's coefficients lie at random in the search box, and all fit badly.",
            },
            Stop {
                page: Route::Fitting,
                sight: Sight::Tab(Topic::Race),
                set_up: |project| race(project, 40),
                text: "Each member is challenged by another plus the difference of two more. As the cloud shrinks, so do the steps.",
            },
            Stop {
                page: Route::Fitting,
                sight: Sight::Tab(Topic::Race),
                set_up: |project| race(project, 1000),
                text: "The cloud has reached the least-squares optimum. M6 has only one valley, so an optimiser that ends higher is slow, not trapped.",
            },
        ],
    },
    Lesson {
        title: "Training against held-out scores",
        about: "Why the model that fits best is seldom the one to trust.",
        example: Example::TunnelLog,
        steps: &[
            Stop {
                page: Route::Study,
                sight: Sight::Table,
                set_up: |project| show_untuned(project, Family::LevelWise.id()),
                text: "Read the column “Training R²”. The boosted trees are nearly perfect on the rows that they were fitted to.",
            },
            Stop {
                page: Route::Models,
                sight: Sight::Top,
                set_up: |project| show_untuned(project, Family::LevelWise.id()),
                text: "Now read “Held-out R²”, scored on stretches of tunnel that the model never saw. Compare the two scatter plots.",
            },
            Stop {
                page: Route::Models,
                sight: Sight::Top,
                set_up: |project| show_untuned(project, m6()),
                text: "M6 has seven coefficients, too few to memorise noise, and its two plots look alike. This log was generated from M6, which favours the formulas.",
            },
        ],
    },
    Lesson {
        title: "What a stack adds",
        about: "What combining five learners can and cannot do.",
        example: Example::JrcTable,
        steps: &[
            Stop {
                page: Route::Models,
                sight: Sight::Tab(Topic::Stack),
                set_up: |project| stack(project, Some(Combiner::Weights)),
                text: "The weights of the stack come from predictions on rows that each learner had not seen. Compare the stack's held-out R² with its best learner's.",
            },
            Stop {
                page: Route::Models,
                sight: Sight::Top,
                set_up: |project| stack(project, Some(Combiner::Booster)),
                text: "Now boosted trees do the combining. With 112 rows they have room to overfit. What happened to the held-out score?",
            },
            Stop {
                page: Route::Study,
                sight: Sight::Top,
                set_up: |project| stack(project, None),
                text: "These are the paper's settings, with one 80/20 split. Change the seed a few times: 23 test rows cannot rank models.",
            },
        ],
    },
];
