//! The frames saved when the bot has to stop, in a folder whose size is capped.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};

use crate::bot::{Ending, RecordedFrame};
use crate::games::arrow::Board;
use crate::store::{files, pictures};

/// Only folders with this prefix and this file are ever deleted, since the player may share the parent with other things.
const PREFIX: &str = "stop-";
const NOTES: &str = "report.txt";

/// Writes a new report under `parent`, and deletes the oldest until all fit in `limit` bytes.
pub(super) fn save<'a>(
    parent: &Path,
    limit: u64,
    target: &str,
    ending: &Ending,
    glimpses: impl Iterator<Item = &'a RecordedFrame<Board>>,
) -> Result<PathBuf> {
    let stamp = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace([':', '.'], "-");
    let folder = parent.join(format!("{PREFIX}{stamp}"));
    fs::create_dir_all(&folder)?;
    let mut notes = format!(
        "arrowbot {} on {}\nTarget: {target}\nStopped: {ending}\n\n",
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS
    );
    let mut frames = Vec::new();
    for (number, glimpse) in (1..).zip(glimpses) {
        let name = format!("frame-{number}.png");
        let outcome = glimpse.outcome.as_ref().map_or_else(ToString::to_string, |board| format!("{board:?}"));
        writeln!(notes, "{name} at {:.2} s: {outcome}", glimpse.at.as_secs_f64())?;
        frames.push((folder.join(name), glimpse));
    }
    files::write_atomically(&folder.join(NOTES), notes.as_bytes())?;
    for (path, glimpse) in &frames {
        pictures::save(path, glimpse.cut_to_game().image().clone())?;
    }

    let mut reports: Vec<PathBuf> =
        fs::read_dir(parent)?.flatten().map(|entry| entry.path()).filter(|path| is_report(path)).collect();
    reports.sort();
    let total = || reports.iter().map(|report| size(report)).sum::<u64>();
    for old in reports.iter().filter(|old| **old != folder).take_while(|_| total() > limit) {
        fs::remove_dir_all(old)?;
    }
    for (oldest, _) in frames.iter().take_while(|_| total() > limit) {
        fs::remove_file(oldest)?;
    }
    ensure!(
        frames.last().is_none_or(|(path, _)| path.exists()),
        "one frame is larger than the setting report_megabytes"
    );
    Ok(folder)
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
    use crate::games::arrow::Reader;
    use crate::imaging::Frame;
    use crate::practice::Faults;
    use crate::testing::simulation::Simulation;

    #[test]
    fn saved_frames_can_be_solved_and_old_reports_make_room() {
        let parent = tempfile::tempdir().unwrap();
        let (old, foreign) = (parent.path().join("stop-2020"), parent.path().join("stop-motion"));
        for (folder, file) in [(&old, NOTES), (&foreign, "film.mp4")] {
            fs::create_dir(folder).unwrap();
            fs::write(folder.join(file), vec![0; 1_000_000]).unwrap();
        }
        let outcome = Simulation::with(Faults { lost: 1.0, ..Faults::default() }).run();
        let folder =
            save(parent.path(), 1_000_000, "practice", &outcome.summary.ending, outcome.summary.last_frames.iter())
                .unwrap();

        let (frame, glimpse) = (Frame::open(folder.join("frame-1.png")).unwrap(), &outcome.summary.last_frames[0]);
        let reading = Reader::new().read(&frame).unwrap();
        assert_eq!(Ok(reading.board()), glimpse.outcome);
        assert!(reading.button().is_some() && frame.height() < glimpse.frame.height());
        assert!(fs::read_to_string(folder.join(NOTES)).unwrap().contains(&reading.board().to_string()));
        assert_eq!((old.exists(), foreign.exists()), (false, true));
    }
}
