//! Results as data. The page, the CSV files, the workbook and the report all render a [`Document`].

use crate::chart::Chart;
use crate::table::ResultTable;
use base::{Error, Notice, NoticeKind};
use serde::{Deserialize, Serialize};

/// The result of one analysis, which says what to show and leaves the layout to its renderer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Document {
    /// In reading order.
    pub blocks: Vec<Block>,
}

/// One part of a document, laid out below the part before it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Block {
    /// The title of the blocks that follow.
    Heading(String),
    /// A paragraph, without markup.
    Text(String),
    /// The answer, in large type.
    Figures(Vec<Figure>),
    /// A note, a warning, or the reason why something is missing.
    Notice(Notice),
    /// Rows that can also be saved as CSV or as a sheet of the workbook.
    Table(ResultTable),
    /// Charts that sit side by side where there is room.
    Charts(Vec<Chart>),
    /// Buttons on the page, each with its label and the text that it copies.
    Copies(Vec<(String, String)>),
    /// An equation, with the spreadsheet formula that its Copy button gives.
    Equation {
        /// The name of the formula, shown before it.
        label: String,
        /// The equation as a reader sees it.
        text: String,
        /// The same equation in the syntax of a spreadsheet cell.
        spreadsheet: String,
    },
}

/// One headline result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    /// The quantity, shown above the value.
    pub label: String,
    /// Already formatted for display.
    pub value: String,
    /// A short line below the value, such as its range or its method.
    pub detail: String,
}

impl Figure {
    /// Takes the three texts from top to bottom, as they are shown.
    pub fn new(label: impl Into<String>, value: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), detail: detail.into() }
    }
}

impl Document {
    /// Starts a new section at the end of the document.
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    /// Adds a paragraph, without markup.
    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    /// Adds a row of headline results.
    pub fn figures(&mut self, figures: impl Into<Vec<Figure>>) {
        self.blocks.push(Block::Figures(figures.into()));
    }

    /// Says what was done to the data, or what a result rests on.
    pub fn note(&mut self, kind: NoticeKind, text: impl Into<String>) {
        self.blocks.push(Block::Notice(Notice::note(kind, text)));
    }

    /// Gives a reason to distrust a result.
    pub fn warn(&mut self, kind: NoticeKind, text: impl Into<String>) {
        self.blocks.push(Block::Notice(Notice::warning(kind, text)));
    }

    /// Says why a part of the result is missing.
    pub fn fail(&mut self, error: Error) {
        self.blocks.push(Block::Notice(error.into()));
    }

    /// Adds a block for each notice, at its own level.
    pub fn notices(&mut self, notices: &[Notice]) {
        self.blocks.extend(notices.iter().cloned().map(Block::Notice));
    }

    /// Adds a table, which also becomes a sheet of the workbook.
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

    /// Moves the blocks of another document to the end of this one.
    pub fn append(&mut self, other: Self) {
        self.blocks.extend(other.blocks);
    }

    /// The same, without the notices and the charts that this one has already.
    pub fn append_new(&mut self, other: Self) {
        for block in other.blocks {
            match block {
                Block::Notice(notice)
                    if self.blocks.iter().any(|own| matches!(own, Block::Notice(own) if *own == notice)) => {}
                Block::Charts(mut charts) => {
                    charts.retain(|chart| self.charts().all(|own| own.title != chart.title));
                    charts.into_iter().for_each(|chart| self.chart(chart));
                }
                block => self.blocks.push(block),
            }
        }
    }

    /// The runs of blocks between the headings, each with the heading above it. The first may have none.
    fn runs(&self) -> impl Iterator<Item = (&str, &[Block])> {
        self.blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))).map(|run| match run {
            [Block::Heading(heading), blocks @ ..] => (heading.as_str(), blocks),
            blocks => ("", blocks),
        })
    }

    /// What it leads with: the first run of blocks, without its heading.
    pub fn opening(&self) -> &[Block] {
        self.runs().next().map_or(&[], |(_, blocks)| blocks)
    }

    /// The blocks under a heading. Empty if it has no such heading.
    pub fn under(&self, heading: &str) -> &[Block] {
        self.runs().find(|(own, _)| *own == heading).map_or(&[], |(_, blocks)| blocks)
    }

    /// The charts in reading order.
    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Charts(charts) => charts.as_slice(),
            _ => &[],
        })
    }

    /// The table blocks in reading order, without the data of charts.
    pub fn tables(&self) -> impl Iterator<Item = &ResultTable> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        })
    }
}
