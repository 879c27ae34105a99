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
pub(super) use macos::Platform;
#[cfg(windows)]
pub(super) use win32::{Platform, move_pointer};
#[cfg(target_os = "linux")]
pub(super) use x11::Platform;

use crate::device::{DeviceError, Trouble};
use crate::imaging::Frame;

/// A failure shows when the position is read back.
#[cfg(not(windows))]
pub(super) fn move_pointer(pointer: &mut impl enigo::Mouse, to: super::ScreenPoint) {
    let _ = pointer.move_mouse(to.x, to.y, enigo::Coordinate::Abs);
}

fn closed() -> DeviceError {
    DeviceError::Failed(Trouble::WindowClosed)
}

fn minimised() -> DeviceError {
    DeviceError::Unavailable(Trouble::WindowMinimised)
}

fn capture_failed(cause: impl ToString) -> DeviceError {
    DeviceError::Unavailable(Trouble::CaptureFailed { cause: cause.to_string() })
}

fn frame_of(captured: xcap::XCapResult<image::RgbaImage>) -> Result<Frame, DeviceError> {
    let image = captured.map_err(capture_failed)?;
    Frame::from_rgba(image.width(), image.height(), &image).ok_or_else(|| capture_failed("the picture is empty"))
}
