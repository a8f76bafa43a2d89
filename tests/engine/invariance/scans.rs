//! A scan's roughness under any pose, order, sampling and stray points.

use super::in_any_order;
use crate::common::*;
use crate::surfaces::{Points, grid, xyz};
use nalgebra::{Rotation3, Vector3};
use proptest::prelude::*;
use rockbench::import::Kind;
use rockbench::import::scan::{Mesh, Scan};
use rockbench::project::Project;
use rockbench::random::{Rng, Seed, below, normal, uniform};
use rockbench::roughness::surface::DirectionalZ2;
use rockbench::roughness::{Surface, synthetic};
use rockbench::stats::mean;

/// A square joint of this many points a side, rougher along y.
fn joint(side: usize, spacing: f64, z2: f64, rng: &mut Rng) -> Points {
    grid(side, spacing, &synthetic::surface(side, spacing, z2, 1.4, rng))
}

fn surface(points: Points) -> rockbench::Result<Surface> {
    Surface::new(
        Scan { mesh: Mesh { points, ..Mesh::default() }, preview: Default::default(), notices: Vec::new() },
        false,
    )
}

/// JRC every 15°, from a direction.
fn rose(surface: &Surface, from_deg: f64) -> Vec<f64> {
    let rose = DirectionalZ2::of(surface).unwrap();
    (0..12).map(|step| rose.jrc(from_deg + 15.0 * f64::from(step))).collect()
}

fn mean_jrc(points: Points) -> f64 {
    mean(&rose(&surface(points).unwrap(), 0.0))
}

#[track_caller]
fn same_rose(found: &[f64], expected: &[f64]) {
    near(mean(found), mean(expected), 0.3);
    all_near(found, expected, 0.6);
}

/// Spun about its own normal, then tipped about a level axis, moved, and rounded to a micrometre.
fn posed(points: &Points, spin_deg: f64, tip_deg: f64, rng: &mut Rng) -> Points {
    let axis = Vector3::new(normal(rng), normal(rng), 0.0).normalize();
    let turn = Rotation3::new(axis * tip_deg.to_radians()) * Rotation3::new(Vector3::z() * spin_deg.to_radians());
    let shift = Vector3::new(normal(rng), normal(rng), normal(rng)) * 500.0;
    points
        .iter()
        .map(|&point| (turn * Vector3::from(point) + shift).map(|mm| (mm * 1e3).round() / 1e3).into())
        .collect()
}

fn grasselli(surface: &Surface) -> Vec<f64> {
    surface.directional(&Desk::default()).iter().map(|way| way.roughness()).collect()
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn a_turn_and_the_order_change_nothing(seed: u64, z2 in 0.1..0.4f64, steps in 0..72usize, tip in 0.0..80.0f64, is_scattered: bool) {
        let rng = &mut Seed(seed).rng();
        let points = match is_scattered {
            true => in_any_order(&joint(240, 0.125, z2 * 1.4, rng), rng)[..6000].to_vec(),
            false => joint(90, 0.5, z2, rng),
        };
        let spin = 5.0 * steps as f64;
        let moved = surface(in_any_order(&posed(&points, spin, tip, rng), rng)).unwrap();
        let still = surface(points).unwrap();
        same_rose(&rose(&moved, spin), &rose(&still, 0.0));
        let mut turned_back = grasselli(&moved);
        turned_back.rotate_left(steps);
        all_near(&turned_back, &grasselli(&still), 0.03 * mean(&turned_back));
    }

    #[test]
    fn gross_outliers_are_left_out_and_counted(seed: u64, z2 in 0.1..0.4f64, tip in 0.0..80.0f64) {
        let rng = &mut Seed(seed).rng();
        let clean = joint(110, 0.5, z2, rng);
        let mut spoilt = clean.clone();
        for stray in 0..12 {
            let point = &mut spoilt[1000 * stray + below(900, rng)];
            let size = 4.0 * 10f64.powf(2.0 * uniform(rng));
            match stray % 3 {
                0 => point[2] += size,
                1 => point[2] -= size,
                _ => *point = [point[0] + 60.0 + size * size, point[1] + size * normal(rng), size * normal(rng)],
            }
        }
        let [clean, spoilt] = [clean, spoilt].map(|points| surface(posed(&points, 0.0, tip, &mut Seed(seed).rng())).unwrap());
        same_rose(&rose(&spoilt, 0.0), &rose(&clean, 0.0));
        near(spoilt.orientation().0, clean.orientation().0, 0.02);
        // A corner of the scan goes too if a stray was all that it was joined to.
        prop_assert!(clean.left_out.strays.is_empty() && (12..=13).contains(&spoilt.left_out.strays.len()));
    }

    #[test]
    fn density_that_varies_fourfold_changes_nothing(seed: u64, share in 0.1..0.9f64, pattern in 0..4usize, tip in 0.0..40.0f64) {
        let rng = &mut Seed(seed).rng();
        let mut fine = joint(280, 0.125, 0.3, rng);
        // One end is far rougher, so that a wrong weight shows.
        fine.iter_mut().for_each(|point| point[2] *= 1.3 - point[0] / 35.0);
        let is_coarse = |value: f64| value % 0.5 == 0.0;
        let keeps = |&[x, y, _]: &[f64; 3]| match pattern {
            0 => x < 35.0 * share || (is_coarse(x) && is_coarse(y)),
            1 => x.min(y) > 35.0 * share || (is_coarse(x) && is_coarse(y)),
            2 => uniform(rng) < (1.0 + 3.0 * x / 35.0).powi(-2),
            _ => is_coarse(y),
        };
        let mixed: Points = fine.iter().copied().filter(keeps).collect();
        let mixed = surface(posed(&mixed, 0.0, tip, rng)).unwrap();
        near(mean(&rose(&mixed, 0.0)), mean_jrc(fine), 0.7);
        let map = mixed.height_map(2500).values;
        prop_assert!(map.iter().filter(|height| height.is_nan()).count() * 8 < map.len());
    }
}

