//! Files are read as their authors meant, or a question names the cause.

mod drives;
mod invariance;
mod labels;
mod predictions;
mod profiles;
mod revisions;
mod shear_tests;
mod studies;

use crate::common::Desk;
use base::{Error, ErrorKind};
use workbench::intake::{Answer, Source};
use workbench::project::{Inspect, Inspection, Kind};

/// A table with a header, and a row from each index.
fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    let body: String = (0..rows).map(|index| row(index) + "\n").collect();
    if header.is_empty() { body } else { format!("{header}\n{body}") }
}

/// A number from 0 to 1 that has nothing to do with its neighbours, the same for the same arguments.
fn scattered(row: usize, column: usize) -> f64 {
    ((row as f64 * 12.9898 + column as f64 * 78.233 + 1.0).sin() * 43_758.545).rem_euclid(1.0)
}

/// The height in mm of a generated profile at its point `index`. They lie 0.5 mm apart.
fn height(profile: usize, index: usize) -> f64 {
    let at = index as f64;
    let phase = profile as f64;
    let height = 0.9 * (0.05 * at + phase).sin() + (0.1 + 0.03 * phase) * (0.6 * at + 2.0 * phase).sin();
    (height * 1e4).round() / 1e4
}

/// The peak shear stress of a joint with JRC 10, JCS 100 and φr 30.
fn peak(normal: f64) -> f64 {
    normal * (30.0 + 10.0 * (100.0 / normal).log10()).to_radians().tan()
}

fn with(source: &Source, answers: impl IntoIterator<Item = Answer>) -> Source {
    let mut source = source.clone();
    answers.into_iter().for_each(|answer| source.tell(answer));
    source
}

impl Desk {
    fn inspect(&self, kind: Kind, source: &Source) -> Inspection {
        self.local.now(Inspect { kind, sources: vec![source.clone()], needs: Vec::new(), shown: 0 }).unwrap()
    }

    /// Asserts that a file raises a question with these words, and gives the file with one of its answers.
    #[track_caller]
    fn answer(&self, kind: Kind, source: &Source, words: &str, label: &str, typed: Option<f64>) -> Source {
        reply(self.inspect(kind, source).problem.expect("nothing was asked"), kind, source, words, label, typed)
    }

    /// "heading: role" for each column.
    fn roles(&self, kind: Kind, source: &Source) -> Vec<String> {
        let columns = self.inspect(kind, source).preview.unwrap().columns;
        columns.into_iter().map(|column| format!("{}: {}", column.heading, column.role)).collect()
    }
}

#[track_caller]
fn reply(problem: Error, kind: Kind, source: &Source, words: &str, label: &str, typed: Option<f64>) -> Source {
    assert!(problem.text.contains(words), "{:?} lacks {words:?}", problem.text);
    let ErrorKind::Ambiguous(choices) = problem.kind else { panic!("{:?} is no question", problem.text) };
    let chosen = choices.iter().find(|(name, _)| name == label);
    let (_, choice) = chosen.unwrap_or_else(|| panic!("{label:?} is not among {choices:?}"));
    with(source, Answer::of_choice(choice, typed, kind.schema()))
}
