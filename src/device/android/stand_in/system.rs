//! What a running Android says of itself.

use std::time::{Duration, Instant};

use crate::device::android::choose::BOOT_COMMAND;
use crate::device::android::finder::{FINGERPRINT_COMMAND, UPTIME_COMMAND};

pub(crate) struct System {
    /// Two with the same name are twins, as cloned emulators are.
    pub(crate) name: &'static str,
    /// Until then it has no Android id.
    pub(crate) has_booted: bool,
    boot_id: String,
    uptime_at_start: Duration,
    started: Instant,
}

impl System {
    pub(crate) fn start(name: &'static str, uptime: Duration) -> Self {
        let boot_id = format!("{:08x}-7d1b-4a39-9c55-2b8e1a7d3f60", fastrand::u32(..));
        Self { name, has_booted: true, boot_id, uptime_at_start: uptime, started: Instant::now() }
    }

    pub(super) fn answer(&self, command: &str) -> Option<String> {
        let Self { name, boot_id, .. } = self;
        let android_id = if self.has_booted { "3f9a1c0b5e7d2468" } else { "Can't find service: settings" };
        Some(match command {
            BOOT_COMMAND => format!("{boot_id}\nnet:[4026531840]\n"),
            FINGERPRINT_COMMAND => format!("\n{name}\n\n{boot_id}\n{android_id}\n"),
            UPTIME_COMMAND => format!("{:.2} 9.00\n", (self.uptime_at_start + self.started.elapsed()).as_secs_f64()),
            "getprop ro.build.version.release" => "14\n".to_owned(),
            _ => return None,
        })
    }
}
