//! The few calls that differ between systems. Each folder gives the same types, and makes no decisions.

#[cfg(not(target_os = "linux"))]
mod enigo_setup;
#[cfg(any(test, target_os = "macos"))]
pub(super) mod layers;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(target_os = "linux"))]
mod monitors;
#[cfg(not(target_os = "linux"))]
mod polled_input;
#[cfg(windows)]
mod win32;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_os = "macos")]
use macos::input as system_input;
#[cfg(target_os = "macos")]
pub(super) use macos::{Platform, pointer::SystemPointer};
#[cfg(not(target_os = "linux"))]
pub(super) use polled_input::SystemInput;
#[cfg(windows)]
use win32::input as system_input;
#[cfg(windows)]
pub(super) use win32::{Platform, pointer::SystemPointer};
#[cfg(target_os = "linux")]
pub(super) use x11::{Platform, input::SystemInput, pointer::SystemPointer};

use crate::device::{DeviceError, Trouble};
use crate::imaging::Frame;

fn closed() -> DeviceError {
    DeviceError::Unavailable(Trouble::WindowClosed)
}

fn minimised() -> DeviceError {
    DeviceError::Unavailable(Trouble::WindowMinimised)
}

fn no_mouse(cause: impl ToString) -> Trouble {
    Trouble::NoMouse { cause: cause.to_string() }
}

fn capture_failed(cause: impl ToString) -> DeviceError {
    DeviceError::Unavailable(Trouble::CaptureFailed { cause: cause.to_string() })
}

fn frame_of(captured: xcap::XCapResult<image::RgbaImage>) -> Result<Frame, DeviceError> {
    let image = captured.map_err(capture_failed)?;
    Frame::from_rgba(image.width(), image.height(), &image).ok_or_else(|| capture_failed("the picture is empty"))
}

#[cfg(not(target_os = "macos"))]
fn all_windows() -> Result<Vec<xcap::Window>, Trouble> {
    xcap::Window::all().map_err(|error| Trouble::CannotListWindows { cause: error.to_string() })
}
