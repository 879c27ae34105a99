//! The few calls that differ between systems. Each folder gives the same types, and makes no decisions.

#[cfg(any(test, target_os = "macos"))]
pub(super) mod layers;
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

#[cfg(not(target_os = "macos"))]
fn all_windows() -> Result<Vec<xcap::Window>, String> {
    xcap::Window::all().map_err(|error| format!("cannot list the windows ({error}); is a window manager running?"))
}
