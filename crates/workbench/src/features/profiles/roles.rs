//! What each column of a table of profiles holds, where its heading does not settle that.

use super::shape::Shape;
use crate::intake::{Evidence, Planned, Role, holder};
use base::stats::median;
use base::text::{stem, words};
use base::units::Dimension;
use formats::{Column, Table};

/// The last words of what instruments write beside the coordinates.
const EXTRAS: &str = "valid validity flag flags quality status mask intensity reflectance confidence snr nx ny nz rgb \
    time timestamp temperature";
/// Tilted heights also run one way, but span less than this share of their x.
const TILT: f64 = 0.3;
/// Positions in no order, or across a section, span at least this many times what the heights do.
const FLATNESS: f64 = 4.0;

/// A table's columns, and the roles that they have so far.
struct Guess<'a> {
    table: &'a Table,
    shapes: Vec<Shape>,
    plan: &'a mut [Planned],
}

/// Settles the roles that the headings leave open or get wrong.
pub(super) fn guess_roles(table: &Table, plan: &mut [Planned]) {
    let mut guess = Guess { table, shapes: table.columns.iter().map(Shape::of).collect(), plan };
    guess.review_headings();
    guess.settle_y();
    match holder(guess.plan, Role::X) {
        Some(_) => guess.settle_named_x(),
        None => guess.find_x(),
    }
    guess.find_heights();
    guess.find_names();
}

/// Whether a heading has an axis as a word of its own: "x1", "P2 x" or "x_3".
fn has_axis(column: &Column, axis: &str) -> bool {
    words(&column.heading.name).iter().any(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()) == axis)
}

