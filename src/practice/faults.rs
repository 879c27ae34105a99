//! The ways in which a game, an emulator and a desktop misbehave.

use std::time::Duration;

/// A fault that happens for a while, again and again. The default never happens.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Recurring {
    /// The quiet time before each.
    pub(crate) after: Duration,
    pub(crate) lasts: Duration,
}

impl Recurring {
    /// How long it has been happening, if it is.
    pub(super) fn age(self, now: Duration) -> Option<Duration> {
        let place = now.as_nanos().checked_rem((self.after + self.lasts).as_nanos())?;
        Duration::from_nanos(place as u64).checked_sub(self.after)
    }
}

/// The default has none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Faults {
    /// The share of taps lost, the button's included.
    pub(crate) lost: f64,
    /// The share of tile taps that land on another tile.
    pub(crate) misplaced: f64,
    /// A tap sooner than this after the last one taken is lost.
    pub(crate) least_gap: Duration,
    /// A shorter press is lost.
    pub(crate) least_press: Duration,
    /// A tap is held back for so long, and lands where the pointer has gone by then.
    pub(crate) in_flight: Duration,
    /// How far the picture runs behind the game.
    pub(crate) lag: Duration,
    /// How long a tile takes to turn.
    pub(crate) animation: Duration,
    pub(crate) dialog: Recurring,
    pub(crate) frozen: Recurring,
    pub(crate) black: Recurring,
    /// The window is minimised or covered.
    pub(crate) hidden: Recurring,
    /// The window has another size, and so its board another place.
    pub(crate) resized: Recurring,
    pub(crate) mouse_moving: Recurring,
    pub(crate) theme_changes: bool,
    /// The numbers behind the popup do not show, so a frozen picture looks like a still one.
    pub(crate) no_ticker: bool,
    /// A solved board keeps its brightness and its caption.
    pub(crate) no_sign_of_solving: bool,
    /// The game's Restart on Claim is off.
    pub(crate) popup_closes: bool,
    pub(crate) window_closes_at: Option<Duration>,
    pub(crate) mouse_in_corner_at: Option<Duration>,
    /// From then on nothing recurs, and no taps are lost or misplaced at random.
    pub(crate) end: Option<Duration>,
}

impl Faults {
    /// The faults that still hold at a moment.
    pub(super) fn at(&self, now: Duration) -> Self {
        if self.end.is_none_or(|end| now < end) {
            return *self;
        }
        let Self { least_gap, least_press, in_flight, lag, animation, theme_changes, no_ticker, .. } = *self;
        Self { least_gap, least_press, in_flight, lag, animation, theme_changes, no_ticker, ..Self::default() }
    }
}
