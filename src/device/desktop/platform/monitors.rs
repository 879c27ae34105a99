//! Windows and macOS take the rectangle from the window and the pixels from the monitor.
//!
//! A window's own capture is rescaled on Windows, can be black when the GPU draws it, and hides what covers it.

use std::sync::{Mutex, PoisonError};

use xcap::{Monitor, XCapResult};

use super::{capture_failed, frame_of, with_pool};
use crate::device::DeviceError;
use crate::device::desktop::ScreenRect;
use crate::imaging::Frame;

fn monitors() -> Vec<(Monitor, ScreenRect)> {
    let rect = |m: &Monitor| -> XCapResult<ScreenRect> {
        Ok(ScreenRect { x: m.x()?, y: m.y()?, width: m.width()?, height: m.height()? })
    };
    let all = Monitor::all().unwrap_or_default().into_iter();
    all.filter_map(|monitor| rect(&monitor).ok().map(|rect| (monitor, rect))).collect()
}

pub(super) fn screens() -> Vec<ScreenRect> {
    with_pool(monitors).into_iter().map(|(_, rect)| rect).collect()
}

pub(super) fn capture(screen: usize, shown: ScreenRect) -> Result<Frame, DeviceError> {
    // Play and the window's search each have a thread, and macOS is probably not safe for two captures at once.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _alone = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let monitors = with_pool(monitors);
    let (monitor, rect) = monitors.get(screen).ok_or_else(|| capture_failed("a monitor was unplugged"))?;
    let (x, y) = shown.offset_in(*rect);
    frame_of(with_pool(|| monitor.capture_region(x, y, shown.width, shown.height)))
}
