//! The paces that the pacer chooses from, as a ladder: rung 0 is the fastest, and each one up is a little slower.

use std::time::Duration;

/// The top rung takes 0.4 s from tap to tap, beyond the 0.25 s that another bot is reported to need.
pub(super) const RUNGS: usize = 62;
pub(super) const TOP_RUNG: usize = RUNGS - 1;
/// About 55 ms from tap to tap, which window managers and emulators take.
pub(super) const SAFE_RUNG: usize = 43;
/// Rung 0 has no pauses at all. Rung 1 takes this many seconds from tap to tap, half of what the game itself needs.
const FIRST_PERIOD: f64 = 0.0005;
/// Each rung takes this much longer than the one below, so the pace found is within an eighth of the best.
const RUNG_RATIO: f64 = 1.118;
/// Several frames of any emulator. A longer press gains nothing, and comes nearer to a long press.
const LONGEST_PRESS: Duration = Duration::from_millis(60);

/// How fast to tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pace {
    /// How long the finger stays down.
    pub(crate) press: Duration,
    /// The rest between lifting it and the next gesture.
    pub(crate) gap: Duration,
}

impl Pace {
    pub(crate) fn safe() -> Self {
        Self::at(SAFE_RUNG)
    }

    /// This pace, for a tap that must not be lost: held for frames on end, and well apart from the one before.
    pub(super) fn firm(self) -> Self {
        Self { press: LONGEST_PRESS, gap: self.gap.max(Self::safe().gap) }
    }

    pub(super) fn at(rung: usize) -> Self {
        let period = Duration::from_secs_f64(period(rung));
        let press = (period / 2).min(LONGEST_PRESS);
        Self { press, gap: period - press }
    }
}

/// The seconds from tap to tap.
pub(super) fn period(rung: usize) -> f64 {
    if rung == 0 { 0.0 } else { FIRST_PERIOD * RUNG_RATIO.powi(rung as i32 - 1) }
}

/// The fastest rung that takes at least so long from tap to tap.
pub(super) fn rung_for(time: Duration) -> Option<usize> {
    // The pace file rounds its times, which must not move a remembered pace up a rung.
    (0..RUNGS).find(|&rung| period(rung) >= 0.99 * time.as_secs_f64())
}
