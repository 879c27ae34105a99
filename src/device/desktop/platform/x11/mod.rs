//! Linux. xcap opens a connection for every question, so those asked while playing go over one of our own.

pub(super) mod buttons;
pub(super) mod input;

use std::cell::RefCell;
use std::collections::HashMap;
use std::{env, iter};

use image::{RgbaImage, imageops};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::ReplyError;
use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo};
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, MapState, Screen, StackMode};
use x11rb::reexports::x11rb_protocol::parse_display::parse_display;
use x11rb::rust_connection::RustConnection;

use super::{all_windows, closed, frame_of, minimised};
use crate::device::desktop::system::{Kind, Listed, WindowSystem};
use crate::device::desktop::{ScreenPoint, ScreenRect};
use crate::device::{DeviceError, Trouble, WindowName};
use crate::imaging::Frame;

pub(crate) struct Platform {
    connection: RustConnection,
    root: u32,
    is_wayland: bool,
    last_takers: RefCell<Vec<u32>>,
}

fn is_wayland_session() -> bool {
    env::var("XDG_SESSION_TYPE").is_ok_and(|kind| kind == "wayland")
        || env::var("WAYLAND_DISPLAY").is_ok_and(|name| !name.is_empty())
}

/// For a window that is partly off the screen, which xcap cannot capture by itself.
///
/// On a scaled desktop xcap refuses regions that are valid, so each monitor is taken whole.
fn capture_from_monitors(shown: ScreenRect) -> xcap::XCapResult<RgbaImage> {
    let mut image = RgbaImage::new(shown.width, shown.height);
    for monitor in xcap::Monitor::all()? {
        let scale = monitor.scale_factor()?;
        let [x, y] = [monitor.x()?, monitor.y()?].map(|place| (place as f32 * scale).ceil() as i32);
        let [width, height] = [monitor.width()?, monitor.height()?].map(|length| (length as f32 * scale) as u32);
        if shown.overlap(ScreenRect { x, y, width, height }).is_some() {
            imageops::replace(&mut image, &monitor.capture_image()?, (x - shown.x).into(), (y - shown.y).into());
        }
    }
    Ok(image)
}

impl Platform {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        let no_display =
            |cause| if is_wayland_session() { Trouble::WaylandHidesWindows } else { Trouble::NoDisplay { cause } };
        // Checked first, since xcap falls back to a malformed name.
        let name = env::var("DISPLAY").ok().filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| no_display("DISPLAY is not set".to_owned()))?;
        let (connection, screen) =
            x11rb::connect(Some(&name)).map_err(|error| no_display(format!("cannot open {name}: {error}")))?;
        let root = connection.setup().roots[screen].root;
        // The variables are lost under `sudo`. Newer servers also say it themselves.
        let is_xwayland = connection.extension_information("XWAYLAND").is_ok_and(|found| found.is_some());
        Ok(Self { connection, root, is_wayland: is_xwayland || is_wayland_session(), last_takers: RefCell::default() })
    }

    pub(crate) fn describe(&self) -> &'static str {
        if self.is_wayland { "XWayland" } else { "X11" }
    }

    /// A display has several spellings, such as `:0` and `:0.0`, and one mouse for all its screens.
    pub(crate) fn mouse_name() -> String {
        let display = parse_display(None).map(|display| format!("{}:{}", display.host, display.display));
        format!("mouse {}", display.unwrap_or_default())
    }

    pub(crate) fn is_wayland(&self) -> bool {
        self.is_wayland
    }

    pub(crate) fn check_capture_permission(&self) -> Result<(), Trouble> {
        Ok(())
    }

    /// Runs `meanwhile` between asking and reading the answers, so that its own questions share the round trip.
    fn rect_if_shown(&self, id: u32, meanwhile: impl FnOnce()) -> Result<Option<ScreenRect>, ReplyError> {
        let (attributes, size) = (self.connection.get_window_attributes(id)?, self.connection.get_geometry(id)?);
        let corner = self.connection.translate_coordinates(id, self.root, 0, 0)?;
        meanwhile();
        let (attributes, size, corner) = (attributes.reply()?, size.reply()?, corner.reply()?);
        let rect = ScreenRect {
            x: corner.dst_x.into(),
            y: corner.dst_y.into(),
            width: size.width.into(),
            height: size.height.into(),
        };
        Ok((attributes.map_state == MapState::VIEWABLE).then_some(rect))
    }

    /// Sends the window manager one of the requests of the EWMH standard.
    fn ask_manager(&self, request: &[u8], id: u32, details: [u32; 2]) -> Result<(), ReplyError> {
        // A window manager obeys a pager, where it may take a program's request for an attempt to steal the focus.
        const FROM_A_PAGER: u32 = 2;
        let kind = self.connection.intern_atom(false, request)?.reply()?.atom;
        let message = ClientMessageEvent::new(32, id, kind, [FROM_A_PAGER, details[0], details[1], 0, 0]);
        let to_the_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection.send_event(false, self.root, to_the_manager, message)?.check()
    }
}

