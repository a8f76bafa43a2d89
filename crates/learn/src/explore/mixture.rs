//! Gaussian mixtures by expectation-maximisation, on z-scores.

use base::random::{Rng, Seed, below, uniform};
use base::simd;
use nalgebra::DMatrix;
use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};
use wide::f64x4;

/// EM stops once the mean log-likelihood gains less than this in a step, as scikit-learn's does.
const TOLERANCE: f64 = 1e-3;

/// The shapes that the components may take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Covariance {
    /// Each has a covariance matrix of its own.
    Full,
    /// All share one covariance matrix.
    Tied,
    /// Each has its own variances, and no correlations.
    Diagonal,
    /// Each has one variance for all columns.
    Spherical,
}

/// How a mixture is fitted by EM (Dempster et al. 1977).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// The freer the shape, the more rows a component needs.
    pub covariance: Covariance,
    /// Added to every variance, so that collinear columns leave a covariance that can be inverted.
    pub floor: f64,
    /// How many fresh starts are tried.
    pub starts: usize,
    /// The most steps of EM in one start.
    pub iterations: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { covariance: Covariance::Full, floor: 1e-3, starts: 5, iterations: 100 }
    }
}

/// Rows in blocks of four, each block column by column.
pub struct Points {
    blocks: Vec<f64x4>,
    /// 1 for a row, and 0 where the last block is only filled out.
    present: Vec<f64x4>,
    rows: usize,
    dimensions: usize,
}

/// One Gaussian of a mixture.
#[derive(Clone, Debug)]
pub struct Component {
    /// How many rows it has, by membership.
    pub size: f64,
    /// Its centre, in z-scores.
    pub mean: Vec<f64>,
    /// In z-scores, with the floor added to its diagonal.
    pub covariance: DMatrix<f64>,
}

/// A fitted sum of Gaussians.
#[derive(Clone, Debug)]
pub struct Mixture {
    /// In no particular order.
    pub components: Vec<Component>,
    /// The natural logarithm, summed over the rows.
    pub log_likelihood: f64,
    /// How many steps of EM were taken.
    pub iterations: usize,
    /// A component has shrunk onto too few rows or onto one value, so its likelihood means nothing.
    pub collapsed: bool,
    parameters: usize,
    rows: usize,
}

/// For each component, each row's share in it.
type Memberships = Vec<Vec<f64x4>>;

impl Points {
    /// Packs rows that are already z-scores.
    pub fn new(x: ArrayView2<f64>) -> Self {
        let (rows, dimensions) = x.dim();
        let lanes = |block: usize, value: &dyn Fn(usize) -> f64| {
            f64x4::from_array(std::array::from_fn(|k| if 4 * block + k < rows { value(4 * block + k) } else { 0.0 }))
        };
        let blocks = (0..rows.div_ceil(4) * dimensions)
            .map(|i| lanes(i / dimensions, &|row| x[(row, i % dimensions)]))
            .collect();
        Self { blocks, present: (0..rows.div_ceil(4)).map(|block| lanes(block, &|_| 1.0)).collect(), rows, dimensions }
    }

    fn blocks(&self) -> impl Iterator<Item = &[f64x4]> {
        self.blocks.chunks_exact(self.dimensions)
    }

    fn row(&self, row: usize) -> Vec<f64> {
        self.blocks[row / 4 * self.dimensions..][..self.dimensions]
            .iter()
            .map(|lanes| lanes.to_array()[row % 4])
            .collect()
    }

    fn squared_distances(&self, centre: &[f64]) -> Vec<f64x4> {
        self.blocks()
            .map(|block| block.iter().zip(centre).fold(f64x4::ZERO, |sum, (&x, &c)| sum + (x - c) * (x - c)))
            .collect()
    }

    /// The size and the mean of the rows as weighted by their shares.
    fn centre(&self, shares: &[f64x4]) -> (f64, Vec<f64>) {
        let size = shares.iter().sum::<f64x4>().reduce_add() + 1e-14;
        let mut sums = vec![f64x4::ZERO; self.dimensions];
        self.blocks()
            .zip(shares)
            .for_each(|(block, &share)| sums.iter_mut().zip(block).for_each(|(sum, &x)| *sum += share * x));
        (size, sums.iter().map(|sum| sum.reduce_add() / size).collect())
    }

