//! The unit that each column is read in, and the question where that is in doubt.

use super::answer::Answer;
use super::names::Evidence;
use super::plan::is_known_as;
use super::role::Role;
use super::sheet::Sheet;
use super::variable::ReadFrom;
use super::wanted::{ColumnUnit, Wanted};
use base::stats::Span;
use base::text::{list, significant, words};
use base::units::{Dimension, Unit};
use base::{Choice, Error};

/// The units that a title such as "Units: mm", "Value units: m" or "All stresses in kPa" gives to a role.
fn units_in_title(title: &str, role: Role) -> Vec<&'static Unit> {
    let has_any = |words: &[String], wanted: &str| words.iter().any(|word| wanted.split(' ').any(|one| one == word));
    let subjects = match role {
        Role::X | Role::Y | Role::Height => "unit units dimensions coordinates lengths",
        Role::NormalStress | Role::ShearStress => "unit units stress stresses",
        _ => return Vec::new(),
    };
    let is_about_units = has_any(&words(title), subjects);
    let of_clause = |clause: &str| {
        let words = words(clause);
        let is_of_heights = has_any(&words, "z value values height heights");
        let is_of_map = has_any(&words, "x xy lateral");
        let applies = is_of_heights == is_of_map || is_of_heights == (role == Role::Height);
        // A sentence may end in "in", and a fact such as "Normal stress: 500 kPa" in a unit.
        let is_amount = words.iter().rev().nth(1).is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        let last = words.last().filter(|last| !is_amount && (*last != "in" || clause.contains([':', '='])))?;
        Unit::parse(last).filter(|unit| applies && role.unit().is_some_and(|own| own.dimension == unit.dimension))
    };
    title.split([',', ';']).filter(|_| is_about_units).filter_map(of_clause).collect()
}

impl Sheet {
    /// What the heading gives as the unit. Brackets may instead hold a dash, or a name as in "Peak slope (BI)".
    fn headed_unit(&self, at: usize, role: Role) -> Option<&str> {
        let heading = &self.table.columns[at].heading;
        // Profiles that differ in what their brackets hold, such as "J1 (dip)" and "J1 (strike)", are named by it.
        let differs = |other: usize| {
            let other = &self.table.columns[other].heading;
            other.has_unit() && other.known_unit().is_none() && other.unit != heading.unit
        };
        let is_unknown = heading.has_unit() && heading.known_unit().is_none();
        let is_name = role == Role::Height && is_unknown && self.all(Role::Height).into_iter().any(differs);
        (heading.has_unit() && !is_name && Role::recognise(&heading.unit, &[role]).is_none()).then_some(&heading.unit)
    }

    /// Why a column without a unit may not be in the default: a column that goes with it is in another.
    fn other_unit_beside(&self, at: usize, wanted: &Wanted) -> Option<String> {
        let role = self.role(at);
        let are_a_pair = |pair: [Role; 2], other: usize| pair.contains(&role) && pair.contains(&self.role(other));
        let goes_with = |&other: &usize| {
            (role.property().is_some() && self.role(other) == role)
                || are_a_pair([Role::NormalStress, Role::ShearStress], other)
                || are_a_pair([Role::From, Role::To], other)
        };
        let in_other_unit = |other: usize| {
            let unit = self.table.columns[other].heading.known_unit()?;
            (wanted.factor_from(unit.symbol)? != 1.0).then(|| format!("{} is in {}", self.name(other), unit.symbol))
        };
        (0..self.plan.len()).filter(goes_with).find_map(in_other_unit)
    }

