//! What a column stands for, the names that it goes by, and the unit that the engine wants it in.

use base::stats::Span;
use base::units::Unit;
use rock::roughness::Statistic;
use rock::tunnel::Property;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

macro_rules! roles {
    ($($role:ident $label:literal $unit:literal, $exact:literal, $known:literal, $doubtful:literal;)*) => {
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

            /// Its exact names, its known aliases, and the aliases that could mean something else.
            pub(super) fn names(self) -> [&'static str; 3] {
                match self { $(Self::$role => [$exact, $known, $doubtful]),* }
            }
        }
    };
}

// Each role: its label and unit, then its three lists of names, in lower case and without spaces.
roles! {
    Unused "Not used" "", "", "", "";
    Input "Input" "", "", "", "";
    Target "Target" "", "target", "", "response output";
    Name "Name" "", "name profile section test",
        "profilename profileid profileno sectionname sectionid sectionno testname testid testno id",
        "label stage case no nr number row index sn pin pinno point pointno pt";
    Specimen "Specimen" "", "specimen",
        "specimenid specimenno specimenname sample sampleid sampleno samplename jointid borehole", "joint group";
    Set "Set" "", "set jointset", "setname setid setno setnumber jset jointsetname jointsetid jointsetno jointsetnumber family jointfamily \
        discontinuityset discontinuitysetid discontinuitysetno discontinuitysetnumber discontinuitysetname fractureset",
        "";
    Stage "Stage" "", "stage", "stageno stagenumber teststage shearstage loadstage", "";
    Class "Colour by" "", "", "", "";
    X "x" "mm", "x", "xcoordinate xcoord xposition distance position easting", "length dist pos east e";
    Y "y" "mm", "y", "ycoordinate ycoord yposition northing", "north n";
    Height "Height" "mm", "z y height", "zcoordinate zcoord ycoordinate elevation elev amplitude", "h level depth";
    Chainage "Chainage" "m", "chainage",
        "chainages station stations stationing tunnellength tunneldistance tunnelmeter tunnelmetre fromchainage \
        chainagefrom startchainage",
        "sta ch tm metre meter from";
    From "From chainage" "m", "from fromchainage",
        "start begin chainagefrom startchainage chainagestart fromstation stationfrom startstation fromch chfrom", "";
    To "To chainage" "m", "to tochainage",
        "end chainageto endchainage chainageend tostation stationto endstation toch chto", "";
    Bi "BI" "kN/mm", "bi", "brittleness brittlenessindex peakslopeindex", "psi";
    Ucs "UCS" "MPa", "ucs", "σc σci sigmac uniaxialcompressivestrength unconfinedcompressivestrength", "";
    Alpha "α" "°", "α alpha", "alfa", "";
    Dpw "DPW" "m", "dpw", "distancebetweenplanesweakness spacingweaknessplanes jointspacing fracturespacing", "";
    Bts "BTS" "MPa", "bts", "σt sigmat braziliantensilestrength tensilestrength", "";
    Rop "ROP" "m/h", "rop", "ratepenetration penetrationrate netpenetrationrate", "pr";
    Dip "Dip" "°", "dip", "", "";
    DipDirection "Dip direction" "°", "dipdirection", "dipdir dipazimuth", "";
    Bearing "Bearing" "°", "bearing", "azimuth", "heading trend";
    Z2 "Z2" "", "z2", "", "";
    Rp "Rp" "", "rp", "", "";
    Sf "SF" "mm²", "sf", "structurefunction", "";
    Iave "i_ave" "°", "iave", "iavg", "";
    Sdi "SDi" "°", "sdi", "σi sigmai", "";
    Sdh "SDh" "mm", "sdh", "", "";
    Rave "Rave" "", "rave", "ravg", "";
    Rmax "Rmax" "", "rmax", "", "";
    Jrc "JRC" "", "jrc", "jointroughnesscoefficient backcalculatedjrc", "";
    Interval "Sampling interval" "mm", "samplinginterval", "samplespacing", "interval dx δx";
    SlopeGain "Slope correction" "", "slopecorrection", "", "";
    NormalStress "Normal stress" "MPa", "normalstress σn", "sigman normal effectivenormalstress", "sn sigma σ";
    ShearStress "Shear stress" "MPa", "shearstress τ",
        "shearstrength τp τmax tau taup taumax maxshearstress maximumshearstress shearstressmax shear", "peak";
    Residual "Residual stress" "MPa", "residualshearstress τr",
        "residualstress residualshearstrength residualstrength residualshear shearstressresidual taur taures tauresidual τres",
        "residual";
    Displacement "Shear displacement" "mm", "sheardisplacement",
        "horizontaldisplacement sheardisp horizontaldisp displacement", "";
    Jcs "JCS" "MPa", "jcs", "jointwallcompressivestrength wallstrength", "";
    Friction "Residual friction angle" "°", "φr residualfriction", "phir phires phiresidual", "φ phi friction";
}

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

    /// Where the middle value of a real column lies. Outside it, the unit is in doubt.
    pub fn plausible(self) -> Option<Span> {
        let (low, high) = match self {
            Self::Bi => (1.0, 500.0),
            Self::Ucs | Self::Jcs => (0.5, 700.0),
            Self::Alpha => (1.6, 90.0),
            Self::Dpw => (0.005, 15.0),
            Self::Bts => (0.05, 70.0),
            Self::Rop => (0.05, 15.0),
            Self::NormalStress | Self::ShearStress | Self::Residual => (0.001, 99.0),
            Self::Friction => (5.0, 60.0),
            _ => return None,
        };
        Some(Span::new(low, high))
    }

    /// Where it lies as a rule, which a column under a doubtful name must show.
    pub(super) fn usual(self) -> Option<Span> {
        match self {
            Self::Bi => Some(Span::new(10.0, 100.0)),
            // Poisson's ratio stays under this, and mm per revolution mostly lie above it.
            Self::Rop => Some(Span::new(0.5, 5.0)),
            Self::Interval => Some(Span::new(0.01, 5.0)),
            Self::Friction => Some(Span::new(15.0, 45.0)),
            _ => self.plausible(),
        }
    }

    /// Whether it is one of the stresses of a shear test.
    pub fn is_stress(self) -> bool {
        matches!(self, Self::NormalStress | Self::ShearStress | Self::Residual)
    }

    /// Whether it marks what a study predicts.
    pub fn is_target(self) -> bool {
        matches!(self, Self::Target | Self::Rop | Self::Jrc)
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
        matches!(self, Self::Name | Self::Specimen | Self::Set | Self::Stage | Self::Class)
    }
}
