//! The states that the loop can be in. Each owns what is known in it, and nothing else.

use std::time::Duration;

use super::claim_gate::ClaimGate;
use super::events::PauseCause;
use super::round::Round;
use crate::device::Activity;

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(super) enum Phase {
    /// No board has been taken up.
    Seeking,
    /// A board is being solved.
    Playing(Round),
    /// Its tiles are in order, and the gate decides about the button.
    Claiming(Round, ClaimGate),
    /// A repeated press may have been Give Up, so nothing is sent until its question would have shown.
    HoldingOff { until: Duration },
    /// The bot neither looks nor touches.
    Paused(Pause),
}

pub(super) struct Pause {
    pub(super) cause: PauseCause,
    /// What the player was last seen to do, and when.
    pub(super) player: Option<(Activity, Duration)>,
    /// The phase to go on with.
    pub(super) interrupted: Box<Phase>,
}

impl Phase {
    /// When Claim was pressed, if that press is still to be confirmed.
    pub(super) fn claim_pressed_at(&self) -> Option<Duration> {
        match self {
            Self::Claiming(_, gate) => gate.pressed_at(),
            Self::Seeking | Self::Playing(_) | Self::HoldingOff { .. } | Self::Paused(_) => None,
        }
    }

    /// The player may do anything during a pause, so what was seen before it is no longer trusted.
    pub(super) fn note_player(&mut self) {
        match self {
            Self::Playing(round) => round.note_player(),
            Self::Claiming(round, gate) => {
                round.note_player();
                gate.note_player();
            }
            Self::Seeking | Self::HoldingOff { .. } | Self::Paused(_) => {}
        }
    }
}
