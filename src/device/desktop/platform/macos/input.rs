//! The keyboard and the wheel on macOS.

use objc2_core_graphics::{CGEventSource, CGEventSourceStateID, CGEventType};

use crate::device::Key;

/// It shows as down for as long as it is on.
const CAPS_LOCK: u16 = 0x39;
/// Most Macs need it held for F6 and F7.
const FUNCTION: u16 = 0x3f;

pub(crate) fn code_of(key: Key) -> Option<u16> {
    key.macos_code
}

pub(crate) fn typing_codes() -> impl Iterator<Item = u16> {
    (0..0x80).filter(|code| ![CAPS_LOCK, FUNCTION].contains(code))
}

pub(crate) fn is_down(code: u16) -> bool {
    CGEventSource::key_state(CGEventSourceStateID::HIDSystemState, code)
}

/// It covers a trackpad too.
pub(crate) struct Wheel {
    events: u32,
}

impl Wheel {
    pub(crate) fn watch() -> Self {
        Self {
            events: CGEventSource::counter_for_event_type(
                CGEventSourceStateID::HIDSystemState,
                CGEventType::ScrollWheel,
            ),
        }
    }

    pub(crate) fn has_turned(&mut self) -> bool {
        std::mem::replace(self, Self::watch()).events != self.events
    }
}
