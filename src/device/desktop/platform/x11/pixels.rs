//! A window's pixels on X11, through shared memory where the server has it. That halves the time of a look.

use std::fs::File;

use memmap2::Mmap;
use x11rb::connection::Connection;
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat, ImageOrder, Rectangle};
use x11rb::reexports::x11rb_protocol::parse_display::parse_display;
use x11rb::rust_connection::RustConnection;

use crate::imaging::Frame;

/// It belongs to one connection, whose end frees the server's side of it.
#[derive(Default)]
pub(super) enum SharedMemory {
    #[default]
    NotAsked,
    Segment(Seg, Mmap),
    /// As with a server on another computer.
    Unavailable,
}

impl SharedMemory {
    /// `None` on any failure, and for any pixel format but the usual BGRX, which needs no converting.
    pub(super) fn capture(&mut self, connection: &RustConnection, window: u32, part: Rectangle) -> Option<Frame> {
        let Rectangle { x, y, width, height } = part;
        let length = 4 * usize::from(width) * usize::from(height);
        let frame_of = |depth: u8, bytes: &[u8]| {
            let is_bgrx = matches!(depth, 24 | 32) && connection.setup().image_byte_order == ImageOrder::LSB_FIRST;
            Frame::from_rgba(width.into(), height.into(), bytes).filter(|_| is_bgrx)
        };
        self.make_room(connection, length);
        if let Self::Segment(segment, memory) = self {
            let format = ImageFormat::Z_PIXMAP.into();
            let asked = connection.shm_get_image(window, x, y, width, height, u32::MAX, format, *segment, 0);
            let image = asked.ok()?.reply().ok()?;
            return frame_of(image.depth, memory.get(..image.size as usize)?);
        }
        let image =
            connection.get_image(ImageFormat::Z_PIXMAP, window, x, y, width, height, u32::MAX).ok()?.reply().ok()?;
        frame_of(image.depth, &image.data)
    }

    fn make_room(&mut self, connection: &RustConnection, length: usize) {
        match self {
            Self::Segment(segment, memory) if memory.len() < length => drop(connection.shm_detach(*segment)),
            Self::NotAsked => {}
            Self::Segment(..) | Self::Unavailable => return,
        }
        *self = Self::ask_for(connection, length).unwrap_or(Self::Unavailable);
    }

    fn ask_for(connection: &RustConnection, length: usize) -> Option<Self> {
        // The memory comes as a file descriptor, which only a local socket carries. Waiting for one on another would hang.
        parse_display(None).ok().filter(|display| display.host.is_empty())?;
        let segment = connection.generate_id().ok()?;
        let reply = connection.shm_create_segment(segment, length.try_into().ok()?, false).ok()?.reply().ok()?;
        // SAFETY: the server writes to it only between a request and its reply, when nothing here reads it.
        let memory = unsafe { Mmap::map(&File::from(reply.shm_fd)) }.ok()?;
        Some(Self::Segment(segment, memory))
    }
}
