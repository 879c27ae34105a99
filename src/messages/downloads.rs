//! Why scrcpy's server was not downloaded.

use crate::app::download::DownloadError;
use crate::messages::Explain;
use crate::problem::{Fix, Problem};

impl Explain for DownloadError {
    fn problem(&self) -> Problem {
        let failed = |cause: &str, advice: &str| {
            Problem::new(format!("scrcpy's server was not downloaded: {cause}"), advice)
                .with_fix("If you have your own,", Fix::NameFile("scrcpy_server"))
        };
        match self {
            Self::NotBuiltIn { url, path } => failed(
                "this arrowbot was built without its `notify` feature",
                &format!("Download {url} yourself, and save it as {}.", path.display()),
            ),
            Self::Unreachable { cause } => {
                failed(&format!("GitHub cannot be reached ({cause})"), "Check that this computer is online.")
            }
            Self::Refused(status) => failed(&format!("GitHub answered with status {status}"), "Try again later."),
            Self::OtherFile => failed(
                "what came is another file, and was not kept",
                "If this network has a page to sign in on, do that and try again.",
            ),
            Self::NotSaved(error) => error.problem(),
        }
    }
}
