//! A sum of trees, laid out for prediction without branches.

use crate::job::packed;
use crate::learn::Predict;
use bytemuck::{Pod, Zeroable, cast};
use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};
use wide::{f32x4, i32x4};

/// Rows go down a tree this many vectors of four at a time.
const VECTORS: usize = 6;
const TOGETHER: usize = 4 * VECTORS;
/// Trying this many splits on all rows at once costs about as much as one step of each row on its own.
const WIDEST_LEVEL: usize = 12;

/// A row goes to `left + 1` if its input is above the threshold, else to `left`. A leaf leads to itself.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    pub threshold: f32,
    pub input: u32,
    pub left: u32,
    pub value: f32,
}

impl Node {
    pub const LEAF: Self = Self { threshold: f32::INFINITY, input: 0, left: 0, value: 0.0 };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trees {
    pub(super) level: f64,
    #[serde(with = "packed")]
    nodes: Vec<Node>,
    /// Each tree's first node and its depth.
    #[serde(with = "packed")]
    roots: Vec<[u32; 2]>,
}

impl Trees {
    pub(super) fn new(level: f64) -> Self {
        Self { level, nodes: Vec::new(), roots: Vec::new() }
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// Starts a tree and returns its root.
    pub(super) fn plant(&mut self) -> usize {
        self.roots.push([self.nodes.len() as u32, 0]);
        self.nodes.push(Node::LEAF);
        self.nodes.len() - 1
    }

    /// Turns a node into a split, and returns its left child.
    pub(super) fn branch(&mut self, node: usize, split: Node) -> usize {
        let left = self.nodes.len();
        self.nodes[node] = Node { left: left as u32, ..split };
        self.nodes.extend([Node::LEAF; 2]);
        left
    }

    pub(super) fn set_leaf(&mut self, node: usize, depth: usize, value: f32) {
        self.nodes[node] = Node { left: node as u32, value, ..Node::LEAF };
        if let Some(root) = self.roots.last_mut() {
            root[1] = root[1].max(depth as u32);
        }
    }

    /// What the latest tree adds on each row.
    pub(super) fn latest(&self, x: ArrayView2<f64>) -> Vec<f64> {
        self.sum(&self.roots[self.roots.len() - 1..], 0.0, x)
    }

    /// The splits of a tree's narrow upper levels, parents first, and how many levels lie below them.
    fn crown(&self, [root, depth]: [u32; 2], splits: &mut Vec<u32>) -> u32 {
        let is_split = |node: &u32| self.nodes[*node as usize].left != *node;
        let mut start = splits.len();
        splits.extend(Some(root).filter(is_split));
        for level in 1..=depth {
            let end = splits.len();
            for parent in start..end {
                let left = self.nodes[splits[parent] as usize].left;
                splits.extend([left, left + 1].into_iter().filter(is_split));
            }
            if splits.len() - end > WIDEST_LEVEL {
                splits.truncate(end);
                return depth - level;
            }
            start = end;
        }
        0
    }

    /// The leaf that each row reaches: through the crown all together, and then each on its own.
    #[inline(always)]
    fn descend(&self, root: u32, crown: &[u32], below: u32, values: &[[f32x4; VECTORS]]) -> [u32; TOGETHER] {
        let mut at = [i32x4::splat(root as i32); VECTORS];
        for &index in crown {
            let node = &self.nodes[index as usize];
            let (here, to_left, threshold) =
                (i32x4::splat(index as i32), i32x4::splat((node.left - index) as i32), f32x4::splat(node.threshold));
            for (at, value) in at.iter_mut().zip(&values[node.input as usize]) {
                // A true comparison is −1.
                *at += at.simd_eq(here) & (to_left - cast::<_, i32x4>(value.simd_gt(threshold)));
            }
        }
        let (mut at, values): ([u32; TOGETHER], &[[f32; TOGETHER]]) = (cast(at), bytemuck::cast_slice(values));
        for _ in 0..below {
            for (row, at) in at.iter_mut().enumerate() {
                let node = &self.nodes[*at as usize];
                *at = node.left + u32::from(values[node.input as usize][row] > node.threshold);
            }
        }
        at
    }

    fn sum(&self, roots: &[[u32; 2]], level: f64, x: ArrayView2<f64>) -> Vec<f64> {
        const BLOCK: usize = 12 * TOGETHER;
        let (mut sums, inputs, mut splits) = (vec![level; x.nrows().next_multiple_of(TOGETHER)], x.ncols(), Vec::new());
        let crowns: Vec<_> =
            roots.iter().map(|&root| (splits.len(), self.crown(root, &mut splits), splits.len())).collect();
        let mut values = vec![[f32x4::ZERO; VECTORS]; BLOCK / TOGETHER * inputs];
        for (block, sums) in x.axis_chunks_iter(ndarray::Axis(0), BLOCK).zip(sums.chunks_mut(BLOCK)) {
            let cells: &mut [[f32; TOGETHER]] = bytemuck::cast_slice_mut(&mut values);
            for (row, given) in block.rows().into_iter().enumerate() {
                cells[row / TOGETHER * inputs..]
                    .iter_mut()
                    .zip(given)
                    .for_each(|(cells, &value)| cells[row % TOGETHER] = value as f32);
            }
            for (&[root, _], &(start, below, end)) in roots.iter().zip(&crowns) {
                for (values, sums) in values.chunks_exact(inputs).zip(sums.as_chunks_mut::<TOGETHER>().0) {
                    let leaves = self.descend(root, &splits[start..end], below, values);
                    sums.iter_mut()
                        .zip(&leaves)
                        .for_each(|(sum, &leaf)| *sum += f64::from(self.nodes[leaf as usize].value));
                }
            }
        }
        sums.truncate(x.nrows());
        sums
    }
}

impl Predict for Trees {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        self.sum(&self.roots, self.level, x)
    }
}
