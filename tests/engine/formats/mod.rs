//! The binary and special formats of tables and scans.

pub mod scans;
pub mod workbooks;

use crate::common::*;

fn case(name: &str) -> Vec<u8> {
    shared(&format!("../cases/files/{name}"))
}
