//! The models that a study compares: its preset's, the user's formulas and the learners.

use super::{Dataset, Failure, Preset, Settings, TypedFormula};
use crate::learn::formula::{self, Columns, Effort, Typed};
use crate::learn::{self, BoostSettings, ForestSettings, Learner, MlpSettings, SvrSettings};
use crate::roughness::equations::{EQUATIONS, Input};
use crate::{Result, error, tunnel};
use serde::{Deserialize, Serialize};

pub const STACK: &str = "HELIOS-Stack";

/// The learners that the user can switch off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Family {
    Linear,
    Gam,
    Svr,
    Forest,
    Bagging,
    LevelWise,
    LeafWise,
    Mlp,
    Stack,
}

impl Family {
    pub const ALL: [Self; 9] = [
        Self::Linear,
        Self::Gam,
        Self::Svr,
        Self::Forest,
        Self::Bagging,
        Self::LevelWise,
        Self::LeafWise,
        Self::Mlp,
        Self::Stack,
    ];
    /// The stack's base learners.
    pub const BASES: [Self; 5] = [Self::Svr, Self::Forest, Self::LevelWise, Self::LeafWise, Self::Mlp];

    pub fn name(self) -> &'static str {
        const NAMES: [&str; 9] = [
            "Linear regression",
            "GAM",
            "SVR",
            "Random forest",
            "Bagged trees",
            "Level-wise boosting",
            "Leaf-wise boosting",
            "MLP",
            STACK,
        ];
        NAMES[self as usize]
    }

    /// At the papers' settings. The stack has none of its own.
    pub fn learner(self, goss: bool) -> Option<Learner> {
        Some(match self {
            Self::Linear => Learner::Linear,
            Self::Gam => Learner::Gam,
            Self::Svr => Learner::Svr(SvrSettings::default()),
            Self::Forest => Learner::Forest(ForestSettings::FOREST),
            Self::Bagging => Learner::Forest(ForestSettings::BAGGING),
            Self::LevelWise => Learner::Boost(BoostSettings::LEVEL_WISE),
            Self::LeafWise => Learner::Boost(BoostSettings { goss, ..BoostSettings::LEAF_WISE }),
            Self::Mlp => Learner::Mlp(MlpSettings::default()),
            Self::Stack => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Method {
    Single {
        learner: Learner,
        /// The stack needs its out-of-fold predictions.
        is_base: bool,
    },
    Stack,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub name: String,
    pub method: Method,
    /// Why it is ranked but never recommended. Empty for most.
    pub caveat: String,
}

impl Candidate {
    fn single(name: impl Into<String>, learner: Learner) -> Self {
        Self { name: name.into(), method: Method::Single { learner, is_base: false }, caveat: String::new() }
    }

    pub fn learner(&self) -> Option<&Learner> {
        match &self.method {
            Method::Single { learner, .. } => Some(learner),
            Method::Stack => None,
        }
    }

    pub fn is_formula(&self) -> bool {
        self.learner().is_some_and(Learner::is_formula)
    }

    pub fn is_base(&self) -> bool {
        matches!(self.method, Method::Single { is_base: true, .. })
    }

    pub fn formula(&self) -> Option<&formula::Settings> {
        if let Some(Learner::Formula(settings)) = self.learner() { Some(settings) } else { None }
    }

    /// Whether it is a published equation with a known fault, which is ranked and never used.
    pub fn is_misprint(&self) -> bool {
        matches!(self.learner(), Some(Learner::Equation(equation)) if EQUATIONS[equation.index].fault.is_some())
    }

    /// Whether it depends on the inputs in a way that was fitted, and so has something to explain.
    pub fn is_fitted(&self) -> bool {
        !matches!(self.learner(), Some(Learner::Mean | Learner::Equation(_)))
    }
}

fn equations(data: &Dataset, interval_mm: Option<f64>) -> impl Iterator<Item = Candidate> {
    EQUATIONS.iter().enumerate().filter(|(_, equation)| equation.in_paper).filter_map(move |(index, equation)| {
        let Input::Statistic(role) = equation.input else { return None };
        let caveat = match (equation.fault, interval_mm) {
            (Some(fault), _) => format!("As printed only: {fault}"),
            (None, None) => "The table's sampling interval is not known".into(),
            (None, Some(interval)) if (interval / equation.interval_mm - 1.0).abs() > 0.1 => {
                "Calibrated at another sampling interval".into()
            }
            _ => String::new(),
        };
        Some(Candidate {
            caveat,
            ..Candidate::single(equation.name(), Learner::Equation(learn::Equation { index, input: data.input(role)? }))
        })
    })
}

/// One of M1 to M6, to be fitted. A tunnel study's first inputs are the paper's, in its order.
fn published(model: &tunnel::Published) -> Result<Candidate> {
    let settings = formula::Settings { formula: model.fitted()?.formula, limits: Vec::new(), effort: Effort::LIGHT };
    Ok(Candidate::single(model.name, Learner::Formula(settings)))
}

fn typed(TypedFormula { text, limits }: &TypedFormula, data: &Dataset) -> Result<Learner> {
    let columns = Columns { inputs: &data.inputs, target: &data.target, others: &data.unused };
    let Typed { formula, near_misses } = Typed::parse(text, columns)?;
    // A name that has limits was confirmed as a parameter when the formula was added.
    match near_misses.iter().find(|miss| !limits.iter().any(|limit| limit.name == miss.parameter)) {
        Some(miss) => Err(error!("{} Add the formula again to say which.", miss.question())),
        None => Ok(Learner::Formula(formula::Settings { formula, limits: limits.clone(), effort: Effort::THOROUGH })),
    }
}

/// In the order in which they are fitted: the quick ones first, and the stack after its bases.
/// Also the typed formulas that do not suit this table.
pub(super) fn candidates(data: &Dataset, settings: &Settings) -> Result<(Vec<Candidate>, Vec<Failure>)> {
    let mut all = match data.preset {
        Preset::Tbm => tunnel::MODELS.iter().map(published).collect::<Result<_>>()?,
        Preset::Jrc => equations(data, settings.interval_mm).collect(),
        Preset::Plain => Vec::new(),
    };
    let mut failures = Vec::new();
    for (index, formula) in settings.formulas.iter().enumerate() {
        let name = TypedFormula::name(index);
        match typed(formula, data) {
            Ok(learner) => all.push(Candidate::single(name, learner)),
            Err(error) => failures.push(Failure { name, cause: error.to_string() }),
        }
    }
    all.push(Candidate::single("Mean (baseline)", Learner::Mean));
    let stacked = !settings.left_out.contains(&Family::Stack);
    for family in Family::ALL {
        let is_base = stacked && Family::BASES.contains(&family);
        if is_base || !settings.left_out.contains(&family) {
            let method =
                family.learner(settings.goss).map_or(Method::Stack, |learner| Method::Single { learner, is_base });
            all.push(Candidate { name: family.name().into(), method, caveat: String::new() });
        }
    }
    Ok((all, failures))
}
