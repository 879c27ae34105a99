//! The mouse on X11.

use enigo::{Button, Coordinate, Direction, Enigo, Mouse};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask};

use super::Platform;
use crate::device::desktop::ScreenPoint;
use crate::device::desktop::mouse::{Pointer, PointerState};

pub(crate) struct SystemPointer {
    enigo: Enigo,
    platform: Platform,
    /// `None` until it has been asked for.
    is_swapped: Option<bool>,
}

impl SystemPointer {
    pub(crate) fn around(enigo: Enigo) -> Result<Self, String> {
        Platform::connect().map(|platform| Self { enigo, platform, is_swapped: None })
    }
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
        let _ = self.enigo.move_mouse(target.x, target.y, Coordinate::Abs);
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
        self.enigo.button(button, direction)
    }
}
