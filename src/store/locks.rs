//! Keeps two bots off one mouse or one device. Each would take the other's taps for its own, and press Give Up.
//!
//! The system holds each lock for its process, so a crash leaves a file that blocks nobody.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, process};

use fs4::{FileExt, TryLockError};

use super::files;

/// With its folder, a file's name has to fit into the 260 characters that Windows allows.
const LONGEST_NAME: usize = 120;

/// Held until it is dropped.
pub(crate) struct Lock {
    file: File,
    /// Holds the process's id and nothing else, since every user can read it. It is a file of its own, as Windows lets
    /// nobody else read a locked one. A shared lock has none.
    note: Option<PathBuf>,
    /// Whether its last holder ended without letting go.
    pub(crate) follows_a_crash: bool,
}

/// The process that has a lock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Holder {
    /// Its id, unless it has not noted that yet.
    pub(crate) process: Option<u32>,
    pub(crate) held_for: Option<Duration>,
}

#[derive(Debug)]
pub(crate) enum LockError {
    Taken(Holder),
    CannotLock(io::Error),
}

/// Not the state folder, which the player may delete at any time.
pub(crate) fn folder() -> PathBuf {
    env::temp_dir()
}

fn path_of(folder: &Path, name: &str) -> PathBuf {
    let plain =
        |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).to_string() } else { format!("_{byte:02x}") };
    let name: String = name.bytes().map(plain).collect();
    folder.join(format!("arrowbot-{}.lock", &name[..name.len().min(LONGEST_NAME)]))
}

impl Holder {
    fn of(note: &Path) -> Self {
        Self {
            process: files::read_text_file(note).ok().and_then(|text| text.parse().ok()),
            held_for: fs::metadata(note).and_then(|note| note.modified()).ok().and_then(|since| since.elapsed().ok()),
        }
    }

    pub(crate) fn is_this_process(&self) -> bool {
        self.process == Some(process::id())
    }
}

/// Who has one of the locks with these names, if anybody.
pub(crate) fn holder(folder: &Path, names: &[String]) -> Option<Holder> {
    let mut paths = names.iter().map(|name| path_of(folder, name));
    // Asking takes a free lock for an instant, and could turn a bot away. With no note beside it, there is no need to.
    let held = paths.find(|path| note_of(path).exists() && is_locked(path))?;
    Some(Holder::of(&note_of(&held)))
}

fn note_of(lock: &Path) -> PathBuf {
    lock.with_extension("holder")
}

pub(super) fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(FileExt::try_lock_shared(&file), Err(TryLockError::WouldBlock)))
}

/// Takes the lock with this name, which may be any text.
pub(crate) fn take(folder: &Path, name: &str) -> Result<Lock, LockError> {
    let path = path_of(folder, name);
    let (file, note) = (open_locked(&path, FileExt::try_lock)?, note_of(&path));
    let follows_a_crash = fs::remove_file(&note).is_ok();
    // Without the note, the lock still holds.
    let _ = File::create_new(&note).and_then(|mut note| write!(note, "{}", process::id()));
    Ok(Lock { file, note: Some(note), follows_a_crash })
}

/// Holds a lock together with any others who share it. That keeps off only one who would `take` it.
#[cfg(feature = "desktop")]
pub(crate) fn share(folder: &Path, name: &str) -> Result<Lock, LockError> {
    let file = open_locked(&path_of(folder, name), FileExt::try_lock_shared)?;
    Ok(Lock { file, note: None, follows_a_crash: false })
}

fn open_locked(path: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> Result<File, LockError> {
    // Other users write to this folder too, so a file that is there already is only ever read.
    let opened = File::create_new(path)
        .or_else(|error| if error.kind() == ErrorKind::AlreadyExists { File::open(path) } else { Err(error) });
    let file = opened.map_err(LockError::CannotLock)?;
    match try_lock(&file) {
        Ok(()) => {
            // Cleaners of this folder go by age.
            let _ = file.set_modified(SystemTime::now());
            Ok(file)
        }
        Err(TryLockError::WouldBlock) => Err(LockError::Taken(Holder::of(&note_of(path)))),
        Err(TryLockError::Error(error)) => Err(LockError::CannotLock(error)),
    }
}

#[cfg(test)]
impl Lock {
    pub(crate) fn pass_for_another_process(&self) {
        fs::write(self.note.as_ref().unwrap(), "0").unwrap();
    }
}

impl Drop for Lock {
    /// The lock's own file stays: deleting it would let two processes each lock a file of that name.
    fn drop(&mut self) {
        if let Some(note) = &self.note {
            let _ = fs::remove_file(note);
        }
        let _ = FileExt::unlock(&self.file);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_names_its_holder_blocks_only_its_own_name_and_ends_with_it() {
        let folder = tempfile::tempdir().unwrap();
        let awkward = "adb ../127.0.0.1:5555 (2)";
        let first = take(folder.path(), awkward).unwrap();
        let Err(LockError::Taken(holder)) = take(folder.path(), awkward) else { panic!("it is held") };
        assert_eq!(holder.process, Some(process::id()));
        assert_eq!(fs::read_to_string(first.note.as_ref().unwrap()).unwrap(), process::id().to_string());
        assert!(
            take(folder.path(), "adb ../127.0.0.1:5557 (2)").is_ok() && take(folder.path(), &"é".repeat(900)).is_ok()
        );
        let holder_of = |name: &str| super::holder(folder.path(), &[name.to_owned()]);
        assert!(holder_of(awkward).unwrap().is_this_process() && holder_of("other").is_none());
        first.pass_for_another_process();
        assert!(!holder_of(awkward).unwrap().is_this_process());
        drop(first);
        assert!(!take(folder.path(), awkward).unwrap().follows_a_crash);
        assert!(matches!(take(&folder.path().join("missing"), awkward), Err(LockError::CannotLock(_))));
    }

    #[test]
    #[cfg(feature = "desktop")]
    fn a_lock_is_shared_by_many_or_taken_by_one() {
        let folder = tempfile::tempdir().unwrap();
        let shares = [(); 2].map(|()| share(folder.path(), "it").unwrap());
        assert!(matches!(take(folder.path(), "it"), Err(LockError::Taken(_))));
        drop(shares);
        let _taken = take(folder.path(), "it").unwrap();
        assert!(matches!(share(folder.path(), "it"), Err(LockError::Taken(holder)) if holder.is_this_process()));
    }
}
