//! A window on this computer's desktop, captured with xcap and clicked with enigo.

mod geometry;
mod mouse;
mod platform;
mod search;
mod window_list;

use std::time::Duration;

use geometry::{Mapping, ScreenPoint, ScreenRect};
use mouse::Mouse;
use platform::Platform;
pub(crate) use search::{Miss, SearchError};
use window_list::Listed;

use super::{Description, Device, DeviceError, Player, Trouble};
use crate::imaging::{Frame, Gesture, Pixel};

/// The desktop, before a window has been chosen.
pub(crate) struct Desktop {
    platform: Platform,
}

/// One window, and the mouse.
pub(crate) struct DesktopWindow {
    desktop: Desktop,
    mouse: Mouse,
    listed: Listed,
    latest: Option<CapturedAt>,
}

/// Where a frame was taken.
#[derive(Clone, Copy)]
struct CapturedAt {
    window: ScreenRect,
    mapping: Mapping,
}

/// The errors that are plain text come from setting up. They are for the player, and name the next step.
impl Desktop {
    pub(crate) fn connect() -> Result<Self, String> {
        Platform::connect().map(|platform| Self { platform })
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
    pub(crate) fn check_permissions(&self) -> Result<(), String> {
        self.platform.check_capture_permission()?;
        Mouse::connect().map(drop)
    }

    /// The windows that could hold the game, likely emulators and mirrors first.
    fn windows(&self) -> Result<Vec<Listed>, String> {
        self.platform.check_capture_permission()?;
        window_list::list(&self.platform)
    }

    fn capture(&self, listed: &Listed) -> Result<(Frame, CapturedAt), DeviceError> {
        let window = self.platform.locate(&listed.window)?;
        let screens = self.platform.screens();
        let (screen, shown) =
            window.largest_part(&screens).ok_or(DeviceError::Unavailable(Trouble::WindowOffScreen))?;
        let frame = self.platform.capture(&listed.window, window, screen, shown)?;
        if self.platform.locate(&listed.window)? != window {
            return Err(DeviceError::Unavailable(Trouble::WindowMoving));
        }
        let mapping = Mapping { shown, frame_size: (frame.width(), frame.height()) };
        Ok((frame, CapturedAt { window, mapping }))
    }

    /// The screen point for a place in a frame, if a click there would reach that very place now.
    fn reach(&self, listed: &Listed, captured_at: CapturedAt, place: Pixel) -> Result<ScreenPoint, DeviceError> {
        let point = captured_at.mapping.point(place);
        if self.platform.locate(&listed.window)? != captured_at.window {
            Err(DeviceError::Unavailable(Trouble::WindowMoving))
        } else if !self.platform.is_on_top_at(&listed.window, point) {
            Err(DeviceError::Unavailable(Trouble::WindowCovered))
        } else {
            Ok(point)
        }
    }

    pub(crate) fn open(self, listed: Listed) -> Result<DesktopWindow, String> {
        Ok(DesktopWindow { desktop: self, mouse: Mouse::connect()?, listed, latest: None })
    }
}

impl DesktopWindow {
    fn reach(&self, place: Pixel) -> Result<ScreenPoint, DeviceError> {
        self.desktop.reach(&self.listed, self.latest.ok_or(DeviceError::Unavailable(Trouble::NotCaptured))?, place)
    }
}

impl Device for DesktopWindow {
    fn describe(&self) -> Description {
        Description::Window(self.listed.name.clone())
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        self.latest = None;
        let (frame, captured_at) = self.desktop.capture(&self.listed)?;
        self.latest = Some(captured_at);
        Ok(frame)
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        match gesture {
            Gesture::Tap(at) => self.mouse.click(self.reach(at)?, press),
            Gesture::Drag { from, to } => self.mouse.drag(self.reach(from)?, self.reach(to)?, press),
        }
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
