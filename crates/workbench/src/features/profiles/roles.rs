//! What each column of a table of profiles holds, where its heading does not settle that.

use crate::intake::{Evidence, Planned, Role, holder};
use base::stats::{correlation, finite, mean, median, sd};
use base::text::{stem, words};
use base::units::Dimension;
use formats::{Column, Table};

/// What instruments write beside the coordinates.
const EXTRAS: &str = "valid validity flag flags quality status mask intensity reflectance confidence snr nx ny nz \
    normal red green blue rgb time timestamp t temperature temp weight";

/// Whether nine steps in ten have one size, as those of a position or a counter do.
fn steps_evenly(column: &Column) -> bool {
    let steps = column.steps();
    let usual = median(&steps);
    let even = steps.iter().filter(|step| (*step / usual - 1.0).abs() < 0.05).count();
    steps.len() > 1 && 2 * steps.len() >= column.numbers() && 10 * even >= 9 * steps.len()
}

/// Whether each value is as far from the one before as from any other, which no profile's heights are.
fn is_noise(column: &Column) -> bool {
    let sizes: Vec<f64> = column.steps().into_iter().map(f64::abs).collect();
    mean(&sizes) > 0.85 * sd(&finite(column.values.iter().copied()))
}

/// Whether a column could be the x of these heights. Tilted heights also run one way, but span far less than their x.
fn is_x_of(column: &Column, heights: &Column) -> bool {
    let ratio = column.span().width() / heights.span().width();
    let is_shuffled = || is_noise(column) && ratio > 4.0;
    steps_evenly(column) || (column.runs_one_way() && ratio > 0.3) || is_shuffled()
}

/// Whether a column's name or unit shows that it is no coordinate.
fn is_extra(column: &Column, columns: &[Column]) -> bool {
    let name = words(&column.heading.name);
    let has = |wanted: &str| columns.iter().any(|column| column.heading.name.eq_ignore_ascii_case(wanted));
    let is_colour = ["r", "g", "b"].contains(&name.concat().as_str()) && has("r") && has("g") && !has("c");
    let is_other_quantity = column.heading.known_unit().is_some_and(|unit| unit.dimension != Dimension::Length);
    is_colour || is_other_quantity || name.iter().any(|word| EXTRAS.split_whitespace().any(|extra| extra == word))
}

/// Settles the roles that the headings leave open or get wrong.
pub(super) fn guess_roles(table: &Table, plan: &mut [Planned]) {
    let columns = &table.columns;
    let has_heights = holder(plan, Role::Height).is_some();
    for (column, planned) in columns.iter().zip(plan.iter_mut()) {
        review_heading(column, planned, table, has_heights);
    }
    settle_y_and_z(columns, plan);
    choose_x(table, plan);
    choose_heights(columns, plan);
    choose_name(columns, plan);
}

/// Takes up headings such as "x1", "P2 y" or "Intensity", and gives up one such as "Profile" over heights.
fn review_heading(column: &Column, planned: &mut Planned, table: &Table, has_heights: bool) {
    let name = words(&column.heading.name);
    let has_axis = |axis: &str| name.iter().any(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()) == axis);
    let is_named_as_label = planned.named.is_some_and(Role::is_label);
    let is_unnamed = table.has_header() && column.heading.text.is_empty();
    if (is_named_as_label || is_unnamed) && column.counts_rows() {
        planned.guess(Role::Unused);
    } else if is_named_as_label && !has_heights && !column.is_whole() && 5 * column.steps().len() > column.numbers() {
        planned.free();
    } else if planned.named.is_some() || !column.is_numeric() {
        // Its heading stands, or it is text.
    } else if has_axis("x") && column.runs_one_way() && !is_extra(column, &table.columns) {
        planned.settle(Role::X, Evidence::Alias);
    } else if is_extra(column, &table.columns) && table.columns.len() > 2 {
        planned.settle(Role::Unused, Evidence::Alias);
    } else if has_axis("y") || has_axis("z") {
        planned.settle(Role::Height, Evidence::DoubtfulName);
    }
}

/// Of columns headed y and z, leaves one as the heights. The other is a coordinate on the map.
fn settle_y_and_z(columns: &[Column], plan: &mut [Planned]) {
    let heights =
        || (0..plan.len()).filter(|&at| plan[at].role == Role::Height && plan[at].evidence >= Evidence::Alias);
    let is_y = |&at: &usize| Role::recognise(&columns[at].heading.name, &[Role::Y]).is_some();
    match (heights().filter(is_y).collect::<Vec<_>>().as_slice(), heights().find(|at| !is_y(at))) {
        (&[_], Some(z)) if columns[z].span().width() == 0.0 => plan[z].guess(Role::Unused),
        (&[y], Some(_)) if holder(plan, Role::X).is_none() => plan[y].guess(Role::X),
        (&[y], Some(_)) if holder(plan, Role::Y).is_none() => plan[y].settle(Role::Y, Evidence::ExactName),
        _ => {}
    }
    // "North" beside "South" is a profile, however it is tilted.
    if let Some(y) = holder(plan, Role::Y).filter(|_| holder(plan, Role::Height).is_none()) {
        plan[y].free();
    }
}

/// The columns of numbers that nothing has been said of.
fn open_columns(columns: &[Column], plan: &[Planned]) -> Vec<usize> {
    (0..plan.len()).filter(|&at| plan[at].is_free() && plan[at].named.is_none() && columns[at].is_numeric()).collect()
}

