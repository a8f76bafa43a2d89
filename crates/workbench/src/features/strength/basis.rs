//! What a set's envelope rests on: each parameter with its origin, and each spread with its own.

use super::unit::StressUnit;
use crate::present::given;
use base::text::{count, fixed, significant};
use document::{Block, ResultTable};
use rock::strength::{Basis, Design, Hammer, Joint, JrcSource, Measured, Rebounds, Settings, Spread};

/// "10 rebounds (42.0 horizontal, so 39.4)".
fn described(rebounds: &Rebounds) -> String {
    let direction = match rebounds.hammer {
        None | Some(Hammer::Down) => {
            return format!("{} ({})", count(rebounds.readings.len(), "rebound"), fixed(rebounds.upper_mean(), 1));
        }
        Some(Hammer::SlantingDown) => "at 45° down",
        Some(Hammer::Horizontal) => "horizontal",
        Some(Hammer::SlantingUp) => "at 45° up",
        Some(Hammer::Up) => "upward",
    };
    let [read, corrected] = [Some(rebounds.upper_mean()), rebounds.value("").ok().flatten()]
        .map(|value| fixed(value.unwrap_or(f64::NAN), 1));
    format!("{} ({read} {direction}, so {corrected})", count(rebounds.readings.len(), "rebound"))
}

/// Where JRC, JCS and φr each come from, in words.
fn origins(measured: &Measured, settings: &Settings) -> [String; 3] {
    let text = |value: Option<f64>| given(value, "");
    let unit_weight = text(settings.unit_weight);
    let jrc = if settings.jrc_source == JrcSource::TiltTest {
        let tilt = text(settings.tilt_deg);
        let thickness = text(settings.thickness_m);
        format!("from a tilt of {tilt}°, a block {thickness} m thick and {unit_weight} kN/m³")
    } else {
        measured.origin.clone()
    };
    let jcs = match settings.jcs_mpa {
        Some(_) => "as typed".into(),
        None => format!("from {} and {unit_weight} kN/m³", described(&settings.wall)),
    };
    let friction = match settings.friction_deg {
        Some(_) => "as typed".into(),
        None => format!(
            "from φb {}°, the wall, and {} on fresh rock",
            text(settings.basic_friction_deg),
            described(&settings.fresh)
        ),
    };
    [format!("{jrc}, over {} m", significant(measured.length_m, 3)), jcs, friction]
}

fn basis_in_words(spread: Spread) -> &'static str {
    match spread.basis {
        Basis::Typed => "typed",
        Basis::Measured => "measured",
        Basis::Assumed => "assumed",
    }
}

/// Each spread with its size and where it comes from: "JRC ± 2.0 (assumed)".
pub fn spreads_in_words(design: &Design) -> String {
    let spreads = design.spreads;
    let said = |name: &str, spread: Spread, unit: &str| {
        format!("{name} ± {}{unit} ({})", fixed(spread.sd, 1), basis_in_words(spread))
    };
    let equation = spreads.of_profiles.map(|(_, equation)| said("its equation", equation, ""));
    let all = [
        Some(said("JRC", spreads.jrc, "")),
        equation,
        Some(said("JCS", spreads.jcs_mpa, " MPa")),
        Some(said("φr", spreads.friction_deg, "°")),
    ];
    all.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// Where the design stress comes from, in words.
pub fn stress_origin(settings: &Settings) -> String {
    let [cover, weight, dip] = [settings.cover_m, settings.unit_weight, settings.dip_deg].map(|value| given(value, ""));
    match settings.normal_mpa {
        Some(_) => "as typed".into(),
        None => format!("from {cover} m of cover at {weight} kN/m³, on a dry joint that dips {dip}°"),
    }
}

/// The criterion, with a formula that gives the peak strength at the normal stress in A2.
pub(super) fn criterion(joint: Joint, unit: StressUnit) -> Block {
    let Joint { jrc, friction_deg, .. } = joint;
    let jcs = unit.of(joint.jcs_mpa);
    Block::Equation {
        label: "Peak strength".into(),
        text: "τ = σn × tan(φr + JRC × log10(JCS / σn))".into(),
        spreadsheet: format!("=A2*TAN(RADIANS(MIN(70,{friction_deg}+{jrc}*MAX(0,LOG10({jcs}/A2)))))"),
    }
}

/// The joint's parameters before and after scaling, with their spreads, their origins and the method.
pub(super) fn parameters_table(design: &Design, measured: &Measured, settings: &Settings) -> ResultTable {
    let values = |joint: Joint| [joint.jrc, joint.jcs_mpa, joint.friction_deg];
    let spreads = [design.spreads.jrc, design.spreads.jcs_mpa, design.spreads.friction_deg];
    let sample = design.spreads.of_profiles.map_or(String::new(), |(profiles, equation)| {
        let error = format!("{} ({})", fixed(equation.sd, 1), basis_in_words(equation));
        format!(" JRC's spread is widened for a sample of {profiles}, and by its equation's error of {error}.")
    });
    let stress = settings
        .stress_mpa()
        .ok()
        .flatten()
        .map_or(String::new(), |_| format!(" The normal stress is {}.", stress_origin(settings)));
    let footnote = format!(
        "For unfilled joints (Barton & Choubey 1977), scaled after Barton & Bandis 1982. The band holds the 5 and 95 % \
         fractiles of {} (seed {}).{sample}{stress}",
        count(Design::DRAWS, "draw"),
        settings.seed
    );
    ResultTable::new("Joint parameters", "Parameter", ["JRC", "JCS (MPa)", "φr (°)"])
        .fixed("Laboratory", 1, values(design.laboratory))
        .fixed("Used", 1, values(design.joint))
        .fixed("Standard deviation", 1, spreads.map(|spread| spread.sd))
        .text("Which is", spreads.map(basis_in_words))
        .text("Origin", origins(measured, settings))
        .footnote(footnote)
}
