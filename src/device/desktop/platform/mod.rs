//! The few calls that differ between systems. Each file gives a `Platform` with the same methods, and no logic.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(target_os = "linux"))]
mod monitors;
#[cfg(windows)]
mod win32;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_os = "macos")]
pub(super) use macos::{POINTER_FIX, Platform};
#[cfg(windows)]
pub(super) use win32::{POINTER_FIX, Platform, move_pointer};
#[cfg(target_os = "linux")]
pub(super) use x11::{POINTER_FIX, Platform};

use crate::device::DeviceError;
use crate::imaging::Frame;

/// A failure shows when the position is read back.
#[cfg(not(windows))]
pub(super) fn move_pointer(enigo: &mut enigo::Enigo, to: super::ScreenPoint) {
    let _ = enigo::Mouse::move_mouse(enigo, to.x, to.y, enigo::Coordinate::Abs);
}

fn closed() -> DeviceError {
    DeviceError::Failed("the game's window was closed; open it, and start again".to_owned())
}

fn minimised() -> DeviceError {
    DeviceError::Unavailable("the window is minimised or on another desktop; bring it back".to_owned())
}

fn capture_failed(error: xcap::XCapError) -> DeviceError {
    DeviceError::Unavailable(format!("cannot capture the window ({error}); keep all of it on the screen"))
}

fn frame_of(captured: xcap::XCapResult<image::RgbaImage>) -> Result<Frame, DeviceError> {
    let image = captured.map_err(capture_failed)?;
    Frame::from_rgba(image.width(), image.height(), &image)
        .ok_or_else(|| DeviceError::Unavailable("the capture came back empty".to_owned()))
}
