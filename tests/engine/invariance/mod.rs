//! What must leave each result unchanged: a turn, a unit, the order, the sampling, an extra column.

mod others;
mod profiles;
mod scans;
mod studies;

use rockbench::random::{Rng, shuffled};

fn in_any_order<T: Clone>(items: &[T], rng: &mut Rng) -> Vec<T> {
    rockbench::stats::pick(items, &shuffled(items.len(), rng))
}
