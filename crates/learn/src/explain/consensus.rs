//! One ranking of the inputs from several methods, and how far those agree.

use base::stats::{correlation, finite, mean, order, sorted};

/// What several methods say together.
pub struct Consensus {
    /// Each input's share, as the mean over the methods.
    pub shares: Vec<f64>,
    /// The inputs, from the largest mean share to the smallest.
    pub ranking: Vec<usize>,
    /// How many of the methods give the first of those the largest share.
    pub agreeing: usize,
    /// Spearman's rank correlation, as the mean over the pairs of methods. NaN where no pair has one.
    pub agreement: f64,
}

/// Each value's place in rising order. Equal values share the mean of their places.
fn ranks(values: &[f64]) -> Vec<f64> {
    let rising = sorted(values);
    let rank = |value: &f64| {
        let below = rising.partition_point(|other| other < value);
        let up_to = rising.partition_point(|other| other <= value);
        (below + up_to + 1) as f64 / 2.0
    };
    values.iter().map(rank).collect()
}

impl Consensus {
    /// `methods` holds each method's share for every input. One that gives no input a share has no say.
    pub fn of(methods: &[Vec<f64>]) -> Self {
        let inputs = methods.first().map_or(0, Vec::len);
        let methods: Vec<&Vec<f64>> = methods.iter().filter(|shares| shares.iter().sum::<f64>() > 0.0).collect();
        let mean_share = |input: usize| methods.iter().map(|shares| shares[input] / methods.len() as f64).sum();
        let shares: Vec<f64> = (0..inputs).map(mean_share).collect();
        let ranking = order(&shares.iter().map(|share| -share).collect::<Vec<_>>());
        let agreeing = methods.iter().filter(|own| own.iter().all(|&share| share <= own[ranking[0]])).count();
        let ranked: Vec<Vec<f64>> = methods.iter().map(|shares| ranks(shares)).collect();
        let pairs = (0..ranked.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let agreement = mean(&finite(pairs.map(|(one, other)| correlation(&ranked[one], &ranked[other]))));
        Self { shares, ranking, agreeing, agreement }
    }
}

#[cfg(test)]
mod tests {
    use super::Consensus;

    #[test]
    fn agreement_is_spearmans_correlation_with_ties_shared() {
        // The ranks are 1, 2, 3, 4 and 1.5, 1.5, 4, 3, whose correlation is 3.5 / √(5 × 4.5).
        let found = Consensus::of(&[vec![10.0, 20.0, 30.0, 40.0], vec![0.0, 0.0, 70.0, 30.0], vec![0.0; 4]]);
        assert!((found.agreement - 3.5 / 22.5f64.sqrt()).abs() < 1e-12);
        assert_eq!((found.shares, found.ranking, found.agreeing), (vec![5.0, 10.0, 50.0, 35.0], vec![2, 3, 1, 0], 1));
    }
}
