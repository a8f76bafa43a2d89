//! Files that lie beside the site. A copy of each is kept, for when the network or the host fails.

use crate::services::{assets, browser};
use base::{Result, ensure, error};
use futures::future::{Either, select};
use leptos::prelude::window;
use std::pin::pin;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Cache, Response, Url};
use workbench::intake::{Origin, Source};

/// How long the host has to deliver a file of which there is a copy, in milliseconds.
const PATIENCE_MS: u64 = 3000;

/// A file that a link has asked for.
pub struct Fetched {
    /// The file.
    pub source: Source,
    /// Whether it is the kept copy, since the host did not deliver.
    pub is_copy: bool,
}

/// An address, given relative to the page.
fn resolve(path: &str) -> Result<Url> {
    let page = window().location().href().map_err(browser::failure)?;
    Url::new_with_base(path, &page).map_err(browser::failure)
}

/// Where the copies are, which only secure pages have. The service worker spares this cache in an update.
async fn copies() -> Option<Cache> {
    let caches = window().caches().ok().filter(|caches| !caches.is_undefined())?;
    let name = format!("rockbench {} linked", resolve("./").ok()?.href());
    Some(JsFuture::from(caches.open(&name)).await.ok()?.unchecked_into())
}

/// The copy of the file at an address, if one is kept.
async fn kept_copy(url: &str) -> Option<Blob> {
    let found = JsFuture::from(copies().await?.match_with_str(url)).await.ok()?;
    let content = browser::body(found.dyn_into().ok()?).await.ok()?;
    browser::snapshot(&content).await.ok()
}

/// Keeps a copy, if the browser is willing to.
async fn keep_copy(url: &str, content: &Blob) -> Option<()> {
    let response = Response::new_with_opt_blob(Some(content)).ok()?;
    JsFuture::from(copies().await?.put_with_str(url, &response)).await.ok().map(drop)
}

/// The file from its host, of which a copy is then kept.
async fn download(url: &str) -> Option<Blob> {
    let response: Response = JsFuture::from(window().fetch_with_str(url)).await.ok()?.unchecked_into();
    // A wifi's login, or a host that has a page for every address, answers with HTML.
    let is_page = response.headers().get("content-type").ok()?.is_some_and(|kind| kind.starts_with("text/html"));
    let content = browser::body(Some(response).filter(|response| response.ok() && !is_page)?).await.ok()?;
    keep_copy(url, &content).await;
    Some(content)
}

/// The same, if it comes in time. A slow download goes on, so that the copy is up to date at the next visit.
async fn download_in_time(url: String) -> Option<Blob> {
    let delivery = browser::uninterrupted(async move { download(&url).await });
    match select(pin!(delivery), pin!(browser::pause(PATIENCE_MS))).await {
        Either::Left((delivered, _)) => delivered,
        Either::Right(_) => None,
    }
}

/// The file at a path beside the site, or else the copy from when it was last opened.
pub async fn fetch(path: &str) -> Result<Fetched> {
    let url = resolve(path)?;
    ensure!(
        Ok(url.origin()) == window().location().origin(),
        Invalid,
        "The link asks for {path}, which is on another site. Rockbench opens only files that lie beside it."
    );
    let copy = kept_copy(&url.href()).await;
    let fresh = if copy.is_some() { download_in_time(url.href()).await } else { download(&url.href()).await };
    let is_copy = fresh.is_none();
    let unfetched = || error!(Missing, "The link asks for {path}, which could not be fetched from this site.");
    let content = fresh.or(copy).ok_or_else(unfetched)?;
    let name = path.rsplit('/').next().unwrap_or(path);
    let source = Source { origin: Some(Origin::Site(path.into())), ..Source::new(name, assets::add(&content)?) };
    Ok(Fetched { source, is_copy })
}
