//! The engine against closed forms, real data and the Python libraries. One binary, so that it links once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod common;
mod design;
mod explain;
mod files;
mod forecast;
mod formats;
mod formulas;
mod history;
mod invariance;
mod joint_sets;
mod learners;
mod plan;
mod profiles;
mod project;
mod properties;
mod saved;
mod study;
mod surfaces;
mod worker;
