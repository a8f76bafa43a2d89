//! What a stage shows until it has something to work on.

use crate::components::form::derived;
use crate::components::prose;
use crate::route::Route;
use leptos::prelude::*;
use workbench::project::Project;

/// The picture of a job.
#[derive(Clone, Copy)]
pub enum Picture {
    Joint,
    Tunnel,
    Models,
}

impl Picture {
    /// It only adorns, beside words that say the same.
    pub fn view(self) -> AnyView {
        let name = match self {
            Self::Joint => "joint",
            Self::Tunnel => "tunnel",
            Self::Models => "models",
        };
        view! { <img src=format!("pictures/{name}.svg") alt="" width="560" height="280" /> }.into_any()
    }
}

/// A picture, and what the page will give, for as long as the project `lacks` its data.
pub fn welcome(lacks: fn(&Project) -> bool, picture: Picture, text: &'static str) -> AnyView {
    derived(lacks, move |lacks| {
        let takes_files = Route::current().0.kind().is_some();
        let ways = takes_files
            .then_some("Drop a file anywhere on the page, paste cells from a spreadsheet, or try the example.");
        lacks.then(|| view! { <div class="welcome">{picture.view()} <p>{prose(text)}</p> <p class="hint">{ways}</p></div> }).into_any()
    })
}
