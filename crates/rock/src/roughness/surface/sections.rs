//! Profiles cut from a surface: its measured points where the line runs along them, else interpolated and corrected.

use super::rose::DirectionalZ2;
use super::scanned::Surface;
use crate::roughness::profile::Profile;
use crate::roughness::statistics;
use base::Trace;
use base::stats::{Span, lerp, median, rms};
use serde::{Deserialize, Serialize};

/// A line on the map, in mm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    /// The x and y at which the section starts.
    pub from: [f64; 2],
    /// The x and y at which it ends.
    pub to: [f64; 2],
}

impl Cut {
    fn length(&self) -> f64 {
        (self.to[0] - self.from[0]).hypot(self.to[1] - self.from[1])
    }

    /// Anticlockwise from +x, from −180 to 180.
    pub fn direction_deg(&self) -> f64 {
        (self.to[1] - self.from[1]).atan2(self.to[0] - self.from[0]).to_degrees()
    }

    /// A function from a place on the map to its distance along the line and to the left of it.
    fn frame(self) -> impl Fn([f64; 2]) -> [f64; 2] {
        let (sin, cos) = self.direction_deg().to_radians().sin_cos();
        move |[x, y]| {
            let dx = x - self.from[0];
            let dy = y - self.from[1];
            [dx * cos + dy * sin, dy * cos - dx * sin]
        }
    }
}

/// Where a cut crosses the side of a facet.
struct Crossing {
    /// How far along the cut, in steps of the section.
    steps: f64,
    point: [f64; 3],
}

impl Surface {
    /// Evenly spread lines in one direction, each across the whole map.
    pub fn parallel_cuts(&self, direction_deg: f64, count: usize) -> Vec<Cut> {
        let (sin, cos) = direction_deg.to_radians().sin_cos();
        let frame = Cut { from: [0.0; 2], to: [cos, sin] }.frame();
        let placed: Vec<[f64; 2]> = self.plan.iter().map(|at| frame(at.map(f64::from))).collect();
        let across = Span::of(placed.iter().map(|at| at[1]));
        // Lines through the corners of the map would be too short to say much.
        let margin = 0.04 + 0.25 * (2.0 * sin * cos).abs();
        let cut = |index: usize| {
            let left = across.at(lerp(margin, 1.0 - margin, (index as f64 + 0.5) / count as f64));
            let near = placed.iter().filter(|at| (at[1] - left).abs() < 1.5 * self.spacing.across_mm);
            let along = Span::of(near.map(|at| at[0]));
            let place = |along: f64| [along * cos - left * sin, along * sin + left * cos];
            (along.width() > 0.0).then(|| Cut { from: place(along.low), to: place(along.high) })
        };
        (0..count).filter_map(cut).collect()
    }

    /// One trace per cut. A cut that misses the surface gives one without points.
    pub fn sections(&self, cuts: &[Cut], measured: Option<&DirectionalZ2>) -> Vec<Trace> {
        let mut gains: Vec<(f64, Option<f64>)> = Vec::new();
        let mut section = |cut: &Cut| {
            let direction = cut.direction_deg();
            let (points, slope_gain) = match self.measured_row(cut, measured) {
                Some(points) => (points, None),
                None => {
                    let known =
                        gains.iter().find(|(earlier, _)| (earlier - direction).abs() < 0.5).map(|&(_, gain)| gain);
                    let gain = known.unwrap_or_else(|| self.slope_gain(direction, measured?));
                    gains.push((direction, gain));
                    (self.interpolated(cut), gain)
                }
            };
            let (sin, cos) = direction.to_radians().sin_cos();
            let along = |point: &[f64; 3]| point[0] * cos + point[1] * sin;
            let start = points.first().map_or(0.0, along);
            Trace {
                points: points.iter().map(|point| [along(point) - start, point[2]]).collect(),
                slope_gain,
                ..Trace::default()
            }
        };
        cuts.iter().map(&mut section).collect()
    }

