//! The mouse on macOS.

use enigo::{Button, Coordinate, Direction, Enigo, Mouse};
use objc2_core_graphics::{CGEventSource, CGEventSourceStateID, CGMouseButton};

use crate::device::Trouble;
use crate::device::desktop::ScreenPoint;
use crate::device::desktop::platform::enigo_setup;
use crate::device::desktop::system::{Pointer, PointerState};

pub(crate) struct SystemPointer {
    enigo: Enigo,
}

impl SystemPointer {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        let enigo = enigo_setup::connect()?;
        Ok(Self { enigo })
    }
}

impl Pointer for SystemPointer {
    fn state(&self) -> PointerState {
        let is_down = |button| CGEventSource::button_state(CGEventSourceStateID::CombinedSessionState, button);
        // Left, right, middle and the two at the side.
        let is_button_down = (0..5).map(CGMouseButton).any(is_down);
        PointerState { at: self.enigo.location().ok().map(|(x, y)| ScreenPoint { x, y }), is_button_down }
    }

    fn move_to(&mut self, target: ScreenPoint) {
        let _ = self.enigo.move_mouse(target.x, target.y, Coordinate::Abs);
    }

    /// macOS swaps a real mouse's buttons before they become events.
    fn are_buttons_swapped(&mut self) -> bool {
        false
    }

    fn send(&mut self, button: Button, direction: Direction) -> enigo::InputResult<()> {
        self.enigo.button(button, direction)
    }
}
