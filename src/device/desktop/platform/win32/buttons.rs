//! The mouse's buttons on Windows.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{VK_LBUTTON, VK_MBUTTON, VK_RBUTTON, VK_XBUTTON1, VK_XBUTTON2};
use windows_sys::Win32::UI::WindowsAndMessaging::{GetSystemMetrics, SM_SWAPBUTTON};

use super::input::is_down;
use crate::device::Trouble;

pub(crate) struct Buttons;

impl Buttons {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        Ok(Self)
    }

    pub(crate) fn is_any_down(&self) -> bool {
        [VK_LBUTTON, VK_MBUTTON, VK_RBUTTON, VK_XBUTTON1, VK_XBUTTON2].into_iter().any(is_down)
    }

    pub(crate) fn are_swapped(&mut self) -> bool {
        // SAFETY: it takes no pointers.
        unsafe { GetSystemMetrics(SM_SWAPBUTTON) != 0 }
    }
}
