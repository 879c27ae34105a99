//! The mouse on X11. enigo makes two round trips for each event, which set the pace, so events go over our own connection.

use enigo::{Button, Direction, InputError};
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, ConnectionExt, KeyButMask, MOTION_NOTIFY_EVENT,
};
use x11rb::protocol::xtest::ConnectionExt as _;

use super::Platform;
use crate::device::Trouble;
use crate::device::desktop::ScreenPoint;
use crate::device::desktop::platform::no_mouse;
use crate::device::desktop::system::{Pointer, PointerState};

/// The detail of a move to a place, and not by a distance.
const ABSOLUTE: u8 = 0;

pub(crate) struct SystemPointer {
    platform: Platform,
    /// `None` until it has been asked for.
    is_swapped: Option<bool>,
}

impl SystemPointer {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        let platform = Platform::connect()?;
        platform.connection.xtest_get_version(2, 1).map_err(no_mouse)?.reply().map_err(no_mouse)?;
        Ok(Self { platform, is_swapped: None })
    }

    fn fake(&self, event: u8, detail: u8, ScreenPoint { x, y }: ScreenPoint) -> Result<(), ReplyError> {
        let Platform { connection, root, .. } = &self.platform;
        let [x, y] = [x, y].map(|place| place.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        connection.xtest_fake_input(event, detail, x11rb::CURRENT_TIME, *root, x, y, 0)?;
        Ok(())
    }

    fn fake_button(&self, button: Button, direction: Direction) -> Result<(), ReplyError> {
        let (number, anywhere) = (if button == Button::Right { 3 } else { 1 }, ScreenPoint { x: 0, y: 0 });
        if direction != Direction::Release {
            self.fake(BUTTON_PRESS_EVENT, number, anywhere)?;
        }
        if direction != Direction::Press {
            self.fake(BUTTON_RELEASE_EVENT, number, anywhere)?;
        }
        Ok(())
    }

    fn wait_for_server(&self) -> Result<(), ReplyError> {
        self.platform.connection.get_input_focus()?.reply().map(drop)
    }
}

fn not_sent(_: ReplyError) -> InputError {
    InputError::Simulate("the display does not answer")
}

impl Pointer for SystemPointer {
    fn state(&self) -> PointerState {
        let reply =
            self.platform.connection.query_pointer(self.platform.root).ok().and_then(|asked| asked.reply().ok());
        reply.map_or_else(PointerState::default, |reply| PointerState {
            at: Some(ScreenPoint { x: reply.root_x.into(), y: reply.root_y.into() }),
            is_button_down: reply.mask.intersects(KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3),
        })
    }

    fn move_to(&mut self, target: ScreenPoint) {
        // It leaves with the question that follows.
        let _ = self.fake(MOTION_NOTIFY_EVENT, ABSOLUTE, target);
    }

    /// Desktops swap each real mouse's buttons, which leaves ours alone. This is the swap that `xmodmap` makes for all.
    fn are_buttons_swapped(&mut self) -> bool {
        let connection = &self.platform.connection;
        // The only events that come unasked are those that tell of a new mapping.
        while let Ok(Some(_)) = connection.poll_for_event() {
            self.is_swapped = None;
        }
        *self.is_swapped.get_or_insert_with(|| {
            let mapping = connection.get_pointer_mapping().ok().and_then(|asked| asked.reply().ok());
            mapping.is_some_and(|mapping| mapping.map.get(2) == Some(&1))
        })
    }

    fn send(&mut self, button: Button, direction: Direction) -> enigo::InputResult<()> {
        // A press and a gap are timed from when the server has the event, and a release must outlive the process.
        self.fake_button(button, direction).and_then(|()| self.wait_for_server()).map_err(not_sent)
    }
}
