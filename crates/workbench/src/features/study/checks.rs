//! Looks for what would flatter a study's scores: copied rows, and a target that was computed from the inputs.

use super::columns::FEWEST_ROWS;
use super::dataset::{Dataset, Labels};
use base::stats::{pick, sd, spread};
use base::text::{count, list};
use base::{Notice, NoticeKind};
use learn::{Linear, Predict, columns, copies, matrix, metrics};

/// Marks the rows that copy another, and adds notices of them.
///
/// A table of very few distinct rows repeats them by design, and is left as it is.
pub(super) fn find_copies(data: &mut Dataset) {
    let mut columns = columns(data.x());
    if !data.chainage_m.is_empty() {
        columns.push(data.chainage_m.clone());
    }
    let copies::Repeats { copy_of, by_chance } = copies::find(&columns, &data.y);
    let originals = copy_of.iter().zip(0..).filter(|(first, row)| *first == row).count();
    if (FEWEST_ROWS..data.rows()).contains(&originals) {
        let notice = notice_of_copies(data, &copy_of, originals);
        data.notices.push(notice);
        data.copy_of = copy_of;
    }
    if by_chance > 0 {
        let text = format!(
            "Taken as independent, since chance can explain it: {} with the same values as another. If any was \
             entered twice, remove it, or it flatters the held-out scores.",
            count(by_chance, "row")
        );
        data.notices.push(Notice::note(NoticeKind::Copies, text));
    }
}

/// A note that the table has copies, or a warning if folds by specimen would part one from its original.
fn notice_of_copies(data: &Dataset, copy_of: &[u32], originals: usize) -> Notice {
    let copies = format!("Copies of other rows: {}.", count(data.rows() - originals, "row"));
    let crosses = |labels: &Labels| {
        labels.names.len() >= 3
            && labels.of_row.iter().zip(copy_of).any(|(own, &first)| *own != labels.of_row[first as usize])
    };
    if data.specimens.as_ref().is_some_and(crosses) {
        let text = format!(
            "{copies} Some are under another specimen than their original, which flatters the held-out scores. \
             Remove those."
        );
        Notice::warning(NoticeKind::Copies, text)
    } else {
        let text = format!("{copies} They are kept, and held out together with their originals.");
        Notice::note(NoticeKind::Copies, text)
    }
}

/// A warning if the target is a sum, product or quotient of inputs, which learners would only approximate.
pub(super) fn leakage(data: &Dataset) -> Option<Notice> {
    let culprits = exact_inputs(data, |value| value).or_else(|| exact_inputs(data, f64::ln))?;
    let text = format!(
        "Likely leakage: {} follows almost exactly from {culprits}. If it was computed from them, the scores say \
         nothing. Set such a column to Not used.",
        data.target.name
    );
    Some(Notice::warning(NoticeKind::Leakage, text))
}

/// The inputs in which the target is almost exactly linear once all are transformed, as a list in words.
fn exact_inputs(data: &Dataset, transform: fn(f64) -> f64) -> Option<String> {
    let rows = spread(data.rows(), 2000);
    let read = |values: &[f64]| {
        let transformed: Vec<f64> = pick(values, &rows).into_iter().map(transform).collect();
        transformed.iter().all(|value| value.is_finite()).then_some(transformed)
    };
    let y = read(&data.y)?;
    let (names, columns): (Vec<_>, Vec<_>) =
        (0..data.inputs.len()).filter_map(|i| Some((&data.inputs[i].name, read(&data.column(i))?))).unzip();
    let x = matrix(&columns);
    if x.ncols() == 0 || x.nrows() <= 3 * x.ncols() {
        return None;
    }
    let fit = Linear::fit(x.view(), &y).ok().filter(|fit| metrics::r2(&y, &fit.predict(x.view())) > 0.998)?;
    let matters = |&i: &usize| (fit.slopes[i] * sd(&columns[i])).abs() > 0.05 * sd(&y);
    let culprits: Vec<_> = (0..names.len()).filter(matters).map(|i| names[i]).collect();
    Some(list(&culprits, 6))
}
