//! Helpers shared by the unit tests.

pub(crate) mod camera;
pub(crate) mod damage;
pub(crate) mod marks;
mod readings;
pub(crate) mod simulation;
pub(crate) mod sweep;
pub(crate) mod timesheet;
#[cfg(feature = "notify")]
#[path = "../../tests/integration/web_server.rs"]
pub(crate) mod web_server;

use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};

use crate::bot::{ByGesture, Pace, Pacing};
use crate::games::arrow::{Board, Difficulty, typed};

/// Property tests run the same cases every time.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

pub(crate) fn starting_at(pace: Pace) -> Pacing {
    Pacing::Adaptive { remembered: ByGesture { taps: Some(pace), drags: Some(pace) } }
}

pub(crate) fn board(difficulty: Difficulty, digits: &str) -> Board {
    typed::parse(digits, Some(0), Some(difficulty)).unwrap().board
}

/// The settings in this text, but kept off the machine's own desktop, adb and power management.
pub(crate) fn settings(lines: &str) -> crate::store::settings::Settings {
    let safe = "notify_desktop = false\nkeep_awake = false\nadb_program = 'no-such-adb'\nemulator_ports = []";
    toml::from_str(&format!("{safe}\n{lines}")).unwrap()
}
