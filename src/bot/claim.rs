//! When the button may be pressed. On any board but a solved one it means "I Give Up!".

use std::time::Duration;

use super::watcher::{Obstacle, Seen};
use crate::games::Refusal;
use crate::vision::Caption;

/// How long a picture has to stay solved before the second press, before the third, and before the bot gives up.
const WAITS: [Duration; 3] = [Duration::from_secs(3), Duration::from_secs(6), Duration::from_secs(3)];
const STAGGER: Duration = Duration::from_millis(600);
/// Solved glyphs keep about 0.73 of their strength.
const DIMMED: f32 = 0.86;
/// No sign of a board for so long after Claim, and the popup has closed.
const POPUP_GONE: Duration = Duration::from_secs(10);

/// The two signs that tell a solved board from an unsolved one, apart from its arrows.
#[derive(Clone)]
pub(super) struct Signs {
    label: Caption,
    strength: Option<f32>,
}

impl Signs {
    pub(super) fn of(seen: &Seen) -> Self {
        Self { label: seen.label.clone(), strength: seen.reading.strength.map(|strength| strength.measured) }
    }

    /// Whether the label has changed or the board has dimmed between an unsolved picture and this one.
    pub(super) fn show_solved_since(&self, unsolved: &Self) -> bool {
        let dimmed = self.strength.zip(unsolved.strength).is_some_and(|(now, before)| now < DIMMED * before);
        dimmed || self.label.differs_from(&unsolved.label)
    }
}

/// For a board never seen unsolved: whether it is dimmer than its look should be, and has stayed so beyond any lag.
pub(super) fn was_left_solved(seen: &Seen) -> bool {
    seen.still_for() >= WAITS[0]
        && seen.reading.strength.is_some_and(|strength| strength.measured < DIMMED * strength.usual)
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Next {
    Wait,
    PressAgain,
    GiveUp,
}

/// A press of Claim that the picture has not confirmed yet.
pub(super) struct Claim {
    /// The solved picture that was claimed.
    signs: Signs,
    /// Presses so far, less those that a dialog may have swallowed.
    presses: usize,
    met_a_dialog: bool,
    /// Added to the wait after such a press, so that the next does not keep step with a dialog that recurs.
    stagger: Duration,
    pub(super) pressed_at: Duration,
    /// Time since the last press in which the picture was seen to be solved. Time out of sight does not count.
    solved_for: Duration,
    last_solved: Option<Duration>,
    gone_since: Option<Duration>,
    /// Whether the time until the next board says anything about the picture's lag.
    pub(super) is_undisturbed: bool,
}

impl Claim {
    pub(super) fn pressed(seen: &Seen, now: Duration, earlier: Option<&Self>) -> Self {
        Self {
            signs: Signs::of(seen),
            presses: earlier.map_or(1, |earlier| earlier.presses + usize::from(!earlier.met_a_dialog)),
            met_a_dialog: false,
            stagger: earlier
                .filter(|earlier| earlier.met_a_dialog)
                .map_or(Duration::ZERO, |earlier| earlier.stagger + STAGGER),
            pressed_at: now,
            solved_for: Duration::ZERO,
            last_solved: None,
            gone_since: None,
            is_undisturbed: earlier.is_none(),
        }
    }

    /// Whether an unsolved reading is a new board, and not the claimed one misread.
    pub(super) fn is_confirmed_by(&self, seen: &Seen) -> bool {
        self.signs.show_solved_since(&Signs::of(seen)) || seen.still_for() >= WAITS[0]
    }

    /// Takes a picture with every arrow up. The lag is waited out first, since until then it shows the past.
    pub(super) fn still_up(&mut self, seen: &Seen, lag: Duration) -> Next {
        self.gone_since = None;
        if self.signs.show_solved_since(&Signs::of(seen)) {
            // A new board whose arrows have not left up yet.
            self.last_solved = None;
            return Next::Wait;
        }
        let unbroken_since = self.last_solved.replace(seen.at).filter(|&last| last >= seen.since);
        self.solved_for += unbroken_since.map_or(Duration::ZERO, |last| seen.at - last);
        match self.solved_for >= WAITS[self.presses - 1] + lag + self.stagger {
            false => Next::Wait,
            true if self.presses < WAITS.len() || self.met_a_dialog => Next::PressAgain,
            true => Next::GiveUp,
        }
    }

    /// Takes a look that showed no playable board. Says whether the popup has closed.
    pub(super) fn out_of_sight(&mut self, obstacle: &Obstacle, now: Duration, patience: Duration) -> bool {
        let is_dialog = matches!(obstacle, Obstacle::Veiled | Obstacle::Refused(Refusal::Covered));
        let no_trace =
            matches!(obstacle, Obstacle::Refused(Refusal::NoBoard | Refusal::NoBoardInRegion | Refusal::OtherGame));
        self.met_a_dialog |= is_dialog && now <= self.pressed_at + patience;
        self.is_undisturbed = false;
        self.gone_since = no_trace.then(|| self.gone_since.unwrap_or(now));
        self.gone_since.is_some_and(|since| now >= since + POPUP_GONE)
    }

    /// The player may have pressed the button too, so the wait starts again.
    pub(super) fn player_was_here(&mut self) {
        (self.solved_for, self.is_undisturbed) = (Duration::ZERO, false);
    }
}
