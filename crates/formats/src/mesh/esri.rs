//! ESRI ASCII grids: a header of names and numbers, then the heights row by row from north to south.

use super::check_points;
use super::parts::number;
use base::text::count;
use base::{Mesh, Result, ensure, error};

/// The names that a header may have, in lower case.
const NAMES: [&str; 13] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "xllcentre",
    "yllcentre",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];
/// What stands for no height where the header does not say.
const USUAL_NO_DATA: f64 = -9999.0;

/// Whether the start of a file, in lower case, is a grid's header.
pub fn is_header(start: &str) -> bool {
    let words = || start.split_ascii_whitespace();
    let has_number = |name: &str| words().skip_while(|word| *word != name).nth(1).and_then(number).is_some();
    words().next().is_some_and(|first| NAMES.contains(&first)) && (has_number("ncols") || has_number("nrows"))
}

/// A point at the centre of each cell that has a height.
pub fn read(text: &str) -> Result<Mesh> {
    let mut words =
        text.split(|c: char| c.is_ascii_whitespace() || c == '\x1a').filter(|word| !word.is_empty()).peekable();
    let mut header = Header::default();
    while let Some(name) = words.next_if(|word| NAMES.iter().any(|name| word.eq_ignore_ascii_case(name))) {
        let value = words.next().and_then(number);
        let value =
            value.ok_or_else(|| error!(Unreadable, "In this grid's header, {name} needs a number after it."))?;
        header.0.push((name, value));
    }
    let grid = Grid::of(&header)?;
    let cells = grid.columns.saturating_mul(grid.rows);
    check_points(cells)?;

    let mut points = Vec::new();
    let mut found = 0;
    for word in words {
        let row = found / grid.columns;
        let column = found % grid.columns;
        let height = number(word).ok_or_else(|| {
            error!(Unreadable, "Row {}, column {} of this grid: '{word:.30}' is not a height.", row + 1, column + 1)
        })?;
        if row < grid.rows && grid.is_height(height) {
            points.push(grid.point(row, column, height));
        }
        found += 1;
    }
    ensure!(
        found == cells,
        Unreadable,
        "This grid's header promises {} of {}, and it holds {}. It is damaged or cut short. Export it again.",
        count(grid.rows, "row"),
        count(grid.columns, "height"),
        count(found, "height")
    );
    Ok(Mesh { points, ..Mesh::default() })
}

/// The names and numbers at the top of the file.
#[derive(Default)]
struct Header<'a>(Vec<(&'a str, f64)>);

impl Header<'_> {
    /// The number under the first of these names that the header has.
    fn get(&self, names: &[&str]) -> Option<f64> {
        let named = |name: &&str| self.0.iter().find(|(given, _)| given.eq_ignore_ascii_case(name));
        names.iter().find_map(named).map(|&(_, value)| value)
    }

    /// The same, where the grid cannot be read without it. The last name is the usual one.
    fn positive(&self, names: &[&str]) -> Result<f64> {
        let usual = names[names.len() - 1];
        let value = self.get(names).filter(|value| value.is_finite() && *value > 0.0);
        value.ok_or_else(|| error!(Unreadable, "This grid's header needs a line with {usual} and a number above 0."))
    }
}

/// Where a grid's cells lie.
struct Grid {
    columns: usize,
    rows: usize,
    /// The size of a cell along x and y.
    step: [f64; 2],
    /// The centre of the south-western cell.
    origin: [f64; 2],
    no_data: f64,
}

impl Grid {
    /// The grid that a header describes. Without a position, its corner is at 0.
    fn of(header: &Header) -> Result<Self> {
        let step = [header.positive(&["dx", "cellsize"])?, header.positive(&["dy", "cellsize"])?];
        let centre = |centre: &[&str], corner: &str, step: f64| {
            header.get(centre).unwrap_or_else(|| header.get(&[corner]).unwrap_or(0.0) + step / 2.0)
        };
        Ok(Self {
            columns: header.positive(&["ncols"])?.ceil() as usize,
            rows: header.positive(&["nrows"])?.ceil() as usize,
            step,
            origin: [
                centre(&["xllcenter", "xllcentre"], "xllcorner", step[0]),
                centre(&["yllcenter", "yllcentre"], "yllcorner", step[1]),
            ],
            no_data: header.get(&["nodata_value", "nodata"]).unwrap_or(USUAL_NO_DATA),
        })
    }

    /// Whether a value is a height. The mark for none may be written with other digits than in the header.
    fn is_height(&self, value: f64) -> bool {
        value.is_finite() && value as f32 != self.no_data as f32
    }

    /// The point in a row, counted from the north, and a column, counted from the west.
    fn point(&self, row: usize, column: usize, height: f64) -> [f64; 3] {
        let x = self.origin[0] + column as f64 * self.step[0];
        let y = self.origin[1] + (self.rows - 1 - row) as f64 * self.step[1];
        [x, y, height]
    }
}
