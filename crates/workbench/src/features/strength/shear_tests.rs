//! Direct shear tests on the page: their table, their lines, and how they lie against the envelope.

use super::envelope::{envelope_chart, lines_table, straight, traced};
use super::tested::{Entry, ShearOf, Tested};
use super::unit::StressUnit;
use crate::topic::Topic;
use base::stats::Span;
use base::text::{count, fixed};
use base::{NoticeKind, Result};
use document::chart::{Axis, Chart, Shape};
use document::{Document, Figure, ResultTable};
use rock::strength::{Design, Flag, Joint, Settings, ShearTest};

/// The chart of whole curves has this many.
const MOST_CURVES: usize = 14;

/// A set's tests, in a unit of stress.
pub(super) struct ShownTests {
    tested: Tested,
    /// The one JRC that fits those that count, with its RMSE.
    fit: Option<(f64, f64)>,
    unit: StressUnit,
}

/// Whether a test enters the fitted JRC, and why not.
fn standing(entry: &Entry) -> &'static str {
    match (entry.is_fitted(), entry.tick) {
        (true, Some(true)) => "Yes, ticked in",
        (true, _) => "Yes",
        (false, Some(false)) => "No, ticked out",
        (false, _) if entry.test.stage > 1 => "No, a later stage",
        (false, _) => "No",
    }
}

impl ShownTests {
    pub fn new(tested: Tested, unit: StressUnit) -> Self {
        Self { fit: tested.fit(), tested, unit }
    }

    fn tests(&self) -> impl Iterator<Item = &ShearTest> {
        self.tested.entries.iter().map(|entry| &entry.test)
    }

    /// How far along the normal stress a chart must reach to show them.
    pub fn reach_mpa(&self) -> f64 {
        1.05 * Span::of(self.tests().map(|test| test.normal_mpa)).high
    }

    /// Adds a dot for one shear stress of each of some tests.
    fn dots(
        &self,
        chart: Chart,
        name: &str,
        colour: Option<usize>,
        shear_mpa: impl Fn(&Entry) -> Option<f64>,
    ) -> Chart {
        let dot =
            |entry: &Entry| Some((entry.name.clone(), self.unit.point([entry.test.normal_mpa, shear_mpa(entry)?])));
        let (names, points): (Vec<String>, Vec<[f64; 2]>) = self.tested.entries.iter().filter_map(dot).unzip();
        if points.is_empty() {
            chart
        } else {
            chart.of_rows("Test").named_dots(name, colour, &points, |at| names[at].clone())
        }
    }

    /// Draws them over an envelope, with the fitted one. A design for the field gets its laboratory curve too.
    pub fn draw(&self, mut chart: Chart, design: Option<&Design>) -> Chart {
        let envelope = |joint: Joint| traced(self.reach_mpa(), self.unit, |stress| joint.peak_mpa(stress));
        if let Some(design) = design.filter(|design| design.laboratory != design.joint) {
            chart = chart.dashes("At laboratory scale", 0, envelope(design.laboratory));
        }
        if let Some(joint) = self.fit.and_then(|(jrc, _)| self.tested.common_joint(jrc)) {
            chart = chart.dashes(&format!("Fitted, JRC {}", fixed(joint.jrc, 1)), 2, envelope(joint));
        }
        let is_set_aside = |entry: &Entry| self.fit.is_some() && !entry.is_fitted();
        chart = self
            .dots(chart, "Laboratory tests", Some(2), |entry| (!is_set_aside(entry)).then_some(entry.test.shear_mpa));
        self.dots(chart, "Not in the fit", None, |entry| is_set_aside(entry).then_some(entry.test.shear_mpa))
    }

    /// Adds the fitted JRC, beside that of the `design` if there is one.
    pub fn answer(&self, design: Option<&Design>, document: &mut Document) {
        let Some((jrc, rmse)) = self.fit else { return };
        let tests = self.tested.fitted().len();
        let error =
            if tests > 1 { format!(", with a training RMSE of {}", self.unit.text(rmse)) } else { String::new() };
        let mut figures = vec![Figure::new(
            "Fitted JRC",
            fixed(jrc, 1),
            format!("One envelope through {}{error}", count(tests, "test")),
        )];
        let compared = |design: &Design| {
            Figure::new("JRC to compare", fixed(design.laboratory.jrc, 1), "That of the envelope, at laboratory scale")
        };
        figures.extend(design.map(compared));
        document.figures(figures);
    }

    /// Adds which tests stay out of the fit by default, and what those without a JRC still need.
    fn remark_on_fit(&self, document: &mut Document) {
        let untouched = || self.tested.entries.iter().filter(|entry| entry.tick.is_none());
        let flagged =
            untouched().filter(|entry| entry.analysis.flag.is_some_and(|flag| flag != Flag::RockNotGiven)).count();
        if flagged > 0 {
            let left =
                if self.fit.is_some() { "and left out of the fitted JRC" } else { "which leaves none to fit a JRC to" };
            document.warn(NoticeKind::Doubtful, format!("{} flagged in the table, {left}.", count(flagged, "test")));
        }
        if self.tested.entries.iter().any(|entry| entry.analysis.flag == Some(Flag::RockNotGiven)) {
            let warning = "Give JCS and the residual friction angle, in the fields or as columns, to \
                back-calculate JRC. Neither is assumed.";
            document.warn(NoticeKind::Missing, warning);
        }
        let later = untouched().filter(|entry| entry.test.stage > 1).count();
        if later > 0 {
            let note = format!(
                "Only the first stage on a specimen meets a fresh surface, so the fitted JRC leaves out {}.",
                count(later, "later stage")
            );
            document.note(NoticeKind::LeftOut, note);
        }
        if self.fit.is_some_and(|(jrc, _)| self.tested.common_joint(jrc).is_none()) {
            let note =
                "The tests differ in JCS or friction angle, so the fitted JRC is no single curve, and none is drawn.";
            document.note(NoticeKind::Basis, note);
        }
    }

