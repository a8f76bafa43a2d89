//! Scans to directional roughness, and shear tests to JRC.

use crate::common::*;
use base::Trace;
use base::random::{Seed, shuffled};
use base::stats::{Span, mean, pick, rms};
use rock::roughness::surface::{Crop, Cut, DirectionalZ2};
use rock::roughness::{Analysis, Preparation, Profile, Statistics, Surface, synthetic};
use rock::strength::fit_jrc;
use workbench::features::strength::columns::ShearTests;
use workbench::features::surfaces::Scan;
use workbench::intake::{Answer, Source};
use workbench::project::Kind;

pub type Points = Vec<[f64; 3]>;

pub fn xyz(points: &[[f64; 3]]) -> String {
    points.iter().map(|[x, y, z]| format!("{x} {y} {z}\n")).collect()
}

pub fn binary_stl(corners: &[[f64; 3]]) -> Vec<u8> {
    let mut bytes = format!("{:80}", "solid but binary").into_bytes();
    bytes.extend((corners.len() as u32 / 3).to_le_bytes());
    for triangle in corners.chunks(3) {
        bytes.extend(
            [0; 12]
                .into_iter()
                .chain(triangle.as_flattened().iter().flat_map(|&v| (v as f32).to_le_bytes()))
                .chain([0; 2]),
        );
    }
    bytes
}

pub fn ply(corners: &[[f64; 3]], binary: bool) -> Vec<u8> {
    let (format, kind) = if binary { ("binary_little_endian", "double") } else { ("ascii", "float") };
    let (count, faces) = (corners.len() as u32, corners.len() / 3);
    let header = format!(
        "ply\nformat {format} 1.0\nelement vertex {count}\nproperty {kind} x\nproperty {kind} y\nproperty {kind} z\nproperty uchar red\nelement face {faces}\nproperty list uchar int vertex_indices\nend_header\n"
    );
    let mut bytes = header.replace('\n', "\r\n").into_bytes();
    for point in corners {
        bytes.extend(if binary {
            [&point.map(f64::to_le_bytes).concat()[..], &[10]].concat()
        } else {
            xyz(&[*point]).replace('\n', " 10\n").into()
        });
    }
    for i in (0..count).step_by(3) {
        bytes.extend(if binary {
            [&[3], &[i, i + 1, i + 2].map(u32::to_le_bytes).concat()[..]].concat()
        } else {
            format!("3 {i} {} {}\n", i + 1, i + 2).into()
        });
    }
    bytes
}

fn obj(corners: &[[f64; 3]]) -> String {
    corners
        .chunks(3)
        .map(|triangle| {
            xyz(triangle).lines().map(|line| format!("v {line}\n")).collect::<String>() + "f -3/1 -2/1 -1/1\n"
        })
        .collect()
}

fn roughness(desk: &Desk, source: &Source) -> Vec<f64> {
    load_scan(source, desk).unwrap().directional(drop).iter().map(|way| way.roughness()).collect()
}

fn summary(values: &[f64]) -> [f64; 3] {
    [Span::of(values.to_vec()).low, mean(values), Span::of(values.to_vec()).high]
}

#[test]
#[ignore = "needs ../shared/data"]
fn izok_matches_the_authors_program_in_every_form() {
    let (desk, stl) = (Desk::default(), shared("izok-joint/izok.stl"));
    let found = roughness(&desk, &desk.file("izok.stl", stl.clone()));
    let expected = numbers(&shared("izok-joint/expected-directions.csv"), 1);
    println!("{:?}", summary(&found.iter().zip(&expected).map(|(found, row)| found / row[1]).collect::<Vec<_>>()));
    assert_eq!(found.len(), expected.len());
    found.iter().zip(expected).for_each(|(found, row)| near(found / row[1], 1.0, 0.02));
    let corners: Points =
        numbers(&stl, 1).into_iter().filter(|row| row.len() == 4).map(|row| [row[1], row[2], row[3]]).collect();
    let mapped: Points = corners.iter().map(|[x, y, z]| [5e5 + x / 1e3, 5e6 + y / 1e3, 300.0 + z / 1e3]).collect();
    for (name, bytes) in [
        ("a.stl", binary_stl(&corners)),
        ("a.ply", ply(&mapped, true)),
        ("b.ply", ply(&mapped, false)),
        ("a.obj", obj(&mapped).into()),
    ] {
        all_near(&roughness(&desk, &desk.file(name, bytes)), &found, 0.01);
    }
    let upright: Points = corners.iter().map(|&[x, y, z]| [x, -z, y]).collect();
    all_near(&summary(&roughness(&desk, &desk.file("up.ply", ply(&upright, true)))), &summary(&found), 0.02);
}

