//! Runs a check on a thread of its own, so that one that hangs or panics still comes to an end.

use std::thread;
use std::time::{Duration, Instant};

use super::Finding;
use crate::app::Controls;
use crate::app::controls::NoMessage;
use crate::device::inbox;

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
    let ((sender, findings), deadline) = (inbox::channel(), Instant::now() + patience);
    let checking = thread::spawn(move || check(&mut |finding| sender.send(finding)));
    loop {
        match controls.receive(&findings, deadline.saturating_duration_since(Instant::now())) {
            Ok(finding) => tell(finding),
            Err(NoMessage::Stopped) => return Err(Unfinished::Cancelled),
            Err(NoMessage::Closed) => return checking.join().map_err(|_| Unfinished::Crashed),
            Err(NoMessage::TimeUp) => {
                controls.stop();
                return Err(Unfinished::Hung);
            }
        }
    }
}

#[test]
fn a_check_ends_although_it_hangs_or_panics() {
    let ended =
        |controls: &Controls, check: fn() -> u8| run(Duration::from_millis(50), controls, move |_| check(), &mut drop);
    let hang = || loop {
        thread::park();
    };
    let controls = Controls::default();
    assert_eq!(run(LONGEST_CHECK, &controls, |_| 7, &mut drop), Ok(7));
    assert_eq!(run::<()>(LONGEST_CHECK, &controls, |_| panic!("a fault"), &mut drop), Err(Unfinished::Crashed));
    assert_eq!([ended(&controls, hang), ended(&controls, hang)], [Err(Unfinished::Hung), Err(Unfinished::Cancelled)]);
}
