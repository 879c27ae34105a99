//! Notes a run's earnings in the ledger as play goes, on a thread of its own, so that a slow disk never holds up a tap.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::bot::Totals;
use crate::games::Minigame;
use crate::store::ledger::{self, AppendError, Earnings, Sums};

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
    failures: Receiver<anyhow::Error>,
    thread: JoinHandle<anyhow::Result<()>>,
}

impl Bookkeeper {
    pub(super) fn start(path: PathBuf) -> Self {
        let ((earnings, incoming), (report, failures)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::spawn(move || Writer { path, unwritten: Sums::new() }.run(&incoming, report));
        Self { noted: Totals::default(), minigame: Minigame::default(), earnings, failures, thread }
    }

    /// Takes the run's totals so far, and the minigame that has added to them. Returns the first failure to write, once.
    pub(super) fn note(&mut self, minigame: Minigame, totals: Totals) -> Option<anyhow::Error> {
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
    pub(super) fn finish(mut self, totals: Totals) -> anyhow::Result<()> {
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
    fn run(mut self, incoming: &Receiver<(Minigame, Earnings)>, report: Sender<anyhow::Error>) -> anyhow::Result<()> {
        let (mut report, mut due) = (Some(report), Instant::now() + WRITE_EVERY);
        loop {
            match incoming.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok((minigame, earnings)) => ledger::add_to(&mut self.unwritten, (ledger::today(), minigame), earnings),
                Err(RecvTimeoutError::Timeout) => {
                    if let (Err(AppendError::Failed(error)), Some(first_time)) = (self.write(), &report) {
                        let _ = first_time.send(error);
                        report = None;
                    }
                    due = Instant::now() + WRITE_EVERY;
                }
                Err(RecvTimeoutError::Disconnected) => return self.write_the_rest(),
            }
        }
    }

    fn write(&mut self) -> Result<(), AppendError> {
        if !self.unwritten.is_empty() {
            ledger::append(&self.path, &self.unwritten)?;
            self.unwritten.clear();
        }
        Ok(())
    }

    fn write_the_rest(mut self) -> anyhow::Result<()> {
        for _ in 0..LAST_TRIES {
            match self.write() {
                Ok(()) => return Ok(()),
                Err(AppendError::Failed(error)) => return Err(error),
                Err(AppendError::Busy) => thread::sleep(BUSY_REST),
            }
        }
        anyhow::bail!("The stars could not be noted in {}: another arrowbot keeps it locked", self.path.display())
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
        assert!(bookkeeper.failures.recv().unwrap().to_string().starts_with("The stars could not be noted in"));
        std::fs::remove_file(obstacle).unwrap();
        bookkeeper.finish(after(20)).unwrap();
        let Totals { boards, stars, time, .. } = after(20);
        assert_eq!(Ledger::read(&path).unwrap().total(), Earnings { boards, stars, time });
    }
}
