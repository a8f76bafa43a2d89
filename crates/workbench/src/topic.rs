//! The pieces of evidence that results are divided into.

use strum::EnumMessage;

/// A piece of evidence. On a page it is a tab, and in the report a heading.
///
/// Its message is its title, and its detailed message the place of its method in the manual.
#[derive(Clone, Copy, Debug, PartialEq, EnumMessage)]
#[expect(missing_docs, reason = "each title says what its topic is")]
pub enum Topic {
    #[strum(message = "One profile", detailed_message = "methods/roughness#preparation")]
    OneProfile,
    #[strum(message = "Equations", detailed_message = "methods/roughness#jrc")]
    Equations,
    #[strum(message = "Sampling", detailed_message = "methods/roughness#preparation")]
    Sampling,
    #[strum(message = "Fractal dimension", detailed_message = "methods/roughness#fractal-and-visual-methods")]
    Fractals,
    #[strum(message = "Visual comparison", detailed_message = "methods/roughness#fractal-and-visual-methods")]
    References,
    #[strum(message = "Spread", detailed_message = "methods/roughness#jrc")]
    Spread,
    #[strum(message = "Details", detailed_message = "methods/roughness#statistics")]
    ProfileDetails,
    #[strum(message = "Measured JRC", detailed_message = "joints#calibrating-jrc-to-your-own-rock")]
    Labels,
    #[strum(message = "Members", detailed_message = "joints#joint-sets")]
    Members,
    #[strum(message = "Sections", detailed_message = "methods/roughness#surfaces")]
    Sections,
    #[strum(message = "Polar plots", detailed_message = "methods/roughness#surfaces")]
    Directions,
    #[strum(message = "Details of the scan", detailed_message = "methods/roughness#surfaces")]
    ScanDetails,
    #[strum(message = "Parameters", detailed_message = "methods/strength")]
    StrengthParameters,
    #[strum(message = "Shear curve", detailed_message = "methods/strength")]
    ShearCurve,
    #[strum(message = "Points on the envelope", detailed_message = "methods/strength#the-characteristic-envelope")]
    EnvelopePoints,
    #[strum(message = "Lines through the tests", detailed_message = "methods/strength#shear-tests")]
    TestLines,
    #[strum(message = "Test curves", detailed_message = "methods/strength#shear-tests")]
    TestCurves,
    #[strum(message = "Choose tests", detailed_message = "methods/strength#shear-tests")]
    TestChoice,
    #[strum(message = "For Mohr-Coulomb", detailed_message = "methods/strength#design-values")]
    ForMohrCoulomb,
    #[strum(message = "For Barton-Bandis", detailed_message = "methods/strength#design-values")]
    ForBartonBandis,
    #[strum(message = "What they rest on", detailed_message = "methods/strength#the-characteristic-envelope")]
    DesignBasis,
    #[strum(message = "Fitted formulas", detailed_message = "methods/models#fitting")]
    Formulas,
    #[strum(message = "Training against held-out", detailed_message = "methods/models#validation")]
    Overfitting,
    #[strum(message = "Equations by statistic", detailed_message = "methods/roughness#jrc")]
    ByStatistic,
    #[strum(message = "The data", detailed_message = "methods/explanation#a-table")]
    Data,
    #[strum(message = "The data along the tunnel", detailed_message = "methods/explanation#a-table")]
    DataAlongTunnel,
    #[strum(message = "Details of the study", detailed_message = "methods/models#validation")]
    StudyDetails,
    #[strum(message = "One model", detailed_message = "methods/models#validation")]
    OneModel,
    #[strum(message = "Residuals", detailed_message = "methods/models#validation")]
    Residuals,
    #[strum(message = "Along the tunnel", detailed_message = "methods/models#validation")]
    AlongTunnel,
    #[strum(message = "Learning curve", detailed_message = "methods/models#validation")]
    LearningCurve,
    #[strum(message = "The stack", detailed_message = "methods/models#learners")]
    Stack,
    #[strum(message = "Tuning trials", detailed_message = "methods/models#learners")]
    Tuning,
    #[strum(message = "Training scores", detailed_message = "methods/models#validation")]
    TrainingScores,
    #[strum(message = "Scatter matrix", detailed_message = "methods/explanation#a-table")]
    ScatterMatrix,
    #[strum(message = "Distributions", detailed_message = "methods/explanation#a-table")]
    Distributions,
    #[strum(message = "Collinearity and outliers", detailed_message = "methods/explanation#a-table")]
    Collinearity,
    #[strum(message = "Latent classes", detailed_message = "methods/explanation#latent-classes")]
    Classes,
    #[strum(message = "Number of classes", detailed_message = "methods/explanation#latent-classes")]
    ClassCount,
    #[strum(message = "Partial dependence", detailed_message = "methods/explanation#a-model")]
    PartialDependence,
    #[strum(message = "Local effects", detailed_message = "methods/explanation#a-model")]
    LocalEffects,
    #[strum(message = "One row", detailed_message = "methods/explanation#a-model")]
    OneRow,
    #[strum(message = "Over all rows", detailed_message = "methods/explanation#a-model")]
    AllRows,
    #[strum(message = "Noise", detailed_message = "methods/explanation#a-model")]
    Noise,
    #[strum(message = "All models", detailed_message = "methods/explanation#a-model")]
    AllModels,
    #[strum(message = "Standardising", detailed_message = "methods/explanation#a-model")]
    Standardising,
    #[strum(message = "Slopes", detailed_message = "methods/explanation#a-model")]
    Slopes,
    #[strum(message = "Coefficients", detailed_message = "methods/models#fitting")]
    Coefficients,
    #[strum(message = "Optimiser race", detailed_message = "methods/models#optimisers")]
    Race,
    #[strum(message = "Edit the drive", detailed_message = "files#columns")]
    Drive,
    #[strum(message = "Rate", detailed_message = "methods/forecast#the-model")]
    Rate,
    #[strum(message = "Uncertainty", detailed_message = "methods/forecast#the-band")]
    Uncertainty,
    #[strum(message = "Cross-checks", detailed_message = "methods/forecast#cross-checks")]
    CrossChecks,
    #[strum(message = "Try one rock", detailed_message = "methods/models#formulas")]
    OneRock,
    #[strum(message = "Basis", detailed_message = "methods/forecast")]
    ForecastDetails,
}

impl Topic {
    /// What people call it.
    pub fn title(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    /// The page of the manual that has its method, and the heading there after a `#`.
    pub fn method(self) -> &'static str {
        self.get_detailed_message().unwrap_or_default()
    }
}

impl From<Topic> for String {
    fn from(topic: Topic) -> Self {
        topic.title().into()
    }
}
