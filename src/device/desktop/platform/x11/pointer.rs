//! The mouse on X11.

use enigo::{Button, Coordinate, Direction, Enigo, Mouse};
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask};

use super::Platform;
use crate::device::desktop::ScreenPoint;
use crate::device::desktop::mouse::Pointer;

pub(crate) struct SystemPointer {
    enigo: Enigo,
    platform: Platform,
}

impl SystemPointer {
    pub(crate) fn around(enigo: Enigo) -> Result<Self, String> {
        Platform::connect().map(|platform| Self { enigo, platform })
    }
}

impl Pointer for SystemPointer {
    fn location(&self) -> Option<ScreenPoint> {
        self.enigo.location().ok().map(|(x, y)| ScreenPoint { x, y })
    }

    fn move_to(&mut self, target: ScreenPoint) {
        let _ = self.enigo.move_mouse(target.x, target.y, Coordinate::Abs);
    }

    /// Desktops swap each real mouse's buttons, which leaves ours alone. This is the swap that `xmodmap` makes for all.
    fn are_buttons_swapped(&self) -> bool {
        let mapping = self.platform.connection.get_pointer_mapping().ok().and_then(|asked| asked.reply().ok());
        mapping.is_some_and(|mapping| mapping.map.get(2) == Some(&1))
    }

    fn is_any_button_down(&self) -> bool {
        let state =
            self.platform.connection.query_pointer(self.platform.root).ok().and_then(|asked| asked.reply().ok());
        state
            .is_some_and(|state| state.mask.intersects(KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3))
    }

    fn send(&mut self, button: Button, direction: Direction) -> enigo::InputResult<()> {
        self.enigo.button(button, direction)
    }
}
