//! The project file: a zip of `project.json` and the assets that it refers to. See `docs/projects.md`.

use super::open::{FORMAT, SavedProject, check_format};
use super::saved::{damaged, garbled};
use super::state::Project;
use crate::VERSION;
use crate::job::{Asset, AssetId, Context, Job, Raw, assets_in};
use crate::saved::Saveable;
use base::{Error, Result, ensure, error};
use serde::{Deserialize, Serialize};
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;

const MANIFEST: &str = "project.json";
const MOST_UNZIPPED_MB: u64 = 1000;

#[derive(Serialize, Deserialize)]
struct Manifest<P> {
    rockbench_format: u32,
    app_version: String,
    project: P,
}

fn unwritten(cause: impl std::fmt::Display) -> Error {
    error!(Platform, "The project file could not be written: {cause}")
}

/// Writes a project file.
#[derive(Serialize, Deserialize)]
pub struct Pack(pub Project);

impl Job for Pack {
    const NAME: &str = "Pack";
    type Output = Asset<Raw>;

    fn run(self, context: &Context) -> Result<Asset<Raw>> {
        let manifest = Manifest { rockbench_format: FORMAT, app_version: VERSION.into(), project: self.0.to_form() };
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
        let file = zip.finish().map_err(unwritten)?;
        context.store_file(file.into_inner())
    }
}

/// Takes a project file apart, for [`SavedProject::open`].
#[derive(Serialize, Deserialize)]
pub struct Unpack(pub Asset<Raw>);

impl Job for Unpack {
    const NAME: &str = "Unpack";
    type Output = SavedProject;

    fn run(self, context: &Context) -> Result<SavedProject> {
        let file = context.bytes(&self.0.id)?;
        let mut zip = zip::ZipArchive::new(Cursor::new(&file[..])).map_err(garbled)?;
        let ids: Vec<AssetId> = zip
            .file_names()
            .filter_map(|name| Some(name.ok()?.strip_prefix("assets/").filter(|id| !id.is_empty())?.into()))
            .collect();
        let mut room = MOST_UNZIPPED_MB * 1_000_000;
        // Reading a member to its end checks its CRC.
        let mut read = |name: &str| {
            let member = zip.by_name(name).map_err(|_| damaged(format!("{name} is missing")))?;
            let size = member.size();
            ensure!(size <= room, Limit, "This project unzips to more than the limit of {MOST_UNZIPPED_MB} MB.");
            room -= size;
            let mut bytes = Vec::new();
            member.take(size + 1).read_to_end(&mut bytes).map_err(garbled)?;
            if bytes.len() as u64 == size { Ok(bytes) } else { Err(damaged(format!("{name} has the wrong size"))) }
        };
        let manifest: Manifest<serde_json::Value> = serde_json::from_slice(&read(MANIFEST)?).map_err(garbled)?;
        check_format(manifest.rockbench_format)?;

        let contents = ids.iter().map(|id| read(&format!("assets/{}", id.as_str()))).collect::<Result<Vec<_>>>()?;
        for (id, bytes) in ids.iter().zip(contents) {
            context.put(id, bytes)?;
        }
        Ok(SavedProject { format: manifest.rockbench_format, json: manifest.project.to_string(), assets: ids })
    }
}
