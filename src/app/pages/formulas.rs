//! Typing formulas into a study, with their bounds and starting values.

use super::study::inputs;
use crate::components::form::{Field, derived, number};
use crate::components::{alert, button, folded, hint, row, stack};
use crate::services::workspace::{Restore, Workspace};
use leptos::prelude::*;
use rockbench::document::list;
use rockbench::import::Kind;
use rockbench::learn::formula::{Formula, Limit};
use rockbench::project::Project;
use rockbench::study::TypedFormula;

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

fn listed(formulas: Vec<(String, Vec<String>)>) -> AnyView {
    let workspace = Workspace::get();
    let one = |(index, (text, names)): (usize, (String, Vec<String>))| {
        let remove = move || {
            workspace.edit_undoably(Restore::Data(Kind::Study), "Removed a formula.", |project| {
                drop(project.study.settings.formulas.remove(index))
            })
        };
        view! {
            <p class="equation"><b>"Formula " {index + 1}</b><code>{text}</code>{button("Remove the formula", remove)}</p>
            {folded(format!("Bounds and starting values of Formula {}", index + 1), move || limits(index, &names))}
        }
        .into_any()
    };
    stack(formulas.into_iter().enumerate().map(one).collect::<Vec<_>>())
}

pub fn editor() -> AnyView {
    let (workspace, draft, fault) = (Workspace::get(), RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let add = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let (text, known) = (draft.get_untracked(), workspace.project.with_untracked(inputs));
        let parsed = if known.is_empty() {
            Err(rockbench::error!("Wait for the study to finish, then add the formula."))
        } else {
            Formula::parse(&text, &known)
        };
        fault.set(parsed.as_ref().err().map(ToString::to_string));
        if let Ok(formula) = parsed {
            let limits = formula.parameters.into_iter().map(|name| Limit { name, ..Limit::default() }).collect();
            workspace.edit(|project| project.study.settings.formulas.push(TypedFormula { text, limits }));
            draft.set(String::new());
        }
    };
    let names = move || list(&workspace.project.with(inputs).iter().map(|input| &input.name).collect::<Vec<_>>(), 20);
    let typed = |project: &Project| {
        project
            .study
            .settings
            .formulas
            .iter()
            .map(|typed| (typed.text.clone(), typed.limits.iter().map(|limit| limit.name.clone()).collect()))
            .collect()
    };
    view! {
        <form class="row" on:submit=add>
            <div class="field whole">
                <label for="formula">"Formula"</label>
                <input id="formula" type="text" spellcheck="false" autocomplete="off" placeholder="a + b*ln(alpha) + c*DPW^d" bind:value=draft />
            </div>
            <button>"Add to the study"</button>
        </form>
        {move || fault.get().map(|text| alert(text, ().into_any()))}
        <p class="hint">"Inputs: " {names} ". Put a name with spaces in quotation marks."</p>
        {hint("Parameters are a letter with optional digits, such as a or b1. Functions: exp, ln, log10, sqrt, abs, sin, cos, tan, atan, tanh, in radians. The formula joins the model comparison.")}
        {derived(typed, listed)}
    }
    .into_any()
}
