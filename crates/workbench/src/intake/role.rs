//! What a column stands for, the names that it goes by, and the unit that the engine wants it in.

use base::stats::Span;
use base::text::words;
use base::units::Unit;
use formats::heading::{Heading, is_qualifier};
use rock::roughness::Statistic;
use rock::tunnel::Property;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

macro_rules! roles {
    ($($role:ident $label:literal $unit:literal $plausible:expr, $aliases:literal;)*) => {
        /// What a column stands for.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Role { $(#[doc = $label] $role),* }

        impl Role {
            /// Its name on the page, without a unit.
            pub fn label(self) -> &'static str {
                match self { $(Self::$role => $label),* }
            }

            /// The unit that values are converted to, and that a column without one is taken to have.
            pub fn symbol(self) -> &'static str {
                match self { $(Self::$role => $unit),* }
            }

            /// Where the middle value of a real column lies. Outside it, the unit is in doubt.
            pub fn plausible(self) -> Option<Span> {
                let ends: Option<(f64, f64)> = match self { $(Self::$role => $plausible),* };
                ends.map(|(low, high)| Span::new(low, high))
            }

            fn aliases(self) -> &'static str {
                match self { $(Self::$role => $aliases),* }
            }
        }
    };
}

// Each line: the role, its label, its unit, the plausible range of its middle value, and its aliases.
roles! {
    Unused "Not used" "" None, "";
    Input "Input" "" None, "";
    Target "Target" "" None, "target response output";
    Name "Name" "" None, "name id no nr number row index sn profile profileid profilename profileno section sectionname sectionid sectionno test testno testid stage label case pin pinno point pointno pt";
    Specimen "Specimen" "" None, "specimen specimenid specimenno specimenname sample sampleid sampleno samplename joint jointid group borehole";
    Class "Colour by" "" None, "";
    X "x" "mm" None, "x distance position length dist pos easting east xcoordinate xcoord xposition";
    Y "y" "mm" None, "y northing north ycoordinate ycoord yposition";
    Height "Height" "mm" None, "z y height h elevation elev level amplitude zcoordinate zcoord ycoordinate";
    Chainage "Chainage" "m" None, "chainage chainages station stations stationing sta ch tm metre meter from fromchainage chainagefrom startchainage";
    From "From chainage" "m" None, "from start begin fromchainage chainagefrom startchainage chainagestart fromstation stationfrom startstation fromch chfrom";
    To "To chainage" "m" None, "to end tochainage chainageto endchainage chainageend tostation stationto endstation toch chto";
    Bi "BI" "kN/mm" Some((1.0, 500.0)), "bi psi brittleness brittlenessindex peakslopeindex";
    Ucs "UCS" "MPa" Some((0.5, 700.0)), "ucs σc σci sigmac uniaxialcompressivestrength unconfinedcompressivestrength";
    Alpha "α" "°" Some((1.6, 90.0)), "α alpha alfa";
    Dpw "DPW" "m" Some((0.005, 15.0)), "dpw distancebetweenplanesweakness spacingweaknessplanes jointspacing fracturespacing";
    Bts "BTS" "MPa" Some((0.05, 70.0)), "bts σt sigmat braziliantensilestrength tensilestrength";
    Rop "ROP" "m/h" Some((0.05, 15.0)), "rop pr ratepenetration penetrationrate netpenetrationrate";
    Dip "Dip" "°" None, "dip";
    DipDirection "Dip direction" "°" None, "dipdirection dipdir dipazimuth";
    Bearing "Bearing" "°" None, "bearing azimuth heading trend";
    Z2 "Z2" "" None, "z2";
    Rp "Rp" "" None, "rp";
    Sf "SF" "mm²" None, "sf structurefunction";
    Iave "i_ave" "°" None, "iave iavg";
    Sdi "SDi" "°" None, "sdi σi sigmai";
    Sdh "SDh" "mm" None, "sdh";
    Rave "Rave" "" None, "rave ravg";
    Rmax "Rmax" "" None, "rmax";
    Jrc "JRC" "" None, "jrc jointroughnesscoefficient backcalculatedjrc";
    Interval "Sampling interval" "mm" None, "interval samplinginterval samplespacing dx δx";
    SlopeGain "Slope correction" "" None, "slopecorrection";
    NormalStress "Normal stress" "MPa" Some((0.001, 99.0)), "normalstress σn sigman sn normal effectivenormalstress";
    ShearStress "Shear stress" "MPa" Some((0.001, 99.0)), "shearstress shearstresspeak shearstrengthpeak peakshearstress shearstrength peakshearstrength τ τp tau taup taupeak shear";
    Jcs "JCS" "MPa" Some((0.5, 700.0)), "jcs jointwallcompressivestrength wallstrength";
    Friction "Residual friction angle" "°" Some((5.0, 60.0)), "φr phir residualfriction";
}

