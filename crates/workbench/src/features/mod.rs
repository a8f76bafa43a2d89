//! A folder for each feature, with its settings, its columns, its example, what it shows and its saved forms.
//!
//! Each uses only those before it: `study`, `profiles`, `surfaces`, `strength`, `design`, `forecast`.

pub mod design;
pub mod forecast;
pub mod profiles;
pub mod strength;
pub mod study;
pub mod surfaces;
