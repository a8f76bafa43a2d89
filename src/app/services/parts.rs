//! Runs parts, and keeps their latest results, so that a page seen before and the report need not calculate again.

use super::browser;
use super::pool::{self, Pool};
use rockbench::Result;
use rockbench::job::{decode, encode};
use rockbench::pages::{Part, Shown};
use std::cell::RefCell;
use std::collections::VecDeque;

const MOST_BYTES: usize = 16 << 20;
const MOST_PARTS: usize = 100;

thread_local! {
    /// Each part and its result, oldest first. Encoded, they keep no asset alive.
    static KEPT: RefCell<VecDeque<[Vec<u8>; 2]>> = RefCell::default();
}

pub async fn show(pool: &Pool, part: Part) -> Result<Shown> {
    let key = encode(&part)?;
    let known = KEPT.with_borrow_mut(|kept| kept.remove(kept.iter().position(|[other, _]| *other == key)?));
    if let Some(known) = known {
        let shown = decode(&known[1]);
        KEPT.with_borrow_mut(|kept| kept.push_back(known));
        // Otherwise all the blocks of a page would be built in one go.
        browser::pause(0).await;
        return shown;
    }
    let shown = part.show(pool, pool::size()).await?;
    let result = encode(&shown)?;
    KEPT.with_borrow_mut(|kept| {
        kept.push_back([key, result]);
        while kept.len() > MOST_PARTS || kept.iter().flatten().map(Vec::len).sum::<usize>() > MOST_BYTES {
            kept.pop_front();
        }
    });
    Ok(shown)
}
