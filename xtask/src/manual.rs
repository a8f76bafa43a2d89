//! Turns `docs/` into the manual that ships with the site.

use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};
use xshell::Shell;

/// Each page by its path in `docs/`, and what the manual's navigation calls it.
const PAGES: [(&str, &str); 16] = [
    ("index", "Finding your way"),
    ("joints", "Guide: joints"),
    ("tunnels", "Guide: tunnels"),
    ("glossary", "Glossary"),
    ("files", "Files and limits"),
    ("projects", "Projects and reports"),
    ("teaching", "Hosting and teaching"),
    ("methods/roughness", "Roughness"),
    ("methods/strength", "Shear strength"),
    ("methods/models", "Models"),
    ("methods/explanation", "Exploring and explaining"),
    ("methods/forecast", "Forecast"),
    ("methods/sources", "Sources"),
    ("validation", "Validation"),
    ("performance", "Performance"),
    ("architecture", "Architecture"),
];

/// Stands for the folder of the site's assets, whose name has the version in it.
pub const ASSETS: &str = "BUILD_ASSETS";

/// A heading's anchor, as GitHub makes it, so that one link serves in both places.
fn anchor(heading: &[Event]) -> String {
    let texts = heading.iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_lowercase()),
        _ => None,
    });
    texts.collect::<String>().replace(' ', "-").chars().filter(|c| c.is_alphanumeric() || *c == '-').collect()
}

/// The HTML of a page's text. Its links lead to the other pages, and a wide table scrolls.
fn body(markdown: &str) -> String {
    let mut events: Vec<Event> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    for at in 0..events.len() {
        let (event, later) = events[at..].split_at_mut(1);
        match &mut event[0] {
            Event::Start(Tag::Heading { id, .. }) => {
                let heading = later.split(|event| matches!(event, Event::End(TagEnd::Heading(_)))).next();
                *id = heading.map(|heading| anchor(heading).into());
            }
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains("://") => {
                *dest_url = dest_url.replace(".md", ".html").into();
            }
            _ => {}
        }
    }
    let mut text = String::new();
    html::push_html(&mut text, events.into_iter());
    text.replace("<table>", "<div class=\"scroll\" tabindex=\"0\"><table>").replace("</table>", "</table></div>")
}

/// A whole page, with the links to all the others.
fn page(path: &str, title: &str, markdown: &str) -> String {
    let up = "../".repeat(path.matches('/').count());
    let link = |&(other, title): &(&str, &str)| {
        let current = if other == path { " aria-current=\"page\"" } else { "" };
        format!("<a href=\"{up}{other}.html\"{current}>{title}</a>")
    };
    include_str!("manual.html")
        .replace("PAGE_TITLE", title)
        .replace("SITE_ROOT", &format!("{up}../"))
        .replace("PAGE_LINKS", &PAGES.iter().map(link).collect::<String>())
        .replace("PAGE_BODY", &body(markdown))
}

/// Every file of the manual, under its path in the site.
pub fn files(sh: &Shell) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for (path, title) in PAGES {
        let markdown = sh.read_file(format!("docs/{path}.md"))?;
        files.push((format!("manual/{path}.html"), page(path, title, &markdown).into_bytes()));
    }
    for figure in sh.read_dir("docs/figures")? {
        let name = figure.file_name().unwrap_or_default().to_string_lossy();
        files.push((format!("manual/figures/{name}"), sh.read_binary_file(&figure)?));
    }
    Ok(files)
}
