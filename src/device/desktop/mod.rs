//! A window on this computer's desktop, captured with xcap and clicked with enigo.

mod geometry;
mod mouse;
mod platform;
mod window_list;

use std::time::Duration;

use geometry::{Mapping, ScreenPoint, ScreenRect};
use mouse::Mouse;
use platform::Platform;
pub(crate) use window_list::{Listed, matching};

use super::{Device, DeviceError, Player};
use crate::imaging::{Frame, Pixel};

/// The desktop, before a window has been chosen.
pub(crate) struct Desktop {
    platform: Platform,
}

/// One window, and the mouse.
pub(crate) struct DesktopWindow {
    desktop: Desktop,
    mouse: Mouse,
    listed: Listed,
    latest: Option<Shot>,
}

/// Where a frame was taken.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    window: ScreenRect,
    mapping: Mapping,
}

fn unavailable(reason: &str) -> DeviceError {
    DeviceError::Unavailable(reason.to_owned())
}

impl Desktop {
    pub(crate) fn connect() -> Result<Self, DeviceError> {
        Platform::connect().map(|platform| Self { platform }).map_err(DeviceError::Failed)
    }

    /// What kind of display this is, and what that rules out.
    pub(crate) fn describe(&self) -> String {
        let screens: Vec<String> =
            self.platform.screens().iter().map(|s| format!("{}×{} at {},{}", s.width, s.height, s.x, s.y)).collect();
        format!("{}; {}", self.platform.describe(), screens.join(", "))
    }

    /// A reason that windows may be missing from the list.
    pub(crate) fn caveat(&self) -> Option<&'static str> {
        self.platform.caveat()
    }

    /// Whether this program may see other windows, and move the mouse.
    pub(crate) fn check_permissions(&self) -> Result<(), DeviceError> {
        self.platform.check_capture_permission().map_err(DeviceError::Failed)?;
        Mouse::new().map(drop)
    }

    /// The windows that could hold the game, likely emulators and mirrors first.
    pub(crate) fn windows(&self) -> Result<Vec<Listed>, DeviceError> {
        self.platform.check_capture_permission().map_err(DeviceError::Failed)?;
        window_list::list(&self.platform)
    }

    pub(crate) fn capture(&self, listed: &Listed) -> Result<(Frame, Shot), DeviceError> {
        let window = self.platform.locate(&listed.window)?;
        let screens = self.platform.screens();
        let (screen, shown) =
            window.largest_part(&screens).ok_or_else(|| unavailable("the window is off the screen; drag it back"))?;
        let frame = self.platform.capture(&listed.window, window, screen, shown)?;
        if self.platform.locate(&listed.window)? != window {
            return Err(unavailable("the window is moving"));
        }
        let mapping = Mapping { shown, frame_size: (frame.width(), frame.height()) };
        Ok((frame, Shot { window, mapping }))
    }

    /// The screen point for a place in a frame, if a click there would reach that very place now.
    pub(crate) fn reach(&self, listed: &Listed, shot: Shot, place: Pixel) -> Result<ScreenPoint, DeviceError> {
        let point = shot.mapping.point(place);
        if self.platform.locate(&listed.window)? != shot.window {
            Err(unavailable("the window is moving"))
        } else if !self.platform.is_on_top_at(&listed.window, point) {
            Err(unavailable("another window covers the game; move it aside"))
        } else {
            Ok(point)
        }
    }

    pub(crate) fn open(self, listed: Listed) -> Result<DesktopWindow, DeviceError> {
        Ok(DesktopWindow { desktop: self, mouse: Mouse::new()?, listed, latest: None })
    }
}

impl DesktopWindow {
    fn reach(&self, place: Pixel) -> Result<ScreenPoint, DeviceError> {
        self.desktop.reach(
            &self.listed,
            self.latest.ok_or_else(|| unavailable("the window has not been captured"))?,
            place,
        )
    }
}

impl Device for DesktopWindow {
    fn name(&self) -> String {
        // Titles change with the game and the instance, so they are only the last resort.
        format!("window {}", if self.listed.program.is_empty() { &self.listed.title } else { &self.listed.program })
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        self.latest = None;
        let (frame, shot) = self.desktop.capture(&self.listed)?;
        self.latest = Some(shot);
        Ok(frame)
    }

    fn tap(&mut self, places: &[Pixel], press: Duration) -> Result<(), DeviceError> {
        places.iter().try_for_each(|&place| {
            self.mouse.move_to(self.reach(place)?)?;
            self.mouse.click(press)
        })
    }

    fn check_reach(&self, place: Pixel) -> Result<(), DeviceError> {
        self.reach(place).map(drop)
    }

    fn aim(&mut self, place: Pixel) -> Result<bool, DeviceError> {
        self.mouse.move_to(self.reach(place)?).map(|()| true)
    }

    fn player(&mut self) -> Player {
        match self.mouse.moved_by_player() {
            None => Player::Idle,
            Some(point) if point.is_in_corner(&self.desktop.platform.screens()) => Player::InCorner,
            Some(_) => Player::Moved,
        }
    }
}
