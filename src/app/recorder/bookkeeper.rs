//! Notes a run's earnings in the ledger as play goes.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use crate::games::Puzzle;
use crate::store::StoreError;
use crate::store::ledger::{self, Account, Earnings, Sums};

/// The most that a kill can cost.
const WRITE_EVERY: Duration = Duration::from_secs(2);
/// At the end, another bot that is writing is waited for so often, and so long each time.
const LAST_TRIES: u32 = 40;
const BUSY_REST: Duration = Duration::from_millis(50);

pub(super) struct Bookkeeper {
    path: PathBuf,
    /// That of the latest board. The time after it counts towards it too.
    latest: Option<Account>,
    /// It is kept through failures, so a disk that has room again loses nothing.
    unwritten: Sums,
    written_at: Duration,
    has_failed: bool,
}

impl Bookkeeper {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, latest: None, unwritten: Sums::new(), written_at: Duration::ZERO, has_failed: false }
    }

    /// Takes what a board has added.
    pub(super) fn add(&mut self, puzzle: Puzzle, device: Option<String>, earnings: Earnings) {
        let account =
            Account { day: ledger::today(), game: puzzle.minigame(), difficulty: Some(puzzle.difficulty()), device };
        ledger::add_to(&mut self.unwritten, account.clone(), earnings);
        self.latest = Some(account);
    }

    /// Only the first failure is returned.
    pub(super) fn write_if_due(&mut self, now: Duration) -> Result<(), StoreError> {
        if now < self.written_at + WRITE_EVERY {
            return Ok(());
        }
        self.written_at = now;
        match self.write() {
            Ok(()) | Err(StoreError::LedgerLocked(_)) => Ok(()),
            Err(_) if self.has_failed => Ok(()),
            Err(cause) => {
                self.has_failed = true;
                Err(StoreError::StarsNotNoted { cause: cause.into(), is_final: false })
            }
        }
    }

    fn write(&mut self) -> Result<(), StoreError> {
        if !self.unwritten.is_empty() {
            ledger::append(&self.path, &self.unwritten)?;
            self.unwritten.clear();
        }
        Ok(())
    }

    /// Fails if anything is left unwritten. A run that claimed nothing leaves no trace.
    pub(super) fn finish(mut self, since_last_board: Duration) -> Result<(), StoreError> {
        if let Some(latest) = self.latest.take() {
            let account = Account { day: ledger::today(), ..latest };
            ledger::add_to(&mut self.unwritten, account, Earnings { time: since_last_board, ..Earnings::default() });
        }
        for _ in 1..LAST_TRIES {
            if !matches!(self.write(), Err(StoreError::LedgerLocked(_))) {
                break;
            }
            thread::sleep(BUSY_REST);
        }
        self.write().map_err(|cause| StoreError::StarsNotNoted { cause: cause.into(), is_final: true })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Stars;
    use crate::games::arrow::Difficulty;
    use crate::store::ledger::Ledger;

    fn earned(boards: u64, milliseconds: u64) -> Earnings {
        let stars = Stars { read: 47 * boards, ..Stars::default() };
        Earnings { boards, stars, time: Duration::from_millis(milliseconds), ..Earnings::default() }
    }

    #[test]
    fn what_could_not_be_written_is_told_of_and_written_once_it_can_be() {
        let folder = tempfile::tempdir().unwrap();
        let (obstacle, path) = (folder.path().join("data"), folder.path().join("data/ledger.jsonl"));
        std::fs::write(&obstacle, "").unwrap();
        let mut bookkeeper = Bookkeeper::new(path.clone());
        for _ in 0..10 {
            bookkeeper.add(Difficulty::Hard.into(), None, earned(1, 15));
        }
        assert!(matches!(bookkeeper.write_if_due(WRITE_EVERY), Err(StoreError::StarsNotNoted { is_final: false, .. })));
        assert_eq!(bookkeeper.write_if_due(2 * WRITE_EVERY), Ok(()));
        std::fs::remove_file(obstacle).unwrap();
        bookkeeper.add(Difficulty::Easy.into(), None, earned(1, 15));
        bookkeeper.finish(Duration::from_millis(7)).unwrap();
        assert_eq!(Ledger::read(&path).unwrap().total(), earned(11, 172));
    }
}
