//! The Design page: the envelopes and the poles of all sets, and their design values.

use super::outcome::Outcome;
use super::settings::Input;
use super::tables::Site;
use crate::features::strength;
use crate::features::strength::envelope::{envelope_chart, straight};
use crate::job::Context;
use crate::topic::Topic;
use base::text::{count, fixed, list};
use base::{Level, Notice, NoticeKind, Result};
use document::chart::{Chart, Mark, Shape};
use document::{Block, Document, Figure};

/// The chosen set's design values, and how many sets have theirs.
fn figures(site: &Site, chosen: &Outcome) -> Vec<Figure> {
    let name = &chosen.set.name;
    let ready = site.outcomes.iter().filter(|outcome| outcome.values.is_some()).count();
    let all = format!("{ready} of {}", site.outcomes.len());
    let sets = Figure::new("Sets with design values", all, "Each stands on its own measurements");
    let Some(values) = chosen.values else {
        return vec![Figure::new("Design c, φ", "–", format!("{name}: {}", chosen.remark)), sets];
    };
    let line = format!("{}, {}°", site.unit.text(values.line.cohesion_mpa), fixed(values.line.friction_deg, 1));
    let basis = if values.secant_deg.is_nan() {
        "as adopted".into()
    } else {
        format!("characteristic, {}", site.factors_in_words())
    };
    let joint = values.joint;
    let curved = format!("{}, {} MPa, {}°", fixed(joint.jrc, 1), fixed(joint.jcs_mpa, 1), fixed(joint.friction_deg, 1));
    vec![
        Figure::new("Design c, φ", line, format!("{name}: {basis}")),
        Figure::new("JRCn, JCSn, φr", curved, format!("{name}: for Barton-Bandis, at the block size")),
        sets,
    ]
}

/// Each set's characteristic envelope, with its design line dashed. One without a block size is called a laboratory one.
fn envelopes(site: &Site) -> Chart {
    let unit = site.unit;
    let mut chart = envelope_chart("Characteristic envelopes, and design lines dashed", unit).of_rows("Set");
    for (colour, outcome) in
        site.outcomes.iter().enumerate().filter(|(_, outcome)| !outcome.summary.envelope.is_empty())
    {
        let name = &outcome.set.name;
        let points: Vec<[f64; 2]> = outcome.summary.envelope.iter().map(|&point| unit.point(point)).collect();
        let end = [points[points.len() - 1]];
        chart = match outcome.set.strength.settings.block_m {
            Some(_) => chart.line(name, colour, points),
            None => chart.add(&format!("{name}, laboratory"), Mark::Hair, colour, points),
        };
        chart = chart.named_dots("", colour, &end, |_| name.clone());
        if let Some((values, complete)) = outcome.values.zip(outcome.summary.complete.as_ref()) {
            chart = chart.guide(Mark::Dashes, colour, straight(complete.range_mpa, unit, values.line));
        }
    }
    chart
}

/// The pole of each set whose orientation is known.
fn poles(site: &Site) -> Chart {
    let mut chart =
        Chart::new("Poles of the sets", "Dip direction (°)", "Dip (°)").shape(Shape::Stereonet).of_rows("Set");
    for (colour, outcome) in site.outcomes.iter().enumerate() {
        if let Ok([Some(dip), Some(direction)]) = outcome.set.strength.settings.orientation() {
            chart = chart.named_dots("", colour, &[[direction, dip]], |_| outcome.set.name.clone());
        }
    }
    chart
}

/// Each notice once, with the sets that it is about.
fn notices(site: &Site) -> Vec<Notice> {
    let mut shared: Vec<(&Notice, Vec<&String>)> = Vec::new();
    for outcome in &site.outcomes {
        for notice in &outcome.summary.notices {
            match shared.iter_mut().find(|(other, _)| *other == notice) {
                Some((_, sets)) => sets.push(&outcome.set.name),
                None => shared.push((notice, vec![&outcome.set.name])),
            }
        }
    }
    shared.sort_by_key(|(notice, _)| notice.level == Level::Note);
    shared
        .into_iter()
        .map(|(notice, sets)| Notice { text: format!("{}: {}", list(&sets, 6), notice.text), ..notice.clone() })
        .collect()
}

/// The whole site.
pub fn show(input: &Input, context: &Context) -> Result<Document> {
    input.factors.check()?;
    let outcomes = (0..input.sets.len()).map(|place| {
        context.progress(place as f64 / input.sets.len() as f64);
        context.quietly(|| Outcome::of(&input.sets[place], input.factors, context))
    });
    let site = &Site { outcomes: outcomes.collect(), factors: input.factors, unit: input.unit };
    let mut document = Document::default();
    document.figures(figures(site, &site.outcomes[input.chosen]));
    if let Some(set) = input.sets.iter().find(|set| set.strength.is_synthetic()) {
        strength::show::mark(&set.strength, &mut document);
    }
    let unplaced = site
        .outcomes
        .iter()
        .filter(|outcome| !matches!(outcome.set.strength.settings.orientation(), Ok([Some(_), Some(_)])))
        .count();
    if unplaced > 0 {
        document.note(
            NoticeKind::Missing,
            format!("The stereonet leaves out {} with no dip and dip direction.", count(unplaced, "set")),
        );
    }
    document.chart(envelopes(site));
    document.chart(poles(site));
    let [straight, curved] = [site.for_mohr_coulomb(), site.for_barton_bandis()];
    document.table(site.design_values());
    let copies = [("Copy for Mohr-Coulomb", &straight), ("Copy for Barton-Bandis", &curved)];
    document.blocks.push(Block::Copies(copies.map(|(label, table)| (label.into(), table.to_cells())).into()));
    document.notices(&notices(site));
    document.heading(Topic::ForMohrCoulomb);
    document.table(straight);
    document.heading(Topic::ForBartonBandis);
    document.table(curved);
    document.heading(Topic::DesignBasis);
    document.table(site.basis());
    Ok(document)
}
