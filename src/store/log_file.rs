//! The log's two files: the one that is added to, and the one that it replaced when it was full.
//!
//! The file is opened for each write, so several bots can share it, and the player can delete it at any time.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// About 25,000 boards, which is a night on an emulator.
const MOST_BYTES: u64 = 8_000_000;

/// In the state folder. The older one comes first.
pub(crate) fn paths(folder: &Path) -> [PathBuf; 2] {
    ["arrowbot.old.log", "arrowbot.log"].map(|name| folder.join(name))
}

pub(crate) fn append(folder: &Path, lines: &str) -> io::Result<()> {
    append_within(MOST_BYTES, folder, lines)
}

fn append_within(most_bytes: u64, folder: &Path, lines: &str) -> io::Result<()> {
    let [old, current] = paths(folder);
    match fs::metadata(&current) {
        Ok(file) if file.len() + lines.len() as u64 > most_bytes => fs::rename(&current, old)?,
        Ok(_) => {}
        Err(_) => fs::create_dir_all(folder)?,
    }
    File::options().append(true).create(true).open(current)?.write_all(lines.as_bytes())
}

#[test]
fn the_newest_lines_are_kept_within_the_bound_and_the_folder_may_be_deleted() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("state");
    (0..10).for_each(|line| append_within(8, &folder, &format!("{line}\n")).unwrap());
    assert_eq!(paths(&folder).map(|path| fs::read_to_string(path).unwrap()), ["4\n5\n6\n7\n", "8\n9\n"]);
    fs::remove_dir_all(&folder).unwrap();
    append(&folder, "on\n").unwrap();
    assert_eq!(fs::read_to_string(&paths(&folder)[1]).unwrap(), "on\n");
}
