//! The project file: a zip of `project.json` and the assets that it refers to. See `docs/projects.md`.

use super::Project;
use crate::job::{Asset, AssetId, Context, Job, Raw, assets_in};
use crate::{Error, Result, ensure, error};
use serde::{Deserialize, Serialize};
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;

/// The version of the saved format, in files and in the browser's storage alike.
pub const FORMAT: u32 = 1;
const MANIFEST: &str = "project.json";
const MOST_UNZIPPED_MB: u64 = 1000;

#[derive(Serialize, Deserialize)]
struct Manifest<P> {
    rockbench_format: u32,
    app_version: String,
    project: P,
}

pub fn check_format(format: u32) -> Result<()> {
    ensure!(
        format <= FORMAT,
        "This project was saved by a newer Rockbench, in format {format}, and this one reads up to format {FORMAT}. Update Rockbench to open it."
    );
    Ok(())
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    error!("This is not a Rockbench project, or it is damaged ({cause}). Nothing was changed.")
}

fn unwritten(cause: impl std::fmt::Display) -> Error {
    error!("The project file could not be written: {cause}")
}

#[derive(Serialize, Deserialize)]
pub struct Pack(pub Project);

impl Job for Pack {
    type Output = Asset<Raw>;

    fn run(self, context: &Context) -> Result<Asset<Raw>> {
        let manifest = Manifest { rockbench_format: FORMAT, app_version: crate::VERSION.into(), project: self.0 };
        let (json, assets) = assets_in(|| serde_json::to_vec_pretty(&manifest));
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |name: &str, bytes: &[u8]| {
            zip.start_file(name, SimpleFileOptions::default().compression_level(Some(2))).map_err(unwritten)?;
            zip.write_all(bytes).map_err(unwritten)
        };
        add(MANIFEST, &json.map_err(unwritten)?)?;
        for (index, id) in assets.iter().enumerate() {
            context.progress(index as f64 / assets.len() as f64);
            add(&format!("assets/{}", id.as_str()), &context.bytes(id)?)?;
        }
        context.store_file(zip.finish().map_err(unwritten)?.into_inner())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Unpack(pub Asset<Raw>);

impl Job for Unpack {
    type Output = Project;

    fn run(self, context: &Context) -> Result<Project> {
        let file = context.bytes(&self.0.id)?;
        let mut zip = zip::ZipArchive::new(Cursor::new(&file[..])).map_err(damaged)?;
        let mut room = MOST_UNZIPPED_MB * 1_000_000;
        // Reading a member to its end checks its CRC.
        let mut read = |name: &str| {
            let (member, mut bytes) =
                (zip.by_name(name).map_err(|_| damaged(format!("{name} is missing")))?, Vec::new());
            let size = member.size();
            ensure!(size <= room, "This project unzips to more than the limit of {MOST_UNZIPPED_MB} MB.");
            room -= size;
            member.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
            if bytes.len() as u64 == size { Ok(bytes) } else { Err(damaged(format!("{name} has the wrong size"))) }
        };
        let json = read(MANIFEST)?;
        check_format(
            serde_json::from_slice::<Manifest<serde::de::IgnoredAny>>(&json).map_err(damaged)?.rockbench_format,
        )?;
        let project = serde_json::from_slice::<Manifest<Project>>(&json).map_err(damaged)?.project;
        let ids: Vec<AssetId> = assets_in(|| crate::job::encode(&project)).1;
        let contents = ids.iter().map(|id| read(&format!("assets/{}", id.as_str()))).collect::<Result<Vec<_>>>()?;
        ids.iter().zip(contents).try_for_each(|(id, bytes)| context.put(id, bytes))?;
        Ok(project)
    }
}
