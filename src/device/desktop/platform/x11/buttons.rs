//! The mouse's buttons on X11.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask};

use super::Platform;
use crate::device::Trouble;

pub(crate) struct Buttons {
    platform: Platform,
    /// `None` until it has been asked for.
    is_swapped: Option<bool>,
}

impl Buttons {
    pub(crate) fn connect() -> Result<Self, Trouble> {
        Ok(Self { platform: Platform::connect()?, is_swapped: None })
    }

    pub(crate) fn is_any_down(&self) -> bool {
        let reply =
            self.platform.connection.query_pointer(self.platform.root).ok().and_then(|asked| asked.reply().ok());
        reply
            .is_some_and(|reply| reply.mask.intersects(KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3))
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
