//! Spikes: a point of a profile, or a narrow stretch of them, that jumps away from the rock and straight back.

use super::prepare;
use base::stats::{median, order, pick};

/// A spike has at most this many points, or else is no wider than [`WIDEST_MM`].
const MOST_POINTS: usize = 3;
/// What three points span at the headline equation's interval, so that a finer profile loses the same spikes.
const WIDEST_MM: f64 = 1.0;
/// Over a shorter run than this, a slope is mostly noise or rounding.
pub const SHORTEST_RUN_MM: f64 = 0.25;

/// The places of the spikes among points as they were measured: at any tilt, and in any order.
///
/// They are found before levelling, which a large one would turn, and which would move it out of its order.
pub fn find(points: &[[f64; 2]]) -> Vec<usize> {
    if let Some(path) = along_path(points) {
        return in_order(&path);
    }
    let mut levelled = points.to_vec();
    prepare::level(&mut levelled);
    let rows = order(&levelled.iter().map(|point| point[0]).collect::<Vec<_>>());
    let mut spikes = pick(&rows, &in_order(&pick(&levelled, &rows)));
    spikes.sort_unstable();
    spikes
}

/// The points in a frame whose x runs from the middle of their first third to that of their last. `None` unless
/// their order is a path along the profile.
fn along_path(points: &[[f64; 2]]) -> Option<Vec<[f64; 2]>> {
    let middle =
        |part: &[[f64; 2]]| [0, 1].map(|axis| median(&part.iter().map(|point| point[axis]).collect::<Vec<_>>()));
    let third = points.len() / 3;
    let from = middle(&points[..third]);
    let to = middle(&points[points.len() - third..]);
    let dx = to[0] - from[0];
    let dy = to[1] - from[1];
    let distance = dx.hypot(dy);
    let turn = |&[x, y]: &[f64; 2]| [(x * dx + y * dy) / distance, (y * dx - x * dy) / distance];
    let turned: Vec<[f64; 2]> = points.iter().map(turn).collect();
    let advance = median(&turned.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).collect::<Vec<_>>());
    (advance * (points.len() as f64) < 4.0 * distance).then_some(turned)
}

/// The places of the spikes among points that run along x.
fn in_order(points: &[[f64; 2]]) -> Vec<usize> {
    let slopes: Vec<f64> = points.windows(2).map(|p| ((p[1][1] - p[0][1]) / (p[1][0] - p[0][0])).abs()).collect();
    let steep = (10.0 * median(&slopes)).max(1.0);
    let mut spikes = Vec::new();
    let mut first = 0;
    while first < points.len() {
        let is_narrow =
            |last: &usize| last - first < MOST_POINTS || (points[*last][0] - points[first][0]).abs() <= WIDEST_MM;
        let mut stretches = (first..points.len()).take_while(is_narrow).map(|last| first..last + 1);
        // On a fine profile many stretches start at each point, so they are tried only after a jump.
        let may_start = first == 0 || (points[first][1] - points[first - 1][1]).abs() > steep * SHORTEST_RUN_MM;
        let found = if may_start { stretches.find(|stretch| is_spike(points, stretch, steep)) } else { None };
        match found {
            Some(spike) => {
                first = spike.end;
                spikes.extend(spike);
            }
            None => first += 1,
        }
    }
    spikes
}

/// Whether all the points of a stretch stand steeply off the rock on both sides of it, or on its one side at an end.
fn is_spike(points: &[[f64; 2]], stretch: &std::ops::Range<usize>, steep: f64) -> bool {
    // On each side, the point next to the stretch and the one beyond that.
    let before = stretch.start.checked_sub(1).map(|next| (points[next], points[next.saturating_sub(1)]));
    let after = points.get(stretch.end).map(|&next| (next, *points.get(stretch.end + 1).unwrap_or(&next)));
    let run = match (before, after) {
        (Some((a, _)), Some((b, _))) => (b[0] - a[0]).abs() / 2.0,
        // A real step at the very end looks the same, so more is asked there.
        (Some((next, beyond)), None) | (None, Some((next, beyond))) => {
            3.0 * (next[0] - beyond[0]).abs() * stretch.len() as f64
        }
        (None, None) => return false,
    };
    let least_jump = steep * if run > SHORTEST_RUN_MM { run } else { SHORTEST_RUN_MM };
    let is_at_an_end = before.is_none() || after.is_none();
    let jumps = |sign: f64| {
        before.into_iter().chain(after).all(|(next, beyond)| {
            points[stretch.clone()].iter().all(|point| {
                let jump = sign * (point[1] - next[1]);
                let flank = if is_at_an_end { (next[1] - beyond[1]).abs() } else { sign * (next[1] - beyond[1]) };
                // The tip of a steep asperity has flanks that climb to it, and a misplaced row is far along the profile.
                jump > least_jump && jump > 3.0 * flank && jump > 0.3 * (point[0] - next[0]).abs()
            })
        })
    };
    jumps(1.0) || jumps(-1.0)
}
