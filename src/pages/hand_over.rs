//! Jobs that turn one page's results into another page's input.

use super::{profiles, strength, surface};
use crate::document::{ResultTable, count};
use crate::import::{Kind, Role, Source};
use crate::job::{Context, Job, Lane};
use crate::roughness::statistics;
use crate::stats::{Span, pick};
use crate::{Result, ensure, error};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum HandOver {
    SectionsAsProfiles(surface::Input),
    ProfilesAsStudy(profiles::Input),
}

fn study_table(input: &profiles::Input, context: &Context) -> Result<ResultTable> {
    let results = input.results(context)?;
    let labels = input.measured(&results)?.0;
    let rows: Vec<usize> = (0..labels.len()).filter(|&row| labels[row].is_finite()).collect();
    ensure!(!rows.is_empty(), "No profile has a measured JRC yet. Type or paste the values, then try again.");
    // The coarsest, which every profile can give.
    let interval = Span::of(rows.iter().map(|&row| results.analyses[row].interval_mm)).high;
    let at_interval = |&row: &usize| {
        let analysis = &results.analyses[row];
        analysis
            .statistics_at(interval)
            .ok_or_else(|| error!("Profile {} cannot give statistics at {interval} mm.", analysis.name))
    };
    let specimen = |&row: &usize| results.trace(row).specimen.as_ref().unwrap_or(&results.analyses[row].name);
    let table = ResultTable::new("", "Profile", rows.iter().map(|&row| &results.analyses[row].name))
        .text("Specimen", rows.iter().map(specimen));
    let table = statistics::columns(table, &rows.iter().map(at_interval).collect::<Result<Vec<_>>>()?);
    Ok(table.number(Role::Interval.heading(), vec![interval; rows.len()]).number("JRC", pick(&labels, &rows)))
}

impl Job for HandOver {
    type Output = Source;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Source> {
        match self {
            Self::SectionsAsProfiles(input) => {
                let table = crate::import::profiles::table(&input.measure(context)?.traces);
                Source::of_table(
                    &format!("Sections of {}", input.scan.source.name),
                    &table,
                    input.scan.source.synthetic,
                    context,
                )
            }
            Self::ProfilesAsStudy(input) => {
                let table = study_table(&input, context)?;
                let source =
                    Source::of_table(&count(table.rows(), "labelled profile"), &table, input.is_synthetic(), context)?;
                crate::study::Dataset::load(&source, context)?;
                Ok(source)
            }
        }
    }
}

/// Each specimen's back-calculated JRC, as the text that labels profiles.
#[derive(Serialize, Deserialize)]
pub struct LabelsFromTests(pub strength::Input);

impl Job for LabelsFromTests {
    type Output = String;

    fn run(self, context: &Context) -> Result<String> {
        let (tests, analyses) =
            self.0.back_analyses(self.0.tests.as_ref().ok_or_else(|| error!("No shear tests are open."))?, context)?;
        let usable = tests.tests.iter().zip(analyses).filter(|(_, analysis)| analysis.can_label());
        let lines: Vec<String> =
            usable.map(|(test, analysis)| format!("{}\t{:.2}", test.specimen, analysis.joint.jrc)).collect();
        ensure!(!lines.is_empty(), "No test has a JRC yet. Give JCS and the residual friction angle.");
        Ok(lines.join("\n"))
    }
}

/// A drive's headings and cells as text, for editing in place. Each column keeps its place in the file.
#[derive(Serialize, Deserialize)]
pub struct ReadCells(pub Source);

impl Job for ReadCells {
    type Output = Vec<Vec<String>>;

    fn run(self, context: &Context) -> Result<Self::Output> {
        let table = &Kind::Drive.sheet(&self.0, context)?.table;
        let width = table.columns.last().map_or(0, |column| column.position + 1);
        let mut rows = vec![vec![String::new(); width]; table.lines.len() + 1];
        for column in &table.columns {
            rows[0][column.position] = match column.heading.known_unit() {
                // The unit may have stood beside each number, or in a row of its own.
                Some(unit) => format!("{} ({})", column.heading.name, unit.symbol),
                None if column.heading.text.is_empty() => column.heading.name.clone(),
                None => column.heading.text.clone(),
            };
            rows[1..].iter_mut().enumerate().for_each(|(row, cells)| cells[column.position] = column.label(row));
        }
        Ok(rows)
    }
}