#[test]
fn geomint_keeps_its_rose_in_any_pose() {
    let points: Points =
        numbers(&shared!("geomint-joint/surface.xyz"), 0).iter().map(|row| [row[0], row[1], row[2]]).collect();
    let still = surface(points.clone()).unwrap();
    near(mean(&rose(&still, 0.0)), 15.1, 0.2);
    for (spin, tip) in [(0.0, 1.0), (0.0, 5.0), (37.0, 3.0), (110.0, 60.0)] {
        let moved = surface(posed(&points, spin, tip, &mut Seed(1).rng())).unwrap();
        all_near(&rose(&moved, spin), &rose(&still, 0.0), 0.1);
    }
}

#[test]
fn a_grid_that_was_scanned_at_a_slant_has_the_roughness_of_its_own_plane() {
    let level = joint(120, 0.5, 0.25, &mut Seed(1).rng());
    let slanted = surface(level.iter().map(|&[x, y, z]| [x, y, z + 0.1 * x - 0.05 * y]).collect()).unwrap();
    let level = surface(level).unwrap();
    same_rose(&rose(&slanted, 0.0), &rose(&level, 0.0));
    all_near(&grasselli(&slanted), &grasselli(&level), 0.4);
}

#[test]
fn a_line_scan_reads_like_the_whole_surface() {
    let whole = joint(1500, 0.02, 0.4, &mut Seed(1).rng());
    let every = |columns: usize, rows: usize| -> Points {
        (0..whole.len()).filter(|i| (i % 1500) % columns == 0 && (i / 1500) % rows == 0).map(|i| whole[i]).collect()
    };
    let mut lines = every(1, 100);
    lines[5000][2] += 1.5;
    let lines = surface(posed(&lines, 20.0, 10.0, &mut Seed(1).rng())).unwrap();
    assert!(lines.spacing.is_line_scan() && lines.left_out.strays.len() == 1);
    near(mean(&rose(&lines, 0.0)), mean_jrc(every(12, 12)), 0.7);
}

