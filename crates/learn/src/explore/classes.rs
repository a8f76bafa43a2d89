//! Rows sorted into the latent classes of a Gaussian mixture.

use super::mixture::{Mixture, Points};
use crate::scale::Scaler;
use base::linalg::dot;
use base::stats::{linspace, order, pick};
use ndarray::{Array2, ArrayView2};

/// The z-scores of some inputs, in which a mixture is fitted.
pub struct Space {
    /// The columns that count.
    pub inputs: Vec<usize>,
    /// One for every column, whether or not it counts.
    pub scalers: Vec<Scaler>,
}

impl Space {
    /// Rows as points of this space.
    pub fn points(&self, x: ArrayView2<f64>) -> Points {
        let score = |(row, axis): (usize, usize)| self.scalers[self.inputs[axis]].apply(x[(row, self.inputs[axis])]);
        Points::new(Array2::from_shape_fn((x.nrows(), self.inputs.len()), score).view())
    }
}

/// A mixture with its classes in order of their mean target.
pub struct Classes {
    /// Where the mixture lies.
    pub space: Space,
    mixture: Mixture,
    /// For each class, its component of the mixture.
    ranking: Vec<usize>,
}

/// Which class some rows belong to. A row that lacks a value belongs to none.
pub struct Assignment {
    /// For each class, its probability on each row, or NaN.
    pub probabilities: Vec<Vec<f64>>,
    /// For each row, its likeliest class.
    pub likeliest: Vec<Option<usize>>,
}

impl Classes {
    /// Orders the components of a mixture by the target `y` of the `points` that it was fitted to.
    pub fn new(space: Space, mixture: Mixture, points: &Points, y: &[f64]) -> Self {
        let mean_target = |shares: &Vec<f64>| dot(shares, y) / shares.iter().sum::<f64>();
        let ranking = order(&mixture.memberships(points).iter().map(mean_target).collect::<Vec<_>>());
        Self { space, mixture, ranking }
    }

    /// How many classes there are.
    pub fn count(&self) -> usize {
        self.ranking.len()
    }

    /// The classes of any rows.
    pub fn assign(&self, x: ArrayView2<f64>) -> Assignment {
        let mut probabilities = pick(&self.mixture.memberships(&self.space.points(x)), &self.ranking);
        let mut likeliest = Vec::new();
        for (row, values) in x.rows().into_iter().enumerate() {
            let is_whole = values.iter().all(|value| value.is_finite());
            let best = (0..self.count()).max_by(|&a, &b| probabilities[a][row].total_cmp(&probabilities[b][row]));
            likeliest.push(best.filter(|_| is_whole));
            if !is_whole {
                probabilities.iter_mut().for_each(|of_class| of_class[row] = f64::NAN);
            }
        }
        Assignment { probabilities, likeliest }
    }

    /// The outline two standard deviations from the centre of a class, along two axes of the space and in their own units.
    pub fn ellipse(&self, class: usize, [a, b]: [usize; 2]) -> Vec<[f64; 2]> {
        let component = &self.mixture.components[self.ranking[class]];
        let covariance = &component.covariance;
        let spread = covariance[(a, a)].sqrt();
        let slope = covariance[(a, b)] / spread;
        let rest = (covariance[(b, b)] - slope * slope).max(0.0).sqrt();
        let place =
            |k: usize, offset: f64| self.space.scalers[self.space.inputs[k]].undo(component.mean[k] + 2.0 * offset);
        linspace(0.0, std::f64::consts::TAU, 49)
            .into_iter()
            .map(f64::sin_cos)
            .map(|(sin, cos)| [place(a, spread * cos), place(b, slope * cos + rest * sin)])
            .collect()
    }
}
