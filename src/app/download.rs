//! Downloads scrcpy's server, when the player asks for it. It is the only file that arrowbot ever fetches.

use std::path::PathBuf;

use crate::store::{StoreError, files};

/// What the file is and whose, for the player.
pub(crate) const ABOUT_SCRCPY: &str = "scrcpy's server 3.3.4 is a small program by Genymobile, under the Apache 2.0 \
    licence. It runs on the device while arrowbot plays, and comes from scrcpy's releases on GitHub.";

/// One file that is known beforehand, and where it is kept.
#[derive(Clone)]
pub(crate) struct Download {
    pub(crate) url: String,
    /// In lower-case hexadecimal.
    #[cfg_attr(not(feature = "notify"), expect(dead_code, reason = "this build cannot download"))]
    pub(crate) sha256: String,
    pub(crate) path: PathBuf,
}

#[derive(Debug)]
#[allow(dead_code, reason = "a build has either the first or the others")]
pub(crate) enum DownloadError {
    NotBuiltIn,
    Unreachable {
        cause: String,
    },
    Refused(u16),
    /// It is too long, or its checksum is wrong.
    OtherFile,
    NotSaved(StoreError),
}

impl Download {
    /// The address and the checksum are from scrcpy's doc/build.md.
    pub(crate) fn scrcpy_server() -> Self {
        Self {
            url: "https://github.com/Genymobile/scrcpy/releases/download/v3.3.4/scrcpy-server-v3.3.4".to_owned(),
            sha256: "8588238c9a5a00aa542906b6ec7e6d5541d9ffb9b5d0f6e1bc0e365e2303079e".to_owned(),
            path: files::scrcpy_server_file(),
        }
    }

    #[cfg(not(feature = "notify"))]
    pub(crate) fn fetch(&self) -> Result<(), DownloadError> {
        Err(DownloadError::NotBuiltIn)
    }

    /// Does nothing if the right file is there already. Nothing is written until the whole file has been checked.
    #[cfg(feature = "notify")]
    pub(crate) fn fetch(&self) -> Result<(), DownloadError> {
        use sha2::{Digest, Sha256};

        let is_right = |bytes: &[u8]| hex::encode(Sha256::digest(bytes)) == self.sha256;
        if std::fs::read(&self.path).is_ok_and(|bytes| is_right(&bytes)) {
            return Ok(());
        }
        let bytes = get(&self.url).map_err(|error| match error {
            ureq::Error::StatusCode(status) => DownloadError::Refused(status),
            ureq::Error::BodyExceedsLimit(_) => DownloadError::OtherFile,
            ureq::Error::Io(cause) => DownloadError::Unreachable { cause: cause.to_string() },
            cause => DownloadError::Unreachable { cause: cause.to_string() },
        })?;
        if !is_right(&bytes) {
            return Err(DownloadError::OtherFile);
        }
        files::write_with_folder(&self.path, &bytes).map_err(DownloadError::NotSaved)
    }
}

/// It follows redirects, since GitHub serves its releases from another host.
#[cfg(feature = "notify")]
fn get(url: &str) -> Result<Vec<u8>, ureq::Error> {
    /// The server has about a tenth of this.
    const MOST_BYTES: u64 = 1 << 20;
    const TIMEOUT: std::time::Duration = std::time::Duration::from_secs(30);

    let request = ureq::get(url).config().tls_config(super::notify::system_tls()).timeout_global(Some(TIMEOUT));
    request.build().call()?.body_mut().with_config().limit(MOST_BYTES).read_to_vec()
}

#[cfg(all(test, feature = "notify"))]
pub(crate) mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;
    use crate::testing::web_server::WebServer;

    /// Of the three bytes `abc`.
    pub(crate) fn download_from(server: &WebServer, folder: &Path) -> Download {
        let sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad".to_owned();
        Download { url: server.url.clone(), sha256, path: folder.join("new/scrcpy-server") }
    }

    #[test]
    fn the_file_is_fetched_through_a_redirect_and_again_only_if_it_is_damaged() {
        let (server, folder) = (WebServer::serving(&[Some(302), Some(200)], "abc"), tempfile::tempdir().unwrap());
        let download = download_from(&server, folder.path());
        download.fetch().unwrap();
        download.fetch().unwrap();
        assert_eq!((fs::read(&download.path).unwrap(), server.requests().len()), (b"abc".into(), 2));
        fs::write(&download.path, "ab").unwrap();
        download.fetch().unwrap();
        assert_eq!(fs::read(&download.path).unwrap(), b"abc");
    }

    #[test]
    fn nothing_is_kept_of_another_file_a_huge_one_or_a_refusal() {
        let huge = "abc".repeat(1 << 20);
        for (status, body, expected) in [
            (200, "<html>Sign in to this Wi-Fi</html>", "OtherFile"),
            (200, "", "OtherFile"),
            (200, &huge[..], "OtherFile"),
            (404, "abc", "Refused(404)"),
            (302, "", "Unreachable"),
        ] {
            let (server, folder) = (WebServer::serving(&[Some(status)], body), tempfile::tempdir().unwrap());
            let error = download_from(&server, folder.path()).fetch().unwrap_err();
            assert!(format!("{error:?}").starts_with(expected), "{error:?}");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        }
    }
}
