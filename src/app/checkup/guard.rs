//! Runs a check on a thread of its own, so that one that hangs or panics still comes to an end.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::Finding;
use crate::app::{Controls, REST_SLICE};

pub(crate) const LONGEST_CHECK: Duration = Duration::from_secs(30);

/// Why a check has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    Hung,
    Crashed,
    /// The controls asked for it.
    Cancelled,
}

/// Passes on the findings of `check` until it ends. One that is left behind finds the controls stopped when it wakes.
pub(super) fn run<T: Send + 'static>(
    patience: Duration,
    controls: &Controls,
    check: impl FnOnce(&mut dyn FnMut(Finding)) -> T + Send + 'static,
    tell: &mut dyn FnMut(Finding),
) -> Result<T, Unfinished> {
    let ((sender, findings), deadline) = (mpsc::channel(), Instant::now() + patience);
    let checking = thread::spawn(move || check(&mut |finding| drop(sender.send(finding))));
    loop {
        let received = findings.recv_timeout(REST_SLICE);
        match received {
            _ if controls.is_stopped() => return Err(Unfinished::Cancelled),
            Ok(finding) => tell(finding),
            Err(RecvTimeoutError::Disconnected) => return checking.join().map_err(|_| Unfinished::Crashed),
            Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => {
                controls.stop();
                return Err(Unfinished::Hung);
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

#[test]
fn a_check_ends_although_it_hangs_or_panics() {
    let ended = |controls: &Controls, check: fn() -> u8| run(REST_SLICE, controls, move |_| check(), &mut drop);
    let hang = || loop {
        thread::park();
    };
    let controls = Controls::default();
    assert_eq!(run(LONGEST_CHECK, &controls, |_| 7, &mut drop), Ok(7));
    assert_eq!(run::<()>(LONGEST_CHECK, &controls, |_| panic!("a fault"), &mut drop), Err(Unfinished::Crashed));
    assert_eq!([ended(&controls, hang), ended(&controls, hang)], [Err(Unfinished::Hung), Err(Unfinished::Cancelled)]);
}
