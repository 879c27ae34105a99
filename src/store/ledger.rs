//! The ledger: the boards, stars and time of all play, by day, level and device. docs/reference.md describes the format.
//!
//! Each line is one JSON object, and lines are only ever added, so a kill or a full disk can spoil none but the last. A
//! file that has grown is replaced, atomically, by one with a line for each of those.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::iter::Sum;
use std::ops::Add;
use std::path::Path;
use std::time::Duration;

use chrono::NaiveDate;
use encoding_rs::Encoding;
use fs4::{FileExt, TryLockError};
use serde::{Deserialize, Serialize};

use super::{FileKind, StoreError, files};
use crate::games::arrow::Difficulty;
use crate::games::{Minigame, Stars};

const VERSION: u64 = 1;
/// A file with so many more lines than sums is summed up. They are about 50 kB, and minutes of play.
const SPARE_LINES: usize = 200;

/// What some play came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Earnings {
    pub(crate) boards: u64,
    pub(crate) stars: Stars,
    pub(crate) time: Duration,
    /// That time without waits and pauses.
    pub(crate) playing: Duration,
    /// The part of that in which moves were made.
    pub(crate) moving: Duration,
}

impl Add for Earnings {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            boards: self.boards.saturating_add(other.boards),
            stars: self.stars + other.stars,
            time: self.time.saturating_add(other.time),
            playing: self.playing.saturating_add(other.playing),
            moving: self.moving.saturating_add(other.moving),
        }
    }
}

impl Sum for Earnings {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

/// What the ledger keeps apart. A line may name no difficulty and no device.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Account {
    /// The date where the player is.
    pub(crate) day: NaiveDate,
    pub(crate) game: Minigame,
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) device: Option<String>,
}

pub(crate) type Sums = BTreeMap<Account, Earnings>;

pub(crate) fn today() -> NaiveDate {
    chrono::Local::now().date_naive()
}

pub(crate) fn add_to<K: Ord>(sums: &mut BTreeMap<K, Earnings>, key: K, earnings: Earnings) {
    sums.entry(key).and_modify(|sum| *sum = *sum + earnings).or_insert(earnings);
}

/// Fields that a later release or the player has added to a line.
type Fields = serde_json::Map<String, serde_json::Value>;

#[derive(Debug, Serialize, Deserialize)]
struct Header {
    arrowbot_ledger: u64,
    #[serde(flatten)]
    unknown: Fields,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    day: NaiveDate,
    /// Left out for the Arrow Puzzle.
    #[serde(default, skip_serializing_if = "is_arrow")]
    game: Minigame,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Difficulty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    device: Option<String>,
    boards: u64,
    stars: u64,
    #[serde(default)]
    unread_rewards: u64,
    #[serde(default)]
    estimated_stars: u64,
    #[serde(default)]
    unpriced: i64,
    #[serde(default)]
    milliseconds: u64,
    /// Left out where it is the same as `milliseconds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    playing_milliseconds: Option<u64>,
    #[serde(default, skip_serializing_if = "is_zero")]
    moving_milliseconds: u64,
    #[serde(flatten)]
    unknown: Fields,
}

fn is_arrow(game: &Minigame) -> bool {
    *game == Minigame::Arrow
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Entry {
    fn of((account, earnings): (&Account, &Earnings)) -> Self {
        let Account { day, game, difficulty, device } = account.clone();
        let &Earnings { boards, stars, time, playing, moving } = earnings;
        let in_milliseconds = |length: Duration| u64::try_from(length.as_millis()).unwrap_or(u64::MAX);
        Self {
            day,
            game,
            difficulty,
            device,
            boards,
            stars: stars.read,
            unread_rewards: stars.unread_boards,
            estimated_stars: stars.estimated,
            unpriced: stars.unpriced_boards,
            milliseconds: in_milliseconds(time),
            playing_milliseconds: (playing != time).then(|| in_milliseconds(playing)),
            moving_milliseconds: in_milliseconds(moving),
            unknown: Fields::new(),
        }
    }

    fn account(&self) -> Account {
        Account { day: self.day, game: self.game, difficulty: self.difficulty, device: self.device.clone() }
    }

    fn earnings(&self) -> Earnings {
        let stars = Stars {
            read: self.stars,
            unread_boards: self.unread_rewards,
            estimated: self.estimated_stars,
            unpriced_boards: self.unpriced,
        };
        Earnings {
            boards: self.boards,
            stars,
            time: Duration::from_millis(self.milliseconds),
            playing: Duration::from_millis(self.playing_milliseconds.unwrap_or(self.milliseconds)),
            moving: Duration::from_millis(self.moving_milliseconds),
        }
    }
}

fn line_of(value: impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(&value).expect("a line has only text keys");
    line.push(b'\n');
    line
}

fn lines_of(sums: &Sums) -> Vec<u8> {
    sums.iter().map(Entry::of).flat_map(line_of).collect()
}

/// Notepad may have saved the file with a mark in front, or as UTF-16.
fn as_utf8(bytes: &[u8]) -> Cow<'_, [u8]> {
    if Encoding::for_bom(bytes).is_some() { files::decode(bytes).into_bytes().into() } else { bytes.into() }
}

