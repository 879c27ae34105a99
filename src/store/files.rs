//! The program's folders, and reading and writing small files safely.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;
use url::Url;

use super::StoreError;

/// No settings file, profile or typed board is longer.
const LONGEST_TEXT: u64 = 4 << 20;

fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "arrowbot")
}

/// Where the player's own settings are looked for.
pub(crate) fn settings_file() -> Option<PathBuf> {
    Some(folders()?.config_dir().join("config.toml"))
}

/// Where the program keeps what it has noted by itself.
pub(crate) fn state_folder() -> PathBuf {
    let folder = folders().map(|folders| folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned());
    folder.unwrap_or_else(|| std::env::temp_dir().join("arrowbot"))
}

/// Where a download of scrcpy's server is kept.
pub(crate) fn scrcpy_server_file() -> PathBuf {
    state_folder().join("scrcpy-server")
}

/// Apart from the state folder where the system allows, since nothing can bring it back.
pub(crate) fn ledger_file() -> Option<PathBuf> {
    Some(folders()?.data_dir().join("ledger.jsonl"))
}

pub(crate) fn read_text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(LONGEST_TEXT + 1).read_to_end(&mut bytes)? as u64 > LONGEST_TEXT {
        return Err(io::Error::other("it is far too long to be the right file"));
    }
    Ok(decode(&bytes))
}

pub(crate) fn read_text_file(path: &Path) -> io::Result<String> {
    read_text(File::open(path)?)
}

/// The text of a file in UTF-8, or in UTF-16 with its mark, as Notepad saves it. Other letters become U+FFFD.
pub(super) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Replaces a file whole or not at all, and keeps its permissions.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would replace a link or a device, where the player means what it leads to.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&path).is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// The same in a folder that may have to be made first.
pub(crate) fn write_with_folder(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let folder_made = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder_made.and_then(|()| write_atomically(path, bytes)).map_err(|error| StoreError::unwritable(path, error))
}

/// The file that a player means by some pasted or dragged text, which may be in quotes or a `file:` URL.
pub(crate) fn pasted_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let url = Url::parse(text).ok().filter(|url| url.scheme() == "file");
    url.and_then(|url| url.to_file_path().ok()).unwrap_or_else(|| text.into())
}

/// A name in a folder that no file has yet: `stem.extension`, or else `stem-2.extension` and so on.
pub(crate) fn free_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let name =
        |number: u64| if number > 1 { format!("{stem}-{number}.{extension}") } else { format!("{stem}.{extension}") };
    (1..).map(|number| folder.join(name(number))).find(|path| !path.exists()).unwrap_or_default()
}

/// A free name beside a screenshot.
pub(crate) fn name_for_overlay(screenshot: &Path) -> PathBuf {
    let stem = screenshot.file_stem().unwrap_or_default().to_string_lossy();
    free_name(screenshot.parent().unwrap_or(Path::new("")), &format!("{stem}-taps"), "png")
}

/// Whether two paths lead to one existing file.
pub(crate) fn are_same(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_rewrite_keeps_the_mode_and_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_path_may_be_pasted_in_quotes_or_as_a_url() {
        for text in ["file:///a/My%20sh%C3%B6t.png\r\n", "file://localhost/a/My shöt.png", "'/a/My shöt.png' "] {
            assert_eq!(pasted_path(text), Path::new("/a/My shöt.png"));
        }
        assert_eq!(pasted_path("100%20.png"), Path::new("100%20.png"));
    }
}
