//! Notes a run's earnings in the ledger as play goes.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use crate::bot::Totals;
use crate::games::Minigame;
use crate::store::StoreError;
use crate::store::ledger::{self, Earnings, Sums};

/// The most that a kill can cost.
const WRITE_EVERY: Duration = Duration::from_secs(2);
/// At the end, another bot that is writing is waited for so often, and so long each time.
const LAST_TRIES: u32 = 40;
const BUSY_REST: Duration = Duration::from_millis(50);

pub(super) struct Bookkeeper {
    path: PathBuf,
    noted: Totals,
    /// That of the latest board. The time after it counts towards it too.
    minigame: Minigame,
    /// It is kept through failures, so a disk that has room again loses nothing.
    unwritten: Sums,
    written_at: Duration,
    has_failed: bool,
}

impl Bookkeeper {
    pub(super) fn new(path: PathBuf) -> Self {
        Self {
            path,
            noted: Totals::default(),
            minigame: Minigame::default(),
            unwritten: Sums::new(),
            written_at: Duration::ZERO,
            has_failed: false,
        }
    }

    /// Takes the run's totals so far, and the minigame that has added to them.
    pub(super) fn add(&mut self, minigame: Minigame, totals: Totals) {
        self.minigame = minigame;
        // The ledger holds whole milliseconds, and what is cut off must not add up.
        let totals = Totals { time: Duration::from_millis(totals.time.as_millis() as u64), ..totals };
        let earlier = std::mem::replace(&mut self.noted, totals);
        let (boards, time) = (totals.boards - earlier.boards, totals.time - earlier.time);
        let earnings = Earnings { boards, stars: totals.stars.since(earlier.stars), time };
        ledger::add_to(&mut self.unwritten, (ledger::today(), minigame), earnings);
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
    pub(super) fn finish(mut self, totals: Totals) -> Result<(), StoreError> {
        if totals.boards > 0 {
            self.add(self.minigame, totals);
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
    use crate::store::ledger::Ledger;

    fn after(boards: u64) -> Totals {
        let stars = Stars { read: 47 * boards, ..Stars::default() };
        Totals { boards, stars, time: Duration::from_micros(1500 * boards), ..Totals::default() }
    }

    #[test]
    fn what_could_not_be_written_is_told_of_and_written_once_it_can_be() {
        let folder = tempfile::tempdir().unwrap();
        let (obstacle, path) = (folder.path().join("data"), folder.path().join("data/ledger.jsonl"));
        std::fs::write(&obstacle, "").unwrap();
        let mut bookkeeper = Bookkeeper::new(path.clone());
        (1..=10).for_each(|boards| bookkeeper.add(Minigame::Torus, after(boards)));
        assert!(matches!(bookkeeper.write_if_due(WRITE_EVERY), Err(StoreError::StarsNotNoted { is_final: false, .. })));
        assert_eq!(bookkeeper.write_if_due(2 * WRITE_EVERY), Ok(()));
        std::fs::remove_file(obstacle).unwrap();
        bookkeeper.finish(after(20)).unwrap();
        let Totals { boards, stars, time, .. } = after(20);
        assert_eq!(Ledger::read(&path).unwrap().total(), Earnings { boards, stars, time });
    }
}
