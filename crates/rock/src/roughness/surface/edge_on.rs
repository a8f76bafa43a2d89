//! The direction along which a scanner looked, where its points are scattered and the rock has steps.
//!
//! A wall without points was seen edge-on. Seen square to the best-fit plane instead, it opens into a strip that few
//! pairs of points span, or its two sides overlap and too many do. So the points are projected along the direction that
//! gives the facets across each wall the area that facets across any other line there have. A grid is seen in that way too.

use super::facets::{self, Facet};
use super::lean::Lean;
use super::strays::Cliffs;
use super::walls::{self, Wall};
use base::Mesh;
use base::stats::{lerp, median};
use nalgebra::{Matrix2, Vector2};
use std::collections::HashMap;

/// The lean that is to be expected. It holds back what the walls cannot show, such as a lean along them.
const USUAL_LEAN: f64 = 0.2;
/// A further lean is not worth taking if it moves the top of every wall by less than this.
const SETTLED_MM: f64 = 0.01;
const MOST_ROUNDS: usize = 6;

/// The lean that closes the walls of a scan, which is given as seen square to its plane. `None` if it needs none.
pub fn lean(level: &Mesh) -> Option<Lean> {
    let mut openings = Opening::all(level);
    let mut lean = None;
    for _ in 0..MOST_ROUNDS {
        let so_far = lean.unwrap_or_default();
        let further = further_lean(&openings, so_far)?;
        if openings.iter().all(|opening| further.norm() * opening.height < SETTLED_MM) {
            break;
        }
        // Closing a wall changes which points its facets join, so they are made and measured again.
        let total = so_far + further;
        let points = Lean(total.into()).feet(level.points.iter().copied());
        openings = Opening::all(&Mesh { triangles: facets::triangulate(&points), points, ..*level });
        lean = Some(total);
        if openings.is_empty() {
            break;
        }
    }
    lean.map(|lean: Vector2<f64>| Lean(lean.into()))
}

/// The further lean that leaves the walls least excess area, by least squares.
fn further_lean(openings: &[Opening], so_far: Vector2<f64>) -> Option<Vector2<f64>> {
    let mut normal_matrix = Matrix2::identity() / USUAL_LEAN.powi(2);
    let mut right_side = -normal_matrix * so_far;
    for opening in openings {
        normal_matrix += opening.face * opening.face.transpose() / opening.variance;
        right_side -= opening.face * opening.excess_area / opening.variance;
    }
    Some(normal_matrix.try_inverse()? * right_side)
}

/// How far a wall lies open in plan.
struct Opening {
    /// That of the wall.
    height: f64,
    /// The wall's area seen from x and from y, which is also what a unit of lean adds to its area in plan.
    face: Vector2<f64>,
    /// Its area in plan, less that of as many facets on the rock nearby. It is negative where the sides overlap.
    excess_area: f64,
    /// Of that excess, from where the points happen to lie.
    variance: f64,
}

impl Opening {
    /// Of each wall that shows where the scanner was.
    fn all(mesh: &Mesh) -> Vec<Self> {
        let cliffs = Cliffs::of(mesh);
        let walls = walls::find(mesh, cliffs);
        if walls.is_empty() {
            return Vec::new();
        }
        // Far longer facets bridge a hole or lie along the outline.
        let lengths: Vec<f64> =
            walls.iter().flat_map(|wall| &wall.facets).map(|facet| facet.side_span().high).collect();
        let longest = 3.0 * median(&lengths);
        let is_sound = |facet: &Facet| facet.side_span().high < longest;
        let rock = facets::facets(mesh).filter(|facet| is_sound(facet) && !walls::is_jump(*facet, cliffs));
        let usual = UsualAreas::of(rock, 16.0 * cliffs.spacing);
        walls.iter().filter_map(|wall| Self::of(wall, is_sound, &usual)).collect()
    }

    /// `None` if too few of the wall's sound facets have rock about them to be compared with. Also for a flank that has
    /// as many points as the rock, since a scanner that saw it well need not have looked from one side.
    fn of(wall: &Wall, is_sound: impl Fn(&Facet) -> bool, usual: &UsualAreas) -> Option<Self> {
        let mut opening = Self { height: wall.height(), face: Vector2::zeros(), excess_area: 0.0, variance: 0.0 };
        let mut compared = 0;
        for &facet in wall.facets.iter().filter(|facet| is_sound(facet)) {
            let Some(sums) = usual.about(facet) else { continue };
            let expected = lerp(sums.crossed_area(), sums.mean_area(), wall.share_part_way);
            let normal = facet.normal();
            opening.face += normal.xy() * normal.z.signum() / 2.0;
            opening.excess_area += facet.plan_area() - expected;
            opening.variance += expected * expected;
            compared += 1;
        }
        (compared >= walls::FEWEST_FACETS && (wall.is_sheer() || opening.excess_area > 0.0)).then_some(opening)
    }
}

/// The sizes of the rock's facets, in square cells.
struct UsualAreas {
    cell_mm: f64,
    cells: HashMap<[i64; 2], Sums>,
}

/// Over the facets of one cell, in plan.
#[derive(Default)]
struct Sums {
    facets: f64,
    area: f64,
    perimeter: f64,
    area_times_perimeter: f64,
}

impl Sums {
    fn mean_area(&self) -> f64 {
        self.area / self.facets
    }

    /// The mean area of the facets that a line would cross. It meets each in proportion to its perimeter.
    fn crossed_area(&self) -> f64 {
        self.area_times_perimeter / self.perimeter
    }
}

impl UsualAreas {
    fn of(rock: impl Iterator<Item = Facet>, cell_mm: f64) -> Self {
        let mut usual = Self { cell_mm, cells: HashMap::new() };
        for facet in rock {
            let area = facet.plan_area();
            let perimeter: f64 = facet.sides().iter().sum();
            let sums = usual.cells.entry(usual.cell(facet)).or_default();
            sums.facets += 1.0;
            sums.area += area;
            sums.perimeter += perimeter;
            sums.area_times_perimeter += area * perimeter;
        }
        usual
    }

    /// The cell that holds a facet's centre.
    fn cell(&self, Facet([a, b, c]): Facet) -> [i64; 2] {
        [0, 1].map(|axis| ((a[axis] + b[axis] + c[axis]) / 3.0 / self.cell_mm).floor() as i64)
    }

    /// Those of a facet's cell. `None` if it holds no rock.
    fn about(&self, facet: Facet) -> Option<&Sums> {
        self.cells.get(&self.cell(facet))
    }
}
