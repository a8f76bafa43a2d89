//! The calculation report, as HTML.

use super::{Project, Section, workbook};
use crate::chart::{self, Shape};
use crate::document::{Block, Document, Notice, ResultTable, count, list};
use crate::import::{Answer, Kind, Source};
use crate::job::{Asset, Context, Job, Lane, Raw};
use crate::pages::{Part, Shown};
use crate::{Error, Result};
use html_escape::encode_text as text;
use serde::{Deserialize, Serialize};
use std::cell::Cell;

/// A longer table is cut short in the report, and is whole in the workbook.
const MOST_ROWS: usize = 300;
/// About as many characters as fit across an A4 page. A wider table goes on below itself.
const PAGE_CHARACTERS: usize = 104;

/// The report's body, in pieces that the page can add one at a time.
#[derive(Serialize, Deserialize)]
pub struct Report {
    project: Project,
    date: String,
    results: Vec<(Section, Document)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum ReportFormat {
    Html,
    /// With the tables of every section, chosen or not. Only the race, which takes seconds, must be chosen.
    Workbook,
}

#[derive(Serialize, Deserialize)]
pub struct Export(pub Report, pub ReportFormat);

/// How a file was read: its units, and what the user said about it.
fn choices(kind: Kind, source: &Source, context: &Context) -> String {
    let units = kind.preview(source, context).map(|preview| preview.units()).filter(|units| !units.is_empty());
    let describe = |answer: &Answer| {
        Some(match answer {
            Answer::Sheet(name) => format!("sheet {name}"),
            Answer::Decimal(mark) => format!("decimal {mark:?}").to_lowercase(),
            Answer::Role(column, role) => format!("column {} as {}", column + 1, role.label()),
            Answer::Unit(column, unit) => format!("column {} in {unit}", column + 1),
            // The units say it already.
            Answer::LengthUnit(_) => return None,
            Answer::SpacingMm(spacing) => format!("spacing {spacing} mm"),
            Answer::Typed => "typed on the page".into(),
            Answer::Proceed => "confirmed as it is".into(),
        })
    };
    source
        .synthetic
        .then(|| "synthetic".to_string())
        .into_iter()
        .chain(units)
        .chain(source.standing_answers().filter_map(describe))
        .collect::<Vec<_>>()
        .join("; ")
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
        let parts_of = |section: Section| section.parts(&project).into_iter().map(move |part| (section, part));
        let parts: Vec<_> = Section::ALL.into_iter().filter(is_wanted).flat_map(parts_of).collect();
        let (count, done) = (parts.len() as f64, Cell::new(0.0));
        let run = async |(section, part)| {
            let mut document = Document::default();
            match show(part).await {
                Ok(shown) => document = shown.document,
                Err(error @ Error::Interrupted(_)) => return Err(error),
                Err(error) => document.notices(&[Notice::Error(error.to_string())]),
            }
            done.set(done.get() + 1.0);
            progress(done.get() / count);
            Ok((section, document))
        };
        let results = futures::future::try_join_all(parts.into_iter().map(run)).await?;
        Ok(Self { project, date, results })
    }

    fn front(&self, context: &Context) -> Document {
        let (project, details, mut document) = (&self.project, &self.project.details, Document::default());
        let seeds = [
            ("study", project.study.settings.seed),
            ("mixture", project.study.mixture.seed),
            ("strength", project.strength.settings.seed),
            ("forecast", project.forecast.settings.simulation.seed),
        ];
        let facts = [
            ("Project", project.name.clone()),
            ("Client", details.client.clone()),
            ("Site", details.site.clone()),
            ("Reference", details.reference.clone()),
            ("Prepared by", details.prepared_by.clone()),
            ("Checked by", details.checked_by.clone()),
            ("Date", self.date.clone()),
            ("Program", format!("Rockbench {}", crate::VERSION)),
            ("Seeds", seeds.map(|(name, seed)| format!("{name} {seed}")).join(", ")),
        ];
        document.table(ResultTable::facts("Project details", &facts));
        details.notes.lines().filter(|line| !line.trim().is_empty()).for_each(|line| document.text(line));
        // Files that were read alike share a row.
        let mut used: Vec<(Kind, Vec<&String>, String)> = Vec::new();
        for kind in Project::KINDS {
            for source in project.sources(kind) {
                let read_with = choices(kind, source, context);
                match used.iter_mut().find(|row| row.0 == kind && row.2 == read_with) {
                    Some(row) => row.1.push(&source.name),
                    None => used.push((kind, vec![&source.name], read_with)),
                }
            }
        }
        if !used.is_empty() {
            document.table(
                ResultTable::new("Input files", "Data", used.iter().map(|row| row.0.name()))
                    .text("File", used.iter().map(|row| list(&row.1, MOST_ROWS)))
                    .text("Read with", used.iter().map(|row| &row.2)),
            );
        }
        if project.study.source.is_some() && project.current_study().is_none() {
            document.warn("The study has not finished, so its results are not in this report.");
        }
        document
    }

    fn sections(self, context: &Context) -> Vec<(&'static str, Document)> {
        let mut sections = vec![("Project", self.front(context))];
        for (section, document) in self.results.into_iter().filter(|(_, document)| !document.blocks.is_empty()) {
            match sections.last_mut() {
                Some((title, earlier)) if *title == section.title() => earlier.append(document),
                _ => sections.push((section.title(), document)),
            }
        }
        sections
    }

