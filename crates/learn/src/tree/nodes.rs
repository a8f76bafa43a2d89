//! Trees as a plain list of nodes, apart from the layout that prediction works in.

use super::predict::{MOST_LEAVES, Split, Trees};

/// One node. A tree is its root, then all of its lower branch, then all of its upper branch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    /// Rows whose input is above the threshold take the upper branch.
    Split {
        /// The column that is tested.
        input: u32,
        /// In that column's own unit.
        threshold: f64,
    },
    /// What the tree adds to the prediction of the rows that end here.
    Leaf(f64),
}

impl Trees {
    /// The nodes of one tree after another.
    pub fn to_nodes(&self) -> Vec<Node> {
        let mut nodes = Vec::with_capacity(self.nodes());
        let mut splits = &self.splits[..];
        let mut values = &self.values[..];
        for &leaves in &self.leaves {
            let (own_splits, own_values);
            (own_splits, splits) = splits.split_at(leaves as usize - 1);
            (own_values, values) = values.split_at(leaves as usize);
            write_tree(own_splits, own_values, &mut nodes);
        }
        nodes
    }

    /// The sum of `level` and the trees in a list of nodes. `None` unless the list is of whole trees.
    pub fn from_nodes(level: f64, nodes: impl IntoIterator<Item = Node>) -> Option<Self> {
        let mut trees = Self::new(level);
        let mut splits = Vec::new();
        let mut values = vec![0.0];
        // The numbers of the leaves whose branches are still to come.
        let mut waiting = vec![0];
        for node in nodes {
            let leaf = waiting.pop()?;
            match node {
                Node::Split { .. } if values.len() == MOST_LEAVES => return None,
                Node::Split { input, threshold } => {
                    splits.push(Split { leaf, input, threshold });
                    waiting.extend([values.len() as u32, leaf]);
                    values.push(0.0);
                }
                Node::Leaf(value) => values[leaf as usize] = value as f32,
            }
            if waiting.is_empty() {
                trees.push(&splits, &values);
                splits.clear();
                values.truncate(1);
                waiting.push(0);
            }
        }
        splits.is_empty().then_some(trees)
    }
}

/// Writes the tree in which each split moves some rows of a leaf to the next new one.
fn write_tree(splits: &[Split], values: &[f32], nodes: &mut Vec<Node>) {
    // For each leaf its first split, and for each split the next one of the same leaf.
    let mut first = vec![None; values.len()];
    let mut next = vec![None; splits.len()];
    for (index, split) in splits.iter().enumerate().rev() {
        next[index] = first[split.leaf as usize].replace(index);
    }
    let mut waiting = vec![(0, first[0])];
    while let Some((leaf, split)) = waiting.pop() {
        match split {
            Some(index) => {
                nodes.push(Node::Split { input: splits[index].input, threshold: splits[index].threshold });
                waiting.extend([(index + 1, first[index + 1]), (leaf, next[index])]);
            }
            None => nodes.push(Node::Leaf(values[leaf].into())),
        }
    }
}
