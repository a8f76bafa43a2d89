//! The project's commands. Each installs what it lacks.

mod manual;
mod serve;
mod site;
mod tools;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "\
cargo xtask serve [PORT]   build the site and serve it, on port 8080 by default
cargo xtask build          leave the site in dist/
cargo xtask test           run the engine's tests and the browser tests
cargo xtask lint           check formatting, lints and types in every language
cargo xtask bench [ARGS]   time the site against its peers: see docs/performance.md
cargo xtask reference      write the Python libraries' values for the tests again";

fn main() -> Result<()> {
    let sh = &Shell::new()?;
    sh.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first().map(|(command, rest)| (command.as_str(), rest)) {
        Some(("build", [])) => site::build(sh),
        Some(("serve", port)) => {
            let port = port.first().map_or(Ok(8080), |port| port.parse())?;
            site::build(sh)?;
            serve::serve(&sh.current_dir().join("dist"), port)
        }
        Some(("test", [])) => test(sh),
        Some(("lint", [])) => lint(sh),
        Some(("bench", arguments)) => bench(sh, arguments),
        Some(("reference", [])) => {
            let python = tools::python(sh, "requirements.txt")?;
            Ok(cmd!(sh, "{python} -W ignore bench/reference.py").run()?)
        }
        _ => bail!("Usage:\n{USAGE}"),
    }
}

fn test(sh: &Shell) -> Result<()> {
    // The tests that need the shared data are marked as ignored, and are reported so where it is absent.
    let with_data = sh.path_exists("../shared/data").then_some("--include-ignored");
    cmd!(sh, "cargo test --locked --workspace -- {with_data...}").run()?;
    site::build(sh)?;
    tools::node_packages(sh)?;
    tools::browsers(sh)?;
    Ok(cmd!(sh, "node node_modules/@playwright/test/cli.js test").run()?)
}

fn lint(sh: &Shell) -> Result<()> {
    tools::rust(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --locked --target wasm32-unknown-unknown --features app --bins -- -D warnings").run()?;
    tools::node_packages(sh)?;
    cmd!(sh, "npm run --silent lint").run()?;
    let python = tools::python(sh, "requirements-lint.txt")?;
    cmd!(sh, "{python} -m ruff check bench").run()?;
    cmd!(sh, "{python} -m ruff format --check bench").run()?;
    Ok(cmd!(sh, "{python} -m mypy --config-file bench/pyproject.toml bench").run()?)
}

fn bench(sh: &Shell, arguments: &[String]) -> Result<()> {
    site::build(sh)?;
    tools::node_packages(sh)?;
    tools::browsers(sh)?;
    let python = tools::python(sh, "requirements.txt")?;
    Ok(cmd!(sh, "node bench/run.js {arguments...}").env("PYTHON", python).run()?)
}
