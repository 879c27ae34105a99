//! The frames saved after a long wait or a stop: a folder for each set, in a parent whose size is capped.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use super::{StoreError, files, pictures};
use crate::imaging::Frame;

/// Only folders with an occasion's name and this file are ever deleted, since the player may keep other things there.
const NOTES: &str = "report.txt";
/// How the name of a frame ends that shows nothing but the game, and that of any other.
const GAME: &str = "-game.png";
const OTHER: &str = "-other.png";

#[derive(Clone, Copy)]
pub(crate) enum Occasion {
    Wait,
    Stop,
}

impl Occasion {
    fn prefix(self) -> &'static str {
        match self {
            Self::Wait => "wait-",
            Self::Stop => "stop-",
        }
    }
}

pub(crate) struct FrameSet<'a> {
    pub(crate) occasion: Occasion,
    pub(crate) target: &'a str,
    pub(crate) reason: &'a str,
    /// Oldest first.
    pub(crate) frames: Vec<KeptFrame>,
}

pub(crate) struct KeptFrame {
    pub(crate) frame: Frame,
    /// Whether it is sure to show nothing but the game.
    pub(crate) is_game: bool,
    /// What was made of it.
    pub(crate) note: String,
}

/// A set as it lies on the disk.
pub(crate) struct SavedSet {
    pub(crate) notes: PathBuf,
    pub(crate) of_game: Vec<PathBuf>,
    pub(crate) others: Vec<PathBuf>,
}

/// Writes a set in a new folder under `parent`, and deletes the oldest until all fit in `most_bytes`.
pub(crate) fn save(parent: &Path, most_bytes: u64, set: &FrameSet<'_>) -> Result<PathBuf, StoreError> {
    let stamp = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace([':', '.'], "-");
    let folder = parent.join(format!("{}{stamp}", set.occasion.prefix()));
    let frames = write(&folder, set)?;
    make_room(parent, most_bytes, &folder, &frames).map_err(|error| StoreError::unwritable(parent, error))?;
    if frames.last().is_none_or(|last| last.exists()) { Ok(folder) } else { Err(StoreError::ReportTooLarge) }
}

/// Newest first. A folder with no frame that says what it shows is left out, since its notes may be private too.
pub(crate) fn saved(parent: &Path) -> impl Iterator<Item = SavedSet> {
    let sets = folders(parent).into_iter().rev().map(|folder| {
        let ending_in = |end: &str| entries(&folder).filter(|path| path.to_string_lossy().ends_with(end)).collect();
        SavedSet { notes: folder.join(NOTES), of_game: ending_in(GAME), others: ending_in(OTHER) }
    });
    sets.filter(|set| set.of_game.len() + set.others.len() > 0)
}

/// The latest frame of the set whose folder has this name, if it is still there.
pub(crate) fn latest_of(parent: &Path, name: &str) -> Option<PathBuf> {
    let folder = parent.join(Path::new(name).file_name()?);
    let frames = entries(&folder).filter(|path| path.extension().is_some_and(|ending| ending == "png"));
    let number = |path: &PathBuf| path.file_name()?.to_str()?.split('-').nth(1)?.parse::<u32>().ok();
    frames.max_by_key(number)
}

/// Returns the frames' paths.
fn write(folder: &Path, FrameSet { target, reason, frames, .. }: &FrameSet<'_>) -> Result<Vec<PathBuf>, StoreError> {
    let name = |index: usize| format!("frame-{}{}", index + 1, if frames[index].is_game { GAME } else { OTHER });
    let (version, system, now) =
        (env!("CARGO_PKG_VERSION"), std::env::consts::OS, chrono::Local::now().format("%F %T"));
    let mut notes = format!("arrowbot {version} on {system}\nSaved: {now}\nTarget: {target}\nReason: {reason}\n\n");
    for (index, KeptFrame { note, .. }) in frames.iter().enumerate() {
        notes += &format!("{} {note}\n", name(index));
    }
    // The notes come first, since they mark the folder as one that may be deleted.
    files::write_with_folder(&folder.join(NOTES), notes.as_bytes())?;
    let save_frame = |(index, KeptFrame { frame, .. }): (usize, &KeptFrame)| {
        let path = folder.join(name(index));
        pictures::save(&path, frame.image().clone()).map(|()| path)
    };
    frames.iter().enumerate().map(save_frame).collect()
}

/// Deletes older sets, and then if need be the newest one's older frames.
fn make_room(parent: &Path, most_bytes: u64, newest: &Path, frames: &[PathBuf]) -> io::Result<()> {
    let sets = folders(parent);
    let is_too_much = || sets.iter().map(|set| size(set)).sum::<u64>() > most_bytes;
    for old in sets.iter().filter(|old| *old != newest).take_while(|_| is_too_much()) {
        fs::remove_dir_all(old)?;
    }
    for oldest in frames.iter().take_while(|_| is_too_much()) {
        fs::remove_file(oldest)?;
    }
    Ok(())
}

/// The sets' folders, oldest first.
fn folders(parent: &Path) -> Vec<PathBuf> {
    let stamp = |path: &PathBuf| {
        let name = path.file_name()?.to_str()?;
        [Occasion::Wait, Occasion::Stop]
            .iter()
            .find_map(|occasion| name.strip_prefix(occasion.prefix()))
            .map(str::to_owned)
    };
    let mut folders: Vec<PathBuf> =
        entries(parent).filter(|path| stamp(path).is_some() && path.join(NOTES).is_file()).collect();
    folders.sort_by_key(stamp);
    folders
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn size(folder: &Path) -> u64 {
    entries(folder).filter_map(|path| path.metadata().ok()).map(|metadata| metadata.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_sets_make_room_and_other_folders_stay() {
        let parent = tempfile::tempdir().unwrap();
        let [old, newer, foreign] = ["wait-2020", "stop-2021", "stop-motion"].map(|name| parent.path().join(name));
        for (folder, file) in [(&old, NOTES), (&newer, NOTES), (&foreign, "film.mp4")] {
            fs::create_dir(folder).unwrap();
            fs::write(folder.join(file), vec![0; 1_000_000]).unwrap();
        }
        let frame = KeptFrame { frame: Frame::from_greys(1, 1, vec![0]).unwrap(), is_game: true, note: String::new() };
        let set = FrameSet { occasion: Occasion::Stop, target: "", reason: "", frames: vec![frame] };
        let folder = save(parent.path(), 1_500_000, &set).unwrap();
        assert_eq!([old, newer, foreign].map(|folder| folder.exists()), [false, true, true]);
        assert_eq!(
            saved(parent.path()).flat_map(|set| set.of_game).collect::<Vec<_>>(),
            [folder.join("frame-1-game.png")]
        );
    }
}
