//! Why scrcpy's server was not downloaded.

use crate::app::download::{Download, DownloadError};
use crate::messages::Explain;
use crate::problem::Problem;

impl Explain for DownloadError {
    fn problem(&self) -> Problem {
        let Download { url, path, .. } = Download::scrcpy_server();
        let failed = |cause: &str, lead: &str| {
            Problem::new(
                format!("scrcpy's server was not downloaded: {cause}"),
                format!("{lead} {url} in a browser, and save it as {}.", path.display()),
            )
        };
        match self {
            Self::NotBuiltIn => failed("this arrowbot was built without its `notify` feature", "Download"),
            Self::Unreachable { cause } => failed(
                &format!("GitHub cannot be reached ({cause})"),
                "Check that this computer is online. Or download",
            ),
            Self::Refused(status) => {
                failed(&format!("GitHub answered with status {status}"), "Try again later. Or download")
            }
            Self::OtherFile => Problem::new(
                "what came in place of scrcpy's server is another file, and was not kept",
                "If this network has a page to sign in on, do that and try again.",
            ),
            Self::NotSaved(error) => error.problem(),
        }
    }
}
