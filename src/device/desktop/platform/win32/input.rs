//! The keyboard, the wheel and clicks on Windows.

use std::ptr;

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetAsyncKeyState, VK_BACK, VK_CAPITAL, VK_ESCAPE, VK_F12, VK_LSHIFT, VK_NUMLOCK, VK_OEM_1, VK_OEM_3, VK_OEM_4,
    VK_OEM_8, VK_OEM_102, VK_RMENU, VK_SCROLL, VK_SPACE,
};
use windows_sys::Win32::UI::Input::{
    GetRawInputData, RAWINPUT, RAWINPUTDEVICE, RAWINPUTHEADER, RID_INPUT, RIDEV_INPUTSINK, RIM_TYPEMOUSE,
    RegisterRawInputDevices,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DestroyWindow, DispatchMessageW, HWND_MESSAGE, MSG, PM_REMOVE, PeekMessageW, RI_MOUSE_HWHEEL,
    RI_MOUSE_LEFT_BUTTON_DOWN, RI_MOUSE_RIGHT_BUTTON_DOWN, RI_MOUSE_WHEEL, WM_INPUT,
};
use windows_sys::core::w;

use crate::device::Key;

/// The numbers by which USB knows a mouse.
const GENERIC_DESKTOP_PAGE: u16 = 1;
const MOUSE_USAGE: u16 = 2;

pub(crate) fn code_of(key: Key) -> Option<u16> {
    Some(key.windows_code)
}

/// The keys of an ordinary keyboard. The mode keys of Asian input methods can show as down for good, and programs that
/// keep a computer awake press F15.
pub(crate) fn typing_codes() -> impl Iterator<Item = u16> {
    let ranges =
        [VK_BACK..=VK_CAPITAL, VK_SPACE..=VK_F12, VK_LSHIFT..=VK_RMENU, VK_OEM_1..=VK_OEM_3, VK_OEM_4..=VK_OEM_8];
    ranges.into_iter().flatten().chain([VK_ESCAPE, VK_NUMLOCK, VK_SCROLL, VK_OEM_102])
}

pub(crate) fn is_down(code: u16) -> bool {
    // SAFETY: it takes no pointers.
    unsafe { GetAsyncKeyState(code.into()) < 0 }
}

/// The wheel and a quick click leave no state to ask for, so a window that never shows gets a copy of the mouse's events.
/// If that cannot be had, they go unnoticed.
pub(crate) struct MouseEvents {
    window: HWND,
}

impl MouseEvents {
    pub(crate) fn watch() -> Self {
        let (no_text, none) = (ptr::null(), ptr::null_mut());
        // SAFETY: the class is one of Windows' own, and `mouse` is the one entry that the second call is told of.
        unsafe {
            let window =
                CreateWindowExW(0, w!("STATIC"), no_text, 0, 0, 0, 0, 0, HWND_MESSAGE, none, none, ptr::null());
            let mouse = RAWINPUTDEVICE {
                usUsagePage: GENERIC_DESKTOP_PAGE,
                usUsage: MOUSE_USAGE,
                dwFlags: RIDEV_INPUTSINK,
                hwndTarget: window,
            };
            RegisterRawInputDevices(&raw const mouse, 1, size_of::<RAWINPUTDEVICE>() as u32);
            Self { window }
        }
    }

    /// Whether the wheel has turned since the last call, and the number of clicks.
    pub(crate) fn take(&mut self) -> (bool, u32) {
        let (mut message, mut has_scrolled, mut clicks) = (MSG::default(), false, 0);
        // SAFETY: `message` outlives the calls. Passing it on lets Windows free its data.
        while unsafe { PeekMessageW(&raw mut message, self.window, 0, 0, PM_REMOVE) } != 0 {
            let flags = if message.message == WM_INPUT { button_flags(&message) } else { 0 };
            has_scrolled |= flags & (RI_MOUSE_WHEEL | RI_MOUSE_HWHEEL) != 0;
            clicks += u32::from(flags & (RI_MOUSE_LEFT_BUTTON_DOWN | RI_MOUSE_RIGHT_BUTTON_DOWN) != 0);
            unsafe { DispatchMessageW(&raw const message) };
        }
        (has_scrolled, clicks)
    }
}

fn button_flags(message: &MSG) -> u32 {
    let (mut input, mut size) = (RAWINPUT::default(), size_of::<RAWINPUT>() as u32);
    let header_size = size_of::<RAWINPUTHEADER>() as u32;
    // SAFETY: the buffer has the size that the call is told, stays all zero if it fails, and is read as its header says.
    unsafe {
        GetRawInputData(message.lParam as _, RID_INPUT, (&raw mut input).cast(), &raw mut size, header_size);
        let is_mouse = input.header.dwType == RIM_TYPEMOUSE;
        if is_mouse { input.data.mouse.Anonymous.Anonymous.usButtonFlags.into() } else { 0 }
    }
}

impl Drop for MouseEvents {
    fn drop(&mut self) {
        // SAFETY: the window is ours, or null.
        unsafe { DestroyWindow(self.window) };
    }
}