/// All that a ledger file holds.
#[derive(Debug, Default)]
pub(crate) struct Ledger {
    pub(crate) sums: Sums,
    /// Lines that are no entry, by number. They count for nothing, and are kept in case the player can mend them.
    pub(crate) damaged_lines: BTreeMap<usize, Vec<u8>>,
    /// The part of `sums` from lines that have only known fields, and the number of those lines.
    mergeable: Sums,
    entries: usize,
    /// The other entries stay as they are, since nothing says how their fields add up.
    kept_lines: Vec<u8>,
    header: Option<Header>,
}

impl Ledger {
    /// A missing file is an empty ledger.
    pub(crate) fn read(path: &Path) -> Result<Self, StoreError> {
        match fs::read(path) {
            Ok(bytes) => Self::parse(&bytes, path),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Self::default()),
            Err(error) => Err(StoreError::unreadable(FileKind::Ledger, path, error)),
        }
    }

    fn parse(bytes: &[u8], path: &Path) -> Result<Self, StoreError> {
        let mut ledger = Self::default();
        for (number, line) in (1..).zip(as_utf8(bytes).split_inclusive(|&byte| byte == b'\n')) {
            if let Ok(header) = serde_json::from_slice::<Header>(line) {
                if header.arrowbot_ledger != VERSION {
                    let version = header.arrowbot_ledger.to_string();
                    return Err(StoreError::OtherVersion { kind: FileKind::Ledger, path: path.to_owned(), version });
                }
                ledger.header.get_or_insert(header);
            } else if let Ok(entry) = serde_json::from_slice::<Entry>(line) {
                add_to(&mut ledger.sums, entry.account(), entry.earnings());
                if entry.unknown.is_empty() {
                    add_to(&mut ledger.mergeable, entry.account(), entry.earnings());
                    ledger.entries += 1;
                } else {
                    ledger.kept_lines.extend(line);
                }
            } else if line.ends_with(b"\n") && !line.trim_ascii().is_empty() {
                // A last line with no end is being written just now, or was cut short by a kill.
                ledger.damaged_lines.insert(number, line.to_vec());
            }
        }
        Ok(ledger)
    }

    pub(crate) fn total(&self) -> Earnings {
        self.sums.values().copied().sum()
    }

    /// The sums for each day, say, or for each minigame.
    pub(crate) fn by<K: Ord>(&self, key_of: fn(&Account) -> K) -> BTreeMap<K, Earnings> {
        let mut grouped = BTreeMap::new();
        for (account, &earnings) in &self.sums {
            add_to(&mut grouped, key_of(account), earnings);
        }
        grouped
    }

    fn summed_up(self) -> Vec<u8> {
        let header = self.header.unwrap_or(Header { arrowbot_ledger: VERSION, unknown: Fields::new() });
        let damaged = self.damaged_lines.into_values().flatten().collect();
        [line_of(header), lines_of(&self.mergeable), self.kept_lines, damaged].concat()
    }
}

/// Adds to the ledger, unless another bot is writing just now. After an error none of it has been added.
pub(crate) fn append(path: &Path, sums: &Sums) -> Result<(), StoreError> {
    let lock = open_lock(path).map_err(|error| StoreError::unwritable(path, error))?;
    match FileExt::try_lock(&lock) {
        Err(TryLockError::WouldBlock) => Err(StoreError::LedgerLocked(path.to_owned())),
        // Some network drives have no locks. One bot is safe without.
        Ok(()) | Err(TryLockError::Error(_)) => append_alone(path, sums),
    }
}

/// A file of its own, since the ledger's is replaced now and then.
fn open_lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::options().write(true).create(true).truncate(false).open(path.with_extension("lock"))
}

fn append_alone(path: &Path, sums: &Sums) -> Result<(), StoreError> {
    let unwritable = |error: io::Error| StoreError::unwritable(path, error);
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        read => read.map_err(unwritable)?,
    };
    // A line that a kill cut short gets its end, so that it cannot spoil the next.
    let text = as_utf8(&bytes);
    let line_end: &[u8] = if text.is_empty() || text.ends_with(b"\n") { b"" } else { b"\n" };
    let mut ledger = Ledger::parse(&[&text, line_end].concat(), path)?;
    let can_be_added_to = ledger.header.is_some() && matches!(text, Cow::Borrowed(_));
    if !can_be_added_to || ledger.entries > ledger.mergeable.len() + SPARE_LINES {
        for (account, &earnings) in sums {
            add_to(&mut ledger.mergeable, account.clone(), earnings);
        }
        let replaced = files::write_atomically(path, &ledger.summed_up());
        // Windows cannot replace a file that another program has open, but can add to it.
        if replaced.is_ok() || !can_be_added_to {
            return replaced.map_err(unwritable);
        }
    }
    add_at_end(path, &[line_end, &lines_of(sums)].concat()).map_err(unwritable)
}

/// Adds all of the bytes, or none.
fn add_at_end(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let length = file.seek(SeekFrom::End(0))?;
    if let Err(error) = file.write_all(bytes) {
        file.set_len(length)?;
        return Err(error);
    }
    // The lines are in the file whatever comes of this, and must not be added again.
    let _ = file.sync_data();
    Ok(())
}
