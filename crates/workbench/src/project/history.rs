//! The states that a project has been in, for Undo and Redo.

use super::state::Project;
use crate::features::study::Study;
use std::collections::VecDeque;
use std::mem::replace;

/// The steps that led to a project, and those that were undone.
///
/// A step is the whole project as it was. That is cheap, since a project holds only handles to its files and models.
/// The handles also keep that data available for as long as a step refers to it.
///
/// ```
/// use workbench::project::{History, Project};
///
/// let mut project = Project::default();
/// let mut history = History::default();
/// history.edit(&mut project, |project| project.name = "Quarry".into());
/// history.undo(&mut project);
/// assert_eq!(project.name, "");
/// history.redo(&mut project);
/// assert_eq!(project.name, "Quarry");
/// ```
#[derive(Default)]
pub struct History {
    /// The project before each step, the oldest first.
    past: VecDeque<Project>,
    /// The project after each step that was undone. The last is the next to be redone.
    future: Vec<Project>,
    /// Whether the latest step is typing that may go on.
    is_typing: bool,
}

impl History {
    /// How many steps can be undone.
    pub const MOST_STEPS: usize = 500;

    /// Changes the project as one step. A change that changes nothing is no step.
    pub fn edit(&mut self, project: &mut Project, change: impl FnOnce(&mut Project)) {
        self.end_typing();
        self.type_in(project, change);
        self.end_typing();
    }

    /// Changes the project by one keystroke. Keystrokes make one step, until anything else happens or typing is ended.
    pub fn type_in(&mut self, project: &mut Project, change: impl FnOnce(&mut Project)) {
        let before = project.clone();
        change(project);
        self.record(before, project);
    }

    /// Starts a step at `before`, or goes on with the one that is being typed.
    fn record(&mut self, before: Project, after: &Project) {
        if before == *after {
            return;
        }
        self.future.clear();
        if !self.is_typing {
            self.past.push_back(before);
            self.is_typing = true;
        } else if self.past.back() == Some(after) {
            // All that was typed has been deleted again.
            self.past.pop_back();
            self.is_typing = false;
        }
        if self.past.len() > Self::MOST_STEPS {
            self.past.pop_front();
        }
    }

    /// Makes the next keystroke a step of its own.
    pub fn end_typing(&mut self) {
        self.is_typing = false;
    }

    /// Whether the latest step is typing that may go on.
    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    /// The project that Undo would bring back.
    pub fn previous(&self) -> Option<&Project> {
        self.past.back()
    }

    /// The project that Redo would bring back.
    pub fn next(&self) -> Option<&Project> {
        self.future.last()
    }

    /// Takes back the latest step, if there is one.
    pub fn undo(&mut self, project: &mut Project) {
        self.end_typing();
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(replace(project, earlier));
        }
    }

    /// Makes the step that was last undone again, if there is one.
    pub fn redo(&mut self, project: &mut Project) {
        self.end_typing();
        if let Some(later) = self.future.pop() {
            self.past.push_back(replace(project, later));
        }
    }

    /// Changes the project and all its other states alike. That is no step, so Undo and Redo keep the change.
    pub fn amend(&mut self, project: &mut Project, change: &dyn Fn(&mut Project)) {
        self.past.iter_mut().chain(&mut self.future).for_each(change);
        change(project);
    }
}

impl Project {
    /// Gives a finished fit to each study that waits for it.
    pub fn take_fit(&mut self, fit: &Study) {
        for work in self.study.all_mut() {
            if work.is_answered_by(fit) && work.current().is_none() {
                work.fitted = Some(fit.clone());
            }
        }
    }

    /// What the user has opened and chosen, without the fits, which arrive by themselves.
    pub fn without_fits(&self) -> Self {
        let mut project = self.clone();
        for work in project.study.all_mut() {
            work.fitted = None;
        }
        project
    }
}
