//! The home page: the two jobs, each as a picture that opens a whole worked example.

use super::welcome::Picture;
use crate::components::{Icon, button, outcome, prose};
use crate::route::Route;
use crate::services::activity::Activity;
use crate::services::examples::open_example;
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use workbench::project::Example;

/// One of the two things that Rockbench does.
struct Job {
    title: &'static str,
    about: &'static str,
    picture: Picture,
    /// Where its worked example opens.
    start: Route,
    /// Each step's example, and what it gives.
    steps: &'static [(Example, &'static str)],
}

const JOBS: [Job; 2] = [
    Job {
        title: "Rock joints",
        about: "From roughness to design values",
        picture: Picture::Joint,
        start: Route::Profiles,
        steps: &[
            (Example::Profiles, "JRC of a road cut's three joint sets."),
            (Example::Scan, "Roughness in 3D."),
            (Example::ShearTests, "The envelope, c and φ."),
            (Example::JrcTable, "JRC by your own model."),
        ],
    },
    Job {
        title: "Bored tunnels",
        about: "From the ground to the duration of a drive",
        picture: Picture::Tunnel,
        start: Route::Forecast,
        steps: &[
            (Example::TunnelLog, "Six formulas and nine learners are fitted to a TBM log."),
            (Example::Drive, "The rate in each section, and the duration as P10, P50 and P90."),
        ],
    },
];

impl Job {
    /// The link that opens all its examples as one project.
    fn worked_example(&self) -> String {
        let keys: Vec<String> = self.steps.iter().map(|(example, _)| format!("example={}", example.key())).collect();
        format!("{}?{}", self.start.href(), keys.join("&"))
    }

    fn view(&self, opening: Activity) -> AnyView {
        let workspace = Workspace::get();
        let step = |&(example, gives): &(Example, &'static str)| {
            let route = Route::of(example.kind());
            let open = move || {
                opening.start(async move |pool| open_example(workspace, example, &pool).await.map(|()| route.go()))
            };
            view! { <li><p><a href=route.href()>{route.title()}</a> " " {prose(gives)}</p> {button(format!("Example {}", example.subject()), open)}</li> }
        };
        view! {
            <section>
                <a class="job" href=self.worked_example()>
                    {self.picture.view()}
                    <h2>{self.title} <small>{self.about}</small></h2>
                    <span class="button">"Worked example" {Icon::ONWARD.view()}</span>
                </a>
                <ul>{self.steps.iter().map(step).collect_view()}</ul>
            </section>
        }
        .into_any()
    }
}

/// The page.
pub fn page() -> AnyView {
    let opening = Activity::new("Opening the example");
    view! {
        <div class="home">
            <h1>"Rockbench"</h1>
            <p class="lead">"A rock-engineering workbench that runs in this browser, works offline, and sends your data nowhere."</p>
            {outcome(opening)}
            <div class="jobs">{JOBS.iter().map(|job| job.view(opening)).collect_view()}</div>
            <p class="hint">"The examples are synthetic. Every page also opens your own CSV, text or workbook, or cells pasted from a spreadsheet, and both jobs end in a " <a href=Route::Report.href()>"calculation report"</a> "."</p>
        </div>
    }
    .into_any()
}
