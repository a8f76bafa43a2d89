//! A sum of trees, laid out for prediction without branches.

use crate::job::packed;
use crate::learn::Predict;
use bytemuck::{Pod, Zeroable};
use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};

/// Rows go down a tree this many at a time, so that their loads overlap.
const TOGETHER: usize = 8;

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

    fn sum(&self, roots: &[[u32; 2]], level: f64, x: ArrayView2<f64>) -> Vec<f64> {
        const BLOCK: usize = 32 * TOGETHER;
        let (mut sums, inputs) = (vec![level; x.nrows().next_multiple_of(TOGETHER)], x.ncols());
        let mut values = vec![[0f32; TOGETHER]; BLOCK / TOGETHER * inputs];
        for (block, sums) in x.axis_chunks_iter(ndarray::Axis(0), BLOCK).zip(sums.chunks_mut(BLOCK)) {
            block.indexed_iter().for_each(|((row, input), &value)| {
                values[row / TOGETHER * inputs + input][row % TOGETHER] = value as f32
            });
            for &[root, depth] in roots {
                for (values, sums) in values.chunks_exact(inputs).zip(sums.as_chunks_mut::<TOGETHER>().0) {
                    let mut at = [root; TOGETHER];
                    for _ in 0..depth {
                        for (row, at) in at.iter_mut().enumerate() {
                            let node = &self.nodes[*at as usize];
                            *at = node.left + u32::from(values[node.input as usize][row] > node.threshold);
                        }
                    }
                    sums.iter_mut().zip(at).for_each(|(sum, at)| *sum += f64::from(self.nodes[at as usize].value));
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