impl WindowSystem for Platform {
    type Handle = xcap::Window;

    const CAPTURES_OWN_PIXELS: bool = true;

    fn windows(&self) -> Result<Vec<Listed<xcap::Window>>, Trouble> {
        let describe = |handle: xcap::Window| {
            let (title, program) = (handle.title().unwrap_or_default(), handle.app_name().unwrap_or_default());
            Some(Listed { name: WindowName { id: handle.id().ok()?, title, program }, kind: Kind::Ordinary, handle })
        };
        Ok(all_windows()?.into_iter().filter_map(describe).collect())
    }

    /// The root window, since xcap scales its monitors by `Xft.dpi` but not its windows.
    fn screens(&self) -> Vec<ScreenRect> {
        self.rect_if_shown(self.root, || ()).ok().flatten().into_iter().collect()
    }

    fn monitors(&self) -> Vec<ScreenRect> {
        let listed = self.connection.randr_get_monitors(self.root, true).ok().and_then(|asked| asked.reply().ok());
        let rect = |monitor: MonitorInfo| ScreenRect {
            x: monitor.x.into(),
            y: monitor.y.into(),
            width: monitor.width.into(),
            height: monitor.height.into(),
        };
        listed.map_or_else(|| self.screens(), |listed| listed.monitors.into_iter().map(rect).collect())
    }

    fn locate(&self, window: &xcap::Window) -> Result<ScreenRect, DeviceError> {
        self.locate_with_takers(window, &[]).map(|(rect, _)| rect)
    }

    fn locate_with_takers(
        &self,
        window: &xcap::Window,
        points: &[ScreenPoint],
    ) -> Result<(ScreenRect, Vec<Vec<u32>>), DeviceError> {
        let (id, mut takers) = (window.id().map_err(|_| closed())?, Vec::new());
        let rect = self.rect_if_shown(id, || takers.extend(points.iter().map(|&point| self.click_takers(point))));
        Ok((rect.map_err(|_| closed())?.ok_or_else(minimised)?, takers))
    }

    fn capture(
        &self,
        window: &xcap::Window,
        whole: ScreenRect,
        _screen: usize,
        shown: ScreenRect,
    ) -> Result<Frame, DeviceError> {
        let captured = if shown == whole {
            window.capture_image()
        } else if self.is_wayland {
            // A picture of a monitor takes over a second there, and asks the player first.
            return Err(DeviceError::Unavailable(Trouble::WindowPartlyOffScreen));
        } else {
            capture_from_monitors(shown)
        };
        // A window may have a depth of its own, so the screen's is blamed only once a capture has failed.
        let is_deep = |screen: &Screen| screen.root == self.root && screen.root_depth == 30;
        if captured.is_err() && self.connection.setup().roots.iter().any(is_deep) {
            return Err(DeviceError::Unavailable(Trouble::DeepColour));
        }
        frame_of(captured)
    }

    /// Follows a click's own path down from the root, which finds menus and tooltips too.
    fn click_takers(&self, point: ScreenPoint) -> Vec<u32> {
        let ask = |parent: u32| {
            self.connection
                .translate_coordinates(self.root, parent, point.x.try_into().ok()?, point.y.try_into().ok()?)
                .ok()
        };
        // The path is nearly always the last one, so all its steps are asked about in one round trip.
        let parents = iter::once(self.root).chain(self.last_takers.take());
        let mut asked: HashMap<u32, _> = parents.filter_map(|parent| Some((parent, ask(parent)?))).collect();
        let mut child_at = |&parent: &u32| {
            let question = asked.remove(&parent).or_else(|| ask(parent))?;
            Some(question.reply().ok()?.child).filter(|&child| child != x11rb::NONE)
        };
        let takers: Vec<u32> = iter::successors(child_at(&self.root), child_at).collect();
        self.last_takers.replace(takers.clone());
        takers
    }

    fn key_takers(&self) -> Vec<u32> {
        let active = || {
            let name = self.connection.intern_atom(false, b"_NET_ACTIVE_WINDOW").ok()?.reply().ok()?.atom;
            let asked = self.connection.get_property(false, self.root, name, AtomEnum::WINDOW, 0, 1).ok()?;
            asked.reply().ok()?.value32()?.next()
        };
        active().into_iter().filter(|&id| id != x11rb::NONE).collect()
    }

    /// The focus stays where the player may be typing. Only activating brings back a minimised window, though.
    fn raise(&self, window: &xcap::Window) {
        let Ok(id) = window.id() else { return };
        let _ = match self.locate(window) {
            Ok(_) => self.ask_manager(b"_NET_RESTACK_WINDOW", id, [x11rb::NONE, StackMode::ABOVE.into()]),
            Err(_) => self.ask_manager(b"_NET_ACTIVE_WINDOW", id, [x11rb::CURRENT_TIME, x11rb::NONE]),
        };
    }
}