    /// Adds where the table's own strength or friction angle is used.
    fn remark_on_rock(&self, set_jcs: Option<f64>, set_friction: Option<f64>, document: &mut Document) {
        if self.tests().any(|test| test.jcs_mpa.or(set_jcs).is_none() && test.ucs_mpa.is_some()) {
            let warning = "The table's UCS is taken as JCS, which holds only for unweathered joint walls. Type a \
                JCS to use that instead.";
            document.warn(NoticeKind::Doubtful, warning);
        }
        let overrides_field =
            |test: &ShearTest| test.jcs_mpa.and(set_jcs).is_some() || test.friction_deg.and(set_friction).is_some();
        if self.tests().any(overrides_field) {
            let note =
                "Where the table gives a test its own JCS or friction angle, that is used in place of the field's.";
            document.note(NoticeKind::Basis, note);
        }
    }

    /// Each test, with its JRC and the rock that was taken for it.
    fn table(&self) -> ResultTable {
        let entries = &self.tested.entries;
        let unit = self.unit;
        let each = |value: fn(&Joint) -> f64| entries.iter().map(move |entry| value(&entry.analysis.joint));
        let mut table = ResultTable::new("Shear tests", "Test", entries.iter().map(|entry| &entry.name))
            .number(unit.heading("Normal stress"), self.tests().map(|test| unit.of(test.normal_mpa)))
            .number(unit.heading("Shear stress"), self.tests().map(|test| unit.of(test.shear_mpa)));
        if self.tests().any(|test| test.residual_mpa.is_some()) {
            table = table.number(
                unit.heading("Residual"),
                self.tests().map(|test| unit.of(test.residual_mpa.unwrap_or(f64::NAN))),
            );
        }
        table
            .fixed("JRC", 1, each(|joint| joint.jrc))
            .fixed("JCS used (MPa)", 1, each(|joint| joint.jcs_mpa))
            .fixed("φr used (°)", 1, each(|joint| joint.friction_deg))
            .text("In the fit", entries.iter().map(standing))
            .text("Flag", entries.iter().map(|entry| entry.analysis.flag.map_or("", Flag::text)))
    }

    /// Adds the table of the tests, under the remarks on them.
    pub fn list(&self, settings: &Settings, document: &mut Document) -> Result<()> {
        document.notices(&self.tested.notices);
        self.remark_on_fit(document);
        self.remark_on_rock(settings.jcs()?, settings.friction()?, document);
        document.table(self.table());
        Ok(())
    }

    /// Adds the straight lines through the peaks and through the residuals, if the tests give either.
    pub fn lines(&self, document: &mut Document) {
        let kinds: [(&str, ShearOf); 2] =
            [("Peak", |test| Some(test.shear_mpa)), ("Residual", |test| test.residual_mpa)];
        let mut chart = envelope_chart("Straight lines through the tests", self.unit);
        let mut rows = Vec::new();
        for ((name, shear_mpa), colour) in kinds.into_iter().zip([2, 3]) {
            chart = self
                .dots(chart, name, Some(colour), |entry| shear_mpa(&entry.test).filter(|_| entry.tick != Some(false)));
            if let Some((line, tests)) = self.tested.line(shear_mpa) {
                chart = chart.line("", colour, straight(Span::new(0.0, self.reach_mpa()), self.unit, line));
                rows.push((format!("{name}, through {}", count(tests, "test")), line));
            }
        }
        if rows.is_empty() {
            return;
        }
        let footnote = "By least squares through every stage that is not ticked out, and through the origin where c would \
            be negative. They hold at laboratory scale, and are no design values.";
        document.heading(Topic::TestLines);
        document.chart(chart);
        document.table(lines_table("Mohr-Coulomb lines of the tests", &rows, self.unit).footnote(footnote));
    }

    /// Adds the chart of shear stress against displacement, if the table has whole curves.
    pub fn curves(&self, document: &mut Document) {
        let whole: Vec<&Entry> = self.tested.entries.iter().filter(|entry| !entry.test.curve.is_empty()).collect();
        let title = if whole.len() > MOST_CURVES {
            format!("The first {MOST_CURVES} curves")
        } else {
            "The curves as they were measured".into()
        };
        let mut chart =
            Chart::new(title, "Shear displacement (mm)", Axis::from(self.unit.heading("Shear stress")).from_zero());
        for (colour, entry) in whole.iter().take(MOST_CURVES).enumerate() {
            chart = chart.line(
                &entry.name,
                colour,
                entry.test.curve.iter().map(|&[along, shear]| [along, self.unit.of(shear)]).collect(),
            );
        }
        if !whole.is_empty() {
            document.heading(Topic::TestCurves);
            document.chart(chart.shape(Shape::Wide));
        }
    }
}
