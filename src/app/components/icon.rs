//! Small line drawings for navigation and buttons, on a grid of 24.

use leptos::prelude::*;

/// An icon, as the path that draws it.
#[derive(Clone, Copy)]
pub struct Icon(&'static str);

impl Icon {
    pub const BRAND: Self = Self("M3 11V4h18v5l-3 2-3-2-3 3-3-3-3 3zM3 15l3 1 3-3 3 3 3-3 3 2 3-2v7H3z");
    pub const TRACE: Self = Self("M2 9l3-3 3 3 3-4 3 4 3-2 5 2M2 18l4-2 3 2 4-3 3 3 3-1 3 1");
    pub const SURFACE: Self = Self("M2 15l6-9 4 2 4-3 6 8-5 3-4-1-4 4zM8 6l5 9M16 5l-7 14");
    pub const ENVELOPE: Self = Self("M4 3v17h17M4 20c2-7 7-11 16-13");
    pub const SLOPE: Self = Self("M2 20h20M3 20V5h8l8 15M3 9l13 5.5M3 14l12 6");
    pub const TUNNEL: Self = Self("M2 20h20M4 20v-8a8 8 0 0 1 16 0v8M9 20v-6a3 3 0 0 1 6 0v6");
    pub const RANKING: Self = Self("M4 3v18M4 7h8M4 12h12M4 17h16");
    pub const LENS: Self = Self("M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L21 21");
    pub const LAYERS: Self = Self("M12 3l9 5-9 5-9-5zM3 12l9 5 9-5M3 16l9 5 9-5");
    pub const LAMP: Self = Self("M9 18h6M10 21h4M9 15c-5-4-3-12 3-12s8 8 3 12z");
    pub const FUNCTION: Self = Self("M4 20c3 1 4-1 5-8s2-9 5-8M6 10h7M15 13l6 7M21 13l-6 7");
    pub const TARGET: Self = Self("M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM12 2v6M12 16v6M2 12h6M16 12h6");
    pub const SHEET: Self = Self("M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7");
    pub const FOLDER: Self = Self("M3 5h6l2 3h10v11H3z");
    pub const BOARD: Self = Self("M3 4h18v12H3zM12 16v4M8 21h8M7 12l3-3 3 2 4-4");
    pub const BOOK: Self = Self("M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14");
    pub const UNDO: Self = Self("M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3");
    pub const REDO: Self = Self("M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3");
    pub const MOON: Self = Self("M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z");
    pub const LETTERS: Self = Self("M2 19l4-9 4 9M3.5 16h5M11 19l5.5-14L22 19M13 14h7");
    pub const ONWARD: Self = Self("M4 12h15M13 6l6 6-6 6");

    /// It only adorns: whatever holds it has a name of its own.
    pub fn view(self) -> AnyView {
        view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=self.0></path></svg> }.into_any()
    }
}
