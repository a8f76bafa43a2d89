//! Hash routes, which work from any folder of a static host.

use Route::*;
use leptos::prelude::*;
use workbench::project::Kind;

#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Home,
    Profiles,
    Surfaces,
    Strength,
    Study,
    Models,
    Explore,
    Explain,
    Fitting,
    Predict,
    Forecast,
    Report,
    Lessons,
    Projects,
}

const ROUTES: [(Route, &str, &str); 14] = [
    (Home, "", "Rockbench"),
    (Profiles, "profiles", "Profiles"),
    (Surfaces, "surfaces", "Surfaces"),
    (Strength, "strength", "Strength"),
    (Study, "study", "Study"),
    (Models, "study/models", "Models"),
    (Explore, "study/explore", "Explore"),
    (Explain, "study/explain", "Explain"),
    (Fitting, "study/fitting", "Fitting"),
    (Predict, "study/predict", "Predict"),
    (Forecast, "forecast", "Forecast"),
    (Report, "report", "Report"),
    (Lessons, "lessons", "Lessons"),
    (Projects, "projects", "Projects"),
];

impl Route {
    pub const MAIN: [Self; 8] = [Profiles, Surfaces, Strength, Study, Forecast, Report, Lessons, Projects];
    pub const STUDY: [Self; 6] = [Study, Explore, Models, Explain, Fitting, Predict];

    /// The route and the query of the address. An unknown route is the home page.
    pub fn current() -> (Self, String) {
        let hash = window().location().hash().unwrap_or_default();
        let (path, query) = hash.split_once('?').unwrap_or((&hash, ""));
        (
            ROUTES.iter().find(|route| route.1 == path.trim_matches(['#', '/'])).map_or(Home, |route| route.0),
            query.into(),
        )
    }

    pub fn href(self) -> String {
        format!("#/{}", ROUTES[self as usize].1)
    }

    pub fn title(self) -> &'static str {
        ROUTES[self as usize].2
    }

    pub fn go(self) {
        window().location().set_hash(&self.href()).unwrap_or_default();
    }

    /// The entry of the main navigation that it belongs to.
    pub fn section(self) -> Self {
        if Self::STUDY.contains(&self) { Study } else { self }
    }

    /// The page that takes a kind of file.
    pub fn of(kind: Kind) -> Self {
        ROUTES.iter().map(|route| route.0).find(|route| route.kind() == Some(kind)).unwrap_or(Home)
    }

    /// What the page's file input takes.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Profiles => Some(Kind::Profiles),
            Surfaces => Some(Kind::Scan),
            Strength => Some(Kind::ShearTests),
            Study | Models | Explore | Explain | Fitting => Some(Kind::Study),
            Predict => Some(Kind::Rows),
            Forecast => Some(Kind::Drive),
            Home | Report | Lessons | Projects => None,
        }
    }
}