    /// The row of points nearest to the cut, where the scan has such a row and it crosses no sheer step. Seen square to
    /// the plane, the wall of a step would be a gap in the row.
    fn measured_row(&self, cut: &Cut, measured: Option<&DirectionalZ2>) -> Option<Vec<[f64; 3]>> {
        let frame = cut.frame();
        let slack = 0.05 * self.spacing.across_mm;
        let along = Span::new(-slack, cut.length() + slack);
        let placed = self.plan.iter().map(|at| frame(at.map(f64::from))).zip(&self.mesh.points);
        let mut near: Vec<_> =
            placed.filter(|(at, _)| at[1].abs() < 2.0 * self.spacing.across_mm && along.contains(at[0])).collect();
        let offset = near.iter().map(|(at, _)| at[1]).min_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        near.retain(|(at, _)| (at[1] - offset).abs() < 2.0 * slack);
        near.sort_by(|(a, _), (b, _)| a[0].total_cmp(&b[0]));
        let steps: Vec<f64> =
            near.iter().zip(near.iter().skip(1)).map(|((at, _), (next, _))| next[0] - at[0]).collect();
        let usual = median(&steps);
        let even = steps.iter().filter(|step| (*step / usual - 1.0).abs() < 0.1).count();
        let is_row = usual < 1.1 * self.spacing.along_mm
            && even * 10 >= steps.len() * 9
            && even as f64 * usual > 0.5 * self.interpolated(cut).len() as f64 * self.step_mm();
        let crosses_a_step =
            || measured.is_some_and(|rose| near.windows(2).any(|pair| rose.steps.lie_between(*pair[0].1, *pair[1].1)));
        (is_row && !crosses_a_step()).then(|| near.into_iter().map(|(_, point)| self.lean.restore(*point)).collect())
    }

    /// The step of an interpolated section: near the points' spacing, and a whole part of the equations' intervals.
    fn step_mm(&self) -> f64 {
        match self.spacing.for_equation_mm() {
            spacing @ ..0.55 => 0.5 / (0.5 / spacing).round(),
            ..1.1 => 1.0,
            spacing => spacing,
        }
    }

    /// Points on the facets at even steps along the cut, with none in the holes.
    fn interpolated(&self, cut: &Cut) -> Vec<[f64; 3]> {
        let frame = cut.frame();
        let step = self.step_mm();
        let is_left: Vec<bool> = self.plan.iter().map(|at| frame(at.map(f64::from))[1] > 0.0).collect();
        let last = cut.length() / step + 1e-6;
        let mut samples = std::collections::BTreeMap::new();
        for triangle in &self.mesh.triangles {
            let left = triangle.map(|corner| is_left[corner as usize]);
            if left[0] == left[1] && left[1] == left[2] {
                continue;
            }
            let corners = triangle
                .map(|corner| (frame(self.plan[corner as usize].map(f64::from)), self.mesh.points[corner as usize]));
            let mut crossings = (0..3).filter(|&k| left[k] != left[(k + 1) % 3]).map(|k| {
                let (a, p) = corners[k];
                let (b, q) = corners[(k + 1) % 3];
                let share = a[1] / (a[1] - b[1]);
                Crossing { steps: lerp(a[0], b[0], share) / step, point: [0, 1, 2].map(|k| lerp(p[k], q[k], share)) }
            });
            let (Some(a), Some(b)) = (crossings.next(), crossings.next()) else { continue };
            let from = a.steps.min(b.steps).max(0.0).ceil() as i64;
            let to = a.steps.max(b.steps).min(last).floor() as i64;
            for index in from..=to {
                let share = if a.steps == b.steps { 0.0 } else { (index as f64 - a.steps) / (b.steps - a.steps) };
                samples.insert(index, [0, 1, 2].map(|k| lerp(a.point[k], b.point[k], share)));
            }
        }
        samples.into_values().collect()
    }

    /// Z2 between measured points over Z2 of interpolated sections, both over the whole surface.
    fn slope_gain(&self, direction_deg: f64, measured: &DirectionalZ2) -> Option<f64> {
        let (sin, cos) = direction_deg.to_radians().sin_cos();
        let z2 = |cut: &Cut| {
            let points = self.interpolated(cut).into_iter().map(|p| [p[0] * cos + p[1] * sin, p[2]]).collect();
            Profile::new(points, 1.0)?.at_interval(measured.interval_mm(), |steps| [statistics::z2(steps)])
        };
        let smoothed: Vec<f64> = self.parallel_cuts(direction_deg, 24).iter().filter_map(z2).flatten().collect();
        // Interpolation cannot add roughness, so a gain below one is the scatter of the sample.
        let gain = measured.z2(direction_deg) / rms(&smoothed);
        (gain.is_finite() && gain > 1.0).then_some(gain)
    }
}