/// Words that say nothing about what a column is.
const FILLERS: [&str; 5] = ["field", "tunnel", "of", "tbm", "intact"];
/// The same, except that they rule out a column of names: "Joint" names specimens, and "Joint angle" does not.
const MEASURES: [&str; 7] = ["measured", "actual", "observed", "mean", "average", "angle", "value"];

impl From<Property> for Role {
    fn from(property: Property) -> Self {
        match property {
            Property::Bi => Self::Bi,
            Property::Ucs => Self::Ucs,
            Property::Alpha => Self::Alpha,
            Property::Dpw => Self::Dpw,
            Property::Bts => Self::Bts,
        }
    }
}

impl From<Statistic> for Role {
    fn from(statistic: Statistic) -> Self {
        match statistic {
            Statistic::Z2 => Self::Z2,
            Statistic::Rp => Self::Rp,
            Statistic::Sf => Self::Sf,
            Statistic::Iave => Self::Iave,
            Statistic::Sdi => Self::Sdi,
            Statistic::Sdh => Self::Sdh,
            Statistic::Rave => Self::Rave,
            Statistic::Rmax => Self::Rmax,
        }
    }
}

impl Role {
    /// The roles that are properties of the ground.
    pub fn properties() -> impl Iterator<Item = Self> {
        Property::VARIANTS.iter().map(|&property| property.into())
    }

    /// The roles that are statistics of a profile.
    pub fn statistics() -> impl Iterator<Item = Self> {
        Statistic::VARIANTS.iter().map(|&statistic| statistic.into())
    }

    /// The property of the ground that it is, if any.
    pub fn property(self) -> Option<Property> {
        Property::VARIANTS.iter().copied().find(|&property| self == property.into())
    }

    /// The statistic of a profile that it is, if any.
    pub fn statistic(self) -> Option<Statistic> {
        Statistic::VARIANTS.iter().copied().find(|&statistic| self == statistic.into())
    }

    /// The unit that values are converted to.
    pub fn unit(self) -> Option<&'static Unit> {
        Unit::parse(self.symbol())
    }

    /// "SF (mm²)".
    pub fn heading(self) -> String {
        if self.symbol().is_empty() { self.label().into() } else { format!("{} ({})", self.label(), self.symbol()) }
    }

    /// What a value must be, if no rock or tunnel can have this one.
    pub fn impossible(self, value: f64) -> Option<&'static str> {
        use Role::*;
        let (is_possible, rule) = match self {
            Bi | Ucs | Dpw | Bts | Rop => (value > 0.0, "must be above 0"),
            Alpha | Dip => ((0.0..=90.0).contains(&value), "must lie between 0 and 90°"),
            DipDirection | Bearing => ((0.0..=360.0).contains(&value), "must lie between 0 and 360°"),
            Z2 | Sf | Iave | Sdi | Sdh | Rave | Rmax => (value >= 0.0, "cannot be negative"),
            _ => (true, ""),
        };
        (!is_possible && !value.is_nan()).then_some(rule)
    }

    /// Whether the column's cells are names, not measurements.
    pub fn is_label(self) -> bool {
        matches!(self, Self::Name | Self::Specimen | Self::Class)
    }

    /// The role of a column with this heading, unit and all.
    pub fn of_heading(heading: &str, roles: &[Self]) -> Option<Self> {
        Self::recognise(&Heading::parse(heading).name, roles)
    }

    /// The first of `roles` that goes by this name. "Brittleness index, BI" goes by either part.
    pub fn recognise(name: &str, roles: &[Self]) -> Option<Self> {
        let parts = || name.split([',', ':']);
        let is_qualified = || parts().any(is_qualifier);
        let mut names = [name].into_iter().chain(parts().filter(|_| !is_qualified()));
        names.find_map(|name| Self::of_alias(name, roles))
    }

    /// The first of `roles` that has this name among its aliases, once the words that say nothing are dropped.
    fn of_alias(name: &str, roles: &[Self]) -> Option<Self> {
        let (measures, rest): (Vec<_>, Vec<_>) =
            words(name).into_iter().partition(|word| MEASURES.contains(&word.as_str()));
        let key: String = rest.into_iter().filter(|word| !FILLERS.contains(&word.as_str())).collect();
        let mut possible = roles.iter().copied().filter(|role| measures.is_empty() || !role.is_label());
        possible.find(|role| !key.is_empty() && role.aliases().split(' ').any(|alias| alias == key))
    }
}

/// Which end of a range a column such as "UCS min" gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// "min", "minimum", "low" or "lower".
    Low,
    /// "max", "maximum", "high" or "upper".
    High,
}

impl End {
    /// The end that a name speaks of, and the name without that word.
    pub fn split(name: &str) -> (Option<Self>, String) {
        let of = |word: &String| match word.as_str() {
            "min" | "minimum" | "low" | "lower" => Some(Self::Low),
            "max" | "maximum" | "high" | "upper" => Some(Self::High),
            _ => None,
        };
        let (ends, rest): (Vec<_>, Vec<_>) = words(name).into_iter().partition(|word| of(word).is_some());
        (ends.first().and_then(of), rest.join(" "))
    }
}
