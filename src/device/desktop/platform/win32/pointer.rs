//! The mouse on Windows.

use enigo::{Button, Direction, Enigo, Mouse};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{VK_LBUTTON, VK_MBUTTON, VK_RBUTTON, VK_XBUTTON1, VK_XBUTTON2};
use windows_sys::Win32::UI::WindowsAndMessaging::{GetSystemMetrics, SM_SWAPBUTTON, SetCursorPos};

use super::input::is_down;
use crate::device::Trouble;
use crate::device::desktop::ScreenPoint;
use crate::device::desktop::platform::enigo_setup;
use crate::device::desktop::system::{Pointer, PointerState};

pub(crate) struct SystemPointer {
    enigo: Enigo,
}

impl SystemPointer {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        let enigo = enigo_setup::connect()?;
        Ok(Self { enigo })
    }
}

impl Pointer for SystemPointer {
    fn state(&self) -> PointerState {
        let is_button_down = [VK_LBUTTON, VK_MBUTTON, VK_RBUTTON, VK_XBUTTON1, VK_XBUTTON2].into_iter().any(is_down);
        PointerState { at: self.enigo.location().ok().map(|(x, y)| ScreenPoint { x, y }), is_button_down }
    }

    /// enigo scales absolute moves to the primary monitor, so they miss on any other.
    fn move_to(&mut self, target: ScreenPoint) {
        // SAFETY: it takes no pointers.
        unsafe { SetCursorPos(target.x, target.y) };
    }

    fn are_buttons_swapped(&mut self) -> bool {
        // SAFETY: it takes no pointers.
        unsafe { GetSystemMetrics(SM_SWAPBUTTON) != 0 }
    }

    fn send(&mut self, button: Button, direction: Direction) -> enigo::InputResult<()> {
        self.enigo.button(button, direction)
    }
}
