//! The facets of a levelled scan: which triangles are rock, how far apart the points are, and what area each stands for.

use crate::roughness::spacing::{self, FINE_SHARE};
use base::Mesh;
use base::stats::{self, Span, quantile, sorted, weighted_median, weighted_quantile};
use nalgebra::Vector3;

/// How many facets or points a scan's usual sizes are judged from.
pub const SAMPLE: usize = 20_000;

/// One triangle in the levelled frame.
#[derive(Clone, Copy)]
pub struct Facet(pub [[f64; 3]; 3]);

/// The distance between two points, seen from above.
#[inline]
pub fn plan_distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// A point as a key that is equal only for the very same point.
pub fn bits(point: &[f64; 3]) -> [u64; 3] {
    point.map(f64::to_bits)
}

impl Facet {
    /// The one whose corners are these three of the points.
    #[inline]
    pub fn of(points: &[[f64; 3]], [a, b, c]: [u32; 3]) -> Self {
        Self([points[a as usize], points[b as usize], points[c as usize]])
    }

    /// Twice the true area, along the normal.
    #[inline]
    pub fn normal(self) -> Vector3<f64> {
        let [a, b, c] = self.0;
        let from_a = |corner: [f64; 3]| Vector3::new(corner[0] - a[0], corner[1] - a[1], corner[2] - a[2]);
        from_a(b).cross(&from_a(c))
    }

    /// Its area seen from above.
    #[inline]
    pub fn plan_area(self) -> f64 {
        self.normal().z.abs() / 2.0
    }

    /// In plan, each opposite the corner of the same index.
    #[inline]
    pub fn sides(self) -> [f64; 3] {
        let [a, b, c] = self.0;
        [plan_distance(b, c), plan_distance(c, a), plan_distance(a, b)]
    }

    /// The shortest and the longest side in plan.
    #[inline]
    pub fn side_span(self) -> Span {
        Span::of(self.sides())
    }

    /// The radius of the circle through its corners in plan. It is large across a hole, and for a sliver.
    fn radius(self) -> f64 {
        self.sides().iter().product::<f64>() / (4.0 * self.plan_area())
    }

    /// Whether it is more than a sliver in plan.
    pub fn has_area(self) -> bool {
        self.plan_area() > 1e-6 * self.side_span().high.powi(2)
    }
}

/// Every triangle of a mesh, in order.
pub fn facets(mesh: &Mesh) -> impl Iterator<Item = Facet> {
    mesh.triangles.iter().map(|&triangle| Facet::of(&mesh.points, triangle))
}

/// Facets spread over the whole scan.
pub fn sample(mesh: &Mesh) -> Vec<Facet> {
    let chosen = stats::spread(mesh.triangles.len(), SAMPLE);
    chosen.into_iter().map(|index| Facet::of(&mesh.points, mesh.triangles[index])).collect()
}

/// The Delaunay triangles of the points in plan. Of points that share a place, only one is used.
pub fn triangulate(points: &[[f64; 3]]) -> Vec<[u32; 3]> {
    let plan: Vec<_> = points.iter().map(|&[x, y, _]| delaunator::Point { x, y }).collect();
    let corners = delaunator::triangulate(&plan).triangles;
    corners.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|corner| corner as u32)).collect()
}

/// Removes the triangles of a cloud that bridge a hole or the outline: those far larger than the ones about them.
pub fn open_holes(mesh: &mut Mesh) {
    /// No triangle joins points whose spacings differ by more than this, as the rock's and stray points' do.
    const MOST_CONTRAST: f64 = 12.0;
    let radii: Vec<f64> = facets(mesh).map(Facet::radius).collect();
    let mut about = vec![Span::EMPTY; mesh.points.len()];
    for (triangle, &radius) in mesh.triangles.iter().zip(&radii) {
        for &corner in triangle {
            about[corner as usize] = about[corner as usize].including(radius);
        }
    }
    // Even on the rim of a hole, a point's smallest triangle shows the spacing there.
    let local = |index: usize| {
        let [a, b, c] = mesh.triangles[index];
        let mut smallest = [about[a as usize].low, about[b as usize].low, about[c as usize].low];
        smallest.sort_unstable_by(f64::total_cmp);
        smallest
    };
    // On a grid, one missing point already makes a radius 1.4 times the usual. Scattered points vary far more.
    let excesses: Vec<f64> = stats::spread(radii.len(), SAMPLE).iter().map(|&i| radii[i] / local(i)[1]).collect();
    let tolerance = (1.3 * quantile(&sorted(&excesses), 0.8).powi(3)).min(3.0);
    // A gap that most points touch, as between the lines of a line scan, is the scan's spacing and no hole.
    let largest: Vec<f64> = stats::spread(about.len(), SAMPLE).iter().map(|&point| about[point].high).collect();
    let always_rock = 1.3 * quantile(&sorted(&largest), 0.6);
    let is_rock = |&index: &usize| {
        radii[index] <= always_rock || {
            let [finest, usual, _] = local(index);
            radii[index] <= (tolerance * usual).min(MOST_CONTRAST * finest)
        }
    };
    mesh.triangles = (0..radii.len()).filter(is_rock).map(|index| mesh.triangles[index]).collect();
}

