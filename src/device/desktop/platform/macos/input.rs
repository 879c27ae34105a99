//! The keyboard, the wheel and clicks on macOS.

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

/// The system's counts of each kind of event. They cover a trackpad too.
pub(crate) struct MouseEvents {
    scrolls: u32,
    clicks: u32,
}

impl MouseEvents {
    pub(crate) fn watch() -> Self {
        let count =
            |kind: CGEventType| CGEventSource::counter_for_event_type(CGEventSourceStateID::HIDSystemState, kind);
        Self { scrolls: count(CGEventType::ScrollWheel), clicks: count(CGEventType::LeftMouseDown) }
    }

    /// Whether the wheel has turned since the last call, and the number of clicks.
    pub(crate) fn take(&mut self) -> (bool, u32) {
        let earlier = std::mem::replace(self, Self::watch());
        (self.scrolls != earlier.scrolls, self.clicks.wrapping_sub(earlier.clicks))
    }
}
