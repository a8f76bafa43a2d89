//! The calculation report, as HTML.

use super::kind::Kind;
use super::part::Part;
use super::sections::Section;
use super::state::Project;
use crate::VERSION;
use crate::intake::{Answer, Source};
use crate::job::{Asset, Context, Job, Lane, Raw};
use crate::present::Shown;
use base::text::list;
use base::{ErrorKind, NoticeKind, Result};
use document::html::{MOST_ROWS, block, escape as text};
use document::{Document, ResultTable, workbook};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::collections::HashMap;
use strum::IntoEnumIterator;

/// The report's body, in pieces that the page can add one at a time.
#[derive(Serialize, Deserialize)]
pub struct Report {
    project: Project,
    date: String,
    /// Each with the title that it stands under.
    results: Vec<(String, Document)>,
}

/// The kind of file that a report is saved as.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum ReportFormat {
    /// One page that needs no other file, with the sections that the user chose.
    Html,
    /// With the tables of every section, chosen or not. Only the race, which takes seconds, must be chosen.
    Workbook,
}

/// Writes a report as a file.
#[derive(Serialize, Deserialize)]
pub struct Export(pub Report, pub ReportFormat);

/// How a file was read: its units, and what the user said about it.
fn choices(kind: Kind, source: &Source, context: &Context) -> String {
    let units =
        kind.preview(&source.whole(), &[], context).map(|preview| preview.summary()).filter(|units| !units.is_empty());
    let describe = |answer: &Answer| {
        Some(match answer {
            Answer::Sheet(name) => format!("sheet {name}"),
            Answer::Decimal(mark) => format!("decimal {mark:?}").to_lowercase(),
            Answer::HeaderRow(0) => "no headings".into(),
            Answer::HeaderRow(row) => format!("headings in row {row}"),
            Answer::FirstRow(row) => format!("data from row {row}"),
            Answer::Turned(is_turned) => format!("each profile in a {}", if *is_turned { "row" } else { "column" }),
            Answer::IsData(row, is_data) => format!("row {row} {}", if *is_data { "is data" } else { "left out" }),
            Answer::Gives(column, input) => format!("column {} as {input}", column + 1),
            Answer::Factor(column, factor) => format!("column {} times {factor}", column + 1),
            Answer::Confirmed(subject) => format!("confirmed: {subject}"),
            Answer::Role(column, role) => format!("column {} as {}", column + 1, role.label()),
            Answer::Unit(column, unit) => format!("column {} in {unit}", column + 1),
            // The units say it already.
            Answer::LengthUnit(_) => return None,
            Answer::SpacingMm(spacing) => format!("spacing {spacing} mm"),
            Answer::Typed => "typed on the page".into(),
            Answer::Proceed => "confirmed as it is".into(),
        })
    };
    let mut phrases = Vec::new();
    if source.synthetic {
        phrases.push("synthetic".to_string());
    }
    phrases.extend(units);
    phrases.extend(source.standing_answers().filter_map(describe));
    phrases.join("; ")
}

/// "study 1, mixture 1, strength 1, forecast 1": the seed of everything that draws at random.
fn seeds(project: &Project) -> String {
    let of_studies =
        project.study.all().flat_map(|(_, work)| [("study", work.settings.seed), ("mixture", work.mixture.seed)]);
    let of_sets = project.joints.all().map(|(_, set)| ("strength", set.strength.settings.seed));
    let others = of_sets.chain([("forecast", project.forecast.settings.simulation.seed)]);
    let mut named: Vec<String> = of_studies.chain(others).map(|(name, seed)| format!("{name} {seed}")).collect();
    named.dedup();
    named.join(", ")
}

/// Files of one kind that were read alike, and so share a row.
struct FileGroup<'a> {
    kind: Kind,
    names: Vec<&'a String>,
    read_with: String,
}

/// The table of the project's files and how they were read, if it has any.
fn input_files(project: &Project, context: &Context) -> Option<ResultTable> {
    let mut groups: Vec<FileGroup> = Vec::new();
    // Several joint sets may hold one file.
    let mut listed = HashMap::new();
    for (kind, source) in project.all_sources() {
        if listed.insert(&source.file.id, &source.answers) == Some(&source.answers) {
            continue;
        }
        let read_with = choices(kind, source, context);
        match groups.iter_mut().find(|group| group.kind == kind && group.read_with == read_with) {
            Some(group) => group.names.push(&source.name),
            None => groups.push(FileGroup { kind, names: vec![&source.name], read_with }),
        }
    }
    if groups.is_empty() {
        return None;
    }
    let table = ResultTable::new("Input files", "Data", groups.iter().map(|group| group.kind.name()))
        .text("File", groups.iter().map(|group| list(&group.names, MOST_ROWS)))
        .text("Read with", groups.iter().map(|group| &group.read_with));
    Some(table)
}

