//! Runs a part, on several workers where it is long.

use super::part::Part;
use crate::features::study::View;
use crate::job::{Context, Job, Lane, Runner, Share};
use crate::present::Shown;
use base::Result;
use serde::{Deserialize, Serialize};

/// One worker's share of a part's longest loop.
#[derive(Serialize, Deserialize)]
pub struct ShareOfPart {
    part: Part,
    index: usize,
    of: usize,
}

impl Job for ShareOfPart {
    const NAME: &str = "ShareOfPart";
    type Output = Share;

    /// A part whose shares are done is joined before the next part's shares start.
    fn lane(&self) -> Lane {
        Lane::Bulk
    }

    fn run(self, context: &Context) -> Result<Share> {
        context.share(self.index, self.of, || self.part.run(context))
    }
}

/// Finishes a part from the shares of all the workers.
#[derive(Serialize, Deserialize)]
pub struct JoinPart(Part, Vec<Share>);

impl Job for JoinPart {
    const NAME: &str = "JoinPart";
    type Output = Shown;

    fn run(self, context: &Context) -> Result<Shown> {
        let Self(part, shares) = self;
        context.join(shares, || part.run(context))
    }
}

impl Part {
    /// The part's results, which are the same for any number of workers.
    pub async fn show(self, runner: &impl Runner, workers: usize) -> Result<Shown> {
        use View::*;
        let is_long = matches!(
            self,
            Self::Study(
                _,
                LearningCurve | AcrossModels | Noise(_) | LimeSummary | ShapleySummary | Standardising | Race(_)
            )
        );
        if !is_long || workers == 1 {
            return runner.run(self).await;
        }
        let share = |index| runner.run(ShareOfPart { part: self.clone(), index, of: workers });
        let shares = futures::future::try_join_all((0..workers).map(share)).await?;
        runner.run(JoinPart(self, shares)).await
    }
}
