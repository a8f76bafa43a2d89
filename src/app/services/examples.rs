//! Opening an example, which never takes the place of the user's work.

use super::pool::Pool;
use super::workspace::Workspace;
use base::Result;
use leptos::prelude::*;
use workbench::job::Runner;
use workbench::project::{Example, MakeExample, Project};

/// Opens an example in the open project if there is room for it, and otherwise in a project of its own.
pub async fn open_example(workspace: Workspace, example: Example, pool: &Pool) -> Result<()> {
    let file = pool.run(MakeExample(example)).await?;
    if workspace.project.with_untracked(|project| project.has_room_for(example)) {
        workspace.edit(|project| project.show_example(example, file));
        return Ok(());
    }
    let mut project = Project { name: format!("Example: {}", example.subject()), ..Project::default() };
    project.show_example(example, file);
    workspace.create(project).await
}