impl Guess<'_> {
    fn name(&self, at: usize) -> &str {
        &self.table.columns[at].heading.name
    }

    fn span(&self, at: usize) -> f64 {
        self.table.columns[at].span().width()
    }

    fn with_role(&self, role: Role) -> Vec<usize> {
        (0..self.plan.len()).filter(|&at| self.plan[at].role == role).collect()
    }

    /// The columns of numbers that nothing has been said of.
    fn open(&self) -> Vec<usize> {
        let is_open = |&at: &usize| self.plan[at].is_free() && self.plan[at].named.is_none();
        (0..self.plan.len()).filter(is_open).filter(|&at| self.shapes[at] != Shape::NoNumbers).collect()
    }

    /// Whether a column's name or unit shows that it is no coordinate.
    fn is_extra(&self, at: usize) -> bool {
        let has = |name: &str| self.table.columns.iter().any(|column| column.heading.name.eq_ignore_ascii_case(name));
        let is_among = |names: [&str; 3]| {
            names.iter().any(|name| self.name(at).eq_ignore_ascii_case(name)) && names.into_iter().all(has)
        };
        let is_colour = is_among(["red", "green", "blue"]) || (is_among(["r", "g", "b"]) && !has("c"));
        let unit = self.table.columns[at].heading.known_unit();
        let last_word = words(self.name(at)).pop().unwrap_or_default();
        is_colour
            || unit.is_some_and(|unit| unit.dimension != Dimension::Length)
            || EXTRAS.split_whitespace().any(|extra| extra == last_word)
    }

    /// Gives up the headings that the values contradict, and takes up those such as "x1" or "Intensity".
    fn review_headings(&mut self) {
        let has_heights = holder(self.plan, Role::Height).is_some();
        for (at, column) in self.table.columns.iter().enumerate() {
            let shape = self.shapes[at];
            let named = self.plan[at].named;
            let is_label = named.is_some_and(Role::is_label);
            let is_unnamed = self.table.has_header() && column.heading.text.is_empty();
            // "Profile" over heights, or a laser's "Distance" to the rock.
            let is_misnamed = match named {
                Some(Role::X) => self.plan[at].evidence < Evidence::ExactName && shape == Shape::Smooth,
                _ => is_label && !column.is_whole() && 5 * column.steps().len() > column.numbers(),
            };
            if (is_label || is_unnamed) && shape == Shape::Counter {
                self.plan[at].guess(Role::Unused);
            } else if is_misnamed && !has_heights {
                self.plan[at].free();
            }
        }
        for at in self.open() {
            let column = &self.table.columns[at];
            if self.is_extra(at) && self.plan.len() > 2 {
                self.plan[at].settle(Role::Unused, Evidence::Alias);
            } else if has_axis(column, "x") && (self.shapes[at].advances() || self.shapes[at] == Shape::Constant) {
                self.plan[at].settle(Role::X, Evidence::Alias);
            } else if has_axis(column, "y") || has_axis(column, "z") {
                self.plan[at].settle(Role::Height, Evidence::DoubtfulName);
            }
        }
    }

    /// Where each y has a z or another named height beside it, y is a coordinate on the map.
    fn settle_y(&mut self) {
        let is_y = |&at: &usize| {
            has_axis(&self.table.columns[at], "y") || Role::recognise(self.name(at), &[Role::Y]).is_some()
        };
        let (ys, zs): (Vec<usize>, Vec<usize>) = self.with_role(Role::Height).into_iter().partition(is_y);
        let has_x = holder(self.plan, Role::X).is_some();
        for (&y, &z) in ys.iter().zip(&zs).filter(|_| ys.len() == zs.len()) {
            let z_is_doubtful = self.plan[z].named.is_some() && self.plan[z].evidence == Evidence::DoubtfulName;
            if self.shapes[z] == Shape::Constant || (z_is_doubtful && self.shapes[y] == Shape::Smooth) {
                self.plan[z].guess(Role::Unused);
            } else {
                self.plan[y].settle(if has_x { Role::Y } else { Role::X }, Evidence::Alias);
                self.plan[z].evidence = self.plan[z].evidence.max(Evidence::Alias);
            }
        }
        // "North" beside "South" is a profile, however it is tilted.
        if holder(self.plan, Role::Height).is_none() {
            self.with_role(Role::Y).into_iter().for_each(|y| self.plan[y].free());
        }
    }

    /// One column of heights has one x. A distance along the section comes before coordinates on the map.
    fn settle_named_x(&mut self) {
        let xs = self.with_role(Role::X);
        if xs.len() < 2 || self.with_role(Role::Height).len() != 1 {
            return;
        }
        let is_on_map = |at: usize| words(self.name(at)).iter().any(|word| word.starts_with(['x', 'e']));
        let x = xs.iter().copied().find(|&at| !is_on_map(at)).unwrap_or(xs[0]);
        let ys = self.with_role(Role::Y);
        let others: Vec<usize> = xs.into_iter().filter(|&at| at != x).collect();
        if ys.is_empty() {
            self.plan[x].ask_among("More than one column could be x. Which is it?".into(), others.clone());
        }
        others.into_iter().chain(ys).for_each(|at| self.plan[at].settle(Role::Unused, Evidence::None));
    }

    /// Finds x by its values: one for each column of heights, a straight section on a map, or one for all.
    fn find_x(&mut self) {
        let mut open = self.open();
        if open.len() > 1 && self.shapes[open[0]] == Shape::Counter && self.shapes[open[1]] == Shape::Even {
            self.plan[open.remove(0)].guess(Role::Unused);
        }
        let is_pair = |pair: &[usize]| {
            let least_span = self.span(pair[pair.len() - 1]).max(0.2 * self.span(open[0]));
            self.shapes[pair[0]].advances() && self.span(pair[0]) > least_span
        };
        if open.len() >= 4 && open.chunks(2).all(is_pair) {
            open.iter().step_by(2).for_each(|&at| self.plan[at].guess(Role::X));
        } else if self.is_section(&open) {
            let roles = [Role::X, Role::Y, Role::Height].into_iter().chain(std::iter::repeat(Role::Unused));
            open.iter().zip(roles).for_each(|(&at, role)| self.plan[at].guess(role));
        } else {
            open.retain(|&at| self.shapes[at] != Shape::Constant);
            self.find_one_x(&open);
        }
    }

    /// Whether a table without headings starts with x, y and z along a straight line.
    fn is_section(&self, open: &[usize]) -> bool {
        let &[x, y, z, ..] = open else { return false };
        let is_on_map = |at: usize| {
            let shape = self.shapes[at];
            shape == Shape::Constant
                || shape.is_regular()
                || (shape.advances() && self.span(at) > FLATNESS * self.span(z))
        };
        let has_length = self.shapes[x] != Shape::Constant || self.shapes[y] != Shape::Constant;
        !self.table.has_header() && open.len() <= 12 && is_on_map(x) && is_on_map(y) && has_length
    }

    /// Takes for x the column that steps evenly, or else a first one that runs as positions do.
    fn find_one_x(&mut self, open: &[usize]) {
        let named_heights = holder(self.plan, Role::Height);
        let Some(heights) = named_heights.or(open.get(1).copied()) else { return };
        let are_a_series = self.table.has_header()
            && open.len() > 2
            && open.iter().all(|&at| stem(self.name(at)) == stem(self.name(heights)));
        let is_uneven_x = |&at: &usize| {
            let least_ratio = match self.shapes[at] {
                Shape::OneWay => TILT,
                Shape::Noise => FLATNESS,
                _ => return false,
            };
            let may_be_x = named_heights.is_some() || (at == open[0] && !are_a_series);
            may_be_x && self.span(at) > least_ratio * self.span(heights)
        };
        let even: Vec<usize> = open.iter().copied().filter(|&at| self.shapes[at].is_regular()).collect();
        let Some(x) = even.first().copied().or_else(|| open.iter().copied().find(is_uneven_x)) else { return };
        self.plan[x].guess(Role::X);
        if even.len() > 1 && self.table.has_header() {
            self.plan[x].ask_among("More than one column could be x. Which is it?".into(), even[1..].to_vec());
        }
    }

    /// Makes the remaining columns profiles. Beside one that is named as the heights, only its like are.
    fn find_heights(&mut self) {
        let named = self.with_role(Role::Height);
        if let Some(&sure) = named.iter().find(|&&at| self.plan[at].evidence >= Evidence::Alias) {
            // Beside "z", a "Level" or a "Depth" is something else.
            for at in named {
                if self.plan[at].named.is_some() && self.plan[at].evidence < Evidence::Alias {
                    self.plan[at].settle(Role::Unused, Evidence::None);
                }
            }
            for at in self.open() {
                if stem(self.name(at)) == stem(self.name(sure)) {
                    self.plan[at].settle(Role::Height, Evidence::Alias);
                }
            }
            return;
        }
        let open = self.open();
        let may_be_heights = |at: &usize| matches!(self.shapes[*at], Shape::OneWay | Shape::Noise | Shape::Smooth);
        let likely: Vec<usize> = open.iter().copied().filter(may_be_heights).collect();
        let heights = if likely.is_empty() && named.is_empty() { open } else { likely };
        heights.into_iter().for_each(|at| self.plan[at].guess(Role::Height));
        self.doubt_noise();
    }

    /// Asks about a column of noise among profiles that are named otherwise.
    fn doubt_noise(&mut self) {
        let (noisy, smooth): (Vec<usize>, Vec<usize>) =
            self.with_role(Role::Height).into_iter().partition(|&at| self.shapes[at] == Shape::Noise);
        let mut series: Vec<String> = smooth.into_iter().map(|at| stem(self.name(at))).collect();
        series.dedup();
        for at in noisy {
            if !series.is_empty() && !series.contains(&stem(self.name(at))) {
                let name = self.name(at);
                let text = format!("The values of column {name} jump about as heights do not. Is it a profile?");
                self.plan[at].ask(text);
            }
        }
    }

    /// Where no heading names the profiles, the specimen does, or else text that changes where a profile ends.
    fn find_names(&mut self) {
        if holder(self.plan, Role::Name).is_some() {
            return;
        }
        let is_text = |&at: &usize| self.plan[at].is_free() && self.shapes[at] == Shape::NoNumbers;
        let by_values = || (0..self.plan.len()).filter(is_text).find(|&at| self.changes_between_profiles(at));
        if let Some(at) = holder(self.plan, Role::Specimen).or_else(by_values) {
            let evidence = self.plan[at].evidence.max(Evidence::Values);
            self.plan[at].settle(Role::Name, evidence);
        }
    }

    /// Whether a column's text changes where x does not go on. Without an x, whether it seldom changes.
    fn changes_between_profiles(&self, at: usize) -> bool {
        let column = &self.table.columns[at];
        let changed = column.texts.array_windows().filter(|[(_, before), (_, text)]| before != text);
        let changes: Vec<usize> = changed.map(|[_, (row, _)]| *row).collect();
        let Some(x) = holder(self.plan, Role::X).map(|x| &self.table.columns[x]) else {
            return !changes.is_empty() && 10 * changes.len() < column.values.len();
        };
        let usual_step = median(&x.steps());
        let goes_on = |&&row: &&usize| (0.2..5.0).contains(&((x.values[row] - x.values[row - 1]) / usual_step));
        // Where profiles take turns row by row, x does go on after the last of them.
        !changes.is_empty() && 2 * changes.iter().filter(goes_on).count() <= changes.len()
    }
}
