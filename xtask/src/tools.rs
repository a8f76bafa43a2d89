//! Installs tools where later runs and fresh clones find them again.

use anyhow::{Context, Result, bail};
use std::env;
use std::path::PathBuf;
use which::which;
use xshell::{Shell, cmd};

const TRUNK: &str = "0.21.14";
/// This Trunk locks a libdeflate whose AVX-512 code GCC 16 rejects. These switches of libdeflate's leave that code out.
/// Trunk 0.22 does not need them, but it needs Rust 1.96.1.
const TRUNK_CFLAGS: &str =
    "-DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_AVX512VNNI -DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_VPCLMULQDQ";
const TARGET: &str = "wasm32-unknown-unknown";

/// `ROCKBENCH_TOOLS`, or `rockbench` in the user's cache.
fn folder() -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    env::var_os("ROCKBENCH_TOOLS")
        .map(PathBuf::from)
        .or(cache.map(|cache| cache.join("rockbench")))
        .context("Set ROCKBENCH_TOOLS to a folder for the tools.")
}

pub fn rust(sh: &Shell) -> Result<()> {
    if !sh.path_exists(cmd!(sh, "rustc --print target-libdir --target {TARGET}").quiet().read()?) {
        cmd!(sh, "rustup target add {TARGET}")
            .run()
            .context("Install Rust's standard library for wasm32-unknown-unknown.")?;
    }
    Ok(())
}

/// Puts one version of a program on the shell's PATH, from the tools folder, after `install` has put it there.
fn program(sh: &Shell, name: &str, version: &str, install: impl Fn(&PathBuf) -> Result<()>) -> Result<()> {
    let root = folder()?.join(format!("{name}-{version}"));
    let path = sh.var_os("PATH").unwrap_or_default();
    sh.set_var("PATH", env::join_paths([root.join("bin")].into_iter().chain(env::split_paths(&path)))?);
    let is_there = || {
        cmd!(sh, "{name} --version")
            .quiet()
            .ignore_stderr()
            .read()
            .is_ok_and(|said| said.split_whitespace().any(|word| word == version))
    };
    if !is_there() {
        install(&root).with_context(|| format!("Install {name} {version} and put it on the PATH."))?;
    }
    Ok(())
}

pub fn trunk(sh: &Shell) -> Result<()> {
    rust(sh)?;
    program(sh, "trunk", TRUNK, |root| {
        // conda-forge has it built, which takes seconds where compiling takes minutes.
        if which("micromamba").is_err()
            || cmd!(sh, "micromamba create -q -y -p {root} -c conda-forge trunk={TRUNK}").run().is_err()
        {
            let cflags = sh.var("CFLAGS").unwrap_or_default();
            cmd!(sh, "cargo install --locked trunk --version {TRUNK} --root {root}")
                .env("CFLAGS", format!("{cflags} {TRUNK_CFLAGS}"))
                .run()?;
        }
        Ok(())
    })?;
    // Trunk would fetch it from GitHub, which not every machine reaches. Its version must be the library's.
    let package = cmd!(sh, "cargo pkgid --locked wasm-bindgen").quiet().read()?;
    let version = package.rsplit('@').next().context("wasm-bindgen is not in Cargo.lock")?;
    program(sh, "wasm-bindgen", version, |root| {
        Ok(cmd!(sh, "cargo install --locked wasm-bindgen-cli --bin wasm-bindgen --version {version} --root {root}")
            .run()?)
    })
}

/// Runs `install` unless the file at `stamp` shows that it has already run for this list of packages.
fn once_for(sh: &Shell, list: &str, stamp: PathBuf, install: impl Fn() -> Result<()>) -> Result<()> {
    let wanted = sh.read_file(list)?;
    if sh.read_file(&stamp).ok().as_ref() != Some(&wanted) {
        install()?;
        sh.write_file(stamp, wanted)?;
    }
    Ok(())
}

pub fn node_packages(sh: &Shell) -> Result<()> {
    let npm = which("npm")
        .context("The browser tests need Node.js 20 or later, with npm. Install it from https://nodejs.org.")?;
    once_for(sh, "package-lock.json", "node_modules/.installed".into(), || {
        Ok(cmd!(sh, "{npm} ci --no-audit --no-fund --ignore-scripts").run()?)
    })
}

/// A Python with the packages of one requirements file in `bench/`.
pub fn python(sh: &Shell, requirements: &str) -> Result<PathBuf> {
    let (root, list) =
        (folder()?.join(format!("python-{}", requirements.trim_end_matches(".txt"))), format!("bench/{requirements}"));
    let python = root.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    once_for(sh, &list, root.join("installed"), || {
        let system = which("python3").or_else(|_| which("python")).context("This needs Python 3.11 or later.")?;
        cmd!(sh, "{system} -m venv {root}").run()?;
        Ok(cmd!(sh, "{python} -m pip install --quiet --disable-pip-version-check -r {list}").run()?)
    })?;
    Ok(python)
}

/// A browser named by an environment variable, on the PATH, or from Debian's packages where we may install them.
fn browser(sh: &Shell, variable: &str, names: &[&str]) -> Option<PathBuf> {
    let find = || sh.var_os(variable).map(PathBuf::from).or_else(|| names.iter().find_map(|name| which(name).ok()));
    let (package, is_root) = (names[0], || cmd!(sh, "id -u").quiet().read().is_ok_and(|id| id == "0"));
    if find().is_none() && which("apt-get").is_ok() && is_root() {
        cmd!(sh, "apt-get update -qq").run().ok()?;
        cmd!(sh, "apt-get install -y -qq {package} fonts-dejavu-core")
            .env("DEBIAN_FRONTEND", "noninteractive")
            .ignore_stdout()
            .run()
            .ok()?;
    }
    find().inspect(|path| sh.set_var(variable, path))
}

/// Sets CHROMIUM and FIREFOX for the tests. Without the first, Playwright uses a Chromium of its own.
pub fn browsers(sh: &Shell) -> Result<()> {
    if browser(sh, "CHROMIUM", &["chromium", "chromium-browser", "google-chrome"]).is_none()
        && cmd!(sh, "node node_modules/@playwright/test/cli.js install chromium").run().is_err()
    {
        bail!(
            "The browser tests need Chromium. Install it (on Debian: sudo apt-get install chromium), or set CHROMIUM to its path."
        );
    }
    if browser(sh, "FIREFOX", &["firefox-esr", "firefox"]).is_none() {
        eprintln!("Firefox was not found, so its test will be skipped. Install it, or set FIREFOX to its path.");
    }
    Ok(())
}
