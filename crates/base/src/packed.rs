//! Serialises a vector of plain numbers as one run of little-endian bytes: `#[serde(with = "packed")]`.

use bytemuck::Pod;
use serde::{Deserialize, Deserializer, Serializer, de::Error};

const _: () = assert!(cfg!(target_endian = "little"), "saved files are little-endian");

/// Writes the numbers as one byte string, without copying them first.
pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(values))
}

/// Reads what [`serialize`] wrote. Fails where the bytes end in the middle of a number.
pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let bytes = <&[u8]>::deserialize(deserializer)?;
    if !bytes.len().is_multiple_of(size_of::<T>()) {
        return Err(D::Error::custom("a run of numbers is cut short"));
    }
    Ok(bytemuck::pod_collect_to_vec(bytes))
}
