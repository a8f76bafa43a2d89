//! When a worker has grown too large to keep.

use base::Result;
use std::rc::Rc;
use workbench::job::{AssetId, Context, Host};

/// A worker whose memory is as large as a test says, in MB.
struct Growing(std::cell::Cell<u64>);

impl Host for Growing {
    fn read(&self, _: &AssetId) -> Option<Vec<u8>> {
        None
    }

    fn write(&self, _: &AssetId, _: Vec<u8>) -> Result<()> {
        Ok(())
    }

    fn memory_bytes(&self) -> u64 {
        self.0.get() << 20
    }
}

#[test]
fn a_worker_is_oversized_only_by_memory_that_grew_for_nothing_it_remembers() {
    let host = Rc::new(Growing(2.into()));
    let context = Context::new(host.clone());
    let grow_to = |megabytes: u64, outcome: Result<()>| {
        let make = || {
            host.0.set(megabytes);
            outcome
        };
        drop(context.remember(&megabytes, make));
        context.is_oversized()
    };
    let refusal = || Err(base::error!(Limit, "Too large."));
    assert!(!grow_to(100, refusal()));
    assert!(!grow_to(105, Ok(())));
    assert!(grow_to(500, refusal()));
    assert!(!grow_to(900, Ok(())));
}
