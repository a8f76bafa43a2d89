//! What the colours mean. Each scale runs steadily from light to dark or back, so it can be read without its hues.

use super::state::State;
use super::svg::round_values;
use base::stats::Span;
use base::text::significant;
use leptos::prelude::*;
use workbench::features::surfaces::Relief;

/// The colour of facets that face away from the shear.
pub const FACING_AWAY: u32 = 0x8d99a6;

/// What the surface is coloured by.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Colouring {
    /// The height above the best-fit plane.
    #[default]
    Height,
    /// The apparent dip θ* of the facets that face the shear.
    Resistance,
}

impl Colouring {
    /// The colours at equal steps along the scale: viridis, or pale yellow through orange to dark red.
    pub fn stops(self) -> [u32; 7] {
        match self {
            Self::Height => [0x46327e, 0x3a548c, 0x2a788e, 0x1f9a8a, 0x3fbc73, 0x95d840, 0xfde725],
            Self::Resistance => [0xfff7c9, 0xfee391, 0xfebb47, 0xf68a24, 0xdb560c, 0xa92e08, 0x6e1010],
        }
    }

    /// The values at the ends of the scale, in mm or degrees.
    pub fn scale(self, relief: &Relief) -> Span {
        match self {
            Self::Height => Span::new(relief.height_span.low.min(-1e-3), relief.height_span.high.max(1e-3)),
            Self::Resistance => Span::new(0.0, relief.steep_slope.atan().to_degrees().ceil()),
        }
    }
}

/// A colour as CSS writes it.
fn css(colour: u32) -> String {
    format!("#{colour:06x}")
}

/// The bar of colours, with round values along it.
fn bar(colouring: Colouring, relief: &Relief) -> AnyView {
    let scale = colouring.scale(relief);
    let gradient = format!("linear-gradient(to right, {})", colouring.stops().map(css).join(", "));
    let tick = |value: f64| {
        let left = format!("{}%", 100.0 * (value - scale.low) / scale.width());
        view! { <span style:left=left>{significant(value, 4)}</span> }
    };
    view! { <div class="surface-bar" style:background=gradient>{round_values(scale, 7).into_iter().map(tick).collect_view()}</div> }
        .into_any()
}

/// The key to the colours and the marks.
pub fn legend(state: State) -> Option<AnyView> {
    let picture = state.picture.get()?;
    let colouring = state.colouring.get();
    let title = match colouring {
        Colouring::Height => "Height above the plane (mm)".into(),
        Colouring::Resistance => {
            format!("Facet dip θ* (°), shearing toward {}°", significant(state.direction_deg(), 4))
        }
    };
    let facing_away = (colouring == Colouring::Resistance)
        .then(|| view! { <span><i class="swatch" style:background=css(FACING_AWAY)></i>"Faces away"</span> });
    let left_out = (!picture.relief.left_out.is_empty()).then(|| view! { <span><i class="ring"></i>"Left out"</span> });
    let key = view! {
        <div class="surface-scale"><span>{title}</span>{bar(colouring, &picture.relief)}</div>
        {facing_away}
        <span><i class="stroke"></i>"Section"</span>
        {left_out}
    };
    Some(key.into_any())
}
