//! Writes each long run of like circles in an SVG as one path, which a browser lays out many times faster.

/// Fewer dots than this stay circles, which darken where they overlap.
const MANY: usize = 300;

#[derive(Clone, Copy, PartialEq)]
struct Look<'a> {
    radius: u32,
    opacity: &'a str,
    colour: &'a str,
}

#[derive(Clone, Copy)]
struct Dot<'a> {
    x: &'a str,
    y: &'a str,
    look: Look<'a>,
}

/// A line of the SVG, and the dot that it draws, if it is one.
struct Line<'a> {
    text: &'a str,
    dot: Option<Dot<'a>>,
}

impl Line<'_> {
    fn look(&self) -> Option<Look<'_>> {
        self.dot.map(|dot| dot.look)
    }
}

/// plotters writes a dot on a line of its own, as `<circle cx="…" cy="…" r="…" opacity="…" fill="…"`.
fn dot(line: &str) -> Option<Dot<'_>> {
    let values: Vec<&str> = line.strip_prefix("<circle ")?.split('"').skip(1).step_by(2).take(5).collect();
    let [x, y, radius, opacity, colour] = values[..] else { return None };
    let look = Look { radius: radius.parse().ok()?, opacity, colour };
    Some(Dot { x, y, look })
}

/// The same drawing, with a path in place of each long run of dots.
pub fn merge(svg: &str) -> String {
    let lines: Vec<Line> = svg.split_inclusive('\n').map(|text| Line { text, dot: dot(text) }).collect();
    let write = |run: &[Line]| match run[0].look() {
        Some(look) if run.len() >= MANY => path(run, look),
        _ => run.iter().map(|line| line.text).collect(),
    };
    lines.chunk_by(|a, b| a.look() == b.look()).map(write).collect()
}

/// One `<path>` of strokes without length, whose round caps are the dots.
fn path(run: &[Line], Look { radius, opacity, colour }: Look) -> String {
    let width = 2 * radius;
    let strokes: String =
        run.iter().filter_map(|line| line.dot).map(|Dot { x, y, .. }| format!("M{x} {y}h0")).collect();
    format!(
        "<path fill=\"none\" stroke=\"{colour}\" stroke-opacity=\"{opacity}\" stroke-width=\"{width}\" stroke-linecap=\"round\" d=\"{strokes}\"/>\n"
    )
}
