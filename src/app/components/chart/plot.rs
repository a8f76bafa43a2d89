//! The state of one chart on the page, and the changes that the pointer, the keys and the buttons share.

use crate::components::choices::Choices;
use crate::components::display::Display;
use document::chart::{Chart, Frame, Highlight, Spot, View};
use leptos::html::Canvas;
use leptos::prelude::*;
use std::sync::Arc;

/// How much one press of a key or a button magnifies.
pub const ZOOM_STEP: f64 = 2.0;
/// The middle of a view, in shares of it.
const MIDDLE: [f64; 2] = [0.5; 2];

/// What the user is asking about.
#[derive(Clone, Copy)]
pub enum Aim {
    /// Whatever is at this layout pixel.
    Pointer([f64; 2]),
    /// The stop of this number, which the arrow keys have reached.
    Stop(usize),
}

/// One chart on the page.
#[derive(Clone, Copy)]
pub struct Plot {
    pub chart: StoredValue<Arc<Chart>>,
    pub canvas: NodeRef<Canvas>,
    pub display: Display,
    pub choices: Choices,
    /// The view that is wanted. The frame follows it once it is drawn.
    pub view: RwSignal<View>,
    /// Where the data are on the canvas. `None` until it is drawn.
    pub frame: RwSignal<Option<Frame>>,
    pub aim: RwSignal<Option<Aim>>,
}

impl Plot {
    /// Starts with the view that it last had. A row that is picked outside a closer view is brought into it.
    pub fn new(chart: Chart, choices: Choices) -> Self {
        let title = chart.title.clone();
        let view = choices.views.read_value().get(&title).copied().unwrap_or(View::WHOLE);
        let plot = Self {
            chart: StoredValue::new(Arc::new(chart)),
            canvas: NodeRef::new(),
            display: expect_context(),
            choices,
            view: RwSignal::new(view),
            frame: RwSignal::new(None),
            aim: RwSignal::new(None),
        };
        Effect::new(move || {
            choices.views.write_value().insert(title.clone(), plot.view.get());
        });
        Effect::new(move || {
            choices.picked.track();
            untrack(|| plot.reveal_pick());
        });
        plot
    }

    /// Whether only a part is in view.
    pub fn is_zoomed(self) -> bool {
        self.view.get() != View::WHOLE
    }

    /// What the pointer or the keys are on.
    pub fn spot(self) -> Option<Spot> {
        let aim = self.aim.get()?;
        let frame = self.frame.get()?;
        match aim {
            Aim::Pointer(pixel) => self.chart.read_value().spot_at(&frame, pixel),
            Aim::Stop(number) => self.chart.read_value().stop(&frame, number),
        }
    }

    /// The marks of the picked row, in view or not.
    fn highlights(self) -> Vec<Highlight> {
        let pick = self.frame.get().zip(self.choices.picked.get());
        pick.map(|(frame, row)| self.chart.read_value().highlights(&frame, &row)).unwrap_or_default()
    }

    /// The marks of the picked row, as far as they are in view.
    pub fn highlights_in_view(self) -> Vec<Highlight> {
        let Some(frame) = self.frame.get() else { return Vec::new() };
        self.highlights().into_iter().filter_map(|highlight| highlight.within(&frame)).collect()
    }

    /// Magnifies about a layout pixel.
    pub fn zoom_at(self, factor: f64, pixel: [f64; 2]) {
        let about = self.frame.get_untracked().map_or(MIDDLE, |frame| frame.shares(pixel));
        self.view.update(|view| *view = view.zoomed(factor, about));
    }

    /// Magnifies about the picked row if that is in view, and else about the middle.
    pub fn zoom_at_pick(self, factor: f64) {
        match untrack(|| self.highlights_in_view()).first() {
            Some(highlight) => self.zoom_at(factor, highlight.middle()),
            None => self.view.update(|view| *view = view.zoomed(factor, MIDDLE)),
        }
    }

    /// Pans so that what is at the layout pixel `from` comes to lie at `to`.
    pub fn carry(self, from: [f64; 2], to: [f64; 2]) {
        let Some(frame) = self.frame.get_untracked() else { return };
        let [from, to] = [from, to].map(|pixel| frame.shares(pixel));
        let moved = self.view.get_untracked().moved([0, 1].map(|axis| from[axis] - to[axis]));
        if moved != self.view.get_untracked() {
            self.view.set(moved);
        }
    }

    /// Pans to the picked row, if none of its marks is in view.
    fn reveal_pick(self) {
        if !self.is_zoomed() || !self.highlights_in_view().is_empty() {
            return;
        }
        if let Some((highlight, frame)) = self.highlights().first().zip(self.frame.get()) {
            self.carry(highlight.middle(), frame.middle());
        }
    }
}
