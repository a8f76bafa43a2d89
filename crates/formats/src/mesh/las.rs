//! LAS and LAZ, through the las crate.

use super::check_points;
use base::units::Unit;
use base::{Error, Mesh, Result, ensure, error};
use las::crs::GeoTiffData;
use las::{Header, Reader, raw};
use std::io::Cursor;

/// Points are unpacked this many bytes at a time.
const BATCH_BYTES: u64 = 1 << 20;
/// Where an extended record states its length.
const RECORD_LENGTH_OFFSET: u64 = 20;

// The GeoTIFF keys that are used.
const MODEL_TYPE_KEY: u16 = 1024;
const PLAN_UNIT_KEY: u16 = 3076;
const HEIGHT_UNIT_KEY: u16 = 4099;
/// The model type of longitudes and latitudes.
const GEOGRAPHIC: u16 = 2;

/// The points, with their heights in the same unit as x and y.
pub fn read(bytes: &[u8]) -> Result<Mesh> {
    let header = checked_header(bytes)?;
    let system = CoordinateSystem::of(&header);
    ensure!(
        !system.is_in_degrees,
        Invalid,
        "This scan gives its points by longitude and latitude. Export it in projected or local coordinates."
    );
    let height_scale = system.height_unit.zip(system.plan_unit).map_or(1.0, |(height, plan)| height / plan);
    let batch = BATCH_BYTES / u64::from(header.point_format().len());
    // The reader must own its bytes.
    let mut reader = Reader::new(Cursor::new(bytes.to_vec())).map_err(damaged)?;
    let mut points = Vec::with_capacity(header.number_of_points() as usize);
    loop {
        let data = reader.read_points(batch).map_err(damaged)?;
        if data.is_empty() {
            return Ok(Mesh { points, ..Mesh::default() });
        }
        points.extend(data.x().zip(data.y()).zip(data.z()).map(|((x, y), z)| [x, y, z * height_scale]));
    }
}

/// The unit of x and y, if the header states one. The US survey foot, two millionths longer, counts as a foot.
pub fn stated_unit(bytes: &[u8]) -> Option<&'static Unit> {
    let metres = CoordinateSystem::of(&checked_header(bytes).ok()?).plan_unit?;
    let mut known = Unit::parse("m")?.alternatives();
    known.find(|unit| (unit.size / metres - 1.0).abs() < 1e-4)
}

/// Stands in for the library's error, whose words would not help the user.
fn damaged<Cause>(_: Cause) -> Error {
    error!(Unreadable, "This LAS or LAZ file is damaged or cut short. Export or copy the scan again.")
}

/// The header, once the counts and lengths that the library would allocate for are known to be sound.
fn checked_header(bytes: &[u8]) -> Result<Header> {
    let raw = raw::Header::read_from(bytes).map_err(damaged)?;
    let large_count = raw.large_file.map_or(0, |large| large.number_of_point_records);
    let points = large_count.max(raw.number_of_point_records.into());
    check_points(usize::try_from(points).unwrap_or(usize::MAX))?;

    let fits = |length: u64| length <= bytes.len() as u64;
    let record_length = |start: u64| field(bytes, start.checked_add(RECORD_LENGTH_OFFSET)?).map(u64::from_le_bytes);
    if raw.evlr.is_some_and(|records| !record_length(records.start_of_first_evlr).is_some_and(fits)) {
        return Err(damaged(raw));
    }
    let header = Header::new(Cursor::new(bytes)).map_err(damaged)?;
    if header.point_format().is_compressed {
        let has_empty_chunks = header.laz_vlr().map_err(damaged)?.chunk_size() == 0;
        let chunks = chunk_count(bytes, raw.offset_to_point_data.into()).unwrap_or(0);
        if has_empty_chunks || u64::from(chunks) > points + 1 {
            return Err(damaged(raw));
        }
    }
    Ok(header)
}

/// How many chunks the table of a LAZ file lists. The points start with the table's position, or else the file ends with it.
fn chunk_count(bytes: &[u8], points_start: u64) -> Option<u32> {
    let position_at = |offset: u64| {
        let position = i64::from_le_bytes(field(bytes, offset)?);
        u64::try_from(position).ok().filter(|position| *position > points_start)
    };
    let table = position_at(points_start).or_else(|| position_at(bytes.len() as u64 - 8))?;
    field(bytes, table + 4).map(u32::from_le_bytes)
}

/// The bytes at an offset, if the file reaches that far.
fn field<const LENGTH: usize>(bytes: &[u8], offset: u64) -> Option<[u8; LENGTH]> {
    bytes.get(usize::try_from(offset).ok()?..)?.first_chunk().copied()
}

/// What a header says of its coordinates. A unit is given by its length in metres.
#[derive(Default)]
struct CoordinateSystem {
    is_in_degrees: bool,
    plan_unit: Option<f64>,
    height_unit: Option<f64>,
}

impl CoordinateSystem {
    /// From the well-known text of a newer file, or the GeoTIFF keys of an older one.
    fn of(header: &Header) -> Self {
        match header.get_wkt_crs_bytes() {
            Some(text) => Self::from_text(&String::from_utf8_lossy(text).to_ascii_uppercase()),
            None => Self::from_keys(header).unwrap_or_default(),
        }
    }

    /// From text such as `PROJCS[…, UNIT["FOOT", 0.3048]], VERT_CS[…, UNIT["METRE", 1]]`.
    fn from_text(text: &str) -> Self {
        let vertical_start = ["VERT_CS[", "VERTCS[", "VERTCRS["].iter().find_map(|name| text.find(name));
        let (plan, vertical) = text.split_at(vertical_start.unwrap_or(text.len()));
        let is_projected = plan.contains("PROJCS[") || plan.contains("PROJCRS[");
        // A system's own unit comes after those of the systems that it is built on.
        let last_unit = |text: &str| {
            let (_, unit) = text.rsplit_once("UNIT[")?;
            let size: f64 = unit.split([',', ']']).nth(1)?.trim().parse().ok()?;
            (size > 0.0).then_some(size)
        };
        Self {
            is_in_degrees: !is_projected && (plan.contains("GEOGCS[") || plan.contains("GEOGCRS[")),
            plan_unit: last_unit(plan),
            height_unit: last_unit(vertical),
        }
    }

    /// From GeoTIFF keys, which name a unit by its EPSG code.
    fn from_keys(header: &Header) -> Option<Self> {
        let keys = header.get_geotiff_crs().ok()??;
        let value = |key: u16| match keys.entries.iter().find(|entry| entry.id == key)?.data {
            GeoTiffData::U16(value) => Some(value),
            _ => None,
        };
        let unit = |key: u16| match value(key)? {
            9001 => Some(1.0),
            9002 => Some(0.3048),
            9003 => Some(1200.0 / 3937.0),
            _ => None,
        };
        Some(Self {
            is_in_degrees: value(MODEL_TYPE_KEY) == Some(GEOGRAPHIC),
            plan_unit: unit(PLAN_UNIT_KEY),
            height_unit: unit(HEIGHT_UNIT_KEY),
        })
    }
}
