//! When a reading has stayed the same for long enough to be played.

use std::time::Duration;

use crate::games::{Checksum, Level};

/// Over one frame of a display, so that two different frames have agreed.
pub(super) const WITHOUT_ANIMATION: Duration = Duration::from_millis(25);
/// A turning tile looks at rest each time that it passes through a value, but not for as long as this.
const WITH_ANIMATION: Duration = Duration::from_millis(120);
/// Animation is taken to be on for so many boards after it was last seen. A game that has it shows it on nearly every
/// board, so a few without it mean that it is off, or that a spoilt frame was taken for it.
const BOARDS_REMEMBERED: u32 = 4;

#[derive(Default)]
pub(super) struct Settling {
    animated_boards_left: u32,
    /// That of the board that was last planned for. The next is of the same, unless the player changes it.
    expected: Option<Level>,
}

impl Settling {
    pub(super) fn saw_tiles_in_motion(&mut self) {
        self.animated_boards_left = BOARDS_REMEMBERED;
    }

    pub(super) fn board_ends(&mut self) {
        self.animated_boards_left = self.animated_boards_left.saturating_sub(1);
    }

    pub(super) fn expect(&mut self, level: Level) {
        self.expected = Some(level);
    }

    /// How long the reading of a new board has to stay the same.
    pub(super) fn time_needed(&self, level: Level) -> Duration {
        match level.checksum {
            // Tiles in mid-turn can pass the checksum of another level with the same shape, but not their own.
            Checksum::Weak | Checksum::Strong if self.expected == Some(level) => Duration::ZERO,
            _ if self.animated_boards_left > 0 => WITH_ANIMATION,
            Checksum::None | Checksum::Weak => WITHOUT_ANIMATION,
            Checksum::Strong => Duration::ZERO,
        }
    }

    /// Moves may still be landing, so in mid-round even a reading that is proved right has to stay.
    pub(super) fn time_needed_after_moves(&self, level: Level) -> Duration {
        self.time_needed(level).max(WITHOUT_ANIMATION)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_animation_only_an_expected_level_with_a_checksum_is_spared_the_wait() {
        let levels = [Checksum::None, Checksum::Weak, Checksum::Strong].map(|checksum| Level {
            minigame: Default::default(),
            plans_are_fewest: true,
            name: "any",
            base_stars: 1,
            usual_moves: 1.0,
            checksum,
        });
        let waits_after = |expected: Level| {
            let mut settling = Settling::default();
            settling.saw_tiles_in_motion();
            settling.expect(expected);
            levels.map(|level| settling.time_needed(level).as_millis())
        };
        assert_eq!(levels.map(waits_after), [[120, 120, 120], [120, 0, 120], [120, 120, 0]]);
    }
}
