//! A synthetic drive.

use crate::features::study::example::{ground, with_ground};
use crate::present::rounded;
use base::random::Rng;
use base::stats::Span;
use document::ResultTable;

/// Eight sections, with a range of BI on each.
pub fn drive(rng: &mut Rng) -> ResultTable {
    const EDGES: [f64; 9] = [0.0, 350.0, 800.0, 1000.0, 1600.0, 1900.0, 2450.0, 2700.0, 3200.0];
    let mut ground = ground(8, rng);
    for bi in &mut ground[0] {
        *bi = Span::new(29.0, 53.0).clamp(*bi);
    }
    let bi = |shift: f64| ground[0].iter().map(|bi| rounded(bi + shift, 1)).collect::<Vec<_>>();
    let low = bi(-4.0);
    let high = bi(4.0);
    let table = ResultTable::new("", "Section", "ABCDEFGH".chars())
        .number("From (m)", EDGES[..8].to_vec())
        .number("To (m)", EDGES[1..].to_vec());
    with_ground(table, ground)
        .number("BI min (kN/mm)", low)
        .number("BI max (kN/mm)", high)
        .number("Measured ROP (m/h)", [f64::NAN; 8])
}
