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
    Design,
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

const ROUTES: [(Route, &str, &str); 15] = [
    (Home, "", "Rockbench"),
    (Profiles, "profiles", "Profiles"),
    (Surfaces, "surfaces", "Surfaces"),
    (Strength, "strength", "Strength"),
    (Design, "design", "Design"),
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
    /// The pages of one study.
    const STUDY: [Self; 6] = [Study, Explore, Models, Explain, Fitting, Predict];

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

    /// What its page is for, in a few words.
    pub fn purpose(self) -> &'static str {
        match self {
            Home => "",
            Profiles => "Roughness from traces of a joint",
            Surfaces => "Roughness in every direction, from a scan",
            Strength => "Shear strength from roughness and wall strength",
            Design => "What to type into a stability program",
            Study => "Which model predicts your table best",
            Explore => "The table, before any model",
            Models => "How good each model is",
            Explain => "Which inputs matter, and how",
            Fitting => "Formulas and their coefficients",
            Predict => "New rows, with their margin of error",
            Forecast => "How long a TBM drive will take",
            Report => "The calculation, for someone else to check",
            Lessons => "Five short walks through the real pages",
            Projects => "Your work in this browser, and as files",
        }
    }

    /// Where the manual has the method of its answer.
    pub fn method(self) -> Option<&'static str> {
        Some(match self {
            Profiles => "methods/roughness#jrc",
            Surfaces => "methods/roughness#surfaces",
            Strength => "methods/strength",
            Design => "methods/strength#design-values",
            Study | Models | Predict => "methods/models#validation",
            Explore => "methods/explanation#grey-correlation",
            Explain => "methods/explanation#a-model",
            Fitting => "methods/models#formulas",
            Forecast => "methods/forecast",
            Home | Report | Lessons | Projects => return None,
        })
    }

    pub fn go(self) {
        window().location().set_hash(&self.href()).unwrap_or_default();
    }

    /// The page that stands for it and for those that share its inputs.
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
            Home | Design | Report | Lessons | Projects => None,
        }
    }
}
