//! Tells adb's failures apart.

use std::io::{self, ErrorKind};

use crate::device::Trouble;

/// adb's own refusals arrive as errors of the kind `Other`, and only their texts tell them apart.
pub(super) fn trouble(error: &io::Error) -> Trouble {
    let cause = error.to_string();
    match error.kind() {
        ErrorKind::TimedOut | ErrorKind::WouldBlock => Trouble::NoAnswer,
        // The device is there, and has itself refused the service.
        ErrorKind::Other if cause == "closed" => Trouble::AdbSwitchedOff,
        ErrorKind::Other if cause.contains("unauthorized") => Trouble::Unauthorized,
        ErrorKind::Other if cause.contains("device offline") => Trouble::Offline,
        ErrorKind::Other if cause.starts_with("device ") && cause.ends_with("not found") => {
            Trouble::DeviceMissing { cause }
        }
        ErrorKind::Other => Trouble::Adb { cause },
        _ => Trouble::ConnectionDropped { cause },
    }
}
