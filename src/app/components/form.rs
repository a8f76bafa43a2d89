//! Labelled controls, each bound to one place in the project.

use super::glossary::terms_of_label;
use super::select::select;
use crate::services::workspace::Workspace;
use base::stats::Span;
use base::text::significant;
use formats::{typed_number, typed_numbers};
use leptos::prelude::*;
use std::sync::Arc;
use workbench::project::Project;

/// A place in the project. What is put there counts as a keystroke, unless it goes through [`Field::in_whole_steps`].
pub struct Field<T> {
    get: Arc<dyn Fn() -> T + Send + Sync>,
    set: Arc<dyn Fn(T) + Send + Sync>,
}

/// The [`Field`] at a path in the project: `field!(joints.strength.settings.jrc)`.
macro_rules! field {
    ($($path:tt)+) => {
        $crate::components::form::Field::new(move |project| project.$($path)+.clone(), move |project, value| project.$($path)+ = value)
    };
}
pub(crate) use field;

impl<T: 'static> Field<T> {
    pub fn new(
        get: impl Fn(&Project) -> T + Send + Sync + 'static,
        set: impl Fn(&mut Project, T) + Send + Sync + 'static,
    ) -> Self {
        Self::shared(Arc::new(get), Arc::new(set))
    }

    /// Not generic over the closures, which keeps the page small.
    #[expect(clippy::type_complexity)]
    fn shared(get: Arc<dyn Fn(&Project) -> T + Send + Sync>, set: Arc<dyn Fn(&mut Project, T) + Send + Sync>) -> Self {
        let workspace = Workspace::get();
        Self {
            get: Arc::new(move || get(&workspace.project.read())),
            set: Arc::new(move |value| workspace.type_in(|project| set(project, value))),
        }
    }

    /// The same place, where each value that is put there is a step of its own in the history.
    fn in_whole_steps(self) -> Self {
        let workspace = Workspace::get();
        let set = move |value| {
            workspace.end_typing();
            (self.set)(value);
            workspace.end_typing();
        };
        Self { get: self.get, set: Arc::new(set) }
    }

    /// The same place in other terms. `back` gives `None` for what cannot be put there.
    pub fn through<U>(
        self,
        forth: impl Fn(T) -> U + Send + Sync + 'static,
        back: impl Fn(U) -> Option<T> + Send + Sync + 'static,
    ) -> Field<U> {
        Field {
            get: Arc::new(move || forth((self.get)())),
            set: Arc::new(move |value| back(value).map_or((), |value| (self.set)(value))),
        }
    }
}

/// A setting that a number field can hold.
pub trait Number: Sized + 'static {
    fn shown(self) -> Option<f64>;
    /// `typed` is `None` for an empty field.
    fn read(typed: Option<f64>) -> Option<Self>;
}

impl Number for f64 {
    fn shown(self) -> Option<f64> {
        Some(self)
    }

    fn read(typed: Option<f64>) -> Option<Self> {
        typed
    }
}

impl Number for u32 {
    fn shown(self) -> Option<f64> {
        Some(self.into())
    }

    fn read(typed: Option<f64>) -> Option<Self> {
        typed.filter(|&value| f64::from(value as u32) == value).map(|value| value as u32)
    }
}

impl<T: Number> Number for Option<T> {
    fn shown(self) -> Option<f64> {
        self?.shown()
    }

    fn read(typed: Option<f64>) -> Option<Self> {
        typed.map_or(Some(None), |_| T::read(typed).map(Some))
    }
}

