//! Scans read the same in every format.

use super::case;
use crate::common::*;
use crate::surfaces::Points;
use base::Result;
use formats::mesh::Format;
use rock::roughness::surface::DirectionalZ2;
use std::io::Cursor;

/// The points of a scan's file, in the format that its content shows.
fn points(bytes: impl AsRef<[u8]>) -> Result<Points> {
    Ok(Format::of("scan", bytes.as_ref()).expect("it was taken for a table").read(bytes.as_ref())?.points)
}

/// The first byte of the first coordinate, as a little-endian f32, is that of a line feed.
const CORNERS: [[f64; 3]; 3] = [[1.0 + 10.0 / 8_388_608.0, 0.0, -0.5], [2.0, 0.0, 0.25], [1.0, 3.0, 0.0]];

fn ply_header(encoding: &str) -> String {
    format!(
        "ply\nformat {encoding} 1.0\ncomment Scanné, before end_header\nobj_info CloudCompare\nelement vertex 3\n\
         property float x\nproperty float y\nproperty float z\nproperty float scalar_Roughness (0.05) [m]\n\
         element face 1\nproperty list uchar short vertex_indices\nproperty list uchar float texcoord\nend_header\n"
    )
}

#[test]
fn a_ply_reads_with_any_field_names_line_ends_and_unused_values() {
    let [a, b, c] = CORNERS.map(|[x, y, z]| format!("{x} {y} {z}"));
    let text = ply_header("ascii") + &format!("{a} nan\n{b} -nan(ind)\n{c} 1.#QNAN\n3 0 1 2 1 inf\n");
    let values = CORNERS.map(|[x, y, z]| [x as f32, y as f32, z as f32, f32::NAN]).concat();
    let little = [values.iter().flat_map(|value| value.to_le_bytes()).collect(), vec![3, 0, 0, 1, 0, 2, 0, 0]].concat();
    let big = [values.iter().flat_map(|value| value.to_be_bytes()).collect(), vec![3, 0, 0, 0, 1, 0, 2, 0]].concat();
    for end in ["\n", "\r\n", "\r"] {
        let binary = |encoding, body: &[u8]| [ply_header(encoding).replace('\n', end).as_bytes(), body].concat();
        for bytes in
            [text.replace('\n', end).into(), binary("binary_little_endian", &little), binary("binary_big_endian", &big)]
        {
            let mesh = Format::Ply.read(&bytes).unwrap();
            assert_eq!((mesh.points, mesh.triangles), (CORNERS.to_vec(), vec![[0, 1, 2]]));
        }
    }
}

#[test]
fn whole_coordinates_of_a_ply_keep_their_sign() {
    let header = "ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty char x\nproperty short y\nproperty uchar z\nend_header\n";
    assert_eq!(points([header.as_bytes(), &[0xff, 0xff, 0xfe, 0xff]].concat()).unwrap(), [[-1.0, -2.0, 255.0]]);
}

#[test]
fn a_faulty_ply_is_named_with_the_place() {
    let header = ply_header("ascii");
    refused(points(header.clone() + "0 0 0 0\n1 0 0\n0 1 0 0\n3 0 1 2 0\n"), &["vertex 2 of 3"]);
    refused(points(ply_header("binary_little_endian") + &"a".repeat(40)), &["cut short at vertex 3 of 3"]);
    refused(points(header.replace("float z", "real z")), &["property real z"]);
    refused(points(header.replace("float z", "float h") + "0 0 0 0"), &["have no z"]);
    refused(points(&header[..100]), &["cut short"]);
}

const GRID: &str =
    "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 0.5\nNODATA_value -1\n0.1 0.2 0.3\n0.4 -1 0.6\n";

#[test]
fn an_esri_grid_starts_in_the_north_in_every_spelling() {
    let expected =
        [[10.25, 20.75, 0.1], [10.75, 20.75, 0.2], [11.25, 20.75, 0.3], [10.25, 20.25, 0.4], [11.25, 20.25, 0.6]];
    for text in [
        GRID.into(),
        GRID.to_uppercase().replace('\n', "\r\n"),
        format!("\u{feff}{}", GRID.replace(' ', "\t").replace('\n', "\r")),
        GRID.replace('.', ","),
        GRID.replace("corner 10", "center 10.25").replace("corner 20", "center 20.25"),
        GRID.replace("0.2 0.3\n", "\n0.2 0.3 "),
        GRID.replace("NODATA_value -1\n", "").replace("-1", "-9999"),
        GRID.replace("-1", "nan"),
        GRID.replace("value -1", "value -3.4028234663852886e+38").replace("-1", "-3.40282347e+38"),
    ] {
        assert_eq!(points(&text).unwrap(), expected, "{text}");
    }
    assert_eq!(points(GRID.replace("cellsize 0.5", "dx 2\ndy 4")).unwrap()[1], [13.0, 26.0, 0.2]);
    assert!(Format::of("cloud.asc", b"dx dy dz\n1 2 3\n").is_none());
}