    fn pieces(self, context: &Context) -> Result<Vec<String>> {
        let mut pieces = vec![format!("<h2 class=\"title\">Calculation report: {}</h2>", text(&self.project.name))];
        for (number, (title, document)) in self.sections(context).into_iter().enumerate() {
            pieces.push(format!("<h3>{} {title}</h3>", number + 1));
            pieces.extend(document.blocks.iter().map(block).collect::<Result<Vec<_>>>()?.concat());
        }
        Ok(pieces)
    }
}

impl Job for Report {
    type Output = Vec<String>;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Vec<String>> {
        self.pieces(context)
    }
}

impl Job for Export {
    type Output = Asset<Raw>;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Asset<Raw>> {
        let Self(report, format) = self;
        let title = text(&report.project.name).into_owned();
        context.store_file(match format {
            ReportFormat::Workbook => workbook::write(&report.sections(context))?,
            ReportFormat::Html => format!(
                "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><title>{title}</title><style>{}</style></head><body><main class=\"report\">{}</main></body></html>\n",
                include_str!("../../style/report.css"),
                report.pieces(context)?.concat()
            )
            .into_bytes(),
        })
    }
}

fn block(block: &Block) -> Result<Vec<String>> {
    Ok(vec![match block {
        Block::Heading(heading) => format!("<h4>{}</h4>", text(heading)),
        Block::Text(paragraph) => format!("<p>{}</p>", text(paragraph)),
        Block::Notice(notice) => {
            format!("<p class=\"said {0}\"><b>{0}.</b> {1}</p>", notice.level(), text(notice.text()))
        }
        Block::Equation { label, text: equation, .. } => format!("<p><b>{}</b> {}</p>", text(label), text(equation)),
        Block::Table(result) => return Ok(table(result)),
        Block::Figures(figures) => {
            let each = figures.iter().map(|figure| {
                format!("<p>{}<b>{}</b>{}</p>", text(&figure.label), text(&figure.value), text(&figure.detail))
            });
            format!("<div class=\"answers\">{}</div>", each.collect::<String>())
        }
        Block::Charts(charts) => {
            let figure = |chart: &chart::Chart| {
                let (class, width) = match chart.shape {
                    Shape::Wide | Shape::Tall => ("whole", 860),
                    Shape::Small => ("third", 280),
                    Shape::Normal | Shape::Polar => ("half", 420),
                };
                let label = html_escape::encode_double_quoted_attribute(&chart.title);
                let svg = chart::svg(chart, width, false)?.replacen(
                    "<svg ",
                    &format!("<svg role=\"img\" aria-label=\"{label}\" "),
                    1,
                );
                Ok(format!("<figure class=\"{class}\"><figcaption>{}</figcaption>{svg}</figure>", text(&chart.title)))
            };
            return charts.iter().map(figure).collect();
        }
    }])
}

fn table(table: &ResultTable) -> Vec<String> {
    let rows = 0..table.rows().min(MOST_ROWS);
    // Text wraps, so it counts for no more than a readable column.
    let width = |column: &crate::document::Column| {
        let cells = rows.clone().map(|row| column.shown(row).chars().count()).max().unwrap_or(0).min(24);
        2 + cells.max(column.heading.split(' ').map(|word| word.chars().count()).max().unwrap_or(0))
    };
    let (mut bands, mut used): (Vec<Vec<usize>>, usize) = (vec![vec![0]], width(&table.columns[0]));
    for (index, column) in table.columns.iter().enumerate().skip(1) {
        used += width(column);
        match bands.last_mut() {
            Some(band) if used <= PAGE_CHARACTERS => band.push(index),
            _ => (used, _) = (width(&table.columns[0]) + width(column), bands.push(vec![0, index])),
        }
    }
    let mut html = Vec::new();
    for (number, band) in bands.iter().enumerate() {
        let cells = |row: Option<usize>| {
            let cell = |&index: &usize| {
                let column = &table.columns[index];
                let class = if column.numbers().is_some() { " class=\"n\"" } else { "" };
                match row {
                    None => format!("<th scope=\"col\"{class}>{}</th>", text(&column.heading)),
                    Some(row) if index == 0 => format!("<th scope=\"row\"{class}>{}</th>", text(&column.shown(row))),
                    Some(row) => format!("<td{class}>{}</td>", text(&column.shown(row))),
                }
            };
            format!("<tr>{}</tr>", band.iter().map(cell).collect::<String>())
        };
        let (continued, body) =
            (if number > 0 { ", continued" } else { "" }, rows.clone().map(Some).map(cells).collect::<String>());
        html.push(format!(
            "<table><caption>{}{continued}</caption><thead>{}</thead><tbody>{body}</tbody></table>",
            text(&table.caption),
            cells(None)
        ));
    }
    let cut = if table.rows() > MOST_ROWS {
        format!("The first {MOST_ROWS} of {}. The workbook has them all. ", count(table.rows(), "row"))
    } else {
        String::new()
    };
    html.push(format!("<p class=\"foot\">{cut}{}</p>", text(&table.footnote)));
    html
}
