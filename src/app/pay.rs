//! What pays: the stars an hour of every minigame and difficulty on a device, measured or else estimated.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use chrono::NaiveDate;

use super::stars::{self, Figure};
use crate::games::{Level, Puzzle, Stars};
use crate::store::history::LevelRecord;
use crate::store::ledger::{self, Account, Earnings, Ledger};

/// Only a device's latest days count. The game's rewards grow, so a level that was played long ago would look worse.
const RECENT_DAYS: i64 = 7;
/// A run finds its pace within so many boards. A level with fewer counts only while no other has them.
const ENOUGH_BOARDS: u64 = 20;
/// What gives the times of Hard and Expert on the practice game with an emulator's delays.
const TYPICAL: BoardTime = BoardTime { per_move: Duration::from_millis(39), rest: Duration::from_millis(320) };

/// What a board takes on a device, whatever its level.
#[derive(Clone, Copy)]
pub(super) struct BoardTime {
    pub(super) per_move: Duration,
    /// From the last move to the first of the next board.
    pub(super) rest: Duration,
}

pub(crate) struct PayTable {
    pub(crate) device: String,
    /// One for each puzzle.
    pub(crate) rows: Vec<Pay>,
}

pub(crate) struct Pay {
    pub(crate) puzzle: Puzzle,
    pub(crate) stars_per_hour: u64,
    /// The play that it was measured over. `None` for an estimate.
    pub(crate) played: Option<Duration>,
    /// The stars that it goes by, which say whether their rewards were read.
    basis: Stars,
}

impl BoardTime {
    pub(super) fn base_stars_an_hour(self, level: &Level) -> f64 {
        let seconds = level.usual_moves * self.per_move.as_secs_f64() + self.rest.as_secs_f64();
        3600.0 * f64::from(level.base_stars) / seconds
    }

    fn of(level: &Level, earnings: &Earnings) -> Self {
        let boards = earnings.boards as f64;
        let moving = earnings.moving.min(earnings.playing);
        Self { per_move: moving.div_f64(boards * level.usual_moves), rest: (earnings.playing - moving).div_f64(boards) }
    }
}

impl Pay {
    pub(crate) fn rate(&self) -> Figure {
        stars::rounded_rate(self.stars_per_hour, self.basis)
    }

    fn estimated(puzzle: Puzzle, time: BoardTime, reward_factor: f64, basis: Stars) -> Self {
        let stars_per_hour = (reward_factor * time.base_stars_an_hour(&puzzle.level())) as u64;
        Self { puzzle, stars_per_hour, played: None, basis }
    }

    /// `measured` has a level at least. An estimate goes by the most played one, of the same minigame if there is one.
    fn of(puzzle: Puzzle, measured: &[(Puzzle, Earnings)]) -> Self {
        let nearness = |(other, earnings): &&(Puzzle, Earnings)| {
            (*other == puzzle, other.minigame() == puzzle.minigame(), earnings.playing)
        };
        let (nearest, earnings) = measured.iter().max_by_key(nearness).expect("a level was measured");
        if *nearest == puzzle {
            let stars_per_hour = stars::per_hour(earnings.stars, earnings.playing);
            return Self { puzzle, stars_per_hour, played: Some(earnings.playing), basis: earnings.stars };
        }
        let level = nearest.level();
        let reward_factor = earnings.stars.total() as f64 / (earnings.boards as f64 * f64::from(level.base_stars));
        Self::estimated(puzzle, BoardTime::of(&level, earnings), reward_factor, earnings.stars)
    }
}

impl PayTable {
    /// For a player who has yet to play. It is at the base rewards.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window has a table before any play"))]
    pub(crate) fn typical() -> Self {
        let rows = Puzzle::all().map(|puzzle| Pay::estimated(puzzle, TYPICAL, 1.0, Stars::default())).collect();
        Self { device: "a typical emulator".to_owned(), rows }
    }
}

/// A table for each device. The one that was played most on the latest day comes first.
pub(crate) fn tables(ledger: &Ledger) -> Vec<PayTable> {
    let mut latest: BTreeMap<String, (NaiveDate, Duration)> = BTreeMap::new();
    for ((day, device), earnings) in ledger.by(|account| (account.day, account.device.clone())) {
        if let Some(device) = device {
            latest.insert(device, (day, earnings.playing));
        }
    }
    let mut devices: Vec<(String, (NaiveDate, Duration))> = latest.into_iter().collect();
    devices.sort_by_key(|&(_, latest)| Reverse(latest));
    let table = |(device, (last_day, _)): (String, (NaiveDate, Duration))| {
        let is_recent = |account: &Account| {
            account.device.as_ref() == Some(&device) && (last_day - account.day).num_days() < RECENT_DAYS
        };
        let mut measured = by_puzzle(ledger, is_recent);
        measured.retain(|(_, earnings)| !earnings.playing.is_zero());
        if measured.iter().any(|(_, earnings)| earnings.boards >= ENOUGH_BOARDS) {
            measured.retain(|(_, earnings)| earnings.boards >= ENOUGH_BOARDS);
        }
        if measured.is_empty() {
            return None;
        }
        Some(PayTable { rows: Puzzle::all().map(|puzzle| Pay::of(puzzle, &measured)).collect(), device })
    };
    devices.into_iter().filter_map(table).collect()
}

