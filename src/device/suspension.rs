//! Keeps a signal, such as Ctrl-Z, from halting the process in mid-gesture, which would leave the mouse button down.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

/// Every gesture reads it, and a suspension writes it.
static GESTURES: RwLock<()> = RwLock::new(());

/// Holds off a suspension until it is dropped. Take it before checking that the picture is fresh enough for a gesture.
pub(crate) fn hold_off() -> RwLockReadGuard<'static, ()> {
    GESTURES.read().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `suspend` once no gesture is under way.
pub(crate) fn between_gestures(suspend: impl FnOnce()) {
    let _none_begins = GESTURES.write().unwrap_or_else(PoisonError::into_inner);
    suspend();
}
