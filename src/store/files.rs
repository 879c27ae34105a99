//! The program's folders, and reading and writing small files safely.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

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
fn state_folder() -> PathBuf {
    let folder = folders().map(|folders| folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned());
    folder.unwrap_or_else(|| std::env::temp_dir().join("arrowbot"))
}

pub(crate) fn pace_file() -> PathBuf {
    state_folder().join("pace.toml")
}

/// Apart from the state folder where the system allows, since nothing can bring it back.
pub(crate) fn ledger_file() -> Option<PathBuf> {
    Some(folders()?.data_dir().join("ledger.jsonl"))
}

/// Where reports go, unless the settings name another folder.
pub(crate) fn reports_folder() -> PathBuf {
    state_folder().join("reports")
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

/// The text of a file in any encoding that Notepad offers.
pub(super) fn decode(bytes: &[u8]) -> String {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<u16>>())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        // "ANSI" cannot be told from the bytes. Its accents are harmless in comments, and refused in values.
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Writes beside the file and renames, so that a crash leaves the old file or the new one, never half of either.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would replace a link or a device, where the player means what it leads to.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&path).is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::metadata(folder)?;
    // Opened by hand, since a temporary file would keep its private permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}

/// The error for a file that the player named, and that could not be written.
pub(super) fn cannot_write(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow::anyhow!("cannot write {}: {error}; choose a folder that exists and takes files", path.display())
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
