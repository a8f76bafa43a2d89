//! A scan's roughness under any pose, order, sampling and stray points.

use super::in_any_order;
use crate::common::*;
use crate::surfaces::{Points, grid, mean_section_jrc, xyz};
use base::random::{Rng, Seed, below, normal, uniform};
use base::stats::mean;
use base::{Mesh, Result};
use nalgebra::{Rotation3, Vector3};
use proptest::prelude::*;
use rock::roughness::surface::DirectionalZ2;
use rock::roughness::{Surface, synthetic};
use std::f64::consts::TAU;
use workbench::project::{Kind, Project};

/// A square joint of this many points a side, rougher along y.
pub(super) fn joint(side: usize, spacing: f64, z2: f64, rng: &mut Rng) -> Points {
    grid(side, spacing, &synthetic::surface(side, spacing, z2, 1.4, rng))
}

pub(super) fn surface(points: Points) -> Result<Surface> {
    meshed(points, Vec::new())
}

fn meshed(points: Points, triangles: Vec<[u32; 3]>) -> Result<Surface> {
    let mesh = Mesh { points, triangles, ..Mesh::default() };
    Surface::new(mesh, false)
}

/// A smooth joint with a JRC of about 11, whose height is known at any place.
pub(super) fn waves(rng: &mut Rng) -> impl Fn(f64, f64) -> f64 + use<> {
    let wave = |_| [TAU / (2.5 * 24f64.powf(uniform(rng))), TAU * uniform(rng), TAU * uniform(rng)];
    let waves: Vec<[f64; 3]> = (0..100).map(wave).collect();
    move |x, y| {
        let height = |&[k, way, phase]: &[f64; 3]| 0.045 / k * (k * (x * way.cos() + y * way.sin()) + phase).sin();
        waves.iter().map(height).sum()
    }
}

/// Heights on a square grid of this many points a side.
pub(super) fn gridded(side: usize, spacing: f64, height: impl Fn(f64, f64) -> f64) -> Points {
    let flat = grid(side, spacing, &vec![0.0; side * side]);
    flat.into_iter().map(|[x, y, _]| [x, y, height(x, y)]).collect()
}

/// Heights at random places in a square, four to the square millimetre.
pub(super) fn scattered(side_mm: f64, height: impl Fn(f64, f64) -> f64, rng: &mut Rng) -> Points {
    let places = (0..(4.0 * side_mm * side_mm) as usize).map(|_| [side_mm * uniform(rng), side_mm * uniform(rng)]);
    places.map(|[x, y]| [x, y, height(x, y)]).collect()
}

/// JRC every 15°, from a direction.
pub(super) fn rose(surface: &Surface, from_deg: f64) -> Vec<f64> {
    let rose = DirectionalZ2::of(surface).unwrap();
    (0..12).map(|step| rose.jrc(from_deg + 15.0 * f64::from(step))).collect()
}

pub(super) fn mean_jrc(points: Points) -> f64 {
    mean(&rose(&surface(points).unwrap(), 0.0))
}

#[track_caller]
fn same_rose(found: &[f64], expected: &[f64]) {
    near(mean(found), mean(expected), 0.3);
    all_near(found, expected, 0.6);
}

/// Spun about its own normal, then tipped about a level axis, moved, and rounded to a micrometre.
pub(super) fn posed(points: &Points, spin_deg: f64, tip_deg: f64, rng: &mut Rng) -> Points {
    let axis = Vector3::new(normal(rng), normal(rng), 0.0).normalize();
    let turn = Rotation3::new(axis * tip_deg.to_radians()) * Rotation3::new(Vector3::z() * spin_deg.to_radians());
    let shift = Vector3::new(normal(rng), normal(rng), normal(rng)) * 500.0;
    points
        .iter()
        .map(|&point| (turn * Vector3::from(point) + shift).map(|mm| (mm * 1e3).round() / 1e3).into())
        .collect()
}