#[test]
#[ignore = "needs ../shared/data"]
fn geomint_sections_give_its_profiles_and_its_shear_tests_their_jrc() {
    let desk = Desk::default();
    let surface = load_scan(&desk.file("surface.xyz", shared("geomint-joint/surface.xyz")), &desk).unwrap();
    let cuts: Vec<Cut> =
        (1..=12).map(|i| Cut { from: [25.0, 5.0 * f64::from(i)], to: [125.0, 5.0 * f64::from(i)] }).collect();
    let measured = DirectionalZ2::of(&surface).unwrap();
    for direction in [0.0, 90.0] {
        // Over every row, the rose must agree with the rows themselves.
        let rows = surface.sections(&surface.parallel_cuts(direction, 120), Some(&measured));
        let z2 =
            |trace: &Trace| Statistics::of(&Profile::new(trace.points.clone(), 1.0).unwrap(), 0.5).unwrap().values[0];
        near(measured.z2(direction) / rms(&rows.iter().map(z2).collect::<Vec<_>>()), 1.0, 0.03);
    }
    let jrcs: Vec<f64> = surface
        .sections(&cuts, Some(&measured))
        .iter()
        .map(|trace| Analysis::of(trace, &Preparation::default()).unwrap().headline_jrc())
        .collect();
    all_near(
        &jrcs,
        &numbers(&shared("geomint-joint/expected-profiles.csv"), 1).iter().map(|row| row[10]).collect::<Vec<_>>(),
        0.05,
    );
    let tests = ShearTests::read(
        &Kind::ShearTests.sheet(&desk.file("t.csv", shared("geomint-joint/shear-tests.csv")), &desk).unwrap(),
    )
    .unwrap();
    let back: Vec<f64> = tests.tests.iter().map(|test| test.back_analyse(Some(120.0), Some(30.0)).joint.jrc).collect();
    all_near(&back, &[18.81, 12.34, 12.08, 9.32], 0.006);
}

#[test]
#[ignore = "needs ../shared/data"]
fn all_288_shear_tests_get_a_jrc_or_a_flag() {
    let desk = Desk::default();
    let tests = ShearTests::read(
        &Kind::ShearTests.sheet(&desk.file("t.csv", shared("joint-shear-tests/tests.csv")), &desk).unwrap(),
    )
    .unwrap();
    let analyses: Vec<_> = tests.tests.iter().map(|test| test.back_analyse(None, Some(30.0))).collect();
    assert_eq!(analyses.len(), 288);
    let sound: Vec<_> = tests.tests.iter().zip(&analyses).filter(|(_, analysis)| analysis.flag.is_none()).collect();
    assert!(analyses.iter().all(|analysis| (0.0..=20.0).contains(&analysis.joint.jrc) || analysis.flag.is_some()));
    assert!((0.0..=20.0).contains(&fit_jrc(&sound).unwrap().0));
    near(analyses[0].joint.jrc, ((5.18f64 / 3.0).atan().to_degrees() - 30.0) / (191.24f64 / 3.0).log10(), 1e-9);
}

pub fn grid(side: usize, spacing: f64, heights: &[f64]) -> Points {
    heights.iter().enumerate().map(|(i, &z)| [spacing * (i % side) as f64, spacing * (i / side) as f64, z]).collect()
}

pub fn mean_section_jrc(surface: &Surface, direction: f64) -> f64 {
    let traces = surface.sections(&surface.parallel_cuts(direction, 24), DirectionalZ2::of(surface).as_ref());
    mean(
        &traces
            .iter()
            .map(|trace| Analysis::of(trace, &Preparation::default()).unwrap().headline_jrc())
            .collect::<Vec<_>>(),
    )
}

