//! A window on this computer's desktop, captured from the screen and clicked with the mouse.

mod geometry;
mod listener;
mod mouse;
#[cfg(feature = "gui")]
mod onlooker;
mod platform;
mod search;
#[cfg(test)]
mod stand_in;
mod system;
mod view;
mod whereabouts;
mod window_list;

use std::time::{Duration, Instant};

pub(crate) use geometry::{ScreenPoint, ScreenRect};
pub(crate) use listener::{Listener, Presence};
use mouse::{Mouse, Pointer};
use platform::{Platform, SystemPointer};
pub(crate) use search::{FindBoard, Miss, PassedOver, SearchError, WindowSearch};
#[cfg(feature = "gui")]
pub(crate) use system::OWN_TITLE;
use system::WindowSystem;
use view::{CapturedAt, View};

use super::{Activity, Description, Device, DeviceError, Player, RealClock, Rights, SideCapture, Trouble, Warning};
use crate::imaging::{Frame, Gesture, Pixel};

const WAYLAND_CAVEAT: &str = "This is a Wayland session, where most windows can be neither seen nor clicked. \
                              Use `arrowbot play --adb`, or log in with X11.";
/// Checks of many places that take longer, as on a distant display, are out of date by their end. Taps then go one at a
/// time for a while, each after a check of its own.
const LONGEST_CHECK: Duration = Duration::from_millis(25);
const SINGLE_TAPS_FOR: Duration = Duration::from_secs(2);

pub(crate) type Listed = system::Listed<<Platform as WindowSystem>::Handle>;

/// The desktop, before a window has been chosen.
pub(crate) struct Desktop {
    platform: Platform,
}

/// One window, and the mouse and keyboard that are shared with the player.
pub(crate) struct DesktopWindow {
    desktop: Desktop,
    mouse: Mouse,
    presence: Presence,
    listed: Listed,
    latest: Option<CapturedAt>,
    taps_singly_until: Instant,
    warnings: Vec<Warning>,
}

/// The errors that are plain text come from setting up. They are for the player, and name the next step.
impl Desktop {
    pub(crate) fn connect() -> Result<Self, String> {
        Platform::connect().map(|platform| Self { platform })
    }

    /// What kind of display this is, and what that rules out.
    pub(crate) fn describe(&self) -> String {
        let screens: Vec<String> =
            self.platform.screens().iter().map(|s| format!("{}×{} at {},{}", s.width, s.height, s.x, s.y)).collect();
        format!("{}; {}", self.platform.describe(), screens.join(", "))
    }

    /// The same for every process that shares this mouse.
    pub(crate) fn mouse_name(&self) -> String {
        self.platform.mouse_name()
    }

    /// A reason that windows may be missing from the list.
    pub(crate) fn caveat(&self) -> Option<&'static str> {
        self.platform.is_wayland().then_some(WAYLAND_CAVEAT)
    }

    /// Checks that a click goes to the window that is seen in its place, or that the player accepts the risk.
    pub(crate) fn check_clicks_are_safe(&self, allow_xwayland: bool) -> Result<(), String> {
        if !self.platform.is_wayland() || allow_xwayland {
            return Ok(());
        }
        Err("this is a Wayland session, where a click can land on a window that arrowbot cannot see. Use \
             `arrowbot play --adb`, or log in with X11. To play a window at that risk, keep everything else away from \
             it, and put `allow_xwayland = true` in the settings"
            .to_owned())
    }

    /// Whether this program may see other windows, and move the mouse.
    pub(crate) fn check_permissions(&self) -> Result<(), String> {
        self.platform.check_capture_permission()?;
        Mouse::connect().map(drop)
    }

    /// A bot that was killed in mid-click leaves its button down, which would pass for the player's and pause the next.
    pub(crate) fn lift_abandoned_button(&self) {
        // If the mouse cannot be had, opening the window says so.
        let _ = Mouse::connect().map(|mut mouse| mouse.lift_if_down());
    }

    pub(crate) fn find_window<E>(
        &self,
        search: &mut WindowSearch,
        text: Option<&str>,
        find_board: FindBoard<'_, E>,
    ) -> Result<Listed, SearchError<E>> {
        self.platform.check_capture_permission().map_err(SearchError::CannotList)?;
        search.find(&self.platform, &RealClock::start(), text, find_board)
    }

    pub(crate) fn open(self, listed: Listed, presence: Presence) -> Result<DesktopWindow, String> {
        // Whatever they did before now, they did to get here.
        presence.latest().take();
        let rights = self.platform.rights(&listed.handle).filter(|rights| rights.may_block_clicks());
        let warnings = rights.map(Warning::FewerRights).into_iter().collect();
        Ok(DesktopWindow {
            desktop: self,
            mouse: Mouse::connect()?,
            presence,
            listed,
            latest: None,
            taps_singly_until: Instant::now(),
            warnings,
        })
    }
}