fn grasselli(surface: &Surface) -> Vec<f64> {
    surface.directional(drop).iter().map(|way| way.roughness()).collect()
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
        let map = mixed.height_map(2500).heights;
        prop_assert!(map.iter().filter(|height| height.is_nan()).count() * 8 < map.len());
    }

    #[test]
    fn displaced_vertices_of_a_mesh_are_left_out(seed: u64, tip in 0.0..80.0f64) {
        let rng = &mut Seed(seed).rng();
        let corners = (0..109 * 110).filter(|i| i % 110 < 109);
        let mut triangles: Vec<[u32; 3]> = corners.flat_map(|i| [[i, i + 1, i + 111], [i, i + 111, i + 110]]).collect();
        let mut points = joint(110, 0.5, 0.2, rng);
        let measure = |points: &Points, triangles: &[[u32; 3]]| {
            meshed(posed(points, 0.0, tip, &mut Seed(seed).rng()), triangles.to_vec()).unwrap()
        };
        let clean = measure(&points, &triangles);
        let inner = |row: usize, rng: &mut Rng| 110 * row + 3 + below(100, rng);
        // Eight vertices fly off, two of them neighbours, and six more become one vertex amid the rock.
        let mut flying: Vec<usize> = (1..8).map(|stray| inner(14 * stray, rng)).collect();
        flying.push(flying[0] + 1);
        for vertex in flying {
            let (size, way) = (5.0 * 40f64.powf(uniform(rng)), TAU * uniform(rng));
            let [x, y, z] = points[vertex];
            points[vertex] = [x + size * way.cos(), y + size * way.sin(), z + 0.5 * size * normal(rng)];
        }
        let fallen = [4, 7, 10, 101, 104, 107].map(|row| inner(row, rng) as u32);
        points[fallen[0] as usize] = [27.0, 27.0, -10.0];
        triangles.iter_mut().flatten().filter(|corner| fallen.contains(corner)).for_each(|corner| *corner = fallen[0]);
        let spoilt = measure(&points, &triangles);
        all_near(&rose(&spoilt, 0.0), &rose(&clean, 0.0), 0.1);
        prop_assert_eq!((clean.left_out.strays.len(), spoilt.left_out.strays.len()), (0, 9));
    }

    #[test]
    fn two_passes_are_refused_in_any_order_and_noise_is_not(seed: u64, gap in 0.15..1.0f64, tip in 0.0..80.0f64) {
        let rng = &mut Seed(seed).rng();
        let rock = waves(rng);
        let first = gridded(80, 0.5, &rock);
        let second = |shift: f64, from_x: f64| -> Points {
            let places = first.iter().map(|[x, y, _]| [x + from_x + shift, y + shift]);
            places.map(|[x, y]| [x, y, rock(x, y) + gap]).collect()
        };
        let scans = [
            [first.clone(), second(0.25, 0.0)],
            [first.clone(), second(0.0, 35.0)],
            [scattered(40.0, &rock, rng), scattered(40.0, |x, y| rock(x, y) + gap, rng)],
        ];
        for passes in scans {
            refused(surface(in_any_order(&posed(&passes.concat(), 0.0, tip, rng), rng)), &["two layers"]);
        }
        let noisy = scattered(40.0, &rock, rng).into_iter().map(|[x, y, z]| [x, y, z + 0.1 * uniform(rng)]).collect();
        prop_assert!(surface(noisy).is_ok());
    }
}

#[test]
fn steep_teeth_keep_every_point_and_their_slope() {
    for angle_deg in [44.0, 46.0, 50.0, 60.0, 70.0f64] {
        let slope = angle_deg.to_radians().tan();
        let tooth = move |x: f64| slope * (x % 10.0 - 5.0).abs();
        // Teeth that are cut off at crest and root slope over three fifths of their length.
        for (cut, sloping) in [(0.0, 1.0f64), (slope, 0.6)] {
            let teeth = gridded(121, 0.5, |x, _| tooth(x).clamp(cut, 5.0 * slope - cut));
            let teeth = surface(posed(&teeth, 0.0, 5.0, &mut Seed(1).rng())).unwrap();
            assert_eq!(teeth.points(), 121 * 121);
            near(DirectionalZ2::of(&teeth).unwrap().z2(0.0), slope * sloping.sqrt(), 0.03 * slope);
        }
    }
    let sine = surface(gridded(121, 0.5, |x, _| 3.0 * (TAU * x / 10.0).cos())).unwrap();
    assert_eq!(sine.points(), 121 * 121);
    near(DirectionalZ2::of(&sine).unwrap().z2(0.0), 0.3 * TAU / 2f64.sqrt(), 0.04);
}

#[test]
fn rock_at_a_height_of_zero_stays() {
    let rock = waves(&mut Seed(1).rng());
    let shapes: [fn(f64, f64) -> f64; 2] = [|_, z| z.max(0.0), |x, z| z * ((x - 20.0) / 5.0).clamp(0.0, 1.0)];
    for shape in shapes {
        let [at_zero, raised] =
            [0.0, 1.0].map(|shift| mean_jrc(gridded(100, 0.5, |x, y| shape(x, rock(x, y)) + shift)));
        near(at_zero, raised, 0.01);
    }
}

#[test]
fn a_stray_counts_as_often_as_the_file_gives_it() {
    let mut points = joint(60, 0.5, 0.2, &mut Seed(1).rng());
    points.extend([[-100.0, -100.0, -50.0]; 15]);
    points.push(points[0]);
    assert_eq!(surface(points).unwrap().left_out.strays.len(), 15);
}

#[test]
fn a_scan_that_is_mostly_at_one_millimetre_keeps_the_equation_of_its_fine_part() {
    let smooth = gridded(241, 0.25, waves(&mut Seed(1).rng()));
    for fine in [smooth, joint(241, 0.25, 0.3, &mut Seed(1).rng())] {
        let mixed = fine.iter().copied().filter(|[x, y, _]| *x <= 20.0 || (x % 1.0 == 0.0 && y % 1.0 == 0.0));
        let [mixed, fine] = [mixed.collect(), fine].map(|points| surface(points).unwrap());
        near(mean(&rose(&mixed, 0.0)), mean(&rose(&fine, 0.0)), 0.5);
        near(mean_section_jrc(&mixed, 0.0), mean_section_jrc(&fine, 0.0), 0.7);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn geomint_keeps_its_rose_in_any_pose() {
    let points: Points =
        numbers(&shared("geomint-joint/surface.xyz"), 0).iter().map(|row| [row[0], row[1], row[2]]).collect();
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
    let open = |text: String| load_scan(&desk.file("a.stl", text), &desk);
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
    near(figure(&shown, "JRC over all directions").parse().unwrap(), clean, 0.1);
    assert_eq!(column(&shown, "Points left out", "Height (mm)").len(), 501);
    project.joints.surface.keep_strays = true;
    assert!(mean(&column(&desk.show(project.surface_part()).unwrap(), "Directional roughness", "JRC")) > clean + 5.0);
}
