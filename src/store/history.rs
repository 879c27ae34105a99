//! The history: a JSON file for each run, with its figures and events. docs/reference.md describes the format.
//!
//! Only its own run writes a file, and always whole. So bots need not take turns, and any file may be deleted at any time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process;
use std::time::Duration;

use chrono::{DateTime, FixedOffset};
use fs4::FileExt;
use serde::{Deserialize, Serialize};

use super::{StoreError, files, locks};
use crate::games::arrow::Difficulty;
use crate::games::{Minigame, Stars};

const VERSION: u64 = 1;
/// The end of the practice game's title. It is all that tells its runs in a file with no sums.
const PRACTICE_TITLE: &str = " Practice";
const MOST_RUNS: usize = 100;
/// A run with more events keeps the first few, and the latest.
const MOST_EVENTS: usize = 200;
const FIRST_EVENTS: usize = 50;
/// In characters. A message may quote a device at any length.
const LONGEST_TEXT: usize = 300;

/// What the player's clock showed, with its offset from UTC.
pub(crate) type LocalTime = DateTime<FixedOffset>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Run {
    version: u64,
    pub(crate) target: String,
    pub(crate) over_adb: bool,
    pub(crate) serial: Option<String>,
    /// Whether it played the practice game.
    pub(crate) practice: bool,
    pub(crate) started: LocalTime,
    /// When it ended, or else when it was last written.
    pub(crate) updated: LocalTime,
    /// `None` while it runs, and if it was killed.
    pub(crate) ending: Option<String>,
    /// Found out when it is read.
    pub(crate) running: bool,
    pub(crate) boards: u64,
    stars: u64,
    unread_rewards: u64,
    estimated_stars: u64,
    unpriced: i64,
    pub(crate) levels: Vec<LevelRecord>,
    /// All of its waits. A file may leave it out, and it is then worked out from the events.
    pub(crate) waited_seconds: Option<f64>,
    pub(crate) paused_seconds: f64,
    pub(crate) asleep_seconds: f64,
    /// The waits and pauses that are too short to be listed.
    pub(crate) short_waits: u64,
    pub(crate) short_wait_seconds: f64,
    pub(crate) events: Vec<Entry>,
    pub(crate) events_left_out: u64,
    pub(crate) chart: Chart,
}

/// What one minigame has earned at one difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LevelRecord {
    pub(crate) game: Minigame,
    pub(crate) difficulty: Difficulty,
    pub(crate) boards: u64,
    pub(crate) stars: u64,
    pub(crate) estimated_stars: u64,
    pub(crate) playing_seconds: f64,
    pub(crate) stars_per_hour: u64,
}

/// Times are seconds since the start, by the player's clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Chart {
    /// The run's stars after some of its claims.
    pub(crate) stars: Vec<(f64, u64)>,
    /// The beginning and the end of the longest ones.
    pub(crate) waits: Vec<(f64, f64)>,
    pub(crate) pauses: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) at: LocalTime,
    /// A name for programs.
    pub(crate) event: String,
    pub(crate) text: String,
    /// For a wait, the name of the folder with its frames.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) frames: Option<String>,
}

impl Entry {
    pub(crate) fn is_wait(&self) -> bool {
        matches!(&*self.event, "waiting" | "needs_player")
    }
}

