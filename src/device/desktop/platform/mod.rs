//! xcap takes the pictures, and enigo works the mouse. Each system's folder has what those two do not offer.
//!
//! The folders give the same types, and make no decisions.

#[cfg(any(test, target_os = "macos"))]
pub(super) mod layers;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(target_os = "linux"))]
mod monitors;
mod pointer;
#[cfg(not(target_os = "linux"))]
mod polled_input;
#[cfg(windows)]
mod win32;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_os = "macos")]
pub(super) use macos::Platform;
#[cfg(target_os = "macos")]
use macos::{buttons::Buttons, input as system_input};
pub(super) use pointer::SystemPointer;
#[cfg(not(target_os = "linux"))]
pub(super) use polled_input::SystemInput;
#[cfg(windows)]
pub(super) use win32::Platform;
#[cfg(windows)]
use win32::{buttons::Buttons, input as system_input};
#[cfg(target_os = "linux")]
use x11::buttons::Buttons;
#[cfg(target_os = "linux")]
pub(super) use x11::{Platform, input::SystemInput};

use crate::device::{DeviceError, Trouble};
use crate::imaging::Frame;

/// macOS frees the objects that its calls leave behind only when a pool ends, and our threads run for hours.
fn with_pool<T>(call: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "macos")]
    let call = || objc2::rc::autoreleasepool(|_| call());
    call()
}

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