fn labelled(label: String, control: impl FnOnce(String) -> AnyView, after: AnyView) -> AnyView {
    thread_local!(static NEXT: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    let id = format!("field-{}", NEXT.replace(NEXT.get() + 1));
    view! { <div class="field"><label for=id.clone() data-terms=terms_of_label(&label)>{label.clone()}</label>{control(id)}{after}</div> }.into_any()
}

/// `unit` stands beside the field, and `empty` says what an empty one means.
pub fn number<T: Number>(label: impl Into<String>, unit: &str, empty: impl Into<String>, field: Field<T>) -> AnyView {
    number_input(
        Label::Shown(label.into()),
        unit.into(),
        Signal::stored(empty.into()),
        field.through(T::shown, T::read),
    )
}

/// A field that shows, while it is empty, the value that stands in for it.
pub fn number_or(label: &str, unit: &str, stand_in: Signal<String>, field: Field<Option<f64>>) -> AnyView {
    number_input(Label::Shown(label.into()), unit.into(), stand_in, field)
}

/// The same in a table, where only a screen reader needs the label.
pub fn number_cell(label: String, empty: String, field: Field<Option<f64>>) -> AnyView {
    number_input(Label::Spoken(label), String::new(), Signal::stored(empty), field)
}

enum Label {
    Shown(String),
    Spoken(String),
}

fn number_input(label: Label, unit: String, empty: Signal<String>, Field { get, set }: Field<Option<f64>>) -> AnyView {
    let value = Memo::new(move |_| get());
    let input = NodeRef::<leptos::html::Input>::new();
    let refused = RwSignal::new(false);
    let typed = |input: &web_sys::HtmlInputElement| typed_number(&input.value());
    // What is being typed stays as it is for as long as it means the stored value.
    Effect::new(move || {
        if let (value, Some(input)) = (value.get(), input.get())
            && typed(&input) != value
        {
            input.set_value(&value.map(|value| value.to_string()).unwrap_or_default());
            refused.set(false);
        }
    });
    let on_input = move |event: leptos::ev::Event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        set(typed(&input));
        refused.set(
            (typed(&input).is_none() && !input.value().trim().is_empty()) || value.get_untracked() != typed(&input),
        );
    };
    let control = |id: String| {
        view! {
            <span class="control">
                <input
                    id=id.clone()
                    node_ref=input
                    type="text"
                    inputmode="decimal"
                    class="number"
                    autocomplete="off"
                    placeholder=empty
                    aria-describedby=format!("{id}-unit")
                    aria-invalid=move || refused.get().to_string()
                    on:input=on_input
                />
                <span id=format!("{id}-unit")>{unit}</span>
            </span>
        }
        .into_any()
    };
    let in_use = move || {
        value
            .get()
            .map_or("Not a clear number, so it counts as empty.".into(), |value| format!("{value} is still in use."))
    };
    let after = (move || refused.get().then(|| view! { <span class="refused">{in_use}</span> })).into_any();
    match label {
        Label::Shown(label) => labelled(label, control, after),
        Label::Spoken(label) => view! { <div class="unlabelled">{labelled(label, control, after)}</div> }.into_any(),
    }
}

/// A list of numbers on one line. One that cannot be read counts as empty.
pub fn numbers(label: &str, Field { get, set }: Field<Vec<f64>>) -> AnyView {
    let values = Memo::new(move |_| get());
    let draft = RwSignal::new(String::new());
    Effect::new(move || {
        let values = values.get();
        if typed_numbers(&draft.read_untracked()).unwrap_or_default() != values {
            draft.set(values.iter().map(f64::to_string).collect::<Vec<_>>().join(" "));
        }
    });
    let on_input = move |event| {
        draft.set(event_target_value(&event));
        set(typed_numbers(&draft.read_untracked()).unwrap_or_default());
    };
    let is_refused = move || typed_numbers(&draft.read()).is_none();
    let control = |id: String| {
        let invalid = move || is_refused().to_string();
        view! { <input id=id type="text" autocomplete="off" prop:value=draft aria-invalid=invalid on:input=on_input /> }
            .into_any()
    };
    let refusal = || view! { <span class="refused">"Not a list of numbers, so it counts as empty."</span> };
    let field = labelled(label.into(), control, (move || is_refused().then(refusal)).into_any());
    view! { <div class="stacked">{field}</div> }.into_any()
}

pub fn slider(label: String, range: Span, Field { get, set }: Field<f64>) -> AnyView {
    let value = Memo::new(move |_| get());
    let on_input = move |event| event_target_value(&event).parse().map_or((), |value| set(value));
    let step = 10f64.powf((range.width() / 40.0).log10().floor());
    let low = (range.low / step).ceil() * step;
    let high = (range.high / step).floor() * step;
    let control = |id: String| {
        view! { <input id=id type="range" min=low max=high step=step prop:value=move || value.get() on:input=on_input /> }.into_any()
    };
    labelled(label, control, view! { <span class="reading">{move || significant(value.get(), 4)}</span> }.into_any())
}