    /// The Gaussian of the rows as weighted by their shares.
    fn component(&self, shares: &[f64x4], is_diagonal: bool) -> Component {
        let d = self.dimensions;
        let (size, mean) = self.centre(shares);
        let mut covariance = DMatrix::zeros(d, d);
        // A few blocks at a time, so that each sum runs in a register over values that are in the cache.
        for (blocks, shares) in self.blocks.chunks(64 * d).zip(shares.chunks(64)) {
            let mut weighted = [f64x4::ZERO; 64];
            for i in 0..d {
                weighted
                    .iter_mut()
                    .zip(blocks.chunks_exact(d))
                    .zip(shares)
                    .for_each(|((out, block), &share)| *out = share * (block[i] - mean[i]));
                for j in if is_diagonal { i } else { 0 }..=i {
                    covariance[(i, j)] += blocks
                        .chunks_exact(d)
                        .zip(&weighted)
                        .fold(f64x4::ZERO, |sum, (block, &w)| sum + w * block[j])
                        .reduce_add()
                        / size;
                }
            }
        }
        covariance.fill_upper_triangle_with_lower_triangle();
        Component { size, mean, covariance }
    }

    /// Gives each row wholly to its nearest centre.
    fn assign(&self, centres: &[Vec<f64>]) -> Memberships {
        let mut shares: Memberships = centres.iter().map(|centre| self.squared_distances(centre)).collect();
        for (block, &present) in self.present.iter().enumerate() {
            let nearest = shares.iter().fold(f64x4::splat(f64::INFINITY), |least, d| least.fast_min(d[block]));
            let mut left = present;
            for shares in &mut shares {
                shares[block] = shares[block].simd_le(nearest) & left;
                left -= shares[block];
            }
        }
        shares
    }

    /// k-means++ seeds, refined by a few steps of k-means.
    fn centres(&self, count: usize, refinements: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
        let mut centres = vec![self.row(below(self.rows, rng))];
        let mut nearest = vec![f64::INFINITY; self.rows];
        while centres.len() < count {
            let latest = self.squared_distances(&centres[centres.len() - 1]);
            nearest
                .iter_mut()
                .zip(bytemuck::cast_slice::<_, f64>(&latest))
                .for_each(|(nearest, &distance)| *nearest = nearest.min(distance));
            let mut left = uniform(rng) * nearest.iter().sum::<f64>();
            let drawn = nearest.iter().position(|distance| {
                left -= distance;
                left < 0.0
            });
            centres.push(self.row(drawn.unwrap_or(0)));
        }
        for _ in 0..refinements {
            let moved: Vec<Vec<f64>> = self.assign(&centres).iter().map(|shares| self.centre(shares).1).collect();
            let shift: f64 = moved.iter().flatten().zip(centres.iter().flatten()).map(|(a, b)| (a - b).powi(2)).sum();
            centres = moved;
            if shift < 1e-3 {
                break;
            }
        }
        centres
    }
}

impl Settings {
    /// The M step.
    fn maximise(&self, points: &Points, memberships: &Memberships) -> Vec<Component> {
        let d = points.dimensions;
        let is_diagonal = matches!(self.covariance, Covariance::Diagonal | Covariance::Spherical);
        let mut components: Vec<Component> =
            memberships.iter().map(|shares| points.component(shares, is_diagonal)).collect();
        let tied = (self.covariance == Covariance::Tied)
            .then(|| components.iter().map(|c| &c.covariance * (c.size / points.rows as f64)).sum::<DMatrix<f64>>());
        for Component { covariance, .. } in &mut components {
            match (&tied, self.covariance) {
                (Some(tied), _) => covariance.copy_from(tied),
                (_, Covariance::Spherical) => covariance.fill_diagonal(covariance.trace() / d as f64),
                _ => {}
            }
            (0..d).for_each(|i| covariance[(i, i)] += self.floor);
        }
        components
    }

    /// EM from the given centres. `None` if a covariance cannot be inverted.
    pub fn fit_from(&self, points: &Points, centres: &[Vec<f64>]) -> Option<Mixture> {
        let mut components = self.maximise(points, &points.assign(centres));
        let mut previous = f64::NEG_INFINITY;
        let mut iterations = 0;
        while iterations < self.iterations {
            let (memberships, likelihood) = expect(&components, points)?;
            components = self.maximise(points, &memberships);
            iterations += 1;
            if (likelihood - previous).abs() < TOLERANCE * points.rows as f64 {
                break;
            }
            previous = likelihood;
        }
        let k = centres.len();
        let d = points.dimensions;
        let (covariance_parameters, fewest_rows) = match self.covariance {
            Covariance::Full => (k * d * (d + 1) / 2, d + 2),
            Covariance::Tied => (d * (d + 1) / 2, 2),
            Covariance::Diagonal => (k * d, 3),
            Covariance::Spherical => (k, 3),
        };
        let is_collapsed =
            |c: &Component| c.size < fewest_rows as f64 || c.covariance.diagonal().min() < 1.05 * self.floor;
        Some(Mixture {
            log_likelihood: expect(&components, points)?.1,
            collapsed: k > 1 && components.iter().any(is_collapsed),
            parameters: covariance_parameters + k * d + k - 1,
            rows: points.rows,
            components,
            iterations,
        })
    }

