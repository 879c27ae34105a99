//! The keyboard on Windows.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetAsyncKeyState, VK_BACK, VK_CAPITAL, VK_ESCAPE, VK_OEM_8, VK_OEM_102, VK_SPACE,
};

use crate::device::Key;

pub(crate) fn code_of(key: Key) -> Option<u16> {
    Some(key.windows_code)
}

/// It leaves out the mouse's buttons, and the mode keys of Asian input methods, which can show as down for good.
pub(crate) fn typing_codes() -> impl Iterator<Item = u16> {
    (VK_BACK..=VK_CAPITAL).chain(VK_SPACE..=VK_OEM_8).chain([VK_ESCAPE, VK_OEM_102])
}

pub(crate) fn is_down(code: u16) -> bool {
    // SAFETY: it takes no pointers.
    unsafe { GetAsyncKeyState(code.into()) < 0 }
}