#[test]
fn a_faulty_esri_grid_is_named() {
    refused(points(GRID.replace(" 0.6", "")), &["2 rows of 3 heights", "holds 5"]);
    refused(points(format!("{GRID} 0.7")), &["holds 7"]);
    refused(points(GRID.replace("0.6", "high")), &["Row 2, column 3", "high"]);
    refused(points(GRID.replace("cellsize 0.5", "")), &["cellsize"]);
    refused(points(GRID.replace("nrows 2", "nrows 2000000")), &["4,000,000 points"]);
}

/// A LAS or LAZ file to a ten-thousandth of a unit, with a record of its coordinate system if one is given.
pub fn las(points: &[[f64; 3]], point_format: u8, is_compressed: bool, system: Option<(u16, Vec<u8>)>) -> Vec<u8> {
    let mut header = las::Builder::from((1, if point_format < 6 { 2 } else { 4 }));
    header.point_format = las::point::Format { is_compressed, ..las::point::Format::new(point_format).unwrap() };
    let [x, y, z] = points[0].map(|first| las::Transform { scale: 1e-4, offset: first.floor() });
    header.transforms = las::Vector { x, y, z };
    let record =
        |(record_id, data)| las::Vlr { user_id: "LASF_Projection".into(), record_id, data, ..Default::default() };
    header.vlrs.extend(system.map(record));
    let gps_time = header.point_format.has_gps_time.then_some(0.0);
    let mut writer = las::Writer::new(Cursor::new(Vec::new()), header.into_header().unwrap()).unwrap();
    for &[x, y, z] in points {
        writer.write_point(las::Point { x, y, z, gps_time, ..Default::default() }).unwrap();
    }
    writer.into_inner().unwrap().into_inner()
}

/// Points in map coordinates, more than fit in one chunk of a LAZ file.
fn mapped_points() -> Points {
    let point = |i: u32| [5e5 + f64::from(i % 250) / 1e3, 5e6 + f64::from(i / 250) / 1e3, f64::from(i % 7) / 1e4];
    (0..60_000).map(point).collect()
}

#[test]
fn las_and_laz_keep_map_coordinates_and_are_refused_when_cut_short() {
    let given = mapped_points();
    for (point_format, is_compressed) in [(0, false), (1, true), (6, false), (6, true)] {
        let bytes = las(&given, point_format, is_compressed, None);
        assert!(
            points(&bytes).unwrap().as_flattened().iter().zip(given.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-8)
        );
        assert_eq!(points(&bytes).unwrap().len(), given.len());
        refused(points(&bytes[..bytes.len() / 2]), &["damaged or cut short"]);
    }
}

#[test]
fn a_las_header_is_checked_before_any_point_is_read() {
    let mut bytes = las(&CORNERS, 0, true, None);
    let mut many_chunks = bytes.clone();
    bytes[107..111].copy_from_slice(&4_000_001u32.to_le_bytes());
    refused(points(bytes), &["4,000,000 points"]);

    let points_start = u32::from_le_bytes(*many_chunks[96..].first_chunk().unwrap()) as usize;
    let table = u64::from_le_bytes(*many_chunks[points_start..].first_chunk().unwrap()) as usize;
    many_chunks[table + 4..table + 8].fill(0xff);
    refused(points(many_chunks), &["damaged"]);
}

#[test]
fn a_las_states_its_unit_and_has_its_heights_in_it() {
    let with = |system| las(&[[1.0, 2.0, 3.048]], 0, false, system);
    let text = |text: &str| Some((2112, text.into()));
    let keys =
        |keys: [u16; 8]| Some((34735, [1, 1, 0, 2].into_iter().chain(keys).flat_map(u16::to_le_bytes).collect()));
    let unit = |bytes: &[u8]| Format::Las.stated_unit(bytes).map(|unit| unit.symbol);
    let degrees = r#"GEOGCS["NAD83",UNIT["degree",0.01745]]"#;
    let feet = format!(r#"COMPD_CS["a",PROJCS["b",{degrees},UNIT["foot",0.3048]],VERT_CS["c",UNIT["metre",1]]]"#);
    for bytes in [with(text(&feet)), with(keys([3076, 0, 1, 9003, 4099, 0, 1, 9001]))] {
        assert_eq!(unit(&bytes), Some("ft"));
        all_near(&points(bytes).unwrap()[0], &[1.0, 2.0, 10.0], 1e-4);
    }
    assert_eq!(unit(&with(keys([1024, 0, 1, 1, 3076, 0, 1, 9001]))), Some("m"));
    assert_eq!(unit(&with(None)), None);
    refused(points(with(text(degrees))), &["longitude"]);
    refused(points(with(keys([1024, 0, 1, 2, 2048, 0, 1, 4326]))), &["longitude"]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_shared_scans_read_without_a_question() {
    let desk = Desk::default();
    let load = |name: &str| load_scan(&desk.file(name, case(name)), &desk).unwrap();
    for (name, points) in [("scan-field-name.ply", 3600), ("scan-nan-field.ply", 3600), ("scan-cr-header.ply", 400)] {
        assert_eq!(load(name).points(), points);
    }
    let rose = DirectionalZ2::of(&load("scan-esri-grid.asc")).unwrap();
    let roughest = (0..180).step_by(5).map(f64::from).max_by(|a, b| rose.jrc(*a).total_cmp(&rose.jrc(*b)));
    assert_eq!(roughest, Some(45.0));
}