/// The area in plan that each point stands for: a third of each of its facets.
pub fn point_areas(mesh: &Mesh) -> Vec<f64> {
    area_weighted_sums(mesh, |_| 1.0)
}

/// For each point, a value of its facets times the area that it has of them.
pub fn area_weighted_sums(mesh: &Mesh, value: impl Fn(Facet) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; mesh.points.len()];
    for (triangle, facet) in mesh.triangles.iter().zip(facets(mesh)) {
        let share = value(facet) * facet.plan_area() / 3.0;
        triangle.iter().for_each(|&corner| sums[corner as usize] += share);
    }
    sums
}

/// How far apart the points are over most of the area, in mm.
#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    /// Where they are closest: along the lines of a line scan.
    pub along_mm: f64,
    /// At right angles to that.
    pub across_mm: f64,
    /// As `along_mm`, in the fifth of the area where the points are closest.
    finest_mm: f64,
}

impl Spacing {
    /// Judged from a sample of the facets, each by its area.
    pub fn of(mesh: &Mesh) -> Self {
        let facets = sample(mesh);
        let areas: Vec<f64> = facets.iter().map(|facet| facet.plan_area()).collect();
        let shortest: Vec<f64> = facets.iter().map(|facet| facet.side_span().low).collect();
        let heights: Vec<f64> = areas.iter().zip(&shortest).map(|(area, side)| 2.0 * area / side).collect();
        Self {
            along_mm: weighted_median(&shortest, &areas),
            across_mm: weighted_median(&heights, &areas),
            finest_mm: weighted_quantile(&shortest, &areas, FINE_SHARE),
        }
    }

    /// The spacing that chooses the JRC equation.
    pub fn for_equation_mm(self) -> f64 {
        spacing::for_equation(self.along_mm, self.finest_mm)
    }

    /// Whether the points lie on lines that are more than 2.5 of their own steps apart.
    pub fn is_line_scan(self) -> bool {
        self.across_mm > 2.5 * self.along_mm
    }
}

/// Visits the facets of a cloud, each with the share of its area that counts.
///
/// Four points of a grid can be joined across either diagonal. Delaunay's choice then hangs on the heights, which
/// would make some directions look smoother than others. So both ways count half. A large scan has enough squares
/// for them to take turns instead.
pub fn visit_both_diagonals(mesh: &Mesh, mut visit: impl FnMut(Facet, f64)) {
    const MOST_FOR_BOTH: usize = 400_000;
    // Each triangle as the ends of its longest side, then its apex. Sorted, the two halves of a square are neighbours.
    let by_longest_side = |(triangle, facet): (&[u32; 3], Facet)| {
        let sides = facet.sides();
        let apex = (1..3).fold(0, |longest, side| if sides[side] > sides[longest] { side } else { longest });
        let a = triangle[(apex + 1) % 3];
        let b = triangle[(apex + 2) % 3];
        [a.min(b), a.max(b), triangle[apex]]
    };
    let mut halves: Vec<[u32; 3]> = mesh.triangles.iter().zip(facets(mesh)).map(by_longest_side).collect();
    halves.sort_unstable_by_key(|&[a, b, _]| u64::from(a) << 32 | u64::from(b));
    let facet = |triangle| Facet::of(&mesh.points, triangle);
    let mut is_flipped = false;
    for sharing in halves.chunk_by(|one, other| one[..2] == other[..2]) {
        match *sharing {
            [first @ [a, b, c], second @ [_, _, d]] if is_square(facet(first), facet(second)) => {
                let ways = [[first, second], [[c, d, a], [c, d, b]]];
                is_flipped = !is_flipped;
                match halves.len() <= MOST_FOR_BOTH {
                    true => ways.as_flattened().iter().for_each(|&triangle| visit(facet(triangle), 0.5)),
                    false => ways[usize::from(is_flipped)].iter().for_each(|&triangle| visit(facet(triangle), 1.0)),
                }
            }
            _ => sharing.iter().for_each(|&triangle| visit(facet(triangle), 1.0)),
        }
    }
}

/// Whether two facets, whose first two corners are the same, nearly make a rectangle: the other diagonal is about as
/// long, and crosses this one near its middle.
fn is_square(Facet([a, b, c]): Facet, Facet([_, _, d]): Facet) -> bool {
    let diagonal = plan_distance(a, b);
    let off_centre = plan_distance([a[0] + b[0], a[1] + b[1], 0.0], [c[0] + d[0], c[1] + d[1], 0.0]) / 2.0;
    let narrowest = plan_distance(a, c).min(plan_distance(b, c));
    plan_distance(c, d) < 1.3 * diagonal && off_centre < 0.25 * narrowest
}

/// The smallest difference that the file's numbers can show along one axis.
pub fn resolution(mesh: &Mesh, axis: usize) -> f64 {
    let sample: Vec<f64> = stats::spread(mesh.points.len(), 5000).into_iter().map(|i| mesh.points[i][axis]).collect();
    let rising = sorted(&sample);
    let steps = rising.windows(2).map(|pair| pair[1] - pair[0]);
    Span::of(steps.filter(|step| *step > 0.0)).low
}
