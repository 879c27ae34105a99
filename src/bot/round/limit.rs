//! How many moves a run may make before the next look.
//!
//! Where a lost move spoils the rest, and the picture is too late to cut them short, only short runs gain ground.

use super::TOO_MANY_TO_LOSE;

/// Fewer spoilt runs than this, with none between them that gains ground, are chance.
const SPOILT_RUNS_TO_SHORTEN: u32 = 2;

pub(in crate::bot) struct RunLimit {
    pub(in crate::bot) longest: usize,
    spoilt_runs: u32,
}

impl RunLimit {
    pub(super) const NONE: Self = Self { longest: usize::MAX, spoilt_runs: 0 };

    /// Halves the runs while lost moves keep spoiling them, and doubles them again after a clean one.
    pub(super) fn note_run(&mut self, sent: usize, lost: usize, came_nearer: bool) {
        if came_nearer {
            self.spoilt_runs = 0;
        }
        if lost == 0 {
            self.longest = self.longest.saturating_mul(2);
        } else if !came_nearer {
            self.spoilt_runs += 1;
            if self.spoilt_runs >= SPOILT_RUNS_TO_SHORTEN {
                self.longest = (sent / 2).max(TOO_MANY_TO_LOSE);
            }
        }
    }
}
