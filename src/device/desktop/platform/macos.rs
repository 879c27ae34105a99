//! macOS.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::{closed, minimised, monitors};
use crate::device::DeviceError;
use crate::device::desktop::{ScreenPoint, ScreenRect};
use crate::imaging::Frame;

/// Listing what lies above a window is slow. In between, a cover still shows in the captures.
const COVERS_LAST: Duration = Duration::from_secs(1);

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGPreflightScreenCaptureAccess() -> bool;
    safe fn CGRequestScreenCaptureAccess() -> bool;
}

unsafe extern "C" {
    safe fn getpgid(process_id: i32) -> i32;
}

#[derive(Default)]
pub(crate) struct Platform {
    /// The process of each window seen, by its id.
    owners: RefCell<HashMap<u32, u32>>,
    /// A window's id, and when what lies above it was listed.
    covers: RefCell<Option<(u32, Instant, Vec<ScreenRect>)>>,
}

/// The Dock and Notification Centre keep see-through windows as large as a screen, and the pointer can be a window too.
fn covers_of(id: u32) -> Vec<ScreenRect> {
    let (screens, all) = (monitors::screens(), xcap::Window::all().unwrap_or_default());
    let above = all.iter().take_while(|other| other.id().ok() != Some(id));
    let solid = above.filter(|other| other.app_name().is_ok_and(|name| name != "Window Server"));
    solid.filter_map(|other| monitors::window_rect(other).ok()).filter(|rect| !screens.contains(rect)).collect()
}

impl Platform {
    pub(crate) fn connect() -> Result<Self, String> {
        Ok(Self::default())
    }

    pub(crate) fn describe(&self) -> &'static str {
        "macOS"
    }

    pub(crate) fn caveat(&self) -> Option<&'static str> {
        None
    }

    /// Without it there is no error: the list has only the menu bar, and captures show the wallpaper.
    pub(crate) fn check_capture_permission(&self) -> Result<(), String> {
        if CGPreflightScreenCaptureAccess() || CGRequestScreenCaptureAccess() {
            return Ok(());
        }
        Err("arrowbot may not see the screen; allow your terminal under System Settings, Privacy & Security, \
             Screen Recording, then quit the terminal and open it again"
            .to_owned())
    }

    pub(crate) fn screens(&self) -> Vec<ScreenRect> {
        monitors::screens()
    }

    pub(crate) fn program(&self, window: &xcap::Window) -> String {
        window.app_name().unwrap_or_default()
    }

    /// A minimised window leaves the list just as a closed one does, so only its program's end counts as closing.
    pub(crate) fn locate(&self, window: &xcap::Window) -> Result<ScreenRect, DeviceError> {
        let mut owners = self.owners.borrow_mut();
        let owner = *owners.entry(window.id().map_err(|_| closed())?).or_insert_with(|| window.pid().unwrap_or(0));
        monitors::window_rect(window).map_err(|_| if getpgid(owner.cast_signed()) < 0 { closed() } else { minimised() })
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

    pub(crate) fn is_on_top_at(&self, window: &xcap::Window, point: ScreenPoint) -> bool {
        let Ok(id) = window.id() else { return false };
        let mut covers = self.covers.borrow_mut();
        covers.take_if(|(of, listed, _)| *of != id || listed.elapsed() > COVERS_LAST);
        let (_, _, rects) = covers.get_or_insert_with(|| (id, Instant::now(), covers_of(id)));
        !rects.iter().any(|rect| rect.contains(point))
    }
}
