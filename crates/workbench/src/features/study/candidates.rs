//! The models that a study compares: its preset's, the user's formulas and the learners.

use super::columns::Preset;
use super::dataset::Dataset;
use super::model_id::{Family, ModelId};
use super::settings::{Settings, TypedFormula};
use base::{Notice, NoticeKind, Result, error};
use learn::Learner;
use learn::formula::{self, Columns, Effort, Formula, Typed};
use rock::roughness::equations::{self, EQUATIONS, Equation};
use rock::tunnel::{MODELS, Published};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

/// How a model is fitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// One learner or formula, fitted to the inputs.
    Single {
        /// What is fitted, at its settings before any tuning.
        learner: Learner,
        /// The stack needs its out-of-fold predictions.
        is_base: bool,
    },
    /// A combiner, fitted to the base learners' out-of-fold predictions.
    Stack,
}

/// A model that a study is to fit and rank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// Which model it is.
    pub id: ModelId,
    /// How it is fitted.
    pub method: Method,
    /// Why it is ranked but never recommended. Empty for most.
    pub caveat: String,
}

impl Candidate {
    fn single(id: ModelId, learner: Learner) -> Self {
        Self { id, method: Method::Single { learner, is_base: false }, caveat: String::new() }
    }

    /// `None` for the stack, which has several.
    pub fn learner(&self) -> Option<&Learner> {
        match &self.method {
            Method::Single { learner, .. } => Some(learner),
            Method::Stack => None,
        }
    }

    /// Whether it can be written as an equation, and so counts as simpler than a learner.
    pub fn is_formula(&self) -> bool {
        self.learner().is_some_and(Learner::is_formula)
    }

    /// Whether the stack builds on it.
    pub fn is_base(&self) -> bool {
        matches!(self.method, Method::Single { is_base: true, .. })
    }

    /// The formula and its search, if an optimiser finds its parameters.
    pub fn formula(&self) -> Option<&formula::Settings> {
        if let Some(Learner::Formula(settings)) = self.learner() { Some(settings) } else { None }
    }

    /// Whether it is a published equation with a known fault, which is ranked and never used.
    pub fn is_misprint(&self) -> bool {
        self.id.equation().is_some_and(|equation| equation.fault.is_some())
    }

    /// Whether it depends on the inputs in a way that was fitted, and so has something to explain.
    pub fn is_fitted(&self) -> bool {
        !matches!(self.learner(), Some(Learner::Mean | Learner::Fixed(_)))
    }
}

/// A model that could not be fitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// Which model it is.
    pub id: ModelId,
    /// The error, as the user reads it.
    pub cause: String,
}

impl Failure {
    /// The warning that names the model and the cause.
    pub fn notice(&self) -> Notice {
        Notice::warning(NoticeKind::Doubtful, format!("{} could not be fitted. {}", self.id.name(), self.cause))
    }
}

/// An equation as a formula of the input at this place in a table.
pub fn equation_formula(equation: &Equation, input: usize) -> Result<Formula> {
    let mut names = vec![String::new(); input + 1];
    if let equations::Input::Statistic(statistic) = equation.input {
        names[input] = statistic.symbol().into();
    }
    Formula::parse(equation.text, &names)
}

/// Why an equation does not hold for a table with this sampling interval. Empty if it does.
fn caveat_of(equation: &Equation, interval_mm: Option<f64>) -> String {
    match (equation.fault, interval_mm) {
        (Some(fault), _) => format!("As printed only: {fault}"),
        (None, None) => "The table's sampling interval is not known".into(),
        (None, Some(interval)) if (interval / equation.interval_mm - 1.0).abs() > 0.1 => {
            "Calibrated at another sampling interval".into()
        }
        _ => String::new(),
    }
}

/// The JRC paper's equations whose statistic the table gives.
fn of_equations(data: &Dataset, interval_mm: Option<f64>) -> Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    for equation in EQUATIONS.iter().filter(|equation| equation.in_paper) {
        let equations::Input::Statistic(statistic) = equation.input else { continue };
        let Some(input) = data.input(statistic.into()) else { continue };
        let learner = Learner::Fixed(equation_formula(equation, input)?);
        candidates.push(Candidate {
            caveat: caveat_of(equation, interval_mm),
            ..Candidate::single(ModelId(equation.id.into()), learner)
        });
    }
    Ok(candidates)
}

/// One of M1 to M6, to be fitted.
fn published(model: &Published, data: &Dataset) -> Result<Candidate> {
    let formula = model.formula(data.inputs.iter().map(|input| input.role.property()))?;
    let settings = formula::Settings { formula, limits: Vec::new(), effort: Effort::LIGHT };
    Ok(Candidate::single(ModelId(model.id.into()), Learner::Formula(settings)))
}

impl TypedFormula {
    /// The formula, read against a table's columns.
    pub fn parse(&self, data: &Dataset) -> Result<Typed> {
        Typed::parse(&self.text, &Columns { inputs: &data.inputs, target: &data.target, others: &data.unused })
    }
}

/// A typed formula, to be fitted.
fn typed(typed: &TypedFormula, data: &Dataset) -> Result<Learner> {
    let Typed { formula, near_misses } = typed.parse(data)?;
    let limits = &typed.limits;
    // A name that has limits was confirmed as a parameter when the formula was added.
    match near_misses.iter().find(|miss| !limits.iter().any(|limit| limit.name == miss.parameter)) {
        Some(miss) => Err(error!(Invalid, "{} Add the formula again to say which.", miss.question())),
        None => Ok(Learner::Formula(formula::Settings { formula, limits: limits.clone(), effort: Effort::THOROUGH })),
    }
}

/// In the order in which they are fitted: the quick ones first, and the stack after its bases.
/// Also the typed formulas that do not suit this table.
pub(super) fn candidates(data: &Dataset, settings: &Settings) -> Result<(Vec<Candidate>, Vec<Failure>)> {
    let mut all = match data.preset {
        Preset::Tbm => MODELS.iter().map(|model| published(model, data)).collect::<Result<_>>()?,
        Preset::Jrc => of_equations(data, settings.interval_mm)?,
        Preset::Plain => Vec::new(),
    };
    let mut failures = Vec::new();
    for formula in &settings.formulas {
        let id = formula.id();
        match typed(formula, data) {
            Ok(learner) => all.push(Candidate::single(id, learner)),
            Err(error) => failures.push(Failure { id, cause: error.to_string() }),
        }
    }
    all.push(Candidate::single(ModelId::mean(), Learner::Mean));
    let stacked = !settings.left_out.contains(&Family::Stack);
    for family in Family::iter() {
        let is_base = stacked && Family::BASES.contains(&family);
        if is_base || !settings.left_out.contains(&family) {
            let method =
                family.learner(settings.goss).map_or(Method::Stack, |learner| Method::Single { learner, is_base });
            all.push(Candidate { id: family.id(), method, caveat: String::new() });
        }
    }
    Ok((all, failures))
}
