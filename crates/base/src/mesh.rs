//! A scan as points and triangles.

/// A scanned surface, or a cloud of points where it has no triangles.
#[derive(Clone, Default)]
pub struct Mesh {
    /// x, y and z, in the file's own unit until a caller scales them.
    pub points: Vec<[f64; 3]>,
    /// Corners as indices into `points`. Empty for a cloud of points.
    pub triangles: Vec<[u32; 3]>,
    /// The file holds its coordinates as f32.
    pub single_precision: bool,
}

impl Mesh {
    /// Removes the marked points, with the triangles that use them, and returns those points.
    pub fn take(&mut self, is_marked: &[bool]) -> Vec<[f64; 3]> {
        if !is_marked.contains(&true) {
            return Vec::new();
        }
        let mut kept = Vec::new();
        let mut taken = Vec::new();
        let mut renumbered = Vec::new();
        for (&point, &is_marked) in self.points.iter().zip(is_marked) {
            renumbered.push(kept.len() as u32);
            if is_marked { taken.push(point) } else { kept.push(point) }
        }
        self.points = kept;
        self.triangles.retain(|triangle| !triangle.iter().any(|&corner| is_marked[corner as usize]));
        self.triangles.iter_mut().flatten().for_each(|corner| *corner = renumbered[*corner as usize]);
        taken
    }
}
