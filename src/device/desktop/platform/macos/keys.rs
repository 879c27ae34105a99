//! The keyboard on macOS.

use objc2_core_graphics::{CGEventSource, CGEventSourceStateID};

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