impl DesktopWindow {
    fn view(&self) -> View<'_, Platform> {
        View { system: &self.desktop.platform, window: &self.listed }
    }

    /// A click would take the focus from wherever they are typing.
    fn check_player_is_away(&self) -> Result<(), DeviceError> {
        self.presence.latest().map_or(Ok(()), |activity| Err(DeviceError::PlayerActive(activity)))
    }

    fn reach(&self, places: &[Pixel]) -> Result<Vec<ScreenPoint>, DeviceError> {
        self.view().reach(self.latest.ok_or(DeviceError::Unavailable(Trouble::NotCaptured))?, places)
    }
}

impl Device for DesktopWindow {
    fn describe(&self) -> Description {
        Description::Window(self.listed.name.clone())
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        self.latest = None;
        let (frame, captured_at) = self.view().capture()?;
        self.latest = Some(captured_at);
        Ok(frame)
    }

    fn capture_aside(&mut self) -> SideCapture {
        let window = self.listed.clone();
        SideCapture::Job(Box::new(move || {
            // On a shared connection, every question of a tap would queue behind the pixels.
            let system =
                Platform::connect().map_err(|cause| DeviceError::Unavailable(Trouble::CaptureFailed { cause }))?;
            View { system: &system, window: &window }.capture().map(|(frame, _)| frame)
        }))
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        self.check_player_is_away()?;
        match gesture {
            Gesture::Tap(at) => self.mouse.click(self.reach(&[at])?[0], press),
            Gesture::Drag { from, to } => {
                let ends = self.reach(&[from, to])?;
                self.mouse.drag(ends[0], ends[1], press)
            }
        }
    }

    fn tap_at_once(&mut self, places: &[Pixel]) -> Option<Result<(), DeviceError>> {
        let began = Instant::now();
        (SystemPointer::KEEPS_ORDER && began >= self.taps_singly_until).then(|| {
            self.check_player_is_away()?;
            let points = self.reach(places)?;
            if began.elapsed() > LONGEST_CHECK {
                self.taps_singly_until = Instant::now() + SINGLE_TAPS_FOR;
                return Err(DeviceError::Unavailable(Trouble::NotCaptured));
            }
            self.mouse.click_at_once(&points)
        })
    }

    fn check_reach(&self, places: &[Pixel]) -> Result<(), DeviceError> {
        self.reach(places).map(drop)
    }

    fn aim(&mut self, place: Pixel) -> Result<bool, DeviceError> {
        self.mouse.move_to(self.reach(&[place])?[0]).map(|()| true)
    }

    fn rights(&self) -> Option<Rights> {
        self.desktop.platform.rights(&self.listed.handle)
    }

    fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    fn player(&mut self) -> Player {
        let heard = self.presence.latest().take();
        match self.mouse.moved_by_player() {
            Some(point) if point.is_in_corner(&self.desktop.platform.screens()) => Player::InCorner,
            Some(_) => Player::Active(Activity::MovingMouse),
            None if self.mouse.is_held_by_player() => Player::Active(Activity::HoldingButton),
            None => heard.map_or(Player::Idle, Player::Active),
        }
    }
}
