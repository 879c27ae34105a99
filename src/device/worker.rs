//! A device's own thread, for pictures and repairs, so that gestures and Stop never wait for them.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::inbox;

/// Runs jobs one after another. Nobody waits for its thread, so a job that hangs does not hold up the end of a run.
pub(super) struct Worker(Sender<Box<dyn FnOnce() + Send>>);

/// A job's result or its panic, and how long it took.
pub(super) struct Pending<T>(Receiver<(thread::Result<T>, Duration)>);

impl Worker {
    pub(super) fn start() -> Self {
        let (sender, jobs) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        thread::spawn(move || jobs.into_iter().for_each(|job| job()));
        Self(sender)
    }

    /// Runs a job after `delay`, even if the worker is dropped meanwhile. Its end wakes the thread that calls this.
    pub(super) fn run<T: Send + 'static>(
        &self,
        delay: Duration,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Pending<T> {
        let (sender, result) = inbox::channel();
        let timed_job = move || {
            thread::sleep(delay);
            let began = Instant::now();
            let outcome = panic::catch_unwind(AssertUnwindSafe(job));
            sender.send((outcome, began.elapsed()));
        };
        self.0.send(Box::new(timed_job)).expect("the thread lasts as long as its worker");
        Pending(result)
    }
}

impl<T> Pending<T> {
    /// The result and the job's time, if it has ended. It waits as `Clock::wait` does.
    ///
    /// A job's panic goes on here. It would otherwise pass for a frozen picture, and be waited out for ever.
    pub(super) fn take(&self, patience: Duration) -> Option<(T, Duration)> {
        let mut received = self.0.try_recv();
        if received.is_err() && !patience.is_zero() {
            thread::park_timeout(patience);
            received = self.0.try_recv();
        }
        let (outcome, took) = received.ok()?;
        Some((outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)), took))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result_of<T>(pending: &Pending<T>) -> T {
        std::iter::repeat_with(|| pending.take(Duration::from_secs(3600))).flatten().next().unwrap().0
    }

    #[test]
    fn a_result_is_given_once_and_a_job_that_hangs_holds_up_nobody() {
        let (release, held) = mpsc::channel::<u32>();
        let pending = Worker::start().run(Duration::ZERO, move || held.recv());
        assert_eq!(pending.take(Duration::ZERO), None);
        release.send(7).unwrap();
        assert_eq!(result_of(&pending), Ok(7));
        assert_eq!(pending.take(Duration::ZERO), None);
    }

    #[test]
    #[should_panic(expected = "in the capture")]
    fn a_panic_in_a_job_reaches_whoever_takes_its_result() {
        result_of::<()>(&Worker::start().run(Duration::ZERO, || panic!("in the capture")));
    }
}
