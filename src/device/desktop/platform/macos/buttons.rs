//! The mouse's buttons on macOS.

use objc2_core_graphics::{CGEventSource, CGEventSourceStateID, CGMouseButton};

use crate::device::Trouble;

pub(crate) struct Buttons;

impl Buttons {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        Ok(Self)
    }

    /// Left, right, middle or the two at the side.
    pub(crate) fn is_any_down(&self) -> bool {
        (0..5).any(|button| {
            CGEventSource::button_state(CGEventSourceStateID::CombinedSessionState, CGMouseButton(button))
        })
    }

    /// macOS swaps a real mouse's buttons before they become events.
    pub(crate) fn are_swapped(&mut self) -> bool {
        false
    }
}
