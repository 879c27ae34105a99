//! Windows.

pub(super) mod buttons;
pub(super) mod input;
mod process;

use std::{iter, ptr};

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::ClientToScreen;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    FindWindowExW, GA_ROOT, GA_ROOTOWNER, GWL_EXSTYLE, GetAncestor, GetClientRect, GetForegroundWindow, GetWindowLongW,
    HWND_NOTOPMOST, HWND_TOPMOST, InternalGetWindowText, IsIconic, IsWindow, IsWindowVisible, SW_RESTORE,
    SWP_ASYNCWINDOWPOS, SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOSIZE, SetWindowPos, ShowWindowAsync, WS_EX_TOPMOST,
    WindowFromPoint,
};

use super::{all_windows, capture_failed, closed, minimised, monitors};
use crate::device::desktop::system::{Kind, Listed, WindowSystem};
use crate::device::desktop::{ScreenPoint, ScreenRect};
use crate::device::{DeviceError, Rights, Trouble, WindowName, is_own_title};
use crate::imaging::Frame;

/// Hidden ones included.
const MOST_WINDOWS: usize = 10_000;

pub(crate) struct Platform;

/// A handle has 32 significant bits, and is sign-extended.
fn handle(window: &xcap::Window) -> HWND {
    window.id().unwrap_or(0).cast_signed() as isize as HWND
}

impl Platform {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        // With this, rectangles, captures and the pointer are all in real pixels. It fails only when already set.
        let _ = enigo::set_dpi_awareness();
        Ok(Self)
    }

    pub(crate) fn describe(&self) -> &'static str {
        "Windows"
    }

    pub(crate) fn mouse_name() -> String {
        "mouse".to_owned()
    }

    pub(crate) fn is_wayland(&self) -> bool {
        false
    }

    pub(crate) fn check_capture_permission(&self) -> Result<(), Trouble> {
        Ok(())
    }
}

/// It asks the system and not the window, which may be too busy to answer.
fn is_own(handle: HWND) -> bool {
    let mut title = [0_u16; 32];
    // SAFETY: these take any handle, and the buffer holds as many letters as the call is told.
    let length =
        unsafe { if IsWindowVisible(handle) == 0 { 0 } else { InternalGetWindowText(handle, title.as_mut_ptr(), 32) } };
    is_own_title(&String::from_utf16_lossy(&title[..length.clamp(0, 32) as usize]))
}

/// Emulators draw in child windows and lay owned ones over them, and all of those have one root owner.
fn root_owner(handle: HWND) -> u32 {
    // SAFETY: it takes any handle, a null one too.
    unsafe { GetAncestor(handle, GA_ROOTOWNER) as usize as u32 }
}

/// It includes the title bar, which the reader passes over like any toolbar.
fn window_rect(window: &xcap::Window) -> xcap::XCapResult<ScreenRect> {
    Ok(ScreenRect { x: window.x()?, y: window.y()?, width: window.width()?, height: window.height()? })
}

fn inner_rect(handle: HWND) -> ScreenRect {
    let (mut size, mut corner) = (RECT::default(), POINT::default());
    // SAFETY: these take any handle, and leave their results at zero if they fail.
    unsafe {
        GetClientRect(handle, &raw mut size);
        ClientToScreen(handle, &raw mut corner);
    }
    ScreenRect { x: corner.x, y: corner.y, width: size.right.unsigned_abs(), height: size.bottom.unsigned_abs() }
}

fn describe(window: xcap::Window) -> Option<Listed<xcap::Window>> {
    // xcap gives the program's description, but players also know it by its file, such as HD-Player.
    let names = [window.pid().ok().and_then(process::executable_name), window.app_name().ok()];
    let program = names.into_iter().flatten().filter(|name| !name.is_empty()).collect::<Vec<_>>().join(", ");
    let name = WindowName { id: window.id().ok()?, title: window.title().unwrap_or_default(), program };
    let owner = root_owner(handle(&window));
    let kind = if owner == name.id { Kind::Ordinary } else { Kind::OwnedBy(owner) };
    Some(Listed { handle: window, name, kind })
}

impl WindowSystem for Platform {
    type Handle = xcap::Window;

