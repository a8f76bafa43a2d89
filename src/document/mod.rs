//! Results as data. The page, the CSV files, the workbook and the report all render a [`Document`].

mod number;
mod table;

pub use number::{Digits, count, fixed, list, significant};
pub use table::{Cells, Column, ResultTable};

use crate::chart::Chart;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Document {
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Block {
    Heading(String),
    Text(String),
    /// The answer, in large type.
    Figures(Vec<Figure>),
    Notice(Notice),
    Table(ResultTable),
    /// Charts that sit side by side where there is room.
    Charts(Vec<Chart>),
    /// An equation, with the spreadsheet formula that its Copy button gives.
    Equation {
        label: String,
        text: String,
        spreadsheet: String,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    pub label: String,
    pub value: String,
    pub detail: String,
}

impl Figure {
    pub fn new(label: impl Into<String>, value: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), detail: detail.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    /// What was done to the data, or what a result rests on.
    Note(String),
    /// A reason to distrust a result.
    Warning(String),
    /// Why a part of the result is missing.
    Error(String),
}

impl Notice {
    pub fn text(&self) -> &str {
        let (Self::Note(text) | Self::Warning(text) | Self::Error(text)) = self;
        text
    }

    /// The word that stands before the text, which is also its style's name.
    pub fn level(&self) -> &'static str {
        match self {
            Self::Note(_) => "Note",
            Self::Warning(_) => "Warning",
            Self::Error(_) => "Error",
        }
    }
}

impl Document {
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn figures(&mut self, figures: impl Into<Vec<Figure>>) {
        self.blocks.push(Block::Figures(figures.into()));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Notice(Notice::Note(text.into())));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Notice(Notice::Warning(text.into())));
    }

    pub fn notices(&mut self, notices: &[Notice]) {
        self.blocks.extend(notices.iter().cloned().map(Block::Notice));
    }

    pub fn table(&mut self, table: ResultTable) {
        self.blocks.push(Block::Table(table));
    }

    /// Adds a chart beside any that come directly before it.
    pub fn chart(&mut self, chart: Chart) {
        match self.blocks.last_mut() {
            Some(Block::Charts(charts)) => charts.push(chart),
            _ => self.blocks.push(Block::Charts(vec![chart])),
        }
    }

    pub fn append(&mut self, other: Self) {
        self.blocks.extend(other.blocks);
    }

    pub fn tables(&self) -> impl Iterator<Item = &ResultTable> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        })
    }
}
