//! Notes a run's earnings in the ledger as play goes, on a thread of its own, so that a slow disk never holds up a tap.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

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
    noted: Totals,
    /// That of the latest board. The time after it counts towards it too.
    minigame: Minigame,
    earnings: Sender<(Minigame, Earnings)>,
    failures: Receiver<StoreError>,
    thread: JoinHandle<Result<(), StoreError>>,
}

impl Bookkeeper {
    pub(super) fn start(path: PathBuf) -> Self {
        let ((earnings, incoming), (report, failures)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::spawn(move || Writer { path, unwritten: Sums::new() }.run(&incoming, report));
        Self { noted: Totals::default(), minigame: Minigame::default(), earnings, failures, thread }
    }

    /// Takes the run's totals so far, and the minigame that has added to them. Returns the first failure to write, once.
    pub(super) fn note(&mut self, minigame: Minigame, totals: Totals) -> Option<StoreError> {
        self.minigame = minigame;
        // The ledger holds whole milliseconds, and what is cut off must not add up.
        let totals = Totals { time: Duration::from_millis(totals.time.as_millis() as u64), ..totals };
        let earlier = std::mem::replace(&mut self.noted, totals);
        let (boards, time) = (totals.boards - earlier.boards, totals.time - earlier.time);
        // The thread listens for as long as this end is open.
        let _ = self.earnings.send((minigame, Earnings { boards, stars: totals.stars.since(earlier.stars), time }));
        self.failures.try_recv().ok()
    }

    /// Fails if anything is left unwritten. A run that claimed nothing leaves no trace.
    pub(super) fn finish(mut self, totals: Totals) -> Result<(), StoreError> {
        if totals.boards > 0 {
            self.note(self.minigame, totals);
        }
        drop(self.earnings);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

struct Writer {
    path: PathBuf,
    /// It is kept through failures, so a disk that has room again loses nothing.
    unwritten: Sums,
}

impl Writer {
    fn run(mut self, incoming: &Receiver<(Minigame, Earnings)>, report: Sender<StoreError>) -> Result<(), StoreError> {
        let (mut report, mut due) = (Some(report), Instant::now() + WRITE_EVERY);
        loop {
            match incoming.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok((minigame, earnings)) => ledger::add_to(&mut self.unwritten, (ledger::today(), minigame), earnings),
                Err(RecvTimeoutError::Timeout) => {
                    let failure = self.write().err().filter(|error| !matches!(error, StoreError::LedgerLocked(_)));
                    if let Some(cause) = failure
                        && let Some(first_time) = report.take()
                    {
                        let _ = first_time.send(StoreError::StarsNotNoted { cause: cause.into(), is_final: false });
                    }
                    due = Instant::now() + WRITE_EVERY;
                }
                Err(RecvTimeoutError::Disconnected) => return self.write_the_rest(),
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

    fn write_the_rest(mut self) -> Result<(), StoreError> {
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
        let mut bookkeeper = Bookkeeper::start(path.clone());
        (1..=10).for_each(|boards| drop(bookkeeper.note(Minigame::Torus, after(boards))));
        assert!(matches!(bookkeeper.failures.recv(), Ok(StoreError::StarsNotNoted { is_final: false, .. })));
        std::fs::remove_file(obstacle).unwrap();
        bookkeeper.finish(after(20)).unwrap();
        let Totals { boards, stars, time, .. } = after(20);
        assert_eq!(Ledger::read(&path).unwrap().total(), Earnings { boards, stars, time });
    }
}
