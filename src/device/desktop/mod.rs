//! A window on this computer's desktop, captured from the screen and clicked with the mouse.
//!
//! `platform` only reports facts and passes on requests. The decisions lie above it, in `search`, `view`, `tracker`, `mouse`
//! and `listener`, and are tested on any system against stand-ins.

mod capturer;
mod geometry;
mod listener;
mod mouse;
#[cfg(feature = "gui")]
mod placement;
mod platform;
mod search;
#[cfg(test)]
mod stand_in;
mod system;
mod tracker;
mod view;
mod whereabouts;
mod window_list;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use capturer::Capturer;
pub(crate) use geometry::{ScreenPoint, ScreenRect};
pub(crate) use listener::{Hearing, Listener};
use mouse::Mouse;
use platform::Platform;
pub(crate) use search::{FindBoard, FoundWindow, Miss, PassedOver, SearchError, WindowSearch};
use system::WindowSystem;
use tracker::Tracker;
use view::{CapturedAt, View};

use super::{
    Abilities, Activity, Capture, Description, DeviceError, Health, Input, Player, Presence, RealClock, Screen,
    Trouble, Warning,
};
use crate::imaging::{Frame, Gesture, Pixel};

/// The slowest system takes 1.5 s for a picture.
const CAPTURE_TIMEOUT: Duration = Duration::from_secs(4);

type Handle = <Platform as WindowSystem>::Handle;
pub(crate) type Listed = system::Listed<Handle>;

/// The desktop, before a window has been chosen.
pub(crate) struct Desktop {
    platform: Platform,
}

/// One window, and the mouse and keyboard that are shared with the player.
pub(crate) struct DesktopWindow {
    desktop: Desktop,
    mouse: Mouse,
    hearing: Hearing,
    listed: Listed,
    latest: Option<CapturedAt>,
    /// The capture thread works on a copy, so that it never hangs with the lock held.
    tracker: Arc<Mutex<Tracker<Handle>>>,
    capturer: Capturer<Platform, (Frame, CapturedAt, Listed)>,
    /// Whether a click of the player's has been noticed, and not yet reported.
    has_clicked: bool,
    warnings: Vec<Warning>,
}

impl Desktop {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        Platform::connect().map(|platform| Self { platform })
    }

    /// What kind of display this is, and what that rules out.
    pub(crate) fn describe(&self) -> String {
        let screens: Vec<String> =
            self.platform.screens().iter().map(|s| format!("{}×{} at {},{}", s.width, s.height, s.x, s.y)).collect();
        format!("{}; {}", self.platform.describe(), screens.join(", "))
    }

    /// A reason that windows may be missing from the list.
    pub(crate) fn caveat(&self) -> Option<Trouble> {
        self.platform.is_wayland().then_some(Trouble::WaylandHidesWindows)
    }

    /// Checks that a click goes to the window that is seen in its place, or that the player accepts the risk.
    pub(crate) fn check_clicks_are_safe(&self, allow_xwayland: bool) -> Result<(), Trouble> {
        if self.platform.is_wayland() && !allow_xwayland { Err(Trouble::WaylandMisleadsClicks) } else { Ok(()) }
    }

    /// Whether this program may see other windows, and move the mouse.
    pub(crate) fn check_permissions(&self) -> Result<(), Trouble> {
        self.platform.check_capture_permission()?;
        Mouse::connect().map(drop)
    }

    /// A bot that was killed in mid-click leaves its button down, which would pass for the player's and pause the next.
    pub(crate) fn lift_abandoned_button(&self) {
        // The game's button lies low in its window, so the middle of the screen's top edge is far from it.
        let top = self
            .platform
            .screens()
            .first()
            .map(|screen| ScreenPoint { x: screen.x + screen.width.cast_signed() / 2, y: screen.y });
        // If the mouse cannot be had, opening the window says so.
        if let (Some(top), Ok(mut mouse)) = (top, Mouse::connect()) {
            mouse.lift_if_down(top);
        }
    }

    pub(crate) fn find_windows<E>(
        &self,
        search: &mut WindowSearch,
        text: Option<&str>,
        find_board: FindBoard<'_, E>,
    ) -> Result<Vec<FoundWindow>, SearchError<E>> {
        self.platform.check_capture_permission().map_err(SearchError::CannotList)?;
        search.find(&self.platform, &RealClock::start(), text, find_board)
    }

    pub(crate) fn window_with_id(&self, id: u32) -> Option<Listed> {
        self.platform.windows().ok()?.into_iter().find(|window| window.name.id == id)
    }

    /// `asked_for` is the text by which the player named the window, if they did.
    pub(crate) fn open(
        self,
        listed: Listed,
        asked_for: Option<&str>,
        hearing: Hearing,
    ) -> Result<DesktopWindow, Trouble> {
        let tracker = Tracker::new(&self.platform, listed.clone(), asked_for, Instant::now());
        // Forget the clicks and keys that opened the puzzle, unless the player is now working in another window.
        if tracker.has_focus(&self.platform) != Some(false) {
            hearing.forget();
        }
        let rights = self.platform.rights(&listed.handle).filter(|rights| rights.may_block_clicks());
        let warnings = rights.map(Warning::FewerRights).into_iter().collect();
        Ok(DesktopWindow {
            desktop: self,
            mouse: Mouse::connect()?,
            hearing,
            tracker: Arc::new(Mutex::new(tracker)),
            listed,
            latest: None,
            capturer: Capturer::new(Platform::connect, CAPTURE_TIMEOUT),
            has_clicked: false,
            warnings,
        })
    }
}

