//! Opening an example, which never takes the place of the user's work.

use super::pool::Pool;
use super::workspace::{Note, Workspace};
use crate::route::Route;
use base::Result;
use leptos::prelude::*;
use workbench::intake::Source;
use workbench::job::Runner;
use workbench::project::{Example, MakeExample, Project};

/// Opens an example in the open project if there is room for it, and otherwise in a project of its own.
pub async fn open_example(workspace: Workspace, example: Example, pool: &Pool) -> Result<()> {
    let file = pool.run(MakeExample(example)).await?;
    if workspace.project.with_untracked(|project| project.has_room_for(example)) {
        workspace.edit(|project| project.show_example(example, file));
        return Ok(());
    }
    let way_back = way_back(workspace, example);
    open_apart(workspace, example, file).await?;
    workspace.note.set(Some(way_back));
    Ok(())
}

/// Opens the example's own project, which is made the first time.
async fn open_apart(workspace: Workspace, example: Example, file: Source) -> Result<()> {
    let name = format!("Example: {}", example.subject());
    if workspace.return_to(&name, &|project| project.holds(example)).await? {
        return Ok(());
    }
    let mut project = Project { name: name.clone(), ..Project::default() };
    project.show_example(example, file);
    workspace.create_from(&name, project).await
}

/// The note that says where the open project has gone, and leads back to it.
fn way_back(workspace: Workspace, example: Example) -> Note {
    let name = workspace.project.with_untracked(|project| project.name.clone());
    let id = workspace.claim.get_untracked().id;
    let text = format!("The example is in a project of its own, so that your work in “{name}” stays as it is.");
    Note::new(Route::of(example.kind()), text).offering(format!("Back to “{name}”"), move || {
        let id = id.clone();
        workspace.attempt(async move { workspace.open(&id).await });
    })
}
