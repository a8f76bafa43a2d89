//! Sorts a scan's points into the groups that links between them make.

/// Points in groups that links join them into.
pub struct Groups {
    /// For each point, the first of its group.
    pub of: Vec<u32>,
    /// At each such first point, the size of its group.
    sizes: Vec<u32>,
}

impl Groups {
    /// Each link joins the groups of its two points.
    pub fn joined(points: usize, links: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut parents: Vec<u32> = (0..points as u32).collect();
        for link in links {
            let [a, b] = link.map(|end| root(&mut parents, end));
            parents[a.max(b)] = a.min(b) as u32;
        }
        let mut sizes = vec![0; points];
        for point in 0..points {
            parents[point] = parents[parents[point] as usize];
            sizes[parents[point] as usize] += 1;
        }
        Self { of: parents, sizes }
    }

    /// How many points are in the group of one.
    pub fn size(&self, point: usize) -> u32 {
        self.sizes[self.of[point] as usize]
    }
}

/// The root of a point's tree, halving the path to it on the way.
fn root(parents: &mut [u32], mut point: usize) -> usize {
    while parents[point] as usize != point {
        parents[point] = parents[parents[point] as usize];
        point = parents[point] as usize;
    }
    point
}
