//! Gives each column of a table its role.
//!
//! Headings come first, the stronger claim before the weaker. The schema then judges the remaining columns by their
//! values. The user's choices are laid over that result, so that each of them changes no other column.

use super::answer::Answer;
use super::names::{Claim, End, Evidence};
use super::planned::{Doubt, Planned};
use super::role::Role;
use super::schema::Schema;
use formats::{Column, Table};
use std::cmp::Reverse;

/// Whether a column's unit and values are those of a role, as they must be under a doubtful name.
fn agrees(role: Role, column: &Column) -> bool {
    let heading = &column.heading;
    let stated = heading.known_unit().zip(role.unit()).filter(|(unit, wanted)| unit.dimension == wanted.dimension);
    let fits_unit = stated.is_some() || !heading.has_unit();
    match role {
        _ if role.is_label() => fits_unit && (column.is_whole() || !column.is_numeric()),
        Role::Chainage | Role::X | Role::Y => fits_unit && column.runs_one_way(),
        _ if stated.is_some() => true,
        _ => fits_unit && !column.counts_rows() && role.usual().is_none_or(|usual| usual.contains(column.middle())),
    }
}

/// What a column's heading claims, if its unit and values allow it.
fn claim_of(column: &Column, schema: &Schema) -> Option<(Claim, Option<End>)> {
    let heading = &column.heading;
    let (end, bare_name) = End::split(&heading.name);
    // Only a property of the ground has a range, so "Dip min" is not the dip.
    let end = end.filter(|_| schema.has_ranges);
    let claim = match end {
        Some(_) => Claim::among(&bare_name, &Role::properties().collect::<Vec<_>>()),
        None => Claim::among(&heading.name, schema.roles),
    };
    // In "Peak slope (BI)" the brackets hold the name.
    let in_brackets = Claim::among(&heading.unit, schema.roles).filter(|inner| match claim {
        Some(claim) => inner.role == claim.role,
        None => heading.known_unit().is_none() && inner.evidence > Evidence::DoubtfulName,
    });
    let claim = claim.or(in_brackets)?;
    let units = heading.known_unit().zip(claim.role.unit()).filter(|_| in_brackets.is_none());
    let is_other_quantity = units.is_some_and(|(unit, wanted)| unit.dimension != wanted.dimension);
    let is_text = !claim.role.is_label() && !column.is_numeric() && !column.is_empty();
    let evidence = match claim.evidence {
        // It gives way to any better column, and is otherwise asked about or refused by its cell.
        Evidence::ExactName if is_other_quantity || is_text || column.is_empty() => Evidence::DoubtfulName,
        _ if is_other_quantity || is_text => return None,
        Evidence::DoubtfulName if !agrees(claim.role, column) => return None,
        evidence => evidence,
    };
    // A measured rate counts before a planned one, even while nothing has been measured.
    let evidence = if claim.is_qualified && column.is_empty() { claim.evidence } else { evidence };
    Some((Claim { evidence, ..claim }, end))
}

/// The roles that the headings give. Where two columns have an equal claim, the first holds it in doubt.
pub fn by_names(table: &Table, schema: &Schema) -> Vec<Planned> {
    let mut plan = vec![Planned::FREE; table.columns.len()];
    let claim_at = |(at, column): (usize, &Column)| claim_of(column, schema).map(|(claim, end)| (at, claim, end));
    let mut claims: Vec<_> = table.columns.iter().enumerate().filter_map(claim_at).collect();
    let rank = |role: Role| schema.roles.iter().position(|other| *other == role);
    claims.sort_by_key(|(_, claim, _)| (Reverse(claim.strength()), rank(claim.role), claim.place));
    let mut held: Vec<(usize, Claim, Option<End>)> = Vec::new();
    for (at, claim, end) in claims {
        plan[at].named = Some(claim.role);
        plan[at].end = end;
        let rival =
            held.iter().find(|(_, other, its_end)| *its_end == end && schema.are_rivals(other.role, claim.role));
        let Some(&(first, other, _)) = rival else {
            plan[at].role = claim.role;
            plan[at].evidence = claim.evidence;
            held.extend(schema.are_rivals(claim.role, claim.role).then_some((at, claim, end)));
            continue;
        };
        if other.role == claim.role && other.strength() == claim.strength() && !claim.role.is_label() {
            let text = format!("More than one column could be {}. Which is it?", End::name(end, claim.role.label()));
            plan[first].doubt.get_or_insert(Doubt { text, rivals: Vec::new() }).rivals.push(at);
        }
    }
    plan
}