/// Where no heading names x, finds it by its values: one for all heights, or one for each.
fn choose_x(table: &Table, plan: &mut [Planned]) {
    if holder(plan, Role::X).is_some() {
        return;
    }
    let columns = &table.columns;
    let named_heights = holder(plan, Role::Height);
    let mut open = open_columns(columns, plan);
    open.retain(|&at| columns[at].span().width() > 0.0);
    if open.len() > 2 && columns[open[0]].counts_rows() && steps_evenly(&columns[open[1]]) {
        plan[open.remove(0)].guess(Role::Unused);
    }
    let is_pair = |pair: &[usize]| {
        let [x, heights] = [pair[0], pair[pair.len() - 1]].map(|at| &columns[at]);
        x.runs_one_way() && x.span().width() > heights.span().width().max(0.2 * columns[open[0]].span().width())
    };
    if open.len() >= 4 && open.chunks(2).all(is_pair) {
        open.iter().step_by(2).for_each(|&at| plan[at].guess(Role::X));
        return;
    }
    let Some(heights) = named_heights.or(open.get(1).copied()) else { return };
    let stem_of = |at: usize| stem(&columns[at].heading.name);
    let are_a_series = table.has_header() && open.len() > 2 && open.iter().all(|&at| stem_of(at) == stem_of(heights));
    let may_be_uneven = |at: usize| named_heights.is_some() || (at == open[0] && !are_a_series);
    let even = open.iter().copied().find(|&at| steps_evenly(&columns[at]));
    let uneven = || open.iter().copied().find(|&at| may_be_uneven(at) && is_x_of(&columns[at], &columns[heights]));
    let Some(x) = even.or_else(uneven) else { return };
    plan[x].guess(Role::X);
    if table.has_header() {
        if open.iter().any(|&at| at != x && steps_evenly(&columns[at])) {
            plan[x].ask(format!("Is column {} the position along the profile?", columns[x].heading.name));
        }
    } else if (3..=12).contains(&columns.len()) && x < 2 && is_straight_section(&columns[0], &columns[1]) {
        plan[0].guess(Role::X);
        plan[1].guess(Role::Y);
        plan[2].guess(Role::Height);
        plan[3..].iter_mut().for_each(|planned| planned.guess(Role::Unused));
    }
}

/// Whether two columns are the coordinates of a straight line on the map, however it is sampled.
fn is_straight_section(x: &Column, y: &Column) -> bool {
    let is_constant = |column: &Column| column.span().width() == 0.0;
    let is_linear = || correlation(&x.values, &y.values).abs() > 0.999_999;
    is_constant(x) || is_constant(y) || (steps_evenly(x) && steps_evenly(y)) || is_linear()
}

/// Makes the remaining columns profiles, unless a heading names the heights, or their values cannot be any.
fn choose_heights(columns: &[Column], plan: &mut [Planned]) {
    if plan.iter().any(|planned| planned.role == Role::Height && planned.evidence >= Evidence::Alias) {
        // Beside "z", a "Level" or a "Depth" is something else.
        let is_doubtful = |planned: &&mut Planned| planned.role == Role::Height && planned.evidence < Evidence::Alias;
        let others = plan.iter_mut().filter(is_doubtful).filter(|planned| planned.named.is_some());
        return others.for_each(|planned| planned.settle(Role::Unused, Evidence::None));
    }
    let mut open = open_columns(columns, plan);
    let is_flag = |column: &Column| column.is_whole() && column.span().width() <= 1.0;
    let varies =
        |&at: &usize| columns[at].span().width() > 0.0 && !is_flag(&columns[at]) && !steps_evenly(&columns[at]);
    let varying: Vec<usize> = open.iter().copied().filter(varies).collect();
    if !varying.is_empty() || holder(plan, Role::Height).is_some() {
        open = varying;
    }
    open.iter().for_each(|&at| plan[at].guess(Role::Height));
    let (noisy, smooth): (Vec<usize>, Vec<usize>) =
        (0..plan.len()).filter(|&at| plan[at].role == Role::Height).partition(|&at| is_noise(&columns[at]));
    let mut series: Vec<String> = smooth.iter().map(|&at| stem(&columns[at].heading.name)).collect();
    series.dedup();
    for at in noisy {
        let name = &columns[at].heading.name;
        if !series.is_empty() && !series.contains(&stem(name)) {
            plan[at].ask(format!("The values of column {name} jump about as heights do not. Is it a profile?"));
        }
    }
}

/// Where no heading names the profiles, the specimen does, or else text that changes where a profile ends.
fn choose_name(columns: &[Column], plan: &mut [Planned]) {
    if holder(plan, Role::Name).is_some() {
        return;
    }
    if let Some(at) = holder(plan, Role::Specimen) {
        plan[at].role = Role::Name;
        return;
    }
    let x = holder(plan, Role::X).map(|at| &columns[at]);
    let usual_step = x.map_or(f64::NAN, |x| median(&x.steps()));
    let names_profiles = |column: &Column| {
        let changes: Vec<usize> =
            column.texts.array_windows().filter(|[before, cell]| before.1 != cell.1).map(|[_, cell]| cell.0).collect();
        match x {
            Some(x) => {
                let goes_on = |&row: &usize| (0.2..5.0).contains(&((x.values[row] - x.values[row - 1]) / usual_step));
                // Where profiles take turns row by row, x goes on after the last of them.
                !changes.is_empty() && 2 * changes.iter().filter(|row| goes_on(row)).count() <= changes.len()
            }
            None => !changes.is_empty() && 10 * changes.len() < column.values.len(),
        }
    };
    if let Some(at) =
        (0..plan.len()).find(|&at| plan[at].is_free() && !columns[at].is_numeric() && names_profiles(&columns[at]))
    {
        plan[at].guess(Role::Name);
    }
}
