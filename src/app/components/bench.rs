//! The layout of a working page: inputs in a panel, the answer and the main picture beside them, and tabs below.

use super::basics::{method_link, stack};
use super::data_input::DataInput;
use super::glossary::prose;
use super::icon::Icon;
use crate::route::Route;
use leptos::prelude::*;

/// What a working page is made of.
pub struct Bench {
    /// The mark of synthetic data, if the results have one.
    pub badge: AnyView,
    /// What leads to the next step.
    pub action: AnyView,
    /// The way in for the page's file.
    pub data: DataInput,
    /// The groups of fields under that.
    pub inputs: AnyView,
    /// The figures, the main picture and its table.
    pub answer: AnyView,
    /// The tabs.
    pub evidence: AnyView,
}

impl Bench {
    /// The page at a route.
    pub fn view(self, route: Route) -> AnyView {
        let Self { badge, action, data, inputs, answer, evidence } = self;
        let panel = view! { {data.card} <div class="inputs">{inputs}</div> };
        let stage = view! { <div class="answer">{data.messages} {answer}</div> {evidence} };
        stack([page_head(route, badge, action), beside(panel.into_any(), stage.into_any())])
    }
}

/// A panel that stays in view beside a stage.
pub fn beside(panel: AnyView, stage: AnyView) -> AnyView {
    view! { <div class="bench"><div class="panel">{panel}</div><div class="stage">{stage}</div></div> }.into_any()
}

/// The title of a page, what it is for, the link to its method, and its main action.
pub fn page_head(route: Route, badge: AnyView, action: AnyView) -> AnyView {
    view! {
        <div class="page-head">
            <h1>{route.title()}</h1>
            {badge}
            <p>{prose(route.purpose())}</p>
            {route.method().map(method_link)}
            <div class="action">{action}</div>
        </div>
    }
    .into_any()
}

/// Fields under a title.
pub fn group(title: &'static str, fields: impl Into<Vec<AnyView>>) -> AnyView {
    view! { <fieldset class="group"><legend>{title}</legend>{fields.into()}</fieldset> }.into_any()
}

/// A main action that only goes to another page.
pub fn onward(label: &'static str, address: String) -> AnyView {
    view! { <a class="button" href=address>{label} {Icon::ONWARD.view()}</a> }.into_any()
}