/// The same for every process that shares this mouse.
pub(crate) fn mouse_name() -> String {
    Platform::mouse_name()
}

fn lock(tracker: &Mutex<Tracker<Handle>>) -> MutexGuard<'_, Tracker<Handle>> {
    tracker.lock().unwrap_or_else(PoisonError::into_inner)
}

impl DesktopWindow {
    fn view(&self) -> View<'_, Platform> {
        View { system: &self.desktop.platform, window: &self.listed }
    }

    /// A click would take the focus from wherever they are typing.
    fn check_player_is_away(&mut self) -> Result<(), DeviceError> {
        self.listen_for_clicks();
        let activity = self.hearing.heard().activity.or(self.has_clicked.then_some(Activity::HoldingButton));
        activity.map_or(Ok(()), |activity| Err(DeviceError::PlayerActive(activity)))
    }

    fn listen_for_clicks(&mut self) {
        let clicks = std::mem::take(&mut self.hearing.heard().clicks);
        self.has_clicked |= self.mouse.has_player_clicked(clicks);
    }

    fn reach(&self, places: &[Pixel]) -> Result<Vec<ScreenPoint>, DeviceError> {
        self.view().reach(self.latest.ok_or(DeviceError::Unavailable(Trouble::NotCaptured))?, places)
    }
}

impl Screen for DesktopWindow {
    fn describe(&self) -> Description {
        Description::Window(self.listed.name.clone())
    }

    fn request(&mut self, delay: Duration) {
        let shared = self.tracker.clone();
        self.capturer.request(delay, move |system| {
            let mut tracker = lock(&shared).clone();
            let found = tracker.window(system, Instant::now());
            *lock(&shared) = tracker;
            let window = found?;
            let (frame, captured_at) = View { system, window: &window }.capture()?;
            Ok((frame, captured_at, window))
        });
    }

    fn latest(&mut self, patience: Duration) -> Option<Capture> {
        let (captured, took) = self.capturer.latest(patience)?;
        self.latest = None;
        let frame = captured.map(|(frame, captured_at, window)| {
            self.latest = Some(captured_at);
            self.listed = window;
            frame
        });
        Some(Capture { frame, took, late_by: Duration::ZERO })
    }

    fn check_in_view(&self, places: &[Pixel]) -> Result<(), DeviceError> {
        self.reach(places).map(drop)
    }

    fn report_health(&mut self) -> Health {
        Health { warnings: std::mem::take(&mut self.warnings), video_breaks: 0 }
    }
}

impl Input for DesktopWindow {
    fn abilities(&self) -> Abilities {
        Abilities { has_pointer: true, rights: self.desktop.platform.rights(&self.listed.handle) }
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        self.check_player_is_away()?;
        match gesture {
            Gesture::Tap(at) => self.mouse.click(self.reach(&[at])?[0], press),
            Gesture::Point(at) => self.mouse.move_to(self.reach(&[at])?[0]),
            Gesture::Drag { from, to } => {
                let ends = self.reach(&[from, to])?;
                self.mouse.drag(ends[0], ends[1], press)
            }
            Gesture::SlideOff { from, to } => {
                let ends = self.reach(&[from, to])?;
                self.mouse.slide_off(ends[0], ends[1], press)
            }
        }
    }
}

impl Presence for DesktopWindow {
    fn player(&mut self) -> Player {
        // A pause takes no pictures, and is just when the player may open a second game.
        lock(&self.tracker).keep_up(&self.desktop.platform, Instant::now());
        self.listen_for_clicks();
        let (heard, seen) = (self.hearing.heard().activity.take(), self.mouse.watch_player());
        // With no listener, a quick click could hide in any move.
        let is_unheard = seen.has_moved && !self.hearing.is_listening();
        let has_clicked = std::mem::take(&mut self.has_clicked) || seen.is_holding;
        let is_on_game = || {
            let window = self.desktop.platform.locate(&self.listed.handle);
            // A window that has gone may be back under another id, and anywhere.
            window
                .ok()
                .is_none_or(|window| [seen.was_at, seen.at].into_iter().flatten().any(|point| window.contains(point)))
        };
        let is_in_corner = |point: ScreenPoint| point.is_in_corner(&self.desktop.platform.screens());
        Player {
            activity: seen
                .has_moved
                .then_some(Activity::MovingMouse)
                .or(has_clicked.then_some(Activity::HoldingButton))
                .or(heard),
            has_clicked: (has_clicked || is_unheard) && is_on_game(),
            has_pressed: has_clicked || is_unheard || heard.is_some(),
            is_in_corner: seen.has_moved && seen.at.is_some_and(is_in_corner),
        }
    }

    /// The tracker knows of a game that has been opened again during a pause.
    fn has_focus(&self) -> Option<bool> {
        lock(&self.tracker).has_focus(&self.desktop.platform)
    }
}
