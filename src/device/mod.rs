//! Where frames come from and gestures go. A device knows no game, and decides nothing: it says what it can do, and
//! does what it is told.

pub(crate) mod android;
mod awake;
mod clock;
mod description;
#[cfg(feature = "desktop")]
pub(crate) mod desktop;
mod error;
mod key;
mod rights;
pub(crate) mod suspension;
mod warning;

use std::time::Duration;

pub(crate) use awake::Awake;
pub(crate) use clock::{Clock, RealClock, VirtualClock};
#[cfg(feature = "desktop")]
pub(crate) use description::WindowName;
pub(crate) use description::{AndroidPictures, Description, printable};
pub(crate) use error::{Activity, DeviceError, Trouble};
pub(crate) use key::{Hotkeys, Key};
pub(crate) use rights::Rights;
pub(crate) use warning::Warning;

use crate::imaging::{Frame, Gesture, Pixel};

/// What the player did with a mouse and keyboard that the device shares with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Idle,
    Active(Activity),
    /// Moved the mouse into a corner of the screen.
    InCorner,
}

/// A way of sending gestures that a device may have besides its usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpareInput {
    /// Android's `input` program, in place of scrcpy's server.
    AndroidInput,
}

/// Takes one picture, on any thread.
pub(crate) type CaptureJob = Box<dyn FnOnce() -> Result<Frame, DeviceError> + Send>;

/// A capture that gestures need not wait for.
pub(crate) enum SideCapture {
    Job(CaptureJob),
    /// A simulated device has its picture at once, and says how long it should seem to take.
    Simulated {
        captured: Result<Frame, DeviceError>,
        takes: Duration,
    },
}

/// A screen that shows the game and takes gestures.
pub(crate) trait Device {
    fn describe(&self) -> Description;

    /// Takes a fresh picture.
    fn capture(&mut self) -> Result<Frame, DeviceError>;

    /// Begins a picture that is only for checking. Gestures are still made on the latest frame of `capture`.
    fn capture_aside(&mut self) -> SideCapture;

    /// Says that a new board would be readable at this multiple of the latest frame's size. A device may get its pictures
    /// sooner for that. `true` if it has tried to, which takes time, and leaves that frame unfit for gestures.
    fn need_only(&mut self, _scale: f32) -> bool {
        false
    }

    /// Says that the pictures have long been unreadable, or may have queued up, so the best and newest are needed again.
    fn need_full_detail(&mut self) {}

    /// Makes a gesture on the latest frame, and returns with the finger up. A tap is held for `press`, and a drag for
    /// twice that.
    ///
    /// A gesture that may have been sent is never sent again: a second Claim would give up a board.
    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError>;

    /// Taps several places with no pause at all, after one check of them all. `None` if it has no quicker way to do that
    /// than `perform`, and has done nothing.
    fn tap_at_once(&mut self, _places: &[Pixel]) -> Option<Result<(), DeviceError>> {
        None
    }

    /// Another way of sending gestures, if there is one that is not in use.
    fn spare_input(&self) -> Option<SpareInput> {
        None
    }

    /// Sends gestures in a way that `spare_input` offered, from now on.
    fn switch_to(&mut self, _input: SpareInput) {}

    /// `None` where the system lets any program click any other.
    fn rights(&self) -> Option<Rights> {
        None
    }

    /// What has come up since the last call. Each is given once.
    fn take_warnings(&mut self) -> Vec<Warning> {
        Vec::new()
    }

    /// What the player has done since the last call.
    fn player(&mut self) -> Player {
        Player::Idle
    }

    /// Whether taps on places in the latest frame would all reach the game, and not a window over it.
    fn check_reach(&self, _places: &[Pixel]) -> Result<(), DeviceError> {
        Ok(())
    }

    /// Points at a place in the latest frame and checks that the pointer is there, with no click.
    /// `false` if the device has no pointer.
    fn aim(&mut self, _place: Pixel) -> Result<bool, DeviceError> {
        Ok(false)
    }
}
