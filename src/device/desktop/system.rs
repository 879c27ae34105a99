//! What is asked of a system's windows, mouse and keys. The answers are facts: decisions are made above it, where they are tested.

use enigo::{Button, Direction};

use super::geometry::{ScreenPoint, ScreenRect};
use crate::device::{Activity, DeviceError, Key, Rights, Trouble, WindowName, is_own_title};
use crate::imaging::Frame;

#[derive(Clone, Debug)]
pub(crate) struct Listed<H> {
    pub(super) handle: H,
    pub(crate) name: WindowName,
    pub(super) kind: Kind,
}

impl<H> Listed<H> {
    /// Whether it or its owner has one of these ids. An emulator lays windows of its own over the game, which all count
    /// as the emulator.
    pub(super) fn is_among(&self, ids: &[u32]) -> bool {
        ids.iter().any(|&id| id == self.name.id || self.kind == Kind::OwnedBy(id))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Ordinary,
    /// On Windows: it belongs to the window with this id and stays above it, as BlueStacks' keymap overlay does.
    OwnedBy(u32),
    /// On macOS: it lies on a layer above the ordinary ones, as the Dock does.
    Floating,
}

pub(crate) trait WindowSystem {
    type Handle: Clone;

    /// Whether the capture of a window that is wholly on the screen shows the window itself.
    /// Otherwise it shows whatever the monitor has in the window's place.
    const CAPTURES_OWN_PIXELS: bool;

    /// Topmost first.
    fn windows(&self) -> Result<Vec<Listed<Self::Handle>>, Trouble>;

    /// The parts of the desktop that can each be captured in one piece.
    fn screens(&self) -> Vec<ScreenRect>;

    fn monitors(&self) -> Vec<ScreenRect> {
        self.screens()
    }

    /// A monitor less its taskbar. Only Windows lets a new window lie under that.
    #[cfg(feature = "gui")]
    fn work_area(&self, monitor: ScreenRect) -> ScreenRect {
        monitor
    }

    fn locate(&self, window: &Self::Handle) -> Result<ScreenRect, DeviceError>;

    /// Captures the part `shown` of a window that lies at `whole`. That part is on the screen with this index.
    fn capture(
        &self,
        window: &Self::Handle,
        whole: ScreenRect,
        screen: usize,
        shown: ScreenRect,
    ) -> Result<Frame, DeviceError>;

    /// The ids of the windows that a click there may be for, with the likeliest last. The answer may be as old as the
    /// last call of `locate`.
    fn click_takers(&self, point: ScreenPoint) -> Vec<u32>;

    /// The ids of the windows that a key may be for. It is empty if none has the keyboard.
    fn key_takers(&self) -> Vec<u32>;

    /// `locate`, and `click_takers` at each point. Every tap needs both, so a system may ask for them together.
    fn locate_with_takers(
        &self,
        window: &Self::Handle,
        points: &[ScreenPoint],
    ) -> Result<(ScreenRect, Vec<Vec<u32>>), DeviceError> {
        Ok((self.locate(window)?, points.iter().map(|&point| self.click_takers(point)).collect()))
    }

    /// The id and the place of each window that is titled as arrowbot's own.
    fn own_windows(&self) -> Vec<(u32, ScreenRect)> {
        let own = self.windows().unwrap_or_default().into_iter().filter(|window| is_own_title(&window.name.title));
        own.filter_map(|window| Some((window.name.id, self.locate(&window.handle).ok()?))).collect()
    }

    fn rights(&self, _window: &Self::Handle) -> Option<Rights> {
        None
    }

    /// Asks for a window to be shown above the others, which may happen late or never.
    fn raise(&self, window: &Self::Handle);
}

/// What is asked of a system's mouse.
pub(super) trait Pointer: Send + 'static {
    /// `None` if the system will not say, as on a locked screen.
    fn place(&self) -> Option<ScreenPoint>;
    /// The place, and whether any button is down.
    fn state(&self) -> (Option<ScreenPoint>, bool);
    /// A failure shows when the place is read back.
    fn move_to(&mut self, target: ScreenPoint);
    /// Whether the player has the left and the right button swapped, in a way that holds for `send` too.
    fn are_buttons_swapped(&mut self) -> bool;
    fn send(&mut self, button: Button, direction: Direction) -> enigo::InputResult<()>;
}

/// What a poll of the system found.
#[derive(Clone, Debug, Default)]
pub(super) struct Poll {
    /// In order, whether each went or is down. One may be given again while it still holds.
    pub(super) hotkeys: Vec<(Key, bool)>,
    /// How many other keys are down.
    pub(super) keys_held: usize,
    /// What came and may have gone since the last poll.
    pub(super) passing: Option<Activity>,
    /// The presses of a mouse button since the last poll, whoever made them.
    pub(super) clicks: u32,
}
