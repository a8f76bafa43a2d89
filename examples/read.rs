//! Reads a file as a page would, and prints what was understood.
//!
//!     cargo run --example read -- study log.xlsx

use base::stats::{Span, mean};
use base::{Notice, Result, error};
use rock::roughness::Preparation;
use rock::roughness::surface::DirectionalZ2;
use std::process::ExitCode;
use strum::IntoEnumIterator;
use workbench::features::forecast::DriveTable;
use workbench::features::profiles::Results;
use workbench::features::strength::columns::ShearTests;
use workbench::features::study::Dataset;
use workbench::features::surfaces::Scan;
use workbench::intake::{Source, published_inputs};
use workbench::job::{Context, Job};
use workbench::project::{Inspect, Kind};
use workbench::registry::Local;

/// Prints the values, and returns the notices.
fn describe(kind: Kind, source: Source, context: &Context) -> Result<Vec<Notice>> {
    match kind {
        Kind::Profiles => {
            let results = Results::load(&[source], &Preparation::default(), context)?;
            for analysis in &results.analyses {
                println!(
                    "{}: {} points, JRC {:.4}",
                    analysis.name,
                    analysis.profile.points().len(),
                    analysis.headline_jrc()
                );
            }
            Ok(results.notices.clone())
        }
        Kind::Scan => {
            let surface = Scan::of(&source).surface(context)?;
            let roughness: Vec<f64> = surface.directional(drop).iter().map(|way| way.roughness()).collect();
            println!(
                "{} points {:.4} mm apart, {} left out, mean roughness {:.3}°",
                surface.points(),
                surface.spacing.along_mm,
                surface.left_out.strays.len() + surface.left_out.unused.len(),
                mean(&roughness)
            );
            if let Some(rose) = DirectionalZ2::of(&surface) {
                let jrcs: Vec<f64> = (0..180).step_by(5).map(|degrees| rose.jrc(degrees.into())).collect();
                let Span { low, high } = Span::of(jrcs.iter().copied());
                println!("mean JRC {:.2}, from {low:.2} to {high:.2}", mean(&jrcs));
            }
            Ok(surface.notices.clone())
        }
        Kind::ShearTests => {
            let all = ShearTests::read(&kind.sheet(&source, context)?)?;
            all.tests
                .iter()
                .for_each(|test| println!("{}: σn {} MPa, τ {} MPa", test.name, test.normal_mpa, test.shear_mpa));
            Ok(all.notices)
        }
        Kind::Study => {
            let data = Dataset::load(&source, context)?;
            println!(
                "{:?} preset, {} rows, chainage sum {:.4}",
                data.preset,
                data.rows(),
                data.chainage_m.iter().sum::<f64>()
            );
            data.inputs
                .iter()
                .enumerate()
                .for_each(|(i, input)| println!("input {}: mean {:.6}", input.label(), mean(&data.column(i))));
            println!("target {}: mean {:.6}", data.target.label(), mean(&data.y));
            Ok(data.notices.clone())
        }
        Kind::Rows => {
            let sheet = kind.sheet(&source, context)?;
            for column in sheet.preview(&[]).columns {
                println!("{} as {}: {}", column.heading, column.role, column.cells.join("; "));
            }
            Ok(sheet.table.notices.clone())
        }
        Kind::Drive => {
            let table = DriveTable::load(&source, context)?;
            let mut notices = table.notices.clone();
            let ground = table.ground(&published_inputs(), None, &mut notices)?.likely();
            for (section, rock) in table.drive.sections.iter().zip(ground.rows()) {
                println!("{}: {} to {} m, {rock:.4}", section.name, section.from_m, section.to_m);
            }
            Ok(notices)
        }
    }
}

fn run() -> Result<()> {
    let usage = || error!(Invalid, "Usage: read {} FILE", Kind::iter().map(Kind::key).collect::<Vec<_>>().join("|"));
    let [_, kind, path] = <[String; 3]>::try_from(std::env::args().collect::<Vec<_>>()).map_err(|_| usage())?;
    let kind = Kind::of_key(&kind).ok_or_else(usage)?;
    let bytes = std::fs::read(&path).map_err(|cause| error!(Invalid, "{path}: {cause}"))?;
    let Local(context) = Local::default();
    let source = Source::new(path.rsplit(['/', '\\']).next().unwrap_or(&path), context.store_file(bytes)?);
    let inspect = Inspect { kind, sources: vec![source.clone()], needs: Vec::new(), shown: 0 };
    if let Some(problem) = inspect.run(&context)?.problem {
        return Err(problem);
    }
    describe(kind, source, &context)?.iter().for_each(|notice| eprintln!("{}: {}", notice.label(), notice.text));
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
