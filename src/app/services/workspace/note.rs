//! A remark at the top of one page.

use crate::route::Route;
use std::sync::Arc;

/// What a note's button does.
type Action = Arc<dyn Fn() + Send + Sync>;

/// Something that was done, and that the page alone would not show. It goes when the user leaves that page.
#[derive(Clone)]
pub struct Note {
    /// Where it shows.
    pub page: Route,
    /// What it says.
    pub text: String,
    /// A button's label, and what the button does.
    pub offer: Option<(String, Action)>,
}

impl Note {
    /// A note with nothing to offer.
    pub fn new(page: Route, text: String) -> Self {
        Self { page, text, offer: None }
    }

    /// The same with a button.
    pub fn offering(self, label: String, action: impl Fn() + Send + Sync + 'static) -> Self {
        Self { offer: Some((label, Arc::new(action))), ..self }
    }
}
