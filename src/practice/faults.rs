//! The ways in which a game, an emulator and a desktop misbehave.

use std::time::Duration;

use super::menus::Menu;

/// A fault that happens for a while, again and again. The default never happens.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Recurring {
    /// The time without the fault before each occurrence.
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

/// The ways in which a picture can stop. Each looks like a lost Claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(test), expect(dead_code, reason = "only tests choose faults"))]
pub(crate) enum StallKind {
    /// The game goes on behind the picture, which then catches up.
    Freeze,
    /// The game stops too, and then takes all the clicks made meanwhile.
    Hang,
    /// The picture goes on from where it stopped, and stays that late for `LATE_FOR`.
    LagJump,
    /// Like `LagJump`, but the picture falls behind gradually, as over a congested link.
    SlowMotion,
}

#[cfg(test)]
impl StallKind {
    pub(crate) const ALL: [Self; 4] = [Self::Freeze, Self::Hang, Self::LagJump, Self::SlowMotion];
}

/// A stall that is set off by a press of the button or a tap on a menu, which is when it does most harm.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stall {
    pub(crate) kind: StallKind,
    /// It happens on every nth Claim, unless the previous stall is still going on.
    pub(crate) every: u64,
    /// The time from that press until it begins.
    pub(crate) after: Duration,
    /// How far behind it leaves the picture.
    pub(crate) lasts: Duration,
}

impl Stall {
    const LATE_FOR: Duration = Duration::from_secs(90);

    /// The time from its start until the picture is up to date again.
    pub(super) fn length(self) -> Duration {
        match self.kind {
            StallKind::Freeze | StallKind::Hang => self.lasts,
            StallKind::LagJump | StallKind::SlowMotion => self.lasts + Self::LATE_FOR,
        }
    }

    /// The moment that shows at `now`, if the stall began at `began`.
    pub(super) fn shown(self, began: Duration, now: Duration) -> Duration {
        if !(began..began + self.length()).contains(&now) {
            return now;
        }
        let crept = if self.kind == StallKind::SlowMotion { (now - began) / 3 } else { Duration::ZERO };
        // Show the moment just before it began, so that the press which set it off is not visible.
        now.saturating_sub(self.lasts).max((began + crept).saturating_sub(Duration::from_nanos(1)))
    }
}

/// The game leaves its puzzle again and again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crashes {
    pub(crate) every: Duration,
    pub(crate) to: Menu,
}

/// The faults to simulate. The default has none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Faults {
    /// The share of taps lost, the button's included.
    pub(crate) lost: f64,
    /// The share of tile taps that land on another tile.
    pub(crate) misplaced: f64,
    /// A tap sooner than this after the last one taken is lost.
    pub(crate) least_gap: Duration,
    /// A shorter press is lost, and so is a drag that takes less than twice this.
    pub(crate) least_press: Duration,
    /// The game polls the mouse button at this interval, and a click counts only if it is seen up and then down.
    pub(crate) mouse_sampling: Duration,
    /// A tap is delayed by this long, and lands wherever the pointer is by then.
    pub(crate) in_flight: Duration,
    /// How far the picture runs behind the game.
    pub(crate) lag: Duration,
    /// How much longer than on a desktop a capture takes to arrive.
    pub(crate) slow_capture: Duration,
    /// Captures come over one cable, each after the one before.
    pub(crate) captures_queue: bool,
    /// How long a tile takes to turn or to slide.
    pub(crate) animation: Duration,
    /// How long the button still means Give Up after the board is finished.
    pub(crate) settle: Duration,
    /// How late the caption follows the game, and how late the dimming does.
    pub(crate) caption_delay: Duration,
    pub(crate) dimming_delay: Duration,
    /// The time that the game takes for each click. Later clicks queue meanwhile.
    pub(crate) per_click: Duration,
    pub(crate) stall: Option<Stall>,
    /// The length of the pointer in pixels, if the picture shows it.
    pub(crate) pointer: Option<f32>,
    /// A message lies over the button's caption. Clicks pass through it.
    pub(crate) toast: Recurring,
    pub(crate) dialog: Recurring,
    /// Another screen, such as a story chapter, hides the popup and takes the clicks.
    pub(crate) other_screen: Recurring,
    /// Every touch is lost.
    pub(crate) deaf: Recurring,
    pub(crate) frozen: Recurring,
    pub(crate) black: Recurring,
    /// The window is minimised or covered.
    pub(crate) hidden: Recurring,
    /// The window has another size, and so its board another place.
    pub(crate) resized: Recurring,
    pub(crate) mouse_moving: Recurring,
    /// The picture has half its brightness, as under a night-time dimmer.
    pub(crate) darkened: Recurring,
    /// The share of unsolved positions in which one tile cannot be read. It is the same positions every time.
    pub(crate) unreadable: f64,
    pub(crate) theme_changes: bool,
    /// The numbers behind the popup do not show, so a frozen picture looks like a still one.
    pub(crate) no_ticker: bool,
    /// A dim frame counter is drawn over the picture, and runs on while that is frozen.
    pub(crate) frame_counter: bool,
    /// If set, the button is lit while a finger is on it and for this long afterwards. Nobody knows whether the real
    /// one is.
    pub(crate) pressed_look: Option<Duration>,
    /// The pressed look is a faded caption, as on an iPhone.
    pub(crate) only_text_fades: bool,
    /// A finger that slides off the button clicks it all the same.
    pub(crate) slide_clicks: bool,
    /// The device refuses to slide off the button, as an old Android without scrcpy does.
    pub(crate) cannot_slide_off: bool,
    /// A solved board keeps its brightness and its caption.
    pub(crate) no_sign_of_solving: bool,
    /// The game's Restart on Claim is off, so Claim leads to Rewards.
    pub(crate) popup_closes: bool,
    pub(crate) crashes: Option<Crashes>,
    /// Rewards lies lower at times, with its purchase where the way on was.
    pub(crate) menu_moves: bool,
    pub(crate) window_closes_at: Option<Duration>,
    pub(crate) mouse_in_corner_at: Option<Duration>,
    /// The time after which recurring faults stop, and no taps are lost or misplaced at random.
    pub(crate) end: Option<Duration>,
}

impl Faults {
    /// The faults that still hold at a moment.
    pub(super) fn at(&self, now: Duration) -> Self {
        if self.end.is_none_or(|end| now < end) {
            return *self;
        }
        let never = Recurring::default();
        Self {
            lost: 0.0,
            misplaced: 0.0,
            stall: None,
            crashes: None,
            toast: never,
            dialog: never,
            other_screen: never,
            deaf: never,
            frozen: never,
            black: never,
            hidden: never,
            resized: never,
            mouse_moving: never,
            darkened: never,
            ..*self
        }
    }
}
