//! macOS. Each of xcap's questions about a window copies the whole list of windows, so the list is read here.

pub(super) mod buttons;
pub(super) mod input;

use std::cell::RefCell;

use objc2_app_kit::{NSApplicationActivationOptions, NSRunningApplication};
use objc2_core_foundation::{CFArray, CFDictionary, CFNumber, CFRetained, CFString, CFType, CGRect};
use objc2_core_graphics::{
    CGPreflightScreenCaptureAccess, CGRectMakeWithDictionaryRepresentation, CGRequestScreenCaptureAccess,
    CGWindowListCopyWindowInfo, CGWindowListOption, kCGWindowAlpha, kCGWindowBounds, kCGWindowLayer, kCGWindowName,
    kCGWindowNumber, kCGWindowOwnerName, kCGWindowOwnerPID,
};

use super::layers::{self, Layered};
use super::{closed, minimised, monitors, with_pool};
use crate::device::desktop::system::{Kind, Listed, WindowSystem};
use crate::device::desktop::{ScreenPoint, ScreenRect};
use crate::device::{DeviceError, Trouble, WindowName};
use crate::imaging::Frame;

unsafe extern "C" {
    safe fn getpgid(process_id: i32) -> i32;
}

type Entry = CFDictionary<CFString, CFType>;

#[derive(Default)]
pub(crate) struct Platform {
    /// The windows on the screen at the last call of `locate`, topmost first. A tap thus copies the list once.
    stack: RefCell<Vec<Layered>>,
}

fn entries() -> Vec<CFRetained<Entry>> {
    let on_screen = CGWindowListOption::OptionOnScreenOnly | CGWindowListOption::ExcludeDesktopElements;
    // SAFETY: the list is documented to hold dictionaries with strings for keys.
    let typed = |list: CFRetained<CFArray>| unsafe { CFRetained::cast_unchecked::<CFArray<Entry>>(list) };
    with_pool(|| CGWindowListCopyWindowInfo(on_screen, 0)).map(|list| typed(list).to_vec()).unwrap_or_default()
}

/// `None` for a window that is wholly invisible.
fn layered(entry: &Entry) -> Option<Layered> {
    let number = |key: &CFString| entry.get(key)?.downcast::<CFNumber>().ok();
    let mut bounds = CGRect::default();
    // SAFETY: the keys are constants of the framework, and `bounds` outlives the call that fills it.
    unsafe {
        let described = entry.get(kCGWindowBounds)?.downcast::<CFDictionary>().ok()?;
        let has_bounds = CGRectMakeWithDictionaryRepresentation(Some(&described), &raw mut bounds);
        let alpha = number(kCGWindowAlpha).and_then(|alpha| alpha.as_f64());
        let (origin, size) = (bounds.origin, bounds.size);
        (has_bounds && alpha != Some(0.0)).then_some(Layered {
            id: number(kCGWindowNumber)?.as_i64()? as u32,
            process: number(kCGWindowOwnerPID)?.as_i64()? as i32,
            layer: number(kCGWindowLayer)?.as_i64()? as i32,
            rect: ScreenRect {
                x: origin.x as i32,
                y: origin.y as i32,
                width: size.width as u32,
                height: size.height as u32,
            },
        })
    }
}

fn describe(entry: &Entry) -> Option<Listed<Layered>> {
    let text = |key: &CFString| Some(entry.get(key)?.downcast::<CFString>().ok()?.to_string());
    let handle = layered(entry)?;
    // SAFETY: the keys are constants of the framework.
    let [title, program] = unsafe { [kCGWindowName, kCGWindowOwnerName] }.map(|key| text(key).unwrap_or_default());
    let kind = if handle.layer == 0 { Kind::Ordinary } else { Kind::Floating };
    Some(Listed { handle, name: WindowName { id: handle.id, title, program }, kind })
}

impl Platform {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        Ok(Self::default())
    }

    pub(crate) fn describe(&self) -> &'static str {
        "macOS"
    }

    pub(crate) fn mouse_name() -> String {
        "mouse".to_owned()
    }

    pub(crate) fn is_wayland(&self) -> bool {
        false
    }

    /// Without it there is no error: the list has only the menu bar, and captures show the wallpaper.
    pub(crate) fn check_capture_permission(&self) -> Result<(), Trouble> {
        let is_allowed = CGPreflightScreenCaptureAccess() || CGRequestScreenCaptureAccess();
        if is_allowed { Ok(()) } else { Err(Trouble::ScreenForbidden) }
    }
}

impl WindowSystem for Platform {
    type Handle = Layered;

    const CAPTURES_OWN_PIXELS: bool = false;

    fn windows(&self) -> Result<Vec<Listed<Layered>>, Trouble> {
        Ok(entries().iter().filter_map(|entry| describe(entry)).collect())
    }

    fn screens(&self) -> Vec<ScreenRect> {
        monitors::screens()
    }

    /// A minimised window leaves the list just as a closed one does, so only its program's end counts as closing.
    fn locate(&self, window: &Layered) -> Result<ScreenRect, DeviceError> {
        self.stack.replace(entries().iter().filter_map(|entry| layered(entry)).collect());
        let rect = self.stack.borrow().iter().find(|other| other.id == window.id).map(|found| found.rect);
        rect.ok_or_else(|| if getpgid(window.process) < 0 { closed() } else { minimised() })
    }

    fn capture(&self, _: &Layered, _: ScreenRect, screen: usize, shown: ScreenRect) -> Result<Frame, DeviceError> {
        monitors::capture(screen, shown)
    }

    fn click_takers(&self, point: ScreenPoint) -> Vec<u32> {
        layers::click_takers(self.stack.borrow().iter().copied(), point)
    }

    /// The windows of the program whose ordinary window is in front.
    fn key_takers(&self) -> Vec<u32> {
        let ordinary: Vec<Layered> =
            entries().iter().filter_map(|entry| layered(entry)).filter(|window| window.layer == 0).collect();
        ordinary.iter().filter(|window| window.process == ordinary[0].process).map(|window| window.id).collect()
    }

    fn raise(&self, window: &Layered) {
        #[expect(deprecated, reason = "versions before macOS 14 need it, and later ones ignore it")]
        let insisting = NSApplicationActivationOptions::ActivateIgnoringOtherApps;
        with_pool(|| {
            if let Some(program) = NSRunningApplication::runningApplicationWithProcessIdentifier(window.process) {
                program.activateWithOptions(NSApplicationActivationOptions::ActivateAllWindows | insisting);
            }
        });
    }
}