    /// The unit that the file's titles give to a role, if they give just one.
    pub(crate) fn titled_unit(&self, role: Role) -> Option<&'static Unit> {
        let above_table = self.table.titles.iter().take_while(|(row, _)| *row == 0);
        let units: Vec<&Unit> = above_table.flat_map(|(_, title)| units_in_title(title, role)).collect();
        units.first().copied().filter(|first| units.iter().all(|unit| unit == first))
    }

    /// The unit that the headings of the columns with this role give, if one does.
    fn headed_length_unit(&self, role: Role) -> Option<&'static Unit> {
        let unit = self.table.columns[self.find(role)?].heading.known_unit();
        unit.filter(|unit| unit.dimension == Dimension::Length)
    }

    /// The unit that the file states elsewhere for a coordinate whose heading has none: in a title, or for x.
    pub(super) fn shared_unit(&self, role: Role) -> Option<&'static Unit> {
        self.titled_unit(role).or_else(|| self.headed_length_unit(Role::X).filter(|_| role != Role::X))
    }

    /// The unit that the user has chosen for a column.
    fn chosen_unit(&self, at: usize, wanted: &Wanted) -> Option<(String, f64)> {
        let position = self.table.columns[at].position;
        self.source.answer(|answer| match answer {
            _ if answer.column() != Some(position) => None,
            Answer::Unit(_, symbol) if wanted.takes_any_unit() => Some((symbol.clone(), 1.0)),
            Answer::Unit(_, symbol) => Some((symbol.clone(), wanted.factor_from(symbol)?)),
            Answer::Factor(_, factor) if !wanted.takes_any_unit() => {
                Some((format!("{} {}", significant(*factor, 6), wanted.symbol).trim().into(), *factor))
            }
            _ => None,
        })
    }

    /// The unit that a column is read in: the user's, the heading's, one stated elsewhere, or else the default.
    pub fn unit(&self, at: usize, wanted: &Wanted) -> ColumnUnit {
        let sure = |symbol: &str, factor, evidence| ColumnUnit { symbol: symbol.into(), factor, evidence, doubt: None };
        if let Some((symbol, factor)) = self.chosen_unit(at, wanted) {
            return sure(&symbol, factor, Evidence::Choice);
        }
        let origin = wanted.variable.and_then(|variable| variable.origin.as_ref());
        let heading = &self.table.columns[at].heading;
        let mut unit = match (origin, self.headed_unit(at, wanted.role)) {
            // The same heading as in the study means the same unit, whatever the user said there that it was.
            (Some(ReadFrom { heading: same, unit, factor }), _) if *same == heading.text => {
                sure(unit, *factor, Evidence::Alias)
            }
            (_, Some(stated)) => self.stated_unit(at, stated, wanted),
            (_, None) => self.unstated_unit(at, wanted),
        };
        unit.doubt = unit.doubt.take().or_else(|| self.unlikely_size(at, &unit, wanted));
        unit
    }

    /// A unit from the heading, which is in doubt unless it converts to the wanted one.
    fn stated_unit(&self, at: usize, stated: &str, wanted: &Wanted) -> ColumnUnit {
        let factor = wanted.factor_from(stated);
        let known = Unit::parse(stated);
        // Where no unit is wanted, brackets such as those of "JRC (field)" hold a remark.
        let is_remark = wanted.symbol.is_empty() && (wanted.role == Role::Input || known.is_none());
        let name = self.name(at);
        let doubt = match wanted.symbol {
            _ if factor.is_some() || wanted.takes_any_unit() || is_remark => None,
            "" => Some(format!("Column {name} is in {stated}, and {} has no unit.", wanted.name)),
            symbol if wanted.role == Role::Input => {
                Some(format!("Column {name} is in {stated}, which cannot be converted to the study's {symbol}."))
            }
            _ => Some(format!("Column {name}: {stated} is not a known unit of {}.", wanted.name)),
        };
        let symbol = known.filter(|_| !wanted.takes_any_unit()).map_or(stated, |unit| unit.symbol).into();
        ColumnUnit { symbol, factor: factor.unwrap_or(1.0), evidence: Evidence::ExactName, doubt }
    }

    /// The unit of a column whose heading has none.
    fn unstated_unit(&self, at: usize, wanted: &Wanted) -> ColumnUnit {
        let is_coordinate = self.schema.is_geometry && matches!(wanted.role, Role::X | Role::Y | Role::Height);
        let given = match is_coordinate {
            true => self.shared_unit(wanted.role).or(self.source.length_unit()),
            false => self.titled_unit(wanted.role),
        };
        if let Some(given) = given {
            let factor = wanted.factor_from(given.symbol).unwrap_or(1.0);
            return ColumnUnit { symbol: given.symbol.into(), factor, evidence: Evidence::Alias, doubt: None };
        }
        // Heights in µm beside positions in mm are usual. Heights in a larger unit than positions are not.
        let of_heights = self.headed_length_unit(Role::Height).filter(|_| is_coordinate && wanted.role != Role::Height);
        let larger =
            of_heights.filter(|unit| unit.size > 1e-3).map(|unit| format!("the heights are in {}", unit.symbol));
        let origin = wanted.variable.and_then(|variable| variable.origin.as_ref());
        let is_fraction = wanted.symbol == "%" && self.table.columns[at].heading.unit == "-";
        let in_study = origin.filter(|origin| origin.factor != 1.0 || is_fraction);
        let in_study = in_study.map(|origin| format!("the study's column was in {}", origin.unit));
        let reason = in_study.or(larger).or_else(|| self.other_unit_beside(at, wanted));
        let doubt = reason.map(|reason| format!("Column {} has no unit, and {reason}.", self.name(at)));
        ColumnUnit { symbol: wanted.symbol.into(), factor: 1.0, evidence: Evidence::None, doubt }
    }

    /// Why a column's middle value is not plausible in this unit, if it is not.
    pub(super) fn unlikely_size(&self, at: usize, unit: &ColumnUnit, wanted: &Wanted) -> Option<String> {
        // A unit that only one of two tables states can be checked only by the values.
        let is_one_sided = wanted.symbol.is_empty() != (unit.evidence == Evidence::None);
        let near_study = wanted.variable.filter(|_| is_one_sided && unit.evidence != Evidence::Alias).map(|variable| {
            let Span { low, high } = variable.range;
            Span::new(low.max(0.0) / 3.0, 3.0 * high.abs().max(low.abs()))
        });
        let plausible = wanted.plausible.or(near_study)?;
        let middle = self.table.columns[at].middle() * unit.factor;
        if !middle.is_finite() || plausible.contains(middle) {
            return None;
        }
        let name = self.name(at);
        let size = format!("{} {}", significant(middle, 4), wanted.symbol);
        let size = size.trim_end();
        Some(match unit.evidence {
            Evidence::None => format!("Column {name} has no unit, and {size} is not a likely {}.", wanted.name),
            _ => format!(
                "Read in {}, column {name} is about {size}, which is not a likely {}.",
                unit.symbol, wanted.name
            ),
        })
    }

    /// Asks for the unit of some columns. The user may also give a factor, or leave the columns out.
    pub fn ask_unit(&self, doubt: &str, columns: &[usize], wanted: &Wanted) -> Error {
        let positions: Vec<usize> = columns.iter().map(|&at| self.table.columns[at].position).collect();
        let unit = |symbol: String| {
            let label = if symbol.is_empty() { "Use the values as they are".into() } else { symbol.clone() };
            (label, Choice::Unit(positions.clone(), symbol))
        };
        let role = |label: &str, role: Role| (label.to_string(), Choice::Role(positions.clone(), role.label().into()));
        let mut choices: Vec<(String, Choice)> = wanted.alternatives().into_iter().map(unit).collect();
        if self.schema.roles.contains(&Role::Target) && wanted.role != Role::Target {
            let plain = if wanted.role.is_target() { Role::Target } else { Role::Input };
            if columns.iter().all(|&at| !is_known_as(wanted.role, &self.plan[at], &self.table.columns[at])) {
                choices.push(role(&format!("It is not {}", wanted.name), plain));
            }
        }
        choices.push(role("Leave it out", Role::Unused));
        let to_wanted = if wanted.symbol.is_empty() { "Factor".into() } else { format!("Factor to {}", wanted.symbol) };
        choices.push((to_wanted, Choice::Factor(positions.clone())));
        let names: Vec<&str> = columns.iter().map(|&at| self.name(at)).collect();
        let which = if names.len() == 1 { "is it".into() } else { format!("are {}", list(&names, 6)) };
        Error::question(format!("{doubt} Which unit {which} in?"), choices)
    }
}
