//! A scan's heights on a grid of cells.

use base::stats::Span;
use base::{Mesh, linalg};

/// Nearly square cells over a rectangle, counted row by row from the lowest y.
pub struct Grid {
    pub x: Span,
    pub y: Span,
    pub columns: usize,
    rows: usize,
}

/// What some places cover in x and in y.
pub fn extent(plan: &[[f32; 2]]) -> [Span; 2] {
    [0, 1].map(|axis| Span::of(plan.iter().map(|at| at[axis].into())))
}

impl Grid {
    /// About `cells` cells over all the places.
    pub fn over(plan: &[[f32; 2]], cells: usize) -> Self {
        let [x, y] = extent(plan);
        let size = (x.width() * y.width() / cells as f64).sqrt();
        let [columns, rows] = [x, y].map(|span| ((span.width() / size) as usize).clamp(2, cells / 2));
        Self { x, y, columns, rows }
    }

    pub fn cells(&self) -> usize {
        self.columns * self.rows
    }

    /// A place in units in which the centres of the cells are whole numbers.
    fn in_cells(&self, at: [f32; 2]) -> [f64; 2] {
        let along = |span: Span, value: f32, cells: usize| (f64::from(value) - span.low) / span.width() * cells as f64;
        [along(self.x, at[0], self.columns) - 0.5, along(self.y, at[1], self.rows) - 0.5]
    }

    /// Calls `visit` with a cell and a height, for each facet and each cell whose centre it covers.
    pub fn visit_heights(&self, mesh: &Mesh, plan: &[[f32; 2]], mut visit: impl FnMut(usize, f64)) {
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|corner| self.in_cells(plan[corner as usize]));
            let covered = |axis: usize, count: usize| {
                let Span { low, high } = Span::of([a[axis], b[axis], c[axis]]);
                low.ceil() as usize..((high + 1.0) as usize).min(count)
            };
            for row in covered(1, self.rows) {
                for column in covered(0, self.columns) {
                    let x = column as f64;
                    let y = row as f64;
                    let side = |p: [f64; 2], q: [f64; 2]| (p[0] - x) * (q[1] - y) - (q[0] - x) * (p[1] - y);
                    let areas = [side(b, c), side(c, a), side(a, b)];
                    let weights = areas.map(|area| area / areas.iter().sum::<f64>());
                    if weights.iter().all(|weight| *weight >= -1e-9) {
                        let heights = triangle.map(|corner| mesh.points[corner as usize][2]);
                        visit(row * self.columns + column, linalg::dot(&weights, &heights));
                    }
                }
            }
        }
    }
}
