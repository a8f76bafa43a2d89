//! The zip archive that holds the parts of an .xlsx or .ods file.

use super::damaged;
use crate::limits::TABLE_MB;
use base::{Result, ensure};
use std::collections::HashMap;
use std::io::{Cursor, Read};

/// The unzipped parts, by their paths.
pub struct Archive(HashMap<String, Vec<u8>>);

impl Archive {
    /// Refuses an archive that unzips to more than the limit.
    pub fn unzip(bytes: &[u8]) -> Result<Self> {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut room = TABLE_MB * 1_000_000;
        let mut parts = HashMap::new();
        for index in 0..zip.len() {
            let part = zip.by_index(index).map_err(damaged)?;
            let path = plain_path(&part.name().map_err(damaged)?);
            // The stated size refuses at once, and the count catches a size that lies.
            check_fits(part.size(), room)?;
            let mut content = Vec::with_capacity(part.size() as usize);
            part.take(room + 1).read_to_end(&mut content).map_err(damaged)?;
            check_fits(content.len() as u64, room)?;
            room -= content.len() as u64;
            content.shrink_to_fit();
            parts.insert(path, content);
        }
        Ok(Self(parts))
    }

    /// The content of the part at a path.
    pub fn part(&self, path: &str) -> Option<&[u8]> {
        self.0.get(&plain_path(path)).map(Vec::as_slice)
    }

    /// The content of a part that no workbook is without.
    pub fn required_part(&self, path: &str) -> Result<&[u8]> {
        self.part(path).ok_or_else(|| damaged(path))
    }
}

/// A path without the differences of letter case and slashes that programs allow themselves.
fn plain_path(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}

/// Refuses a part that is larger than what is left of the limit.
fn check_fits(size: u64, room: u64) -> Result<()> {
    ensure!(
        size <= room,
        Limit,
        "This workbook unzips to more than the limit of {TABLE_MB} MB. Save the part that you need."
    );
    Ok(())
}
