//! One thread that takes pictures, and one slot for the newest, so that gestures never wait for a capture.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

type Job<T> = Box<dyn FnOnce() -> T + Send>;
/// A job's result or its panic, and how long it took.
type Shared<T> = (Mutex<Option<(thread::Result<T>, Duration)>>, Condvar);

/// Nobody waits for its thread, so a capture that hangs does not hold up the end of a run.
pub(super) struct Slot<T> {
    jobs: Sender<(Duration, Job<T>)>,
    newest: Arc<Shared<T>>,
}

impl<T: Send + 'static> Slot<T> {
    pub(super) fn new() -> Self {
        let ((jobs, to_do), newest) = (mpsc::channel::<(Duration, Job<T>)>(), Arc::<Shared<T>>::default());
        let shared = newest.clone();
        thread::spawn(move || {
            for (delay, job) in to_do {
                thread::sleep(delay);
                let began = Instant::now();
                let result = (panic::catch_unwind(AssertUnwindSafe(job)), began.elapsed());
                *shared.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
                shared.1.notify_one();
            }
        });
        Self { jobs, newest }
    }

    /// Runs a job after `delay`, and puts its result in the slot.
    pub(super) fn fill(&self, delay: Duration, job: impl FnOnce() -> T + Send + 'static) {
        self.jobs.send((delay, Box::new(job))).expect("the capture thread lasts as long as its slot");
    }

    /// Empties the slot, once it has been filled or `patience` is over.
    ///
    /// A job's panic goes on here. It would otherwise pass for a frozen picture, and be waited out for ever.
    pub(super) fn take(&self, patience: Duration) -> Option<(T, Duration)> {
        let newest = self.newest.0.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.newest.1.wait_timeout_while(newest, patience, |newest| newest.is_none());
        let (result, took) = waited.unwrap_or_else(PoisonError::into_inner).0.take()?;
        Some((result.unwrap_or_else(|panic| panic::resume_unwind(panic)), took))
    }
}

#[test]
fn a_result_is_given_once_and_a_job_that_hangs_holds_up_nobody() {
    let (slot, (release, held)) = (Slot::new(), mpsc::channel::<u32>());
    slot.fill(Duration::ZERO, move || held.recv());
    assert_eq!(slot.take(Duration::ZERO), None);
    release.send(7).unwrap();
    assert_eq!(slot.take(Duration::from_secs(60)).map(|(result, _)| result), Some(Ok(7)));
    assert_eq!(slot.take(Duration::ZERO), None);
}

#[test]
#[should_panic(expected = "in the capture")]
fn a_panic_in_a_job_reaches_whoever_takes_its_result() {
    let slot = Slot::<()>::new();
    slot.fill(Duration::ZERO, || panic!("in the capture"));
    slot.take(Duration::from_secs(60));
}
