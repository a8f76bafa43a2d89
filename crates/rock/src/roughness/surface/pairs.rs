//! Height differences between a scan's measured points, summed by their offset in plan and weighted by area.

use super::facets;
use super::steps::Steps;
use base::Mesh;
use base::stats::{self, weighted_median};
use std::collections::BTreeMap;

/// Points are of no use further apart than this many intervals: the variogram cannot be trusted to scale them.
pub const SPARSEST: f64 = 10.0;
/// Bounds the work on a large scan, by starting pairs from only some of its points.
const MOST_COMPARISONS: f64 = 2.5e7;
/// Offsets are summed in square cells, this many to the longest.
const CELLS: usize = 32;

/// The pairs of about one offset.
#[derive(Clone, Copy, Debug)]
pub struct Offset {
    pub pairs: usize,
    pub direction_rad: f64,
    pub lag_mm: f64,
    pub mean_square_slope: f64,
    /// Equal for equal steps of direction and of ln lag, where the points are dense.
    pub weight: f64,
}

/// The part of a scan that is sampled about equally finely, within a factor of two.
pub struct Zone {
    pub area: f64,
    pub offsets: Vec<Offset>,
}

/// A measured point, with the area that it stands for.
#[derive(Clone, Copy)]
struct Site {
    at: [f32; 3],
    area: f32,
    /// The spacing about it, in doublings of the scan's usual spacing.
    zone: i8,
}

/// Over the pairs of one cell of offsets. All but the count are weighted by the areas of both ends.
#[derive(Clone, Copy, Default)]
struct Sums {
    pairs: usize,
    weight: f64,
    dx: f64,
    dy: f64,
    lag_squared: f64,
    rise_squared: f64,
}

/// A zone while its pairs are being summed.
struct ZoneSums {
    area: f64,
    cells: Vec<Sums>,
}

/// The pairs from half the interval up to about three times it, or three times the spacing where that is more.
/// Those across one of the steps are left out.
pub fn by_zone(mesh: &Mesh, interval_mm: f64, steps: &Steps) -> Vec<Zone> {
    let (sites, usual_size) = sites(mesh, interval_mm);
    let strips = Strips::new(thinned(sites, interval_mm / 3.0), 3.1 * interval_mm);
    // A facet's size is its longest side, which on a grid is 1.4 spacings.
    let reach = |zone: i8| (3.1 * interval_mm).max(2.2 * usual_size * 2f64.powi(zone.into())) as f32;
    let mut zones: BTreeMap<i8, ZoneSums> = BTreeMap::new();
    for site in &strips.sites {
        let empty = || ZoneSums { area: 0.0, cells: vec![Sums::default(); 2 * CELLS * CELLS] };
        zones.entry(site.zone).or_insert_with(empty).area += f64::from(site.area);
    }
    let comparisons: f64 = strips.sites.iter().map(|site| f64::from(6.0 * reach(site.zone).powi(2) / site.area)).sum();
    let share = (MOST_COMPARISONS / comparisons).min(1.0);
    let starts = ((share * strips.sites.len() as f64) as usize).clamp(20_000, 150_000);
    for start in stats::spread(strips.sites.len(), starts).into_iter().map(|index| strips.sites[index]) {
        if let Some(ZoneSums { cells, .. }) = zones.get_mut(&start.zone) {
            let highest = steps.least_rise_across(start.at.map(f64::from), reach(start.zone).into());
            strips.add_pairs(start, interval_mm as f32 / 2.0, reach(start.zone), highest as f32, cells);
        }
    }
    let zone = |ZoneSums { area, cells }| Zone { area, offsets: cells.iter().filter_map(Sums::offset).collect() };
    zones.into_values().map(zone).filter(|zone| !zone.offsets.is_empty()).collect()
}

/// The points that stand for some area and are close enough to others. Also the usual size of a facet.
fn sites(mesh: &Mesh, interval_mm: f64) -> (Vec<Site>, f64) {
    let areas = facets::point_areas(mesh);
    let mut sizes = facets::area_weighted_sums(mesh, |facet| facet.side_span().high);
    sizes.iter_mut().zip(&areas).for_each(|(size, area)| *size /= area);
    let sample = stats::spread(sizes.len(), facets::SAMPLE);
    let usual = weighted_median(&stats::pick(&sizes, &sample), &stats::pick(&areas, &sample));
    let site = |index: usize| Site {
        at: mesh.points[index].map(|value| value as f32),
        area: areas[index] as f32,
        zone: (sizes[index] / usual).log2().round().max(-3.0) as i8,
    };
    let is_useful = |&index: &usize| sizes[index] <= 1.5 * SPARSEST * interval_mm;
    ((0..sizes.len()).filter(is_useful).map(site).collect(), usual)
}

