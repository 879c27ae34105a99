//! Where frames come from and gestures go: a `Screen`, an `Input` and the player's `Presence`, for a desktop window and
//! for Android.
//!
//! They know no game. Each heals itself on a `worker` thread: it finds the same game again by the rule in `identity`,
//! falls back to a slower way, and returns from that.

pub(crate) mod android;
mod awake;
mod backoff;
mod clock;
mod description;
#[cfg(feature = "desktop")]
pub(crate) mod desktop;
mod error;
mod identity;
pub(crate) mod inbox;
mod key;
mod rights;
pub(crate) mod suspension;
mod worker;

use std::time::{Duration, Instant};

pub(crate) use awake::Awake;
pub(crate) use backoff::Backoff;
pub(crate) use clock::{Clock, RealClock, VirtualClock};
#[cfg(any(feature = "gui", all(feature = "desktop", target_os = "linux")))]
pub(crate) use description::OWN_NAME;
pub(crate) use description::{AndroidPictures, Description, WhyNotScrcpy, WindowName, is_own_title};
pub(crate) use error::{Activity, DeviceError, Trouble, Warning};
#[cfg(feature = "gui")]
pub(crate) use identity::{Follower, Identity};
pub(crate) use key::{Hotkeys, Key};
pub(crate) use rights::Rights;

use crate::imaging::{Frame, Gesture, Pixel};

/// How long the finger stays away from a button before it lifts: several frames, so that an emulator sees it there.
const SLIDE_OFF_REST: Duration = Duration::from_millis(100);

/// A picture that was requested, or why there is none.
pub(crate) struct Capture {
    pub(crate) frame: Result<Frame, DeviceError>,
    pub(crate) took: Duration,
    /// How much later than requested it was begun, since the device had to heal first.
    pub(crate) late_by: Duration,
}

/// How a device is doing, beyond what its pictures and gestures tell.
#[derive(Default)]
pub(crate) struct Health {
    /// What has come up since the last report.
    pub(crate) warnings: Vec<Warning>,
    /// How often the video that is running has broken, and had to be mended.
    pub(crate) video_breaks: u32,
}

/// How large the pictures have to be. A device may get smaller ones sooner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Detail {
    /// The screen's own size, from no stream that could have queued up.
    Full,
    /// The board has been read, and would be readable at this multiple of the latest frame's size.
    Scaled(f32),
}

/// Takes pictures of the game while gestures go on.
pub(crate) trait Screen {
    fn describe(&self) -> Description;

    /// Has a picture taken after `delay`, and does not wait for it.
    fn request(&mut self, delay: Duration);

    /// Whether `request_another` may be called now. It pays where a picture takes longer than it stays fresh.
    fn can_overlap(&self) -> bool {
        false
    }

    /// Like `request`, while earlier pictures are still under way.
    fn request_another(&mut self, _delay: Duration) {
        unreachable!("this screen takes one picture at a time");
    }

    /// The oldest picture that was requested, if it arrives within `patience`. Gestures are then made on it.
    ///
    /// It waits as `Clock::wait` does, and so may give up sooner.
    fn latest(&mut self, patience: Duration) -> Option<Capture>;

    /// Says whether it changed its kind of pictures, which leaves the latest unfit for gestures.
    fn set_detail(&mut self, _detail: Detail) -> bool {
        false
    }

    /// Whether these places of the latest picture all show the game, and not a window over it.
    fn check_in_view(&self, _places: &[Pixel]) -> Result<(), DeviceError> {
        Ok(())
    }

    fn report_health(&mut self) -> Health {
        Health::default()
    }

    /// Takes a picture, and waits for it.
    fn capture(&mut self) -> Result<Frame, DeviceError> {
        const PATIENCE: Duration = Duration::from_secs(60);
        self.request(Duration::ZERO);
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            if let Some(capture) = self.latest(PATIENCE) {
                return capture.frame;
            }
        }
        Err(DeviceError::Unavailable(Trouble::NoAnswer))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    /// Whether gestures move a mouse pointer, which the player shares.
    pub(crate) has_pointer: bool,
    /// `None` where the system lets any program click any other.
    pub(crate) rights: Option<Rights>,
}

/// What the player has done with a mouse and keyboard that the device shares with them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Player {
    pub(crate) activity: Option<Activity>,
    /// Whether they may have clicked on the game.
    pub(crate) has_clicked: bool,
    /// Whether they have clicked anywhere, typed or scrolled.
    pub(crate) has_pressed: bool,
    /// Whether they moved the mouse into a corner of the screen.
    pub(crate) is_in_corner: bool,
}

/// What came of the gestures, which only the picture can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feedback {
    NoEffect,
    BoardClaimed,
}

/// Makes gestures on the screen's latest frame.
pub(crate) trait Input {
    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    /// Returns with the finger up. It is down for `press`, and in a drag for twice that.
    ///
    /// A gesture that may have been sent is never sent again: a second Claim would give up a board.
    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError>;

    /// Lets a device that has several ways of sending gestures choose among them.
    fn on_feedback(&mut self, _feedback: Feedback) {}
}

/// Watches a player who shares the mouse and the keyboard. The default sees nobody.
pub(crate) trait Presence {
    /// What the player has done since the last call.
    fn player(&mut self) -> Player {
        Player::default()
    }

    /// Whether the game's window has the keyboard. `None` if that cannot be told just now.
    fn has_focus(&self) -> Option<bool> {
        None
    }
}

/// An open window or Android device. Only play needs all three parts.
pub(crate) trait Connection: Screen + Input + Presence {}

impl<T: Screen + Input + Presence> Connection for T {}
