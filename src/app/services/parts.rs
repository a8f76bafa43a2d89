//! Runs parts, and keeps their latest results, so that a page seen before and the report need not calculate again.

use super::browser;
use super::pool::{self, Pool};
use base::Result;
use lru::LruCache;
use std::cell::RefCell;
use workbench::job::{decode, encode};
use workbench::present::Shown;
use workbench::project::Part;

const MOST_BYTES: usize = 16 << 20;
const MOST_PARTS: usize = 100;

thread_local! {
    /// Each part with its result. Encoded, they keep no asset alive.
static KEPT: RefCell<LruCache<Vec<u8>, Vec<u8>>> = RefCell::new(LruCache::unbounded());
}

pub async fn show(pool: &Pool, part: Part) -> Result<Shown> {
    let key = encode(&part)?;
    if let Some(shown) = KEPT.with_borrow_mut(|kept| kept.get(&key).map(|result| decode(result))) {
        // Otherwise all the blocks of a page would be built in one go.
        browser::pause(0).await;
        return shown;
    }
    let shown = part.show(pool, pool::size()).await?;
    let result = encode(&shown)?;
    KEPT.with_borrow_mut(|kept| {
        kept.put(key, result);
        while kept.len() > MOST_PARTS
            || kept.iter().map(|(part, result)| part.len() + result.len()).sum::<usize>() > MOST_BYTES
        {
            kept.pop_lru();
        }
    });
    Ok(shown)
}
