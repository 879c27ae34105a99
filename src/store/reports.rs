//! The frames saved when the bot has to stop, in a folder whose size is capped.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use super::{StoreError, files, pictures};
use crate::imaging::Frame;

/// Only folders with this prefix and this file are ever deleted, since the player may share the parent with other things.
const PREFIX: &str = "stop-";
const NOTES: &str = "report.txt";

pub(crate) struct Report {
    pub(crate) target: String,
    pub(crate) reason: String,
    /// Oldest first.
    pub(crate) frames: Vec<ReportFrame>,
}

pub(crate) struct ReportFrame {
    pub(crate) frame: Frame,
    pub(crate) at: Duration,
    /// What was made of it.
    pub(crate) note: String,
}

/// Writes a report in a new folder under `parent`, and deletes the oldest until all fit in `most_bytes`.
pub(crate) fn save(parent: &Path, most_bytes: u64, report: &Report) -> Result<PathBuf, StoreError> {
    let stamp = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace([':', '.'], "-");
    let folder = parent.join(format!("{PREFIX}{stamp}"));
    let frames = write(&folder, report)?;
    make_room(parent, most_bytes, &folder, &frames).map_err(|error| StoreError::unwritable(parent, error))?;
    if frames.last().is_none_or(|last| last.exists()) { Ok(folder) } else { Err(StoreError::ReportTooLarge) }
}

/// Returns the frames' paths.
fn write(folder: &Path, Report { target, reason, frames }: &Report) -> Result<Vec<PathBuf>, StoreError> {
    let name = |index: usize| format!("frame-{}.png", index + 1);
    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    let mut notes = format!("arrowbot {version} on {system}\nTarget: {target}\nEnding: {reason}\n\n");
    for (index, ReportFrame { at, note, .. }) in frames.iter().enumerate() {
        notes += &format!("{} at {:.2} s: {note}\n", name(index), at.as_secs_f64());
    }
    // The notes come first, since they mark the folder as one that may be deleted.
    files::write_with_folder(&folder.join(NOTES), notes.as_bytes())?;
    let save_frame = |(index, ReportFrame { frame, .. }): (usize, &ReportFrame)| {
        let path = folder.join(name(index));
        pictures::save(&path, frame.image().clone()).map(|()| path)
    };
    frames.iter().enumerate().map(save_frame).collect()
}

/// Deletes older reports, and then if need be the newest one's older frames.
fn make_room(parent: &Path, most_bytes: u64, newest: &Path, frames: &[PathBuf]) -> io::Result<()> {
    let mut reports: Vec<PathBuf> =
        fs::read_dir(parent)?.flatten().map(|entry| entry.path()).filter(|path| is_report(path)).collect();
    reports.sort();
    let is_too_much = || reports.iter().map(|report| size(report)).sum::<u64>() > most_bytes;
    for old in reports.iter().filter(|old| *old != newest).take_while(|_| is_too_much()) {
        fs::remove_dir_all(old)?;
    }
    for oldest in frames.iter().take_while(|_| is_too_much()) {
        fs::remove_file(oldest)?;
    }
    Ok(())
}

fn is_report(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX)) && path.join(NOTES).is_file()
}

fn size(folder: &Path) -> u64 {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.metadata().ok())
        .map(|metadata| metadata.len())
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_reports_make_room_and_other_folders_stay() {
        let parent = tempfile::tempdir().unwrap();
        let (old, foreign) = (parent.path().join("stop-2020"), parent.path().join("stop-motion"));
        for (folder, file) in [(&old, NOTES), (&foreign, "film.mp4")] {
            fs::create_dir(folder).unwrap();
            fs::write(folder.join(file), vec![0; 1_000_000]).unwrap();
        }
        let frame =
            ReportFrame { frame: Frame::from_greys(1, 1, vec![0]).unwrap(), at: Duration::ZERO, note: String::new() };
        let report = Report { target: String::new(), reason: String::new(), frames: vec![frame] };
        assert!(save(parent.path(), 1_000_000, &report).unwrap().join("frame-1.png").exists());
        assert_eq!((old.exists(), foreign.exists()), (false, true));
    }
}
