//! The tags and attributes of a workbook's XML, through quick-xml.

use super::damaged;
use base::Result;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::borrow::Cow;
use std::str::FromStr;

/// An opening tag with its attributes.
pub type Tag<'a> = BytesStart<'a>;

/// A reader that gives `<a/>` as `<a></a>`, and takes a piece of a document as well as a whole one.
pub fn reader(xml: &[u8]) -> Reader<&[u8]> {
    let mut reader = Reader::from_reader(xml);
    let config = reader.config_mut();
    config.expand_empty_elements = true;
    config.check_end_names = false;
    config.allow_unmatched_ends = true;
    reader
}

/// Calls `visit` with each opening tag, and its name without a prefix.
pub fn each_tag(xml: &[u8], visit: &mut dyn FnMut(&str, &Tag)) -> Result<()> {
    let mut reader = reader(xml);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => visit(tag.local_name().as_ref(), &tag),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The value of an attribute. A name without a prefix matches under any prefix.
pub fn text<'a>(tag: &'a Tag, name: &str) -> Option<Cow<'a, str>> {
    let mut attributes = tag.attributes();
    let mut readable = attributes.with_checks(false).map_while(Result::ok);
    let found = readable.find(|found| found.key.as_ref() == name || found.key.local_name().as_ref() == name)?;
    found.normalized_value(XmlVersion::Implicit1_0).ok()
}

/// The value of an attribute that holds a number.
pub fn number<T: FromStr>(tag: &Tag, name: &str) -> Option<T> {
    text(tag, name)?.trim().parse().ok()
}

/// The value of an attribute that is true or false.
pub fn flag(tag: &Tag, name: &str) -> Option<bool> {
    text(tag, name).map(|value| value == "1" || value.eq_ignore_ascii_case("true"))
}
