//! The mouse, which enigo works on every system. Each system adds what enigo cannot tell: the state of the buttons.

use enigo::{Button, Direction, Enigo, Mouse, NewConError, Settings};

use super::{Buttons, no_mouse, with_pool};
use crate::device::Trouble;
use crate::device::desktop::ScreenPoint;
use crate::device::desktop::system::Pointer;

pub(crate) struct SystemPointer {
    enigo: Enigo,
    buttons: Buttons,
}

impl SystemPointer {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        // First, since it names a missing display better.
        let buttons = Buttons::connect()?;
        // enigo's own delay would come before each press and release, and so set the pace.
        let enigo = Enigo::new(&Settings { linux_delay: 0, ..Settings::default() }).map_err(|error| match error {
            NewConError::NoPermission => Trouble::MouseForbidden,
            cause => no_mouse(cause),
        })?;
        Ok(Self { enigo, buttons })
    }
}

impl Pointer for SystemPointer {
    fn place(&self) -> Option<ScreenPoint> {
        with_pool(|| self.enigo.location()).ok().map(|(x, y)| ScreenPoint { x, y })
    }

    #[cfg(not(target_os = "linux"))]
    fn state(&self) -> (Option<ScreenPoint>, bool) {
        (self.place(), self.buttons.is_any_down())
    }

    #[cfg(target_os = "linux")]
    fn state(&self) -> (Option<ScreenPoint>, bool) {
        self.buttons.state().map_or((None, false), |(place, is_down)| (Some(place), is_down))
    }

    #[cfg(not(windows))]
    fn move_to(&mut self, target: ScreenPoint) {
        let _ = with_pool(|| self.enigo.move_mouse(target.x, target.y, enigo::Coordinate::Abs));
    }

    /// enigo scales absolute moves to the primary monitor, so they miss on any other.
    #[cfg(windows)]
    fn move_to(&mut self, target: ScreenPoint) {
        // SAFETY: it takes no pointers.
        unsafe { windows_sys::Win32::UI::WindowsAndMessaging::SetCursorPos(target.x, target.y) };
    }

    fn are_buttons_swapped(&mut self) -> bool {
        self.buttons.are_swapped()
    }

    fn send(&mut self, button: Button, direction: Direction) -> enigo::InputResult<()> {
        with_pool(|| self.enigo.button(button, direction))
    }
}