/// Whether a column's heading gives it a role beyond doubt: by a known name, with a unit or values that fit.
pub(super) fn is_known_as(role: Role, planned: &Planned, column: &Column) -> bool {
    let fits = match column.heading.known_unit() {
        Some(unit) => role.unit().is_some_and(|wanted| wanted.dimension == unit.dimension),
        None => {
            let is_plausible = role.plausible().is_none_or(|span| span.contains(column.middle()));
            !column.heading.has_unit() && is_plausible && planned.evidence > Evidence::DoubtfulName
        }
    };
    planned.role == role && fits
}

/// The role that the user's choice amounts to. As an input, a column that is known for UCS is still UCS.
fn meant(chosen: Role, automatic: &Planned, column: &Column) -> Role {
    match (chosen, automatic.named.filter(|&named| is_known_as(named, automatic, column))) {
        (Role::Target, Some(named)) if named.is_target() => named,
        (Role::Input, Some(named)) if named.property().is_some() || named.statistic().is_some() => named,
        _ => chosen,
    }
}

/// Gives a column the user's choice. A column that had that role gives it up, and only then does another change.
fn choose(plan: &mut [Planned], automatic: &[Planned], at: usize, role: Role, schema: &Schema) {
    let end = automatic[at].end.filter(|_| role.property().is_some());
    plan[at] = Planned { role, end, evidence: Evidence::Choice, named: automatic[at].named, ..Planned::FREE };
    let clashes = |one: &Planned, other: &Planned| one.end == other.end && schema.are_rivals(one.role, other.role);
    for other in (0..plan.len()).filter(|&other| other != at) {
        // The choice answers a question that this column was one of the answers to.
        if plan[other].role == role && plan[other].doubt.as_ref().is_some_and(|doubt| doubt.rivals.contains(&at)) {
            plan[other] = Planned { named: plan[other].named, ..Planned::FREE };
        }
        if !clashes(&plan[other], &plan[at]) {
            continue;
        }
        let before = &automatic[other];
        plan[other] = Planned { named: before.named, ..Planned::FREE };
        if !plan.iter().any(|planned| clashes(planned, before)) {
            plan[other] = before.clone();
        } else if before.role == Role::Target && before.evidence == Evidence::Values {
            // It was the target only for being the last of the inputs.
            plan[other].guess(Role::Input);
        }
    }
}

/// The role of every column.
pub fn plan(table: &Table, answers: &[Answer], schema: &Schema) -> Vec<Planned> {
    let mut automatic = by_names(table, schema);
    (schema.guess)(table, &mut automatic);
    let mut plan = automatic.clone();
    for answer in answers {
        let Some(at) = table.columns.iter().position(|column| Some(column.position) == answer.column()) else {
            continue;
        };
        match answer {
            Answer::Role(_, role) => {
                let role = meant(*role, &automatic[at], &table.columns[at]);
                choose(&mut plan, &automatic, at, role, schema);
            }
            Answer::Gives(_, input) => {
                for other in plan.iter_mut().filter(|other| other.gives.as_ref() == Some(input)) {
                    other.free();
                }
                choose(&mut plan, &automatic, at, Role::Input, schema);
                plan[at].gives = Some(input.clone());
            }
            _ => {}
        }
    }
    plan
}
