//! Guided lessons. Each step is a real page with a few words above it, and has an address of its own.

mod content;

use crate::components::{OpenTopics, button, onward, page_head, prose};
use crate::route::Route;
use crate::services::activity::Busy;
use crate::services::browser::Kept;
use crate::services::pool::Pool;
use crate::services::storage::LESSON_PREFIX;
use crate::services::workspace::Workspace;
use base::Result;
use content::{LESSONS, Lesson, Sight};
use leptos::prelude::*;
use workbench::intake::Source;
use workbench::job::Runner;
use workbench::project::{MakeExample, Project};

/// The project to go back to after a lesson.
const BEFORE_LESSON: Kept = Kept::ForTheTab("rockbench-before-lesson");

/// A step of a lesson, both counted from 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Step {
    lesson: usize,
    step: usize,
}

impl Step {
    /// A step, if there is such a one.
    fn new(lesson: usize, step: usize) -> Option<Self> {
        LESSONS.get(lesson)?.steps.get(step).map(|_| Self { lesson, step })
    }

    /// The step that a query names, as in `lesson=2.1`.
    pub fn named_in(query: &str) -> Option<Self> {
        let (lesson, step) = query.split('&').find_map(|pair| pair.strip_prefix("lesson="))?.split_once('.')?;
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        Self::new(index(lesson)?, index(step)?)
    }

    fn lesson(self) -> &'static Lesson {
        &LESSONS[self.lesson]
    }

    /// The page that it is about.
    pub fn route(self) -> Route {
        self.lesson().steps[self.step].page
    }

    /// Its address.
    pub fn href(self) -> String {
        format!("{}?lesson={}.{}", self.route().href(), self.lesson + 1, self.step + 1)
    }

    /// What its lesson's project is first called, and always known by.
    fn project_name(self) -> String {
        format!("{LESSON_PREFIX}{}", self.lesson().title)
    }

    /// The step of this lesson whose settings the open project has. `None` if that project is not this lesson's.
    pub fn shown_in(self, workspace: Workspace) -> Option<Self> {
        let step = workspace.project.read().lesson_step;
        let is_this_lesson = workspace.claim.read().link == self.project_name();
        Self::new(self.lesson, step.filter(|_| is_this_lesson)?)
    }

    /// Gives a project this step's settings, and leaves all others as they are. So does coming back to the same step.
    fn apply(self, project: &mut Project) {
        if project.lesson_step != Some(self.step) {
            project.turn_to(&self.lesson().example.origin());
            (self.lesson().steps[self.step].set_up)(project);
            project.lesson_step = Some(self.step);
        }
    }

    /// Opens the lesson's project at this step. The project is made the first time, or if its example has been removed.
    pub async fn enter(self, workspace: Workspace, pool: &Pool) -> Result<()> {
        if workspace.project.read_untracked().lesson_step.is_none() {
            BEFORE_LESSON.set(&workspace.claim.get_untracked().id);
        }
        let example = self.lesson().example;
        if workspace.return_to(&self.project_name(), &|project| project.holds(example)).await? {
            workspace.edit(|project| self.apply(project));
            return Ok(());
        }
        self.start_afresh(workspace, pool).await
    }

    /// The project that this step's words are about. `file` is the lesson's example.
    fn project(self, file: Source) -> Project {
        let mut project = Project { name: self.project_name(), ..Project::default() };
        project.show_example(self.lesson().example, file);
        self.apply(&mut project);
        project
    }

    /// Opens a new project for the lesson, at this step.
    async fn start_afresh(self, workspace: Workspace, pool: &Pool) -> Result<()> {
        let file = pool.run(MakeExample(self.lesson().example)).await?;
        workspace.create_from(&self.project_name(), self.project(file)).await
    }

    /// Whether a project has the file and the settings that this step's words are about.
    fn describes(self, project: &Project) -> bool {
        let example = self.lesson().example;
        let [file] = project.sources(example.kind()) else { return false };
        let settings = |project: &Project| {
            let Project { joints, study, .. } = project.without_data();
            (joints.profiles.clone(), (*study).clone())
        };
        example.is(file) && file.answers.is_empty() && settings(project) == settings(&self.project(file.clone()))
    }

    /// Scrolls to what it is about, once the page above that is complete.
    pub fn show_evidence(self, topics: OpenTopics, busy: Busy) {
        let selector = match self.lesson().steps[self.step].sight {
            Sight::Top => return window().scroll_to_with_x_and_y(0.0, 0.0),
            Sight::Table => ".answer .table",
            Sight::Tab(topic) => {
                topics.open(topic);
                "#evidence"
            }
        };
        Effect::new(move |is_done: Option<bool>| {
            let scroll = || document().query_selector(selector).ok()?.inspect(|sight| sight.scroll_into_view());
            is_done == Some(true) || !busy.is_busy() && scroll().is_some()
        });
    }

    /// Its words, and the ways on from it.
    pub fn banner(self, workspace: Workspace) -> AnyView {
        let Self { lesson, step } = self;
        let link = |label: &'static str, step: Option<usize>| {
            Self::new(lesson, step?).map(|to| view! { <a href=to.href()>{label}</a> })
        };
        let previous = link("Previous step", step.checked_sub(1));
        let next = link("Next step", Some(step + 1));
        let last_word = if next.is_some() { "Leave" } else { "Finish" };
        let Lesson { title, steps, .. } = self.lesson();
        let heading = format!("{title}, step {} of {}. ", step + 1, steps.len());
        let is_changed = Memo::new(move |_| !self.describes(&workspace.project.read()));
        let afresh = move || {
            workspace.run_in_pool("Opening the lesson", async move |pool, _| self.start_afresh(workspace, &pool).await)
        };
        let leave = move |_| {
            workspace.attempt(async move { workspace.return_to_work(&BEFORE_LESSON.get().unwrap_or_default()).await });
        };
        view! {
            <section class="lesson" aria-label="Lesson">
                <p><b>{heading}</b>{prose(steps[step].text)}</p>
                <Show when=move || is_changed.get()>
                    <p class="hint">"You have changed the lesson's data or settings, so the numbers may differ from these words. " {button("Start the lesson afresh", afresh)}</p>
                </Show>
                {previous}
                {next}
                <a href=Route::Lessons.href() on:click=leave>{last_word}</a>
            </section>
        }
        .into_any()
    }
}

/// The list of lessons.
pub fn page() -> AnyView {
    let entry = |(index, lesson): (usize, &Lesson)| {
        let start = Step { lesson: index, step: 0 };
        view! { <li><a href=start.href()>{lesson.title}</a> <p>{prose(lesson.about)}</p> <span class="hint">{lesson.steps.len()} " steps"</span></li> }
    };
    view! {
        {page_head(Route::Lessons, ().into_any(), onward("Start the first lesson", Step { lesson: 0, step: 0 }.href()))}
        <p>"Each lesson takes a few minutes, on the real pages with synthetic data. It opens as a project of its own, so your work is untouched."</p>
        <ol class="lessons">{LESSONS.iter().enumerate().map(entry).collect_view()}</ol>
        <h2>"For the lecturer"</h2>
        <p>"“Copy link”, at the foot of any page, gives a link with the page, its example and its settings, so that everyone sees the same numbers. The address of a lesson's step is a link too."</p>
        <p>"To hand out your own data, put the file beside the site and link to " <code>"#/study?data=log.csv"</code> ". After one visit, Rockbench runs with no network."</p>
    }
    .into_any()
}