pub fn check(label: impl Into<String>, field: Field<bool>) -> AnyView {
    let Field { get, set } = field.in_whole_steps();
    let label = label.into();
    view! { <label class="check" data-terms=terms_of_label(&label)><input type="checkbox" prop:checked=move || get() on:change=move |event| set(event_target_checked(&event)) />{label.clone()}</label> }.into_any()
}

pub fn text(label: &str, Field { get, set }: Field<String>) -> AnyView {
    let value = Memo::new(move |_| get());
    let control = |id: String| {
        view! { <input id=id type="text" prop:value=move || value.get() on:input=move |event| set(event_target_value(&event)) /> }.into_any()
    };
    labelled(label.into(), control, ().into_any())
}

pub fn lines(label: &str, empty: &'static str, Field { get, set }: Field<String>) -> AnyView {
    let value = Memo::new(move |_| get());
    let control = |id: String| {
        view! { <textarea id=id rows="5" placeholder=empty prop:value=move || value.get() on:input=move |event| set(event_target_value(&event))></textarea> }.into_any()
    };
    labelled(label.into(), control, ().into_any())
}

/// A choice among names that change with the project.
pub fn named_choice(label: &str, names: Signal<Vec<String>>, field: Field<String>) -> AnyView {
    let Field { get, set } = field.in_whole_steps();
    let chosen = Signal::derive(move || get());
    let options = Memo::new(move |_| names.get());
    let control = |id: String| {
        (move || {
            let set = set.clone();
            select(Some(id.clone()), None, options.get(), chosen, move |name| set(name))
        })
        .into_any()
    };
    labelled(label.into(), control, ().into_any())
}

/// A choice among things that are known by an id and shown by a name. `options` must include the chosen one.
pub fn id_choice<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &str,
    options: fn(&Project) -> Vec<(T, String)>,
    field: Field<T>,
) -> AnyView {
    let workspace = Workspace::get();
    let options = Memo::new(move |_| {
        let mut options = options(&workspace.project.read());
        for at in 0..options.len() {
            if options[..at].iter().any(|(_, earlier)| *earlier == options[at].1) {
                options[at].1 += &format!(" ({})", at + 1);
            }
        }
        options
    });
    let name_of = move |id: T| {
        options.get().into_iter().find(|(other, _)| *other == id).map(|(_, name)| name).unwrap_or_default()
    };
    let id_of =
        move |name: String| options.get_untracked().into_iter().find(|(_, other)| *other == name).map(|(id, _)| id);
    let names = Signal::derive(move || options.get().into_iter().map(|(_, name)| name).collect());
    named_choice(label, names, field.through(name_of, id_of))
}

/// A choice among fixed options.
pub fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &str,
    options: &'static [(T, &'static str)],
    field: Field<T>,
) -> AnyView {
    let name_of =
        move |value: T| options.iter().find(|option| option.0 == value).map_or(String::new(), |option| option.1.into());
    let field =
        field.through(name_of, move |name| options.iter().find(|option| option.1 == name).map(|option| option.0));
    named_choice(label, Signal::stored(options.iter().map(|option| option.1.into()).collect()), field)
}

/// A view that is built again only when the value that it is made from changes.
pub fn derived<T: Clone + PartialEq + Send + Sync + 'static>(
    from: impl Fn(&Project) -> T + Send + Sync + 'static,
    build: impl Fn(T) -> AnyView + Send + 'static,
) -> AnyView {
    let workspace = Workspace::get();
    let value = Memo::new(move |_| from(&workspace.project.read()));
    (move || {
        let value = value.get();
        untrack(|| build(value))
    })
    .into_any()
}

/// A view that is there only while a condition on the project holds.
pub fn when(condition: fn(&Project) -> bool, build: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    when_boxed(condition, Box::new(build))
}

/// Not generic over the closure, which keeps the page small.
fn when_boxed(condition: fn(&Project) -> bool, build: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
    derived(condition, move |holds| if holds { build() } else { ().into_any() })
}

/// Whether a condition on the project holds, as that changes.
pub fn holds(condition: fn(&Project) -> bool) -> Signal<bool> {
    let workspace = Workspace::get();
    Memo::new(move |_| condition(&workspace.project.read())).into()
}