    /// The likeliest of several fresh starts that has not collapsed, or failing that the likeliest.
    pub fn fit(&self, points: &Points, classes: usize, seed: Seed) -> Option<Mixture> {
        let start = |index: usize| {
            self.fit_from(points, &points.centres(classes, 10, &mut seed.child(classes).child(index).rng()))
        };
        let count = if classes == 1 { 1 } else { self.starts };
        let starts = (0..count).filter_map(start);
        starts.max_by(|a, b| b.collapsed.cmp(&a.collapsed).then(a.log_likelihood.total_cmp(&b.log_likelihood)))
    }

    /// One start from bare seeds, so that a class can watch EM do all the work.
    pub fn fit_slowly(&self, points: &Points, classes: usize, seed: Seed) -> Option<Mixture> {
        self.fit_from(points, &points.centres(classes, 0, &mut seed.rng()))
    }
}

/// The E step: memberships, and the log-likelihood of all rows.
fn expect(components: &[Component], points: &Points) -> Option<(Memberships, f64)> {
    let d = points.dimensions;
    let total = components.iter().map(|component| component.size).sum::<f64>();
    let log_density = |component: &Component| {
        let whitening =
            component.covariance.clone().cholesky()?.unpack().solve_lower_triangular(&DMatrix::identity(d, d))?;
        let constant = (component.size / total).ln() + whitening.diagonal().map(f64::ln).sum()
            - d as f64 / 2.0 * std::f64::consts::TAU.ln();
        let mut squares = vec![f64x4::ZERO; points.present.len()];
        for (blocks, squares) in points.blocks.chunks(64 * d).zip(squares.chunks_mut(64)) {
            for i in 0..d {
                let offset: f64 = (0..=i).map(|j| whitening[(i, j)] * component.mean[j]).sum();
                let mut whitened = [f64x4::splat(-offset); 64];
                for j in (0..=i).filter(|&j| whitening[(i, j)] != 0.0) {
                    let weight = f64x4::splat(whitening[(i, j)]);
                    whitened.iter_mut().zip(blocks.chunks_exact(d)).for_each(|(sum, block)| *sum += weight * block[j]);
                }
                squares.iter_mut().zip(&whitened).for_each(|(square, &value)| *square += value * value);
            }
        }
        squares.iter_mut().for_each(|square| *square = constant - 0.5 * *square);
        Some(squares)
    };
    let mut memberships: Memberships = components.iter().map(log_density).collect::<Option<_>>()?;
    let mut likelihood = f64x4::ZERO;
    for (block, &present) in points.present.iter().enumerate() {
        let top = memberships.iter().fold(f64x4::splat(f64::MIN), |top, logs| top.fast_max(logs[block]));
        memberships
            .iter_mut()
            .for_each(|logs| logs[block] = simd::exp((logs[block] - top).fast_max(f64x4::splat(-200.0))));
        let sum: f64x4 = memberships.iter().map(|shares| shares[block]).sum();
        let scale = present / sum;
        memberships.iter_mut().for_each(|shares| shares[block] *= scale);
        likelihood += present * (top + sum.ln());
    }
    Some((memberships, likelihood.reduce_add()))
}

impl Mixture {
    /// The Bayesian information criterion (Schwarz 1978). Lower is better.
    pub fn bic(&self) -> f64 {
        self.parameters as f64 * (self.rows as f64).ln() - 2.0 * self.log_likelihood
    }

    /// Akaike's information criterion (Akaike 1974). Lower is better.
    pub fn aic(&self) -> f64 {
        2.0 * self.parameters as f64 - 2.0 * self.log_likelihood
    }

    /// For each component, the probability that each row belongs to it.
    pub fn memberships(&self, points: &Points) -> Vec<Vec<f64>> {
        let shares = expect(&self.components, points).map(|found| found.0).unwrap_or_default();
        shares.iter().map(|lanes| bytemuck::cast_slice(lanes)[..points.rows].to_vec()).collect()
    }
}

/// The index of the mixture with the lowest BIC among those that have not collapsed.
pub fn choose(mixtures: &[Mixture]) -> Option<usize> {
    (0..mixtures.len())
        .filter(|&i| !mixtures[i].collapsed)
        .min_by(|&a, &b| mixtures[a].bic().total_cmp(&mixtures[b].bic()))
}
