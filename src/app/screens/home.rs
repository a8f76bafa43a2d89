//! The home page: what Rockbench does, with an example of each job one click away.

use crate::components::{button, outcome};
use crate::route::Route;
use crate::services::activity::Activity;
use crate::services::examples::open_example;
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use workbench::project::Example;

const JOINTS: [(Route, &str, Example, &str); 4] = [
    (
        Route::Profiles,
        "Roughness statistics and JRC from traced or scanned profiles.",
        Example::Profiles,
        "Example profiles",
    ),
    (Route::Surfaces, "Roughness in every direction from a 3D scan.", Example::Scan, "Example scan"),
    (
        Route::Strength,
        "The Barton-Bandis envelope, c and φ, and direct shear tests.",
        Example::ShearTests,
        "Example shear tests",
    ),
    (
        Route::Study,
        "Twelve JRC equations against HELIOS-Stack and its learners.",
        Example::JrcTable,
        "Example JRC table",
    ),
];

const TUNNELS: [(Route, &str, Example, &str); 2] = [
    (
        Route::Study,
        "Six formulas and nine learners fitted to a TBM log, ranked on stretches that they have not seen.",
        Example::TunnelLog,
        "Example tunnel log",
    ),
    (
        Route::Forecast,
        "The rate by section, and the drive's duration as P10, P50 and P90.",
        Example::Drive,
        "Example drive",
    ),
];

pub fn page() -> AnyView {
    let (workspace, opening) = (Workspace::get(), Activity::new("Opening the example"));
    let entry = move |&(route, text, example, label): &(Route, &'static str, Example, &'static str)| {
        let open =
            move || opening.start(async move |pool| open_example(workspace, example, &pool).await.map(|()| route.go()));
        view! { <li><p><a href=route.href()>{route.title()}</a> <br /> {text}</p> {button(label, open)}</li> }
    };
    view! {
        <p class="lead">"A rock-engineering workbench: from joint roughness to shear strength, and from a tunnel log to the duration of a drive. It runs in this browser, works offline, and sends your data nowhere."</p>
        {outcome(opening)}
        <div class="jobs">
            <section><h2>"Rock joints"</h2><ul>{JOINTS.iter().map(entry).collect_view()}</ul></section>
            <section>
                <h2>"Bored tunnels"</h2>
                <ul>{TUNNELS.iter().map(entry).collect_view()}</ul>
                <h2>"And then"</h2>
                <p>"Hand in a " <a href=Route::Report.href()>"calculation report"</a> " that someone else can check, or teach with five short " <a href=Route::Lessons.href()>"lessons"</a> "."</p>
            </section>
        </div>
        <p class="hint">"The examples are synthetic. Every page also opens your own CSV, text or workbook, or cells pasted from a spreadsheet."</p>
    }
    .into_any()
}
