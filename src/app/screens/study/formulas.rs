//! Typing formulas into a study, with their bounds and starting values.

use super::choices::inputs;
use crate::components::form::{Field, derived, number};
use crate::components::{alert, button, folded, formula, hint, row, stack};
use crate::services::workspace::Workspace;
use base::text::list;
use base::{Result, error};
use learn::formula::{Columns, Limit, NearMiss, Typed};
use leptos::prelude::*;
use workbench::features::study::ModelId;

use workbench::project::Project;

type Part = fn(&mut Limit) -> &mut Option<f64>;
const PARTS: [(&str, Part); 3] =
    [("start", |limit| &mut limit.start), ("lowest", |limit| &mut limit.low), ("highest", |limit| &mut limit.high)];

fn limits(formula: usize, names: &[String]) -> AnyView {
    let input = |parameter: usize, name: &str, (label, part): (&str, Part)| {
        let get = move |project: &Project| {
            *part(&mut project.study.settings.formulas.get(formula)?.limits.get(parameter)?.clone())
        };
        let set = move |project: &mut Project, value| {
            project
                .study
                .settings
                .formulas
                .get_mut(formula)
                .and_then(|typed| typed.limits.get_mut(parameter))
                .into_iter()
                .for_each(|limit| *part(limit) = value);
        };
        number(format!("{name}, {label}"), "", "any", Field::new(get, set))
    };
    stack(
        names
            .iter()
            .enumerate()
            .map(|(parameter, name)| row(PARTS.map(|part| input(parameter, name, part))))
            .collect::<Vec<_>>(),
    )
}

/// A formula among the columns of the latest study.
fn parse(project: &Project, text: &str) -> Result<Typed> {
    let study = project.study.fitted.as_ref();
    let study = study.ok_or_else(|| error!(Missing, "Wait for the study to finish, then add the formula."))?;
    Typed::parse(text, &Columns { inputs: &study.inputs, target: &study.target, others: &[] })
}

/// "Inputs: B1, X. Parameters: b0, b1."
fn names_in(project: &Project, text: &str) -> Option<String> {
    let formula = parse(project, text).ok()?.formula;
    let inputs = inputs(project);
    let used = (0..inputs.len()).filter(|&input| formula.uses_input(input)).map(|input| inputs[input].name.clone());
    let or_none = |names: Vec<String>| if names.is_empty() { "none".into() } else { list(&names, 30) };
    Some(format!("Inputs: {}. Parameters: {}.", or_none(used.collect()), or_none(formula.parameters.clone())))
}

/// What a formula's names stand for, or why it could not be fitted.
fn standing(id: ModelId, text: String) -> AnyView {
    let state = move |project: &Project| {
        let failures = project.current_study().iter().flat_map(|study| &study.failures).collect::<Vec<_>>();
        let failure = failures.into_iter().find(|failure| failure.id == id);
        (names_in(project, &text), failure.map(|failure| failure.notice().text))
    };
    derived(state, |(names, failure)| {
        view! {
            {names.map(|names| view! { <p class="hint">{names}</p> })}
            {failure.map(|failure| alert(failure, ().into_any()))}
        }
        .into_any()
    })
}

fn listed(formulas: Vec<(ModelId, String, Vec<String>)>) -> AnyView {
    let workspace = Workspace::get();
    let one = |(index, (id, text, names)): (usize, (ModelId, String, Vec<String>))| {
        let removed = id.clone();
        let remove = move || workspace.edit(|project| project.study.remove_formula(&removed));
        let name = id.name();
        view! {
            <p class="equation"><b>{name.clone()}</b>{formula(&text)}{button("Remove the formula", remove)}</p>
            {standing(id, text)}
            {folded(format!("Bounds and starting values of {name}"), move || limits(index, &names))}
        }
        .into_any()
    };
    stack(formulas.into_iter().enumerate().map(one).collect::<Vec<_>>())
}

/// A formula that is being typed.
#[derive(Clone, Copy)]
struct Draft {
    workspace: Workspace,
    text: RwSignal<String>,
    /// The near misses that the user has said are parameters.
    confirmed: StoredValue<Vec<String>>,
    /// What keeps it out of the study: a question, or a fault.
    obstacle: RwSignal<Option<Result<NearMiss>>>,
}

impl Draft {
    fn add(self) {
        let text = self.text.get_untracked();
        let typed = match self.workspace.project.with_untracked(|project| parse(project, &text)) {
            Ok(typed) => typed,
            Err(fault) => return self.obstacle.set(Some(Err(fault))),
        };
        let confirmed = self.confirmed.get_value();
        if let Some(open) = typed.near_misses.into_iter().find(|miss| !confirmed.contains(&miss.parameter)) {
            return self.obstacle.set(Some(Ok(open)));
        }
        let limits = typed.formula.parameters.into_iter().map(|name| Limit { name, ..Limit::default() }).collect();
        self.workspace.edit(|project| project.study.add_formula(text, limits));
        self.text.set(String::new());
        self.start_over();
    }

    fn start_over(self) {
        self.confirmed.set_value(Vec::new());
        self.obstacle.set(None);
    }

    fn ask(self, miss: NearMiss) -> AnyView {
        let (question, NearMiss { parameter, column, corrected }) = (miss.question(), miss);
        let as_column = move || {
            self.text.set(corrected.clone());
            self.add();
        };
        let as_parameter = move || {
            self.confirmed.update_value(|confirmed| confirmed.push(parameter.clone()));
            self.add();
        };
        alert(question, row([button(format!("The column {column}"), as_column), button("A parameter", as_parameter)]))
    }
}

pub fn editor() -> AnyView {
    let workspace = Workspace::get();
    let draft = Draft {
        workspace,
        text: RwSignal::default(),
        confirmed: StoredValue::default(),
        obstacle: RwSignal::default(),
    };
    let add = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        draft.add();
    };
    let obstacle = move || {
        draft.obstacle.get().map(|obstacle| match obstacle {
            Ok(miss) => draft.ask(miss),
            Err(fault) => alert(fault.to_string(), ().into_any()),
        })
    };
    let names = move || list(&workspace.project.with(inputs).iter().map(|input| &input.name).collect::<Vec<_>>(), 20);
    let typed = |project: &Project| {
        project
            .study
            .settings
            .formulas
            .iter()
            .map(|typed| {
                (typed.id(), typed.text.clone(), typed.limits.iter().map(|limit| limit.name.clone()).collect())
            })
            .collect()
    };
    view! {
        <form class="row" on:submit=add>
            <div class="field whole">
                <label for="formula">"Formula"</label>
                <input id="formula" type="text" spellcheck="false" autocomplete="off" placeholder="a + b*ln(alpha) + c*DPW^d" bind:value=draft.text on:input=move |_| draft.start_over() />
            </div>
            <button>"Add to the study"</button>
        </form>
        {obstacle}
        <p class="hint">"Inputs: " {names} ". Put a name with spaces in quotation marks."</p>
        {hint("Parameters are a letter with optional digits, such as a or b1. Functions: exp, ln, log10, sqrt, abs, sin, cos, tan, atan, tanh, in radians. The formula joins the model comparison.")}
        {derived(typed, listed)}
    }
    .into_any()
}
