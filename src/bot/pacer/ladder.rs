//! Paces, and the ladder of their times from tap to tap: rung 0 is the fastest, and each one up is a little slower.

use std::time::Duration;

/// The top rung takes 0.4 s from tap to tap, beyond the 0.25 s that another bot is reported to need.
pub(super) const RUNGS: usize = 139;
pub(super) const TOP_RUNG: usize = RUNGS - 1;
/// About 55 ms from tap to tap, which window managers and emulators take.
pub(super) const SAFE_RUNG: usize = 97;
/// Rung 0 has no pauses at all. Rung 1 takes this many seconds from tap to tap, half of what the game itself needs.
const FIRST_PERIOD: f64 = 0.0005;
/// Each rung takes this much longer than the one below, so the pace found is within a twentieth of the best.
const RUNG_RATIO: f64 = 1.05;
/// Several frames of any emulator. A longer press gains nothing, and comes nearer to a long press.
const LONGEST_PRESS: Duration = Duration::from_millis(60);

/// How fast to tap. The default has no pauses at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pace {
    /// How long the finger stays down.
    pub(crate) press: Duration,
    /// The rest between lifting it and pressing again.
    pub(crate) gap: Duration,
}

/// A device may need a long press, a long gap, or only a long sum of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Gap,
    Press,
}

impl Pace {
    pub(crate) fn safe() -> Self {
        Self::default().slowed_to(SAFE_RUNG)
    }

    /// This pace, for a tap that must not be lost: held for frames on end, and well apart from the one before.
    pub(super) fn firm(self) -> Self {
        Self { press: LONGEST_PRESS, gap: self.gap.max(Self::safe().gap) }
    }

    /// This pace as it counts against a picture's age in a drag, where the finger rests at both ends. A slow picture
    /// leaves no room for more than the longest press, and the view that takes a drag is settled when it begins.
    pub(crate) fn of_drag(self) -> Self {
        Self { press: (2 * self.press).min(LONGEST_PRESS), ..self }
    }

    /// The time from tap to tap.
    pub(crate) fn period(self) -> Duration {
        self.press.saturating_add(self.gap)
    }

    /// The fastest rung that is no faster than this pace, or else the top one.
    pub(super) fn rung(self) -> usize {
        // The pace file rounds its times, which must not move a remembered pace up a rung.
        (0..TOP_RUNG).find(|&rung| period(rung) >= 0.99 * self.period().as_secs_f64()).unwrap_or(TOP_RUNG)
    }

    /// The press and the gap share the added time, since either may be the one that is too short.
    pub(super) fn slowed_to(self, rung: usize) -> Self {
        let period = Duration::from_secs_f64(period(rung));
        let press = self.press.saturating_add(period.saturating_sub(self.period()) / 2).min(LONGEST_PRESS).min(period);
        Self { press, gap: period - press }
    }

    /// All the time is taken from one part. `None` if that is too short to give it.
    pub(super) fn hastened_to(self, rung: usize, part: Part) -> Option<Self> {
        let period = Duration::from_secs_f64(period(rung));
        Some(match part {
            // The step to no pauses at all is too small to be worth taking in two.
            _ if rung == 0 && (self.period() - self.length_of(part)).as_secs_f64() < FIRST_PERIOD => Self::default(),
            Part::Gap => Self { gap: period.checked_sub(self.press)?, ..self },
            Part::Press => Self { press: period.checked_sub(self.gap)?, ..self },
        })
    }

    pub(super) fn length_of(self, part: Part) -> Duration {
        match part {
            Part::Gap => self.gap,
            Part::Press => self.press,
        }
    }
}

/// The seconds from tap to tap.
pub(super) fn period(rung: usize) -> f64 {
    if rung == 0 { 0.0 } else { FIRST_PERIOD * RUNG_RATIO.powi(rung as i32 - 1) }
}
