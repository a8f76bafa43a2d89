//! A plain static server for this machine alone.

use anyhow::{Result, anyhow};
use std::fs::File;
use std::path::{Component, Path};
use tiny_http::{Header, Response, Server};

pub fn serve(folder: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|cause| anyhow!("Port {port} is not free ({cause}). Give another: cargo xtask serve 8081"))?;
    println!("Rockbench is at http://127.0.0.1:{port}/ until you press Ctrl+C.");
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = Path::new(if path.is_empty() { "index.html" } else { path }).to_owned();
        let is_inside =
            path.components().all(|part| matches!(part, Component::Normal(_))) && folder.join(&path).is_file();
        let media_type =
            Header::from_bytes("Content-Type", mime_guess::from_path(&path).first_or_octet_stream().as_ref());
        let sent = match (is_inside.then(|| File::open(folder.join(&path))), media_type) {
            (Some(Ok(file)), Ok(media_type)) => request.respond(Response::from_file(file).with_header(media_type)),
            _ => request.respond(Response::empty(404)),
        };
        // A browser that hangs up is no reason to stop.
        sent.ok();
    }
    Ok(())
}
