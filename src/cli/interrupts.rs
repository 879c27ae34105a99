//! Ctrl-C and the other signals that end a program.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crate::bot::Controls;

/// What a signal stops at the moment. With nothing here it ends the program, as it would with no handler.
static CAUGHT_BY: Mutex<Option<Controls>> = Mutex::new(None);

/// While it lives, a signal stops its controls, so that a click is finished and a summary printed before the end.
/// It must not be kept over a question to the player, which would then not end on Ctrl-C.
pub(super) struct Interrupts(());

fn caught_by() -> MutexGuard<'static, Option<Controls>> {
    CAUGHT_BY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Says whether there was anything to stop.
fn stop() -> bool {
    caught_by().as_ref().map(Controls::stop).is_some()
}

impl Interrupts {
    pub(super) fn catch(controls: &Controls) -> Self {
        static HANDLER: Once = Once::new();
        *caught_by() = Some(controls.clone());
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

    use crate::device::suspension;

    // Without a handler the signals still end the program, only less tidily.
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let as_usual = || drop(emulate_default_handler(signal));
            if signal == SIGTSTP {
                suspension::between_gestures(as_usual);
            } else if !stop() {
                as_usual();
            }
        }
    });
}

#[cfg(windows)]
fn set_handler() {
    use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;

    // Without a handler Ctrl-C still ends the program, only less tidily.
    let _ = ctrlc::set_handler(|| {
        if !stop() {
            std::process::exit(STATUS_CONTROL_C_EXIT);
        }
    });
}
