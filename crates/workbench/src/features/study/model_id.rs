//! What a model is known by. Its id never changes, and its name is for people.

use learn::Learner;
use learn::mlp::MlpSettings;
use learn::svr::SvrSettings;
use learn::tree::{BoostSettings, ForestSettings};
use rock::roughness::equations::{EQUATIONS, Equation};
use rock::tunnel::MODELS;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumMessage, IntoEnumIterator, IntoStaticStr};

/// The learners that the user can switch off. Each has its id, and its name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, EnumIter, EnumMessage, IntoStaticStr)]
pub enum Family {
    /// Ordinary least squares.
    #[strum(serialize = "linear", message = "Linear regression")]
    Linear,
    /// A smooth curve for each input, added up.
    #[strum(serialize = "gam", message = "GAM")]
    Gam,
    /// Support vector regression.
    #[strum(serialize = "svr", message = "SVR")]
    Svr,
    /// Trees that each split on some of the inputs.
    #[strum(serialize = "forest", message = "Random forest")]
    Forest,
    /// Trees that each see a bootstrap sample.
    #[strum(serialize = "bagging", message = "Bagged trees")]
    Bagging,
    /// Boosted trees, grown as XGBoost grows them.
    #[strum(serialize = "level-wise", message = "Level-wise boosting")]
    LevelWise,
    /// Boosted trees, grown as LightGBM grows them.
    #[strum(serialize = "leaf-wise", message = "Leaf-wise boosting")]
    LeafWise,
    /// A network with one hidden layer.
    #[strum(serialize = "mlp", message = "MLP")]
    Mlp,
    /// The five of [`Family::BASES`], combined.
    #[strum(serialize = "stack", message = "HELIOS-Stack")]
    Stack,
}

impl Family {
    /// The stack's base learners.
    pub const BASES: [Self; 5] = [Self::Svr, Self::Forest, Self::LevelWise, Self::LeafWise, Self::Mlp];

    /// What people call it.
    pub fn name(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    /// The id of its model in a study.
    pub fn id(self) -> ModelId {
        ModelId(<&str>::from(self).into())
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

/// One of a study's models: a family, a published formula or equation, a typed formula, or the mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelId(pub String);

const MEAN: &str = "mean";
const FORMULA: &str = "formula-";

impl ModelId {
    /// The baseline, which predicts the mean of the training rows.
    pub fn mean() -> Self {
        Self(MEAN.into())
    }

    /// The typed formula with this number.
    pub fn formula(number: u32) -> Self {
        Self(format!("{FORMULA}{number}"))
    }

    /// What people call the model, whether or not a study still has it.
    pub fn name(&self) -> String {
        let id = self.0.as_str();
        let family = Family::iter().find(|family| family.id() == *self).map(|family| family.name().into());
        let published = || MODELS.iter().find(|model| model.id == id).map(|model| model.name.into());
        let typed = || id.strip_prefix(FORMULA).map(|number| format!("Formula {number}"));
        let mean = || (id == MEAN).then(|| "Mean (baseline)".into());
        family
            .or_else(published)
            .or_else(|| self.equation().map(Equation::name))
            .or_else(typed)
            .or_else(mean)
            .unwrap_or(id.into())
    }

    /// The published JRC equation that it is, if any.
    pub fn equation(&self) -> Option<&'static Equation> {
        EQUATIONS.iter().find(|equation| equation.id == self.0)
    }
}
