//! Ctrl-C and the other signals that end a program.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use crate::app::Controls;
use crate::device::suspension;

/// A program that has not ended so long after a signal is stuck, and the next one ends it. One that comes sooner is
/// only an echo, as when `timeout` signals both a process and its group.
const TIME_TO_STOP: Duration = Duration::from_secs(2);

/// What a signal stops at the moment. With nothing here it ends the program, as it would with no handler.
static CAUGHT_BY: Mutex<Option<Catcher>> = Mutex::new(None);

struct Catcher {
    controls: Controls,
    first_signal_at: Option<Instant>,
}

/// While it lives, a signal stops its controls, so that a click is finished and a summary printed before the end.
/// It must not be kept over a question to the player, which would then not end on Ctrl-C.
pub(super) struct Interrupts(());

fn caught_by() -> MutexGuard<'static, Option<Catcher>> {
    CAUGHT_BY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops what there is to stop, or else calls `end`.
fn stop_or(end: impl FnOnce()) {
    let is_handled = caught_by().as_mut().is_some_and(|catcher| {
        catcher.controls.stop();
        catcher.first_signal_at.get_or_insert_with(Instant::now).elapsed() < TIME_TO_STOP
    });
    if !is_handled {
        suspension::between_gestures(end);
    }
}

impl Interrupts {
    pub(super) fn catch(controls: &Controls) -> Self {
        static HANDLER: Once = Once::new();
        *caught_by() = Some(Catcher { controls: controls.clone(), first_signal_at: None });
        HANDLER.call_once(set_handler);
        Self(())
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        *caught_by() = None;
    }
}

#[cfg(unix)]
fn set_handler() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    // Without a handler the signals still end the program, only less tidily.
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let as_usual = || drop(emulate_default_handler(signal));
            if signal == SIGTSTP {
                suspension::between_gestures(as_usual);
            } else {
                stop_or(as_usual);
            }
        }
    });
}

#[cfg(windows)]
fn set_handler() {
    use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;

    // Without a handler Ctrl-C still ends the program, only less tidily.
    let _ = ctrlc::set_handler(|| stop_or(|| std::process::exit(STATUS_CONTROL_C_EXIT)));
}