    const CAPTURES_OWN_PIXELS: bool = false;

    fn windows(&self) -> Result<Vec<Listed<xcap::Window>>, Trouble> {
        Ok(all_windows()?.into_iter().filter_map(describe).collect())
    }

    fn screens(&self) -> Vec<ScreenRect> {
        monitors::screens()
    }

    #[cfg(feature = "gui")]
    fn work_area(&self, monitor: ScreenRect) -> ScreenRect {
        use windows_sys::Win32::Graphics::Gdi::{
            GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromPoint,
        };

        let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..MONITORINFO::default() };
        // SAFETY: any point has a nearest monitor, and the structure states its own size.
        let is_known = unsafe {
            GetMonitorInfoW(
                MonitorFromPoint(POINT { x: monitor.x, y: monitor.y }, MONITOR_DEFAULTTONEAREST),
                &raw mut info,
            ) != 0
        };
        let RECT { left, top, right, bottom } = info.rcWork;
        let area = ScreenRect { x: left, y: top, width: right.abs_diff(left), height: bottom.abs_diff(top) };
        if is_known { area } else { monitor }
    }

    fn locate(&self, window: &xcap::Window) -> Result<ScreenRect, DeviceError> {
        let handle = handle(window);
        // SAFETY: these take any handle, a stale one too.
        match unsafe { (IsWindow(handle), IsWindowVisible(handle), IsIconic(handle)) } {
            (0, ..) => Err(closed()),
            (_, 0, _) | (_, _, 1..) => Err(minimised()),
            _ => window_rect(window).map_err(capture_failed),
        }
    }

    fn capture(&self, _: &xcap::Window, _: ScreenRect, screen: usize, shown: ScreenRect) -> Result<Frame, DeviceError> {
        monitors::capture(screen, shown)
    }

    fn click_takers(&self, point: ScreenPoint) -> Vec<u32> {
        // SAFETY: these take any point and any handle.
        let top = unsafe { GetAncestor(WindowFromPoint(POINT { x: point.x, y: point.y }), GA_ROOT) };
        vec![top as usize as u32, root_owner(top)]
    }

    fn key_takers(&self) -> Vec<u32> {
        // SAFETY: it takes nothing.
        let front = unsafe { GetForegroundWindow() };
        if front.is_null() { Vec::new() } else { vec![front as usize as u32, root_owner(front)] }
    }

    /// xcap leaves this process's windows out of its list, and is slow to make one for every capture.
    fn own_windows(&self) -> Vec<(u32, ScreenRect)> {
        let next = |&previous: &HWND| {
            // SAFETY: it takes any handle, and null for any class and any title.
            let found = unsafe { FindWindowExW(ptr::null_mut(), previous, ptr::null(), ptr::null()) };
            (!found.is_null()).then_some(found)
        };
        // The order can change meanwhile, and lead the walk in a circle.
        let found = iter::successors(next(&ptr::null_mut()), next).take(MOST_WINDOWS).filter(|&handle| is_own(handle));
        found.map(|handle| (handle as usize as u32, inner_rect(handle))).collect()
    }

    fn rights(&self, window: &xcap::Window) -> Option<Rights> {
        let is_bot_elevated = process::is_elevated(std::process::id())?;
        Some(Rights { is_bot_elevated, is_game_elevated: process::is_elevated(window.pid().ok()?) })
    }

    /// Only the program in front may hand over the focus, but any may put a window on top and take that back.
    fn raise(&self, window: &xcap::Window) {
        let handle = handle(window);
        let in_place = SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE | SWP_ASYNCWINDOWPOS;
        // SAFETY: these take any handle, a stale one too.
        unsafe {
            if IsIconic(handle) != 0 {
                ShowWindowAsync(handle, SW_RESTORE);
            }
            let stays_on_top = GetWindowLongW(handle, GWL_EXSTYLE).cast_unsigned() & WS_EX_TOPMOST != 0;
            SetWindowPos(handle, HWND_TOPMOST, 0, 0, 0, 0, in_place);
            if !stays_on_top {
                SetWindowPos(handle, HWND_NOTOPMOST, 0, 0, 0, 0, in_place);
            }
        }
    }
}