#[test]
fn an_isotropic_surface_has_a_round_rose_gridded_or_scattered() {
    for (side, spacing) in [(220, 0.5), (300, 0.25), (150, 1.0)] {
        let (desk, points) =
            (Desk::default(), grid(side, spacing, &synthetic::surface(side, spacing, 0.25, 1.0, &mut Seed(1).rng())));
        let surface = load_scan(&desk.file("s.xyz", xyz(&points)), &desk).unwrap();
        let along_grid = (mean_section_jrc(&surface, 0.0) + mean_section_jrc(&surface, 90.0)) / 2.0;
        let scattered = pick(&points, &shuffled(points.len(), &mut Seed(2).rng())[..points.len() / 2]);
        for points in [&points, &scattered].into_iter().take(if spacing < 0.3 { 2 } else { 1 }) {
            let measured = DirectionalZ2::of(&load_scan(&desk.file("s.xyz", xyz(points)), &desk).unwrap()).unwrap();
            let [low, middle, high] = summary(&(0..36).map(|i| measured.jrc(5.0 * f64::from(i))).collect::<Vec<_>>());
            println!(
                "{spacing}: {low} {middle} {high} against {along_grid}; oblique {}",
                mean_section_jrc(&surface, 30.0)
            );
            assert!(high / low < 1.05);
            near(middle / along_grid, 1.0, 0.05);
        }
        near(mean_section_jrc(&surface, 30.0) / along_grid, 1.0, 0.05);
    }
}

#[test]
fn a_saw_tooth_with_a_hole_keeps_its_angle_in_every_table_form() {
    let (desk, tooth) = (Desk::default(), 0.5 * 20f64.to_radians().tan());
    let heights: Vec<f64> = (0..41 * 41)
        .map(|i| if (i % 41, i / 41) == (20, 20) { f64::NAN } else { tooth * (i % 41 % 2) as f64 })
        .collect();
    let points = grid(41, 0.5, &heights);
    let matrix: String =
        heights.chunks(41).map(|row| row.iter().map(f64::to_string).collect::<Vec<_>>().join(",") + "\n").collect();
    let with_axes = (0..41).map(|i| format!(",{}", 0.5 * f64::from(i))).collect::<String>()
        + "\n"
        + &matrix.lines().zip(0..).map(|(line, j)| format!("{},{line}\n", 0.5 * f64::from(j))).collect::<String>();
    let named: String = points
        .iter()
        .enumerate()
        .map(|(i, [x, y, z])| format!("{i};{};{};{};7\n", z / 10.0, y / 10.0, x / 10.0))
        .collect();
    let bare = desk.file("m.csv", matrix);
    refused(load_scan(&bare, &desk), &["How far apart"]);
    for source in [
        desk.file("s.xyz", xyz(&points)),
        desk.file("s.csv", "id;Z (cm);Y (cm);X (cm);intensity\n".to_string() + &named),
        desk.file("m.csv", format!("y/x{with_axes}")),
        desk.file("m.csv", with_axes.replace("NaN", "-9999")),
        Source { answers: vec![Answer::SpacingMm(0.5)], ..bare },
    ] {
        let surface = load_scan(&source, &desk).unwrap();
        let ways = surface.directional(drop);
        all_near(
            &[ways[0].roughness(), ways[0].a0, ways[18].roughness(), surface.spacing.along_mm],
            &[20.0, 0.5, 0.0, 0.5],
            0.03,
        );
        assert_eq!(surface.facets(), 2 * 40 * 40 - 4, "the square about the missing point is left open");
    }
}

#[test]
fn a_plane_reports_its_dip_and_crops() {
    let desk = Desk::default();
    let plane = grid(30, 1.0, &(0..900).map(|i| -0.2 * (i % 30) as f64).collect::<Vec<_>>());
    let source = desk.file("p.xyz", xyz(&plane));
    let surface =
        Scan { crop: Crop { x_to: Some(9.5), ..Crop::default() }, ..Scan::of(&source) }.surface(&desk).unwrap();
    all_near(
        &[surface.orientation().0, surface.orientation().1, surface.points() as f64],
        &[0.2f64.atan().to_degrees(), 90.0, 300.0],
        1e-6,
    );
    assert!(roughness(&desk, &source).iter().all(|value| *value < 1e-3));
}