/// One site for each square cell: the one nearest its centre, which then stands for the area of all in it.
fn thinned(sites: Vec<Site>, cell_mm: f64) -> Vec<Site> {
    let in_cells = |site: &Site| [0, 1].map(|axis| site.at[axis] / cell_mm as f32);
    let key =
        |site: &Site| in_cells(site).iter().fold(0, |key, cell| key << 32 | u64::from(cell.floor() as i32 as u32));
    let off_centre = |site: &Site| in_cells(site).iter().map(|cell| (cell - cell.floor() - 0.5).powi(2)).sum::<f32>();
    let mut keyed: Vec<(u64, Site)> = sites.into_iter().map(|site| (key(&site), site)).collect();
    keyed.sort_unstable_by_key(|(key, _)| *key);
    let merge = |cell: &[(u64, Site)]| {
        let central = cell.iter().map(|(_, site)| site).min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)))?;
        Some(Site { area: cell.iter().map(|(_, site)| site.area).sum(), ..*central })
    };
    keyed.chunk_by(|(a, _), (b, _)| a == b).filter_map(merge).collect()
}

/// Sites sorted into strips of y, and along each strip by x.
struct Strips {
    sites: Vec<Site>,
    /// The strip of each site.
    numbers: Vec<i32>,
    height: f32,
}

impl Strips {
    fn new(sites: Vec<Site>, height_mm: f64) -> Self {
        let height = height_mm as f32;
        let mut numbered: Vec<(i32, Site)> =
            sites.into_iter().map(|site| ((site.at[1] / height).floor() as i32, site)).collect();
        numbered.sort_unstable_by(|(strip_a, a), (strip_b, b)| strip_a.cmp(strip_b).then(a.at[0].total_cmp(&b.at[0])));
        let (numbers, sites) = numbered.into_iter().unzip();
        Self { sites, numbers, height }
    }

    /// The sites of one strip that lie between two values of x.
    fn between(&self, number: i32, from_x: f32, to_x: f32) -> impl Iterator<Item = &Site> {
        let start = self.numbers.partition_point(|own| *own < number);
        let end = self.numbers.partition_point(|own| *own <= number);
        let strip = &self.sites[start..end];
        let first = strip.partition_point(|site| site.at[0] < from_x);
        strip[first..].iter().take_while(move |site| site.at[0] <= to_x)
    }

    /// Adds each pair of `start` and a site from `nearest` to `reach` away, to the cell of its offset, unless they differ
    /// in height by more than `highest`.
    #[inline(never)]
    fn add_pairs(&self, start: Site, nearest: f32, reach: f32, highest: f32, cells: &mut [Sums]) {
        let [x, y, z] = start.at;
        let [first, last] = [y - reach, y + reach].map(|y| (y / self.height).floor() as i32);
        let per_mm = CELLS as f32 / reach;
        for number in first..=last {
            for end in self.between(number, x - reach, x + reach) {
                // An offset and its opposite are one direction.
                let sign = 1f32.copysign(end.at[1] - y);
                let dx = sign * (end.at[0] - x);
                let dy = sign * (end.at[1] - y);
                let lag_squared = dx * dx + dy * dy;
                let rise = end.at[2] - z;
                if lag_squared < nearest * nearest || lag_squared >= reach * reach || rise.abs() > highest {
                    continue;
                }
                let column = (((dx + reach) * per_mm) as usize).min(2 * CELLS - 1);
                let row = ((dy * per_mm) as usize).min(CELLS - 1);
                cells[row * 2 * CELLS + column].add([dx, dy, rise], start.area * end.area);
            }
        }
    }
}

impl Sums {
    fn add(&mut self, [dx, dy, rise]: [f32; 3], weight: f32) {
        self.pairs += 1;
        self.weight += f64::from(weight);
        self.dx += f64::from(weight * dx);
        self.dy += f64::from(weight * dy);
        self.lag_squared += f64::from(weight * (dx * dx + dy * dy));
        self.rise_squared += f64::from(weight * rise * rise);
    }

    fn offset(&self) -> Option<Offset> {
        let lag_squared = self.lag_squared / self.weight;
        (self.weight > 0.0).then(|| Offset {
            pairs: self.pairs,
            direction_rad: self.dy.atan2(self.dx),
            lag_mm: lag_squared.sqrt(),
            mean_square_slope: self.rise_squared / self.lag_squared,
            weight: self.weight / lag_squared,
        })
    }
}