#[test]
fn steps_and_steep_asperities_stay_while_patches_and_rows_of_dropouts_go() {
    let strays = |change: fn([f64; 3]) -> f64| {
        let points =
            joint(100, 0.5, 0.2, &mut Seed(1).rng()).into_iter().map(|point| [point[0], point[1], change(point)]);
        surface(points.collect()).unwrap().left_out.strays.len()
    };
    assert_eq!(strays(|[x, y, z]| z + if x + 0.3 * y > 30.0 { 8.0 } else { 0.0 }), 0);
    assert_eq!(strays(|[x, y, z]| z + (5.0 - 2.0 * (x - 20.0).hypot(y - 20.0)).max(0.0)), 0);
    assert_eq!(strays(|[x, y, z]| z + if (x - 20.0).abs().max((y - 20.0).abs()) < 4.0 { 3.0 } else { 0.0 }), 0);
    assert_eq!(strays(|[x, y, z]| z + if (x - 20.0).abs().max((y - 20.0).abs()) < 0.9 { 9.0 } else { 0.0 }), 9);
    assert_eq!(strays(|[_, y, z]| z - if y == 20.0 { 6.0 } else { 0.0 }), 100);
    let is_shiny = |[x, y, z]: [f64; 3]| {
        z + if (x - 20.0).abs().max((y - 20.0).abs()) < 1.9 { 300.0 * (1e4 * z).sin() } else { 0.0 }
    };
    assert_eq!(strays(is_shiny), 49);
    assert_eq!(strays(|[x, _, z]| z + (6.0 * (x - 20.0)).clamp(0.0, 9.0)), 0);
    assert_eq!(strays(|[x, _, z]| if x < 10.0 { 0.0 } else { z }), 2000);
}

#[test]
fn two_layers_and_a_cut_file_are_named() {
    let rng = &mut Seed(1).rng();
    let wall = joint(60, 0.5, 0.2, rng);
    let with_copy = |shift: [f64; 3]| -> Points {
        wall.iter().copied().chain(wall.iter().map(|point| [0, 1, 2].map(|axis| point[axis] + shift[axis]))).collect()
    };
    for shift in [[0.0, 0.0, 0.15], [0.2, 0.25, 0.15], [0.1, 0.3, 4.0], [12.2, 0.1, 1.0]] {
        refused(surface(posed(&with_copy(shift), 30.0, 20.0, rng)), &["two layers", "both walls"]);
    }
    refused(surface(in_any_order(&with_copy([0.0, 0.0, 0.15]), rng)), &["two layers"]);
    near(mean_jrc(with_copy([0.0; 3])), mean_jrc(wall.clone()), 1e-3);

    let desk = Desk::default();
    let facets = |points: &Points, first: usize| -> String {
        let corners =
            (0..59 * 60).filter(|i| i % 60 < 59).flat_map(|i| [0, 1, 61, 0, 61, 60].map(|k| points[first + i + k]));
        corners.map(|corner| format!("vertex {}", xyz(&[corner]))).collect()
    };
    let walls = with_copy([0.0, 0.0, 1.0]);
    let open = |text: String| Surface::load(&desk.file("a.stl", text), &desk);
    assert!(open(format!("solid a\n{}endsolid a", facets(&walls, 0))).is_ok());
    refused(open(format!("solid a\n{}", facets(&walls, 0))), &["cut short"]);
    refused(open(format!("solid a\n{}{}endsolid", facets(&walls, 0), facets(&walls, 3600))), &["two layers"]);
}

#[test]
fn unused_vertices_are_left_out_and_strays_can_be_put_back() {
    let (desk, mut project) = (Desk::default(), Project::default());
    let mut points = joint(60, 0.5, 0.2, &mut Seed(1).rng());
    let clean = mean_jrc(points.clone());
    points[1830][2] += 15.0;
    points.extend((0..500).map(|i| [0.0, f64::from(i % 50), -3.0 - f64::from(i / 50)]));
    let vertices: String = xyz(&points).lines().map(|line| format!("v {line}\n")).collect();
    let face = |i: usize| format!("f {} {} {} {}\n", i + 1, i + 2, i + 62, i + 61);
    let faces: String = (0..59 * 60).filter(|i| i % 60 < 59).map(face).collect();
    project.set_sources(Kind::Scan, vec![desk.file("a.obj", vertices + &faces)]);
    let shown = desk.show(project.surface_part()).unwrap();
    near(figure(&shown, "Mean JRC").parse().unwrap(), clean, 0.1);
    assert_eq!(column(&shown, "Points left out", "Height (mm)").len(), 501);
    project.surface.keep_strays = true;
    assert!(mean(&column(&desk.show(project.surface_part()).unwrap(), "Directional roughness", "JRC")) > clean + 5.0);
}