/// All play whose difficulty is known, on any device.
pub(crate) fn levels(ledger: &Ledger) -> Vec<LevelRecord> {
    by_puzzle(ledger, |_| true).into_iter().map(|(puzzle, earnings)| level_record(puzzle, earnings)).collect()
}

pub(super) fn level_record(puzzle: Puzzle, earnings: Earnings) -> LevelRecord {
    LevelRecord {
        game: puzzle.minigame(),
        difficulty: puzzle.difficulty(),
        boards: earnings.boards,
        stars: earnings.stars.read,
        estimated_stars: earnings.stars.estimated,
        playing_seconds: earnings.playing.as_millis() as f64 / 1000.0,
        stars_per_hour: stars::per_hour(earnings.stars, earnings.playing),
    }
}

/// The puzzles that have boards in the accounts that count.
fn by_puzzle(ledger: &Ledger, counts: impl Fn(&Account) -> bool) -> Vec<(Puzzle, Earnings)> {
    let mut sums = BTreeMap::new();
    for (account, &earnings) in ledger.sums.iter().filter(|(account, _)| counts(account)) {
        ledger::add_to(&mut sums, (account.game, account.difficulty), earnings);
    }
    let with_sum = |puzzle: Puzzle| Some((puzzle, *sums.get(&(puzzle.minigame(), Some(puzzle.difficulty())))?));
    Puzzle::all().filter_map(with_sum).filter(|(_, earnings)| earnings.boards > 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::arrow::Difficulty::{self, Expert, Hard, Medium};

    /// Each is an hour of play: its day of January, its device, its difficulty, its boards and the reward's factor.
    fn ledger_of(hours: &[(u32, &str, Difficulty, u64, u64)]) -> Ledger {
        let mut ledger = Ledger::default();
        for &(day, device, difficulty, boards, factor) in hours {
            let day = NaiveDate::from_ymd_opt(2027, 1, day).unwrap();
            let account =
                Account { day, difficulty: Some(difficulty), device: Some(device.to_owned()), ..Account::default() };
            let stars = Stars { read: boards * factor * u64::from(difficulty.level().base_stars), ..Stars::default() };
            let hour = Duration::from_hours(1);
            ledger.sums.insert(account, Earnings { boards, stars, time: 5 * hour, playing: hour, moving: hour / 2 });
        }
        ledger
    }

    fn pay(table: &PayTable, difficulty: Difficulty) -> (u64, bool) {
        let row = table.rows.iter().find(|row| row.puzzle == difficulty.into()).unwrap();
        (row.stars_per_hour, row.played.is_some())
    }

    #[test]
    fn a_level_that_was_not_played_is_estimated_from_the_pace_and_the_reward_of_one_that_was() {
        let [table] = &tables(&ledger_of(&[(1, "a", Hard, 3600, 10)]))[..] else { panic!() };
        assert_eq!(pay(table, Hard), (504_000, true));
        // Its 58.3 moves take 2.21 s, and the rest 0.5 s.
        assert_eq!(pay(table, Expert), (332_307, false));
    }

    #[test]
    fn a_few_boards_count_only_while_there_is_nothing_better() {
        let few = (1, "a", Medium, 3, 10);
        assert_eq!(pay(&tables(&ledger_of(&[few]))[0], Medium), (240, true));
        assert!(matches!(pay(&tables(&ledger_of(&[few, (1, "a", Hard, 3600, 10)]))[0], Medium), (100_000.., false)));
    }

    #[test]
    fn neither_another_device_nor_last_months_rewards_count() {
        let ledger = ledger_of(&[(1, "adb", Medium, 100, 1), (20, "mouse", Hard, 1000, 5), (21, "adb", Hard, 5000, 5)]);
        let [adb, mouse] = &tables(&ledger)[..] else { panic!() };
        assert_eq!([pay(adb, Hard), pay(mouse, Hard)], [(350_000, true), (70_000, true)]);
        assert!(matches!(pay(adb, Medium), (100_000.., false)));
        assert_eq!(levels(&ledger).iter().map(|level| level.boards).collect::<Vec<_>>(), [100, 6000]);
    }
}
