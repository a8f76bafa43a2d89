//! Writes each long run of like circles in an SVG as one path, which a browser lays out many times faster.

/// Fewer dots than this stay circles, which darken where they overlap.
const MANY: usize = 300;

#[derive(Clone, Copy, PartialEq)]
struct Look<'a> {
    radius: u32,
    opacity: &'a str,
    colour: &'a str,
}

/// plotters writes a dot on a line of its own, as `<circle cx="…" cy="…" r="…" opacity="…" fill="…"`.
fn dot(line: &str) -> Option<([&str; 2], Look<'_>)> {
    let values: Vec<&str> = line.strip_prefix("<circle ")?.split('"').skip(1).step_by(2).take(5).collect();
    let [x, y, radius, opacity, colour] = values[..] else { return None };
    Some(([x, y], Look { radius: radius.parse().ok()?, opacity, colour }))
}

pub fn merge(svg: &str) -> String {
    let lines: Vec<_> = svg.split_inclusive('\n').map(|line| (line, dot(line))).collect();
    let runs = lines.chunk_by(|a, b| a.1.map(|dot| dot.1) == b.1.map(|dot| dot.1));
    runs.map(|run| match run[0].1.filter(|_| run.len() >= MANY) {
        None => run.iter().map(|line| line.0).collect(),
        Some((_, Look { radius, opacity, colour })) => format!(
            "<path fill=\"none\" stroke=\"{colour}\" stroke-opacity=\"{opacity}\" stroke-width=\"{}\" stroke-linecap=\"round\" d=\"{}\"/>\n",
            2 * radius,
            run.iter().filter_map(|line| line.1).map(|([x, y], _)| format!("M{x} {y}h0")).collect::<String>()
        ),
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use crate::chart::{Chart, svg};

    #[test]
    fn many_dots_become_one_path_and_few_stay_circles() {
        let points = |count: u32| (0..count).map(|i| [f64::from(i), f64::from(i % 7)]).collect();
        let text = svg(&Chart::new("", "x", "y").dots("", 0, points(900)).dots("", 1, points(20)), 400, false).unwrap();
        assert_eq!(["<path", "h0", "<circle"].map(|part| text.matches(part).count()), [1, 900, 20]);
    }
}
