//! The saved format is types of its own, called forms, apart from those that the engine works in.
//!
//! This module has the means to declare a form, and the forms of the lower crates' models. Each feature's `saved.rs` has
//! its own. A change to any form is a change to the format: see `docs/projects.md`.

mod common;
mod form;
mod json;
mod learners;
mod models;

pub use form::{Form, Saveable};
pub(crate) use form::{saved_enum, saved_settings, saved_struct};
pub use json::{Json, NativeJson};
