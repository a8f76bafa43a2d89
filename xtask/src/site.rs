//! Builds the site, and stamps it with a version so that old and new files can never be mixed.

use crate::{manual, tools};
use anyhow::Result;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

pub fn build(sh: &Shell) -> Result<()> {
    tools::trunk(sh)?;
    cmd!(sh, "trunk build --skip-version-check").env_remove("NO_COLOR").run()?;
    let built = sh.current_dir().join("target/site");
    let mut files = manual::files(sh)?;
    for entry in WalkDir::new(&built).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            let content = sh.read_binary_file(&path)?;

            files.push((path.strip_prefix(&built)?.to_string_lossy().replace('\\', "/"), content));
        }
    }
    let hash = files.iter().fold(Sha256::new(), |hash, (_, content)| hash.chain_update(content));
    let version = format!("{:x}", hash.finalize())[..12].to_string();
    let stamp = |text: &str| text.replace("assets/", &format!("assets-{version}/"));
    // The service worker finds the page itself, since hosts differ in where they serve it.
    let is_listed = |name: &&String| !["service-worker.js", "index.html"].contains(&name.as_str());
    let cached = files.iter().map(|file| &file.0).filter(is_listed).map(|name| stamp(name));
    let cached = format!("{:?}", cached.collect::<Vec<_>>());
    sh.remove_path("dist")?;
    for (name, content) in files {
        let content = match name.as_str() {
            "index.html" => stamp(&String::from_utf8(content)?).into_bytes(),
            "service-worker.js" => String::from_utf8(content)?
                .replace("BUILD_VERSION", &version)
                .replace("[\"BUILD_FILES\"]", &cached)
                .into_bytes(),
            page if page.ends_with(".html") => {
                String::from_utf8(content)?.replace(manual::ASSETS, &format!("assets-{version}")).into_bytes()
            }
            _ => content,
        };
        sh.write_file(format!("dist/{}", stamp(&name)), content)?;
    }
    println!("The site is in dist/, version {version}.");
    Ok(())
}
