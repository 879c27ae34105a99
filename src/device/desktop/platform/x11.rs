//! Linux. xcap opens a connection for every question, so those asked while playing go over one of our own.

use std::env;

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, ImageOrder, MapState};
use x11rb::rust_connection::RustConnection;

use super::{closed, frame_of, minimised};
use crate::device::desktop::{ScreenPoint, ScreenRect};
use crate::device::{DeviceError, Trouble};
use crate::imaging::Frame;

const WAYLAND: &str = "This is a Wayland session, where most windows can be neither seen nor clicked. \
                       Use `arrowbot play --adb`, or log in with X11.";

pub(crate) struct Platform {
    connection: RustConnection,
    root: u32,
}

fn is_wayland() -> bool {
    env::var("XDG_SESSION_TYPE").is_ok_and(|kind| kind == "wayland")
        || env::var("WAYLAND_DISPLAY").is_ok_and(|name| !name.is_empty())
}

impl Platform {
    pub(crate) fn connect() -> Result<Self, String> {
        let fix = if is_wayland() {
            WAYLAND
        } else {
            "Run arrowbot from a desktop session, or use `arrowbot play --adb`, which needs none."
        };
        // Checked first, since xcap falls back to a malformed name.
        let name = env::var("DISPLAY").ok().filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| format!("there is no display (DISPLAY is not set). {fix}"))?;
        let (connection, screen) =
            x11rb::connect(Some(&name)).map_err(|error| format!("cannot open the display {name} ({error}). {fix}"))?;
        let root = connection.setup().roots[screen].root;
        Ok(Self { connection, root })
    }

    pub(crate) fn describe(&self) -> &'static str {
        if is_wayland() { "XWayland" } else { "X11" }
    }

    pub(crate) fn caveat(&self) -> Option<&'static str> {
        is_wayland().then_some(WAYLAND)
    }

    pub(crate) fn check_capture_permission(&self) -> Result<(), String> {
        Ok(())
    }

    /// The root window, since xcap scales its monitors by `Xft.dpi` but not its windows.
    pub(crate) fn screens(&self) -> Vec<ScreenRect> {
        self.rect_if_shown(self.root).ok().flatten().into_iter().collect()
    }

    pub(crate) fn program(&self, window: &xcap::Window) -> String {
        window.app_name().unwrap_or_default()
    }

    fn rect_if_shown(&self, id: u32) -> Result<Option<ScreenRect>, ReplyError> {
        let (attributes, size) = (self.connection.get_window_attributes(id)?, self.connection.get_geometry(id)?);
        let corner = self.connection.translate_coordinates(id, self.root, 0, 0)?;
        let (attributes, size, corner) = (attributes.reply()?, size.reply()?, corner.reply()?);
        let rect = ScreenRect {
            x: corner.dst_x.into(),
            y: corner.dst_y.into(),
            width: size.width.into(),
            height: size.height.into(),
        };
        Ok((attributes.map_state == MapState::VIEWABLE).then_some(rect))
    }

    pub(crate) fn locate(&self, window: &xcap::Window) -> Result<ScreenRect, DeviceError> {
        let id = window.id().map_err(|_| closed())?;
        self.rect_if_shown(id).map_err(|_| closed())?.ok_or_else(minimised)
    }

    /// X11 captures a window only whole.
    pub(crate) fn capture(
        &self,
        window: &xcap::Window,
        whole: ScreenRect,
        _screen: usize,
        shown: ScreenRect,
    ) -> Result<Frame, DeviceError> {
        if shown != whole {
            return Err(DeviceError::Unavailable(Trouble::WindowPartlyOffScreen));
        }
        self.quick_capture(window, whole).map_or_else(|| frame_of(window.capture_image()), Ok)
    }

    /// The usual pixel format is BGRX, which needs no converting. xcap takes any other, and words the failures.
    fn quick_capture(&self, window: &xcap::Window, whole: ScreenRect) -> Option<Frame> {
        let (width, height) = (whole.width.try_into().ok()?, whole.height.try_into().ok()?);
        let asked = self.connection.get_image(ImageFormat::Z_PIXMAP, window.id().ok()?, 0, 0, width, height, u32::MAX);
        let image = asked.ok()?.reply().ok()?;
        let is_bgrx =
            matches!(image.depth, 24 | 32) && self.connection.setup().image_byte_order == ImageOrder::LSB_FIRST;
        Frame::from_rgba(whole.width, whole.height, &image.data).filter(|_| is_bgrx)
    }

    /// Follows a click's own path down from the root, which finds menus and tooltips too.
    pub(crate) fn is_on_top_at(&self, window: &xcap::Window, point: ScreenPoint) -> bool {
        let child_at = |&parent: &u32| {
            let asked = self.connection.translate_coordinates(
                self.root,
                parent,
                point.x.try_into().ok()?,
                point.y.try_into().ok()?,
            );
            Some(asked.ok()?.reply().ok()?.child).filter(|&child| child != x11rb::NONE)
        };
        let (Ok(id), mut current) = (window.id(), Some(self.root)) else { return false };
        while current.is_some_and(|current| current != id) {
            current = current.as_ref().and_then(child_at);
        }
        current.is_some()
    }
}