#[test]
fn damaged_and_imprecise_scans_are_named() {
    let desk = Desk::default();
    let mut promise = binary_stl(&[[0.0; 3]; 3]);
    promise[80..84].copy_from_slice(&1_000_000_000u32.to_le_bytes());
    refused(load_scan(&desk.file("a.stl", promise), &desk), &["promises 1000000000 triangles"]);
    let header = String::from_utf8(ply(&[], false)).unwrap().replace("vertex 0", "vertex 1000000000");
    refused(load_scan(&desk.file("a.ply", header), &desk), &["promises"]);
    refused(load_scan(&desk.file("a.obj", "v 0 0 0\nf 1 2 3\n"), &desk), &["does not have"]);
    let rounded: Points = grid(60, 0.5, &synthetic::surface(60, 0.5, 0.3, 1.0, &mut Seed(1).rng()))
        .iter()
        .map(|&[x, y, z]| [x, y, (z * 5.0).round() / 5.0])
        .collect();
    assert!(
        format!("{:?}", load_scan(&desk.file("r.xyz", xyz(&rounded)), &desk).unwrap().notices)
            .contains("precision is about 0.2 mm")
    );
    let metres: Points = rounded.iter().map(|point| point.map(|v| v / 1e3)).collect();
    refused(load_scan(&desk.file("m.xyz", xyz(&metres)), &desk), &["Which unit"]);
}

#[test]
fn a_narrow_matrix_is_not_taken_for_points_nor_coloured_points_for_a_matrix() {
    let (desk, heights) = (Desk::default(), synthetic::surface(40, 0.5, 0.3, 1.0, &mut Seed(1).rng()));
    let line = |row: &[f64]| row[..9].iter().map(f64::to_string).collect::<Vec<_>>().join(",") + "\n";
    refused(
        load_scan(&desk.file("m.csv", heights.chunks(40).map(line).collect::<String>()), &desk),
        &["How far apart"],
    );
    let coloured = |[x, y, z]: [f64; 3]| format!("{x} {y} {z} {0} {0} {0}\n", (120.0 + 20.0 * z).round());
    let cloud: String = grid(40, 0.5, &heights).into_iter().map(coloured).collect();
    assert_eq!(load_scan(&desk.file("c.xyz", cloud), &desk).unwrap().points(), 1600);
    let on_a_wall = |(i, [x, y, z]): (usize, [f64; 3])| format!("{x} {} {y} {1} {1} {1}\n", y + z, i * 37 % 200);
    let wall: String = grid(40, 5.0, &heights).into_iter().enumerate().map(on_a_wall).collect();
    assert_eq!(load_scan(&desk.file("w.xyz", wall), &desk).unwrap().points(), 1600);
}

#[test]
fn no_facet_bridges_a_ragged_outline_and_flat_triangles_do_not_count() {
    let (desk, tooth) = (Desk::default(), 0.5 * 20f64.to_radians().tan());
    let mut points = grid(41, 0.5, &(0..41 * 41).map(|i| tooth * (i % 41 % 2) as f64).collect::<Vec<_>>());
    let mut corners: Points =
        (0..40 * 41).filter(|i| i % 41 < 40).flat_map(|i| [0, 1, 42, 0, 42, 41].map(|k| points[i + k])).collect();
    corners.extend([0, 0, 1, 0, 41, 82].map(|i| points[i]));
    points.retain(|point| point[0] <= 10.0 || point[1] <= 10.0);
    let ragged = load_scan(&desk.file("l.xyz", xyz(&points)), &desk).unwrap();
    // Three quarters of the squares, and at most the half square in the inner corner.
    assert!((2400..=2401).contains(&ragged.facets()), "{}", ragged.facets());
    near(roughness(&desk, &desk.file("t.obj", obj(&corners)))[0], 20.0, 0.03);
}
