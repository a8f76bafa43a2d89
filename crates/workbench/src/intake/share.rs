//! The part of a file that belongs to one joint set.

use super::limits;
use base::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The rows of a file that a joint set starts from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Rows {
    /// The whole file.
    #[default]
    All,
    /// Those that have this name in the file's Set column.
    OfSet(String),
    /// The set holds the file only for profiles that were moved in.
    None,
}

/// What a joint set takes from a file. Several sets may hold one file, each with its share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// What it starts from.
    pub rows: Rows,
    /// Further profiles, by their names in the file.
    pub moved_in: Vec<String>,
    /// Profiles that are now another set's.
    pub moved_out: Vec<String>,
}

impl Share {
    /// The share that the file's Set column gives to a name.
    pub fn of_set(name: &str) -> Self {
        Self { rows: Rows::OfSet(name.into()), ..Self::default() }
    }

    /// Whether it has a profile or a test, given its name and what the Set column says of it. Without that column it has all.
    pub fn has(&self, name: &str, set: Option<&str>) -> bool {
        let is_own = match &self.rows {
            Rows::All => true,
            Rows::OfSet(own) => set.is_none_or(|set| set == own),
            Rows::None => false,
        };
        let is_among = |names: &[String]| names.iter().any(|other| other == name);
        is_among(&self.moved_in) || (is_own && !is_among(&self.moved_out))
    }

    /// Whether it still means something in a file whose Set column has these names.
    pub fn fits(&self, sets: &[String]) -> bool {
        match &self.rows {
            Rows::All => sets.is_empty(),
            Rows::OfSet(own) => sets.contains(own),
            Rows::None => true,
        }
    }

    /// Takes a profile in, or gives it up.
    pub fn shift(&mut self, name: &str, is_taken: bool) {
        let (gaining, losing) = match is_taken {
            true => (&mut self.moved_in, &mut self.moved_out),
            false => (&mut self.moved_out, &mut self.moved_in),
        };
        match losing.iter().position(|other| other == name) {
            Some(place) => drop(losing.remove(place)),
            None => gaining.push(name.into()),
        }
    }
}

/// The names in a Set column, each once, as they first come. Fails if there are more than a project can hold.
pub fn distinct_sets<'a>(column: impl IntoIterator<Item = &'a str>) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for name in column {
        if names.iter().all(|known| known != name) {
            names.push(name.into());
        }
        ensure!(
            names.len() <= limits::JOINT_SETS,
            Invalid,
            "The column of sets names more than the limit of {}. If it holds something else, give it another role.",
            limits::JOINT_SETS
        );
    }
    Ok(names)
}
