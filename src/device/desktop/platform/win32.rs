//! Windows.

use std::path::Path;

use windows_sys::Win32::Foundation::{CloseHandle, HWND, POINT};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, QueryFullProcessImageNameW,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GA_ROOTOWNER, GetAncestor, IsIconic, IsWindow, IsWindowVisible, SetCursorPos, WindowFromPoint,
};

use super::{capture_failed, closed, minimised, monitors};
use crate::device::DeviceError;
use crate::device::desktop::{ScreenPoint, ScreenRect};
use crate::imaging::Frame;

pub(crate) struct Platform;

/// enigo scales absolute moves to the primary monitor, so they miss on any other.
pub(crate) fn move_pointer(_pointer: &mut impl enigo::Mouse, to: ScreenPoint) {
    // SAFETY: it takes no pointers.
    unsafe { SetCursorPos(to.x, to.y) };
}

/// A handle has 32 significant bits, and is sign-extended.
fn handle(window: &xcap::Window) -> HWND {
    window.id().unwrap_or(0).cast_signed() as isize as HWND
}

fn executable_name(process_id: u32) -> Option<String> {
    let mut path = [0_u16; 1024];
    let mut length = path.len() as u32;
    // SAFETY: the buffer holds `length` units, and the handle is checked and closed once.
    let found = unsafe {
        let process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, process_id);
        if process.is_null() {
            return None;
        }
        let found = QueryFullProcessImageNameW(process, 0, path.as_mut_ptr(), &raw mut length);
        CloseHandle(process);
        found != 0
    };
    let path = String::from_utf16_lossy(path.get(..length as usize).filter(|_| found)?);
    Some(Path::new(&path).file_stem()?.to_string_lossy().into_owned())
}

impl Platform {
    pub(crate) fn connect() -> Result<Self, String> {
        // With this, rectangles, captures and the pointer are all in real pixels. It fails only when already set.
        let _ = enigo::set_dpi_awareness();
        Ok(Self)
    }

    pub(crate) fn describe(&self) -> &'static str {
        "Windows"
    }

    pub(crate) fn caveat(&self) -> Option<&'static str> {
        None
    }

    pub(crate) fn check_capture_permission(&self) -> Result<(), String> {
        Ok(())
    }

    pub(crate) fn screens(&self) -> Vec<ScreenRect> {
        monitors::screens()
    }

    /// xcap gives the program's description, but players also know it by its file, such as HD-Player.
    pub(crate) fn program(&self, window: &xcap::Window) -> String {
        let names = [window.pid().ok().and_then(executable_name), window.app_name().ok()];
        names.into_iter().flatten().filter(|name| !name.is_empty()).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn locate(&self, window: &xcap::Window) -> Result<ScreenRect, DeviceError> {
        let handle = handle(window);
        // SAFETY: these take any handle, a stale one too.
        match unsafe { (IsWindow(handle), IsWindowVisible(handle), IsIconic(handle)) } {
            (0, ..) => Err(closed()),
            (_, 0, _) | (_, _, 1..) => Err(minimised()),
            _ => monitors::window_rect(window).map_err(capture_failed),
        }
    }

    pub(crate) fn capture(
        &self,
        _window: &xcap::Window,
        _whole: ScreenRect,
        screen: usize,
        shown: ScreenRect,
    ) -> Result<Frame, DeviceError> {
        monitors::capture(screen, shown)
    }

    /// Emulators draw in child windows and lay windows of their own over them, which all count as the emulator.
    pub(crate) fn is_on_top_at(&self, window: &xcap::Window, point: ScreenPoint) -> bool {
        // SAFETY: these take any handle, a null one too.
        unsafe {
            let owner = GetAncestor(WindowFromPoint(POINT { x: point.x, y: point.y }), GA_ROOTOWNER);
            !owner.is_null() && owner == GetAncestor(handle(window), GA_ROOTOWNER)
        }
    }
}