impl Report {
    /// Has `show` run every part that the format holds. A part that fails leaves its error in its place.
    pub async fn gather(
        project: Project,
        date: String,
        format: ReportFormat,
        show: impl AsyncFn(Part) -> Result<Shown>,
        progress: impl Fn(f64),
    ) -> Result<Self> {
        let is_wanted = |section: &Section| {
            section.is_chosen(&project) || matches!(format, ReportFormat::Workbook) && *section != Section::Race
        };
        let parts: Vec<_> =
            Section::iter().filter(is_wanted).flat_map(|section| section.titled_parts(&project)).collect();
        let count = parts.len() as f64;
        let done = Cell::new(0.0);
        let run = async |(section, part)| {
            let mut document = Document::default();
            match show(part).await {
                Ok(shown) => document = shown.document,
                Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
                Err(error) => document.fail(error),
            }
            done.set(done.get() + 1.0);
            progress(done.get() / count);
            Ok((section, document))
        };
        let results = futures::future::try_join_all(parts.into_iter().map(run)).await?;
        Ok(Self { project, date, results })
    }

    /// The first section: the project's details, its notes and its files.
    fn front(&self, context: &Context) -> Document {
        let project = &self.project;
        let details = &project.details;
        let facts = [
            ("Project", project.name.clone()),
            ("Client", details.client.clone()),
            ("Site", details.site.clone()),
            ("Reference", details.reference.clone()),
            ("Prepared by", details.prepared_by.clone()),
            ("Checked by", details.checked_by.clone()),
            ("Date", self.date.clone()),
            ("Program", format!("Rockbench {}", VERSION)),
            ("Seeds", seeds(project)),
        ];
        let mut document = Document::default();
        document.table(ResultTable::facts("Project details", &facts));
        for line in details.notes.lines().filter(|line| !line.trim().is_empty()) {
            document.text(line);
        }
        if let Some(files) = input_files(project, context) {
            document.table(files);
        }
        for (_, work) in project.study.all().filter(|(_, work)| work.source.is_some() && work.current().is_none()) {
            document.warn(
                NoticeKind::Missing,
                format!("The study has not finished, so its results are not in this report: {}.", work.title()),
            );
        }
        document
    }

    /// Each title with all that stands under it. Parts with nothing to show are left out.
    fn sections(self, context: &Context) -> Vec<(String, Document)> {
        let mut sections = vec![("Project".to_string(), self.front(context))];
        for (section, document) in self.results.into_iter().filter(|(_, document)| !document.blocks.is_empty()) {
            match sections.last_mut() {
                Some((title, earlier)) if *title == section => earlier.append_new(document),
                _ => sections.push((section, document)),
            }
        }
        sections
    }

    /// The body as HTML, with numbered headings.
    fn pieces(self, context: &Context) -> Result<Vec<String>> {
        let mut pieces = vec![format!("<h2 class=\"title\">Calculation report: {}</h2>", text(&self.project.name))];
        for (number, (title, document)) in self.sections(context).into_iter().enumerate() {
            pieces.push(format!("<h3>{} {}</h3>", number + 1, text(&title)));
            pieces.extend(document.blocks.iter().map(block).collect::<Result<Vec<_>>>()?.concat());
        }
        Ok(pieces)
    }

    /// The bytes of a workbook with the tables of every section.
    fn into_workbook(self, context: &Context) -> Result<Vec<u8>> {
        let (titles, documents): (Vec<String>, Vec<Document>) = self.sections(context).into_iter().unzip();
        let sections: Vec<_> = titles.iter().map(String::as_str).zip(documents).collect();
        workbook::write(&sections)
    }

    /// A whole HTML page, with its style sheet inside it.
    fn into_page(self, context: &Context) -> Result<String> {
        let title = text(&self.project.name).into_owned();
        let style = include_str!("../../../../style/report.css");
        let body = self.pieces(context)?.concat();
        Ok(format!(
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><title>{title}</title><style>{style}</style></head><body><main class=\"report\">{body}</main></body></html>\n"
        ))
    }
}

impl Job for Report {
    const NAME: &str = "Report";
    type Output = Vec<String>;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Vec<String>> {
        self.pieces(context)
    }
}

impl Job for Export {
    const NAME: &str = "Export";
    type Output = Asset<Raw>;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Asset<Raw>> {
        let Self(report, format) = self;
        let bytes = match format {
            ReportFormat::Workbook => report.into_workbook(context)?,
            ReportFormat::Html => report.into_page(context)?.into_bytes(),
        };
        context.store_file(bytes)
    }
}

/// Writes one table of results as a CSV file.
#[derive(Serialize, Deserialize)]
pub struct TableCsv(pub ResultTable);

impl Job for TableCsv {
    const NAME: &str = "TableCsv";
    type Output = Asset<Raw>;

    fn run(self, context: &Context) -> Result<Asset<Raw>> {
        context.store_file(self.0.to_csv()?)
    }
}

/// Sorts the rows of a table of results by one of its columns.
#[derive(Serialize, Deserialize)]
pub struct TableOrder(pub document::Column, pub document::Direction);

impl Job for TableOrder {
    const NAME: &str = "TableOrder";
    type Output = Vec<usize>;

    fn run(self, _: &Context) -> Result<Vec<usize>> {
        Ok(self.0.order(self.1))
    }
}
