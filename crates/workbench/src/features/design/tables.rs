//! The tables of the Design page. Each has a row for every set.

use super::outcome::{Complete, Final, Outcome};
use crate::features::strength::StressUnit;
use base::text::significant;
use document::ResultTable;
use rock::strength::{Factors, Settings};

/// Every set, and how their values are shown.
pub(super) struct Site<'a> {
    pub outcomes: Vec<Outcome<'a>>,
    pub factors: Factors,
    pub unit: StressUnit,
}

impl Site<'_> {
    fn row_for_each(&self, caption: &str) -> ResultTable {
        ResultTable::new(caption, "Set", self.outcomes.iter().map(|outcome| &outcome.set.name))
    }

    /// One of each set's final values, or NaN where it has none.
    fn finals(&self, value: impl Fn(Final) -> f64) -> Vec<f64> {
        self.outcomes.iter().map(|outcome| outcome.values.map_or(f64::NAN, &value)).collect()
    }

    /// The same for a value that is calculated, whatever is adopted.
    fn calculated(&self, value: impl Fn(&Complete) -> f64) -> Vec<f64> {
        self.outcomes.iter().map(|outcome| outcome.summary.complete.as_ref().map_or(f64::NAN, &value)).collect()
    }

    /// The same for a setting.
    fn given(&self, value: fn(&Settings) -> Option<f64>) -> Vec<f64> {
        self.outcomes.iter().map(|outcome| value(&outcome.set.strength.settings).unwrap_or(f64::NAN)).collect()
    }

    /// Adds a column of stresses, which are given in MPa.
    fn with_stresses(&self, table: ResultTable, quantity: &str, mpa: Vec<f64>) -> ResultTable {
        let decimals = self.unit.decimals_for(mpa.iter().copied());
        table.fixed(self.unit.heading(quantity), decimals, mpa.into_iter().map(|stress| self.unit.of(stress)))
    }

    /// Adds the design c and φ, and the secant φ.
    fn with_lines(&self, table: ResultTable) -> ResultTable {
        self.with_stresses(table, "c", self.finals(|values| values.line.cohesion_mpa))
            .fixed("φ (°)", 1, self.finals(|values| values.line.friction_deg))
            .fixed("Secant φ (°)", 1, self.finals(|values| values.secant_deg))
    }

    /// What must go wherever a set's values go.
    fn remarks(&self) -> impl Iterator<Item = String> {
        self.outcomes.iter().map(|outcome| match outcome.set.strength.is_synthetic() {
            true if outcome.remark.is_empty() => "Synthetic".into(),
            true => format!("Synthetic. {}", outcome.remark),
            false => outcome.remark.clone(),
        })
    }

    /// A table for a stability program, which starts with each set's orientation.
    fn oriented(&self, caption: &str) -> ResultTable {
        self.row_for_each(caption)
            .exact("Dip (°)", self.given(|settings| settings.dip_deg))
            .exact("Dip direction (°)", self.given(|settings| settings.dip_direction_deg))
    }

    /// "divided by 1.25", or that they are not.
    pub fn factors_in_words(&self) -> String {
        match [self.factors.friction, self.factors.on_cohesion()].map(|factor| significant(factor, 4)) {
            [friction, cohesion] if friction != cohesion => {
                format!("with tan φ divided by {friction} and c by {cohesion}")
            }
            _ if self.factors.friction == 1.0 => "with no partial factor".into(),
            [both, _] => format!("with c and tan φ divided by {both}"),
        }
    }

    /// The main table: each set as it was measured, at its block size, and as a straight line.
    pub fn design_values(&self) -> ResultTable {
        let laboratory = |place: usize| self.outcomes.iter().map(move |outcome| outcome.summary.laboratory[place]);
        let friction = self
            .outcomes
            .iter()
            .zip(laboratory(2))
            .map(|(outcome, own)| outcome.values.map_or(own, |values| values.joint.friction_deg));
        let table = self
            .row_for_each("Design values")
            .fixed("JRC", 1, laboratory(0))
            .fixed("JCS (MPa)", 1, laboratory(1))
            .fixed("φr (°)", 1, friction)
            .fixed("JRCn", 1, self.finals(|values| values.joint.jrc))
            .fixed("JCSn (MPa)", 1, self.finals(|values| values.joint.jcs_mpa));

        let footnote = format!(
            "JRC and JCS are at laboratory scale, and JRCn and JCSn at the block size. c and φ are characteristic, {}.",
            self.factors_in_words()
        );
        self.with_lines(self.with_stresses(table, "σn", self.calculated(|complete| complete.stress_mpa)))
            .text("Remark", self.remarks())
            .footnote(footnote)
    }

    /// What to type for a straight envelope.
    pub fn for_mohr_coulomb(&self) -> ResultTable {
        let table = self.with_lines(self.oriented("For Mohr-Coulomb"));
        let table = self.with_stresses(table, "From σn", self.calculated(|complete| complete.range_mpa.low));
        let footnote = format!(
            "Type c with φ, or else the secant φ with c = 0. They are characteristic, {}, and hold only over this range of \
             normal stress. Near its low end c overstates the strength, and the secant φ is safe up to the design stress.",
            self.factors_in_words()
        );
        self.with_stresses(table, "To σn", self.calculated(|complete| complete.range_mpa.high))
            .text("Remark", self.remarks())
            .footnote(footnote)
    }

    /// What to type for a curved one.
    pub fn for_barton_bandis(&self) -> ResultTable {
        let footnote = "These are best estimates at the block size, so switch off any scaling in the program. They hold no \
            margin: divide their strength as shown to match the design line at the design stress.";
        self.oriented("For Barton-Bandis")
            .fixed("JRCn", 1, self.finals(|values| values.joint.jrc))
            .fixed("JCSn (MPa)", 1, self.finals(|values| values.joint.jcs_mpa))
            .fixed("φr (°)", 1, self.finals(|values| values.joint.friction_deg))
            .fixed("Divide strength by", 2, self.finals(|values| values.divisor))
            .text("Remark", self.remarks())
            .footnote(footnote)
    }

    /// The calculated values before any factor or adoption, and what they rest on.
    pub fn basis(&self) -> ResultTable {
        let described = |outcome: &Outcome| {
            let Some(complete) = &outcome.summary.complete else { return String::new() };
            format!(
                "JRC {}. Normal stress {}. Spreads: {}.",
                outcome.summary.origin, complete.stress_origin, complete.spreads
            )
        };
        let table = self
            .row_for_each("Basis of the design values")
            .exact("Block size (m)", self.given(|settings| settings.block_m));
        self.with_stresses(
            table,
            "Characteristic c",
            self.calculated(|complete| complete.characteristic.line.cohesion_mpa),
        )
        .fixed("Characteristic φ (°)", 1, self.calculated(|complete| complete.characteristic.line.friction_deg))
        .text("Basis", self.outcomes.iter().map(described))
        .footnote("An assumed spread is Rockbench's own judgement. Each can be changed on Strength.")
    }
}
