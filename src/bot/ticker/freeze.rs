//! Tells that a capture has frozen: the numbers have been seen ticking and then stop, and the board stops with them.

use std::time::Duration;

use super::{FAINTEST_TICK, FEWEST_PIXELS, differences, numbers_in};
use crate::bot::timers::{FROZEN_AFTER, FROZEN_FOR, TICK};
use crate::imaging::Frame;
use crate::vision::Layout;

/// Ticking numbers change less than one pixel in so many. More is another scene, such as a new theme.
const SCENE_RATIO: usize = 4;

#[derive(Default)]
pub(in crate::bot) struct FreezeDetector {
    surroundings: Option<Frame>,
    expects_other_size: bool,
    sampled_at: Duration,
    ticks: Ticks,
    previous_frame_at: Duration,
    /// The board has changed since this moment, so the picture was alive then.
    alive_at: Duration,
}

/// An unbroken run of ticks.
#[derive(Default)]
struct Ticks {
    first: Duration,
    last: Duration,
    longest_gap: Duration,
}

enum Change {
    Nothing,
    Tick,
    Scene,
}

impl FreezeDetector {
    /// Takes a frame, and says whether the picture has frozen.
    pub(in crate::bot) fn is_frozen(
        &mut self,
        frame: &Frame,
        layout: &Layout,
        board_changed: bool,
        now: Duration,
    ) -> bool {
        if now >= self.sampled_at + TICK {
            self.sample(frame, layout, now);
        }
        if board_changed {
            self.alive_at = self.previous_frame_at;
        }
        self.previous_frame_at = now;

        let has_stopped = self.sampled_at > self.ticks.last + FROZEN_AFTER;
        let missed_tick_at = self.ticks.last + self.ticks.longest_gap + TICK;
        if has_stopped && (board_changed || self.alive_at > missed_tick_at) {
            // The board went on changing, so it is only the numbers that have stopped, and they prove nothing now.
            self.ticks.first = self.ticks.last;
        }
        has_stopped && self.ticks.last >= self.ticks.first + 2 * FROZEN_AFTER && now < self.ticks.last + FROZEN_FOR
    }

    /// The next sample shows the same scene, though it cannot be compared with the last.
    pub(in crate::bot) fn expect_other_size(&mut self) {
        self.expects_other_size = true;
    }

    fn sample(&mut self, frame: &Frame, layout: &Layout, now: Duration) {
        let surroundings = numbers_in(frame, layout);
        let both = self.surroundings.as_ref().zip(surroundings.as_ref());
        match both.map_or(Change::Scene, |(before, after)| change_between(before, after)) {
            _ if std::mem::take(&mut self.expects_other_size) => {}
            Change::Nothing => {}
            Change::Tick if now <= self.ticks.last + FROZEN_AFTER => {
                self.ticks.longest_gap = self.ticks.longest_gap.max(now - self.ticks.last);
                self.ticks.last = now;
            }
            Change::Tick | Change::Scene => self.ticks = Ticks { first: now, last: now, longest_gap: Duration::ZERO },
        }
        self.surroundings = surroundings;
        self.sampled_at = now;
    }
}

fn change_between(before: &Frame, after: &Frame) -> Change {
    let changed = differences(before.image(), after.image()).filter(|&difference| difference >= FAINTEST_TICK).count();
    if before.area() != after.area() || changed * SCENE_RATIO >= before.image().len() {
        Change::Scene
    } else if changed >= FEWEST_PIXELS {
        Change::Tick
    } else {
        Change::Nothing
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::arrow::Reader;
    use crate::games::arrow::{Board, Difficulty};
    use crate::practice::{Painter, Style, Theme, View};

    /// The verdict after 5 s, where `moment` gives each tenth of a second its tick and theme.
    fn is_frozen(moment: impl Fn(u32) -> (u32, Theme), board_changes_until: u32) -> bool {
        let draw = |(tick, theme)| {
            let view = View { tick, ..View::of(&Board::solved(Difficulty::Easy)) };
            Painter::new(Style { theme, ..Style::default() }).draw(&view)
        };
        let (layout, mut detector) = (Reader::new().locate(&draw(moment(0))).unwrap(), FreezeDetector::default());
        (0..50).fold(false, |_, tenth| {
            detector.is_frozen(&draw(moment(tenth)), &layout, tenth <= board_changes_until, TICK * tenth)
        })
    }

    #[test]
    fn a_picture_is_frozen_only_when_the_numbers_and_the_board_stop_together() {
        let stops_at_30 = |tenth: u32| (tenth.min(30), Theme::STANDARD);
        assert!(is_frozen(stops_at_30, 30));
        assert!(!is_frozen(stops_at_30, 36));
        assert!(!is_frozen(|tenth| (tenth, Theme::STANDARD), 30));
    }

    #[test]
    fn changes_of_theme_are_no_ticks() {
        assert!(!is_frozen(|tenth| (0, Theme::ALL[tenth.min(30) as usize % 3]), 30));
    }
}
