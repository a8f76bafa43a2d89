//! What must leave each result unchanged: a turn, a unit, the order, the sampling, an extra column.

mod layers;
mod others;
mod profiles;
mod scans;
mod steps;
mod studies;

use base::random::{Rng, shuffled};
use base::stats;

fn in_any_order<T: Clone>(items: &[T], rng: &mut Rng) -> Vec<T> {
    stats::pick(items, &shuffled(items.len(), rng))
}
