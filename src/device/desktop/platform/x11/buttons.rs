//! The mouse's buttons on X11.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask};

use super::Platform;
use crate::device::Trouble;
use crate::device::desktop::ScreenPoint;

pub(crate) struct Buttons {
    platform: Platform,
    /// `None` until it has been asked for.
    is_swapped: Option<bool>,
}

impl Buttons {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        Ok(Self { platform: Platform::connect()?, is_swapped: None })
    }

    /// The pointer's place, and whether any button is down. One answer has both, which saves each tap a round trip.
    pub(crate) fn state(&self) -> Option<(ScreenPoint, bool)> {
        let reply = self.platform.connection.query_pointer(self.platform.root).ok()?.reply().ok()?;
        let is_down = reply.mask.intersects(KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3);
        Some((ScreenPoint { x: reply.root_x.into(), y: reply.root_y.into() }, is_down))
    }

    /// Desktops swap each real mouse's buttons, which leaves ours alone. This is the swap that `xmodmap` makes for all.
    pub(crate) fn are_swapped(&mut self) -> bool {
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
}