/// A length from a file, which may hold any number.
fn length_of(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

impl Run {
    pub(crate) fn new(target: String, over_adb: bool, started: LocalTime) -> Self {
        Self {
            version: VERSION,
            target,
            over_adb,
            started,
            updated: started,
            waited_seconds: Some(0.0),
            ..Self::default()
        }
    }

    pub(crate) fn stars(&self) -> Stars {
        let &Self { stars, unread_rewards, estimated_stars, unpriced, .. } = self;
        Stars { read: stars, unread_boards: unread_rewards, estimated: estimated_stars, unpriced_boards: unpriced }
    }

    pub(crate) fn set_earnings(&mut self, boards: u64, stars: Stars) {
        self.boards = boards;
        self.stars = stars.read;
        self.unread_rewards = stars.unread_boards;
        self.estimated_stars = stars.estimated;
        self.unpriced = stars.unpriced_boards;
    }

    pub(crate) fn length(&self) -> Duration {
        (self.updated - self.started).to_std().unwrap_or_default()
    }

    /// The time in waits and pauses, and in which the computer slept.
    pub(crate) fn lost(&self) -> Duration {
        length_of(self.waited_seconds.unwrap_or_default() + self.paused_seconds + self.asleep_seconds)
            .min(self.length())
    }

    /// The time that its boards took.
    pub(crate) fn played(&self) -> Duration {
        match (self.boards, &self.levels[..]) {
            (0, _) => Duration::ZERO,
            (_, []) => self.length() - self.lost(),
            (_, levels) => length_of(levels.iter().map(|level| level.playing_seconds).sum()),
        }
    }

    pub(crate) fn short_waits_length(&self) -> Duration {
        length_of(self.short_wait_seconds).min(self.length())
    }

    /// For a file with no sums of its waits and pauses. Each that is listed lasts until the next event but a warning.
    fn sum_up_events(&mut self) {
        let mut waited = self.short_wait_seconds;
        let changes: Vec<&Entry> =
            self.events.iter().filter(|entry| !matches!(&*entry.event, "warning" | "device")).collect();
        let mut is_waiting = false;
        for (index, entry) in changes.iter().enumerate() {
            let end = changes.get(index + 1).map_or(self.updated, |next| next.at);
            let seconds = (end - entry.at).as_seconds_f64().max(0.0);
            is_waiting = entry.is_wait() || is_waiting && matches!(&*entry.event, "paused" | "unpaused" | "asleep");
            if entry.event == "paused" {
                self.paused_seconds += seconds;
            } else if is_waiting {
                waited += seconds;
            }
        }
        self.waited_seconds = Some(waited);
    }

    /// Puts an event in its place, since a wait is listed only some time after it began.
    pub(crate) fn list(&mut self, at: LocalTime, event: &str, text: &str) {
        let entry =
            Entry { at, event: event.to_owned(), text: text.chars().take(LONGEST_TEXT).collect(), frames: None };
        self.events.insert(self.events.partition_point(|earlier| earlier.at <= at), entry);
        if self.events.len() > MOST_EVENTS {
            self.events.remove(FIRST_EVENTS);
            self.events_left_out += 1;
        }
    }

    /// The index of the event before which some were left out.
    pub(crate) fn gap(&self) -> Option<usize> {
        (self.events_left_out > 0).then_some(FIRST_EVENTS)
    }
}

/// The file of the run that is going on.
pub(crate) struct RunFile {
    path: PathBuf,
    /// The system holds it for as long as the process lives, which tells a running bot from one that was killed.
    lock: Option<File>,
}

impl RunFile {
    /// `state` is the state folder. The oldest runs are deleted to make room.
    pub(crate) fn new(state: &Path, run: &Run) -> Self {
        let older = paths(state).into_iter().rev().skip(MOST_RUNS - 1);
        older.filter(|path| !is_running(path)).for_each(|path| {
            let _ = fs::remove_file(lock_of(&path));
            let _ = fs::remove_file(path);
        });
        let name = format!("{}-{}.json", run.started.to_utc().format("%Y%m%dT%H%M%S%3fZ"), process::id());
        Self { path: folder(state).join(name), lock: None }
    }

    pub(crate) fn write(&mut self, run: &Run) -> Result<(), StoreError> {
        let lock = lock_of(&self.path);
        if !lock.exists() {
            let created = fs::create_dir_all(self.path.with_file_name("")).and_then(|()| File::create(lock));
            self.lock = created.ok().filter(|file| FileExt::lock(file).is_ok());
        }
        files::write_with_folder(&self.path, &serde_json::to_vec(run).expect("a run has only text keys"))
    }
}

impl Drop for RunFile {
    fn drop(&mut self) {
        self.lock = None;
        let _ = fs::remove_file(lock_of(&self.path));
    }
}

/// It differs whenever a run has begun, has been written, has ended or has been killed.
#[cfg(feature = "gui")]
pub(crate) fn stamp(state: &Path) -> Vec<(Option<std::time::SystemTime>, bool)> {
    let of_run = |path: &PathBuf| (fs::metadata(path).and_then(|file| file.modified()).ok(), is_running(path));
    paths(state).iter().map(of_run).collect()
}

fn folder(state: &Path) -> PathBuf {
    state.join("history")
}

fn lock_of(path: &Path) -> PathBuf {
    path.with_extension("lock")
}

fn is_running(path: &Path) -> bool {
    locks::is_locked(&lock_of(path))
}

/// Oldest first.
fn paths(state: &Path) -> Vec<PathBuf> {
    let all = fs::read_dir(folder(state)).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = all.filter(|path| path.extension().is_some_and(|ending| ending == "json")).collect();
    paths.sort();
    paths
}

#[derive(Default)]
pub(crate) struct History {
    /// Oldest first.
    pub(crate) runs: Vec<Run>,
    /// The files that are damaged, or of a later version.
    pub(crate) unreadable: Vec<PathBuf>,
}

impl History {
    pub(crate) fn read(state: &Path) -> Self {
        let mut history = Self::default();
        for path in paths(state) {
            // Before the file is read, or a run that ends in between would pass for killed.
            let was_running = is_running(&path);
            let run = files::read_text_file(&path).ok().and_then(|text| serde_json::from_str::<Run>(&text).ok());
            match run.filter(|run| run.version == VERSION) {
                Some(mut run) => {
                    run.running = was_running && run.ending.is_none();
                    if run.waited_seconds.is_none() {
                        run.sum_up_events();
                        run.practice = !run.over_adb && run.target.ends_with(PRACTICE_TITLE);
                    }
                    history.runs.push(run);
                }
                None => history.unreadable.push(path),
            }
        }
        history
    }
}

#[cfg(test)]
mod tests {
    use chrono::TimeDelta;

    use super::*;

    fn at(minute: usize) -> LocalTime {
        LocalTime::parse_from_rfc3339("2026-12-30T23:00:00+01:00").unwrap() + TimeDelta::minutes(minute as i64)
    }

    #[test]
    fn the_stored_sample_opens_whole_beside_files_that_cannot_be_read() {
        let (state, sample) = (tempfile::tempdir().unwrap(), include_str!("../../tests/fixtures/history-v1.json"));
        for (name, text) in [("1", sample), ("2", &sample[..50]), ("3", r#"{"version":2}"#), ("4", "{}")] {
            files::write_with_folder(&folder(state.path()).join(format!("{name}.json")), text.as_bytes()).unwrap();
        }
        let History { runs, unreadable } = History::read(state.path());
        assert_eq!((runs.len(), unreadable.len()), (1, 3));
        let read = serde_json::json!(runs[0]);
        for (key, value) in serde_json::from_str::<serde_json::Map<_, _>>(sample).unwrap() {
            assert_eq!(read[&key], value, "{key}");
        }
        assert_eq!((&read["waited_seconds"], &read["levels"]), (&221.5.into(), &serde_json::json!([])));
    }

    #[test]
    fn a_night_in_which_the_computer_slept_has_lost_that_time() {
        let run = Run {
            updated: at(480),
            waited_seconds: Some(1800.0),
            asleep_seconds: 23_400.0,
            ..Run::new(String::new(), false, at(0))
        };
        assert_eq!(run.lost(), Duration::from_hours(7));
    }

    #[test]
    fn only_the_latest_runs_are_kept_and_any_that_is_still_running() {
        let state = tempfile::tempdir().unwrap();
        let start = |minute| {
            let run = Run::new(minute_name(minute), false, at(minute));
            let mut file = RunFile::new(state.path(), &run);
            file.write(&run).unwrap();
            file
        };
        let _first = start(0);
        (1..=MOST_RUNS + 5).for_each(|minute| drop(start(minute)));
        let runs = History::read(state.path()).runs;
        let oldest = [0, 1].map(|index| (runs[index].target.clone(), runs[index].running));
        assert_eq!((runs.len(), oldest), (MOST_RUNS + 1, [(minute_name(0), true), (minute_name(6), false)]));
    }

    fn minute_name(minute: usize) -> String {
        format!("minute {minute}")
    }

    #[test]
    fn a_run_whose_history_is_deleted_writes_it_again() {
        let (state, run) = (tempfile::tempdir().unwrap(), Run::new("a".to_owned(), true, at(0)));
        let mut file = RunFile::new(state.path(), &run);
        file.write(&run).unwrap();
        fs::remove_dir_all(state.path()).unwrap();
        file.write(&run).unwrap();
        assert_eq!(History::read(state.path()).runs, [Run { running: true, ..run }]);
    }

    #[test]
    fn a_run_keeps_its_first_and_latest_events_in_order() {
        let mut run = Run::new(String::new(), false, at(0));
        (0..1000).for_each(|minute| run.list(at(minute ^ 1), "waiting", &"é".repeat(9000)));
        let times: Vec<LocalTime> = run.events.iter().map(|entry| entry.at).collect();
        assert_eq!((times, run.events_left_out), ((0..50).chain(850..1000).map(at).collect(), 800));
        assert!(serde_json::to_vec(&run).unwrap().len() < 150_000);
    }
}
