//! The stand-in's scrcpy server: its sockets, and the messages that it takes.

use std::io::{self, Read, Write};
use std::net::TcpStream;

use super::StandIn;
use crate::imaging::Pixel;

const RESET_VIDEO: u8 = 17;

#[derive(Default)]
pub(in crate::device::android) struct Server {
    /// The longest side that its video may have.
    pub(super) video_side: Option<u32>,
    /// The video's socket is opened first.
    pub(super) sockets_opened: u32,
    /// The size that touches have to name, once there is video.
    pub(super) video_size: Option<(u32, u32)>,
    pub(super) is_reset_asked: bool,
}

impl StandIn {
    /// Only the first socket is greeted.
    pub(super) fn scrcpy_socket(&self, stream: &mut TcpStream, name: &str) -> io::Result<()> {
        let opened = self.phone().servers.get_mut(name).map(|server| {
            server.sockets_opened += 1;
            (server.sockets_opened, server.video_side)
        });
        stream.write_all(if matches!(opened, Some((1, _))) { b"OKAY\0" } else { b"OKAY" })?;
        match opened {
            #[cfg(feature = "video")]
            Some((1, Some(side))) => self.stream_video(stream, name, side),
            _ => self.touches(stream, name),
        }
    }

    /// The next touch message. Any resets of the video before it are passed on.
    fn next_touch(&self, stream: &mut TcpStream, name: &str) -> io::Result<[u8; 32]> {
        loop {
            let mut message = [0; 32];
            stream.read_exact(&mut message[..1])?;
            if message[0] != RESET_VIDEO {
                return stream.read_exact(&mut message[1..]).map(|()| message);
            }
            self.phone().servers.get_mut(name).into_iter().for_each(|server| server.is_reset_asked = true);
        }
    }

    fn touches(&self, stream: &mut TcpStream, name: &str) -> io::Result<()> {
        let lasts = self.phone().scrcpy_lasts;
        for _ in (0..lasts).take_while(|_| self.phone().is_connected) {
            let down = self.next_touch(stream, name)?;
            if let Some(at) = self.place_of(down, name) {
                self.phone().finger_down(at);
            }
            let next = self.next_touch(stream, name)?;
            let is_drag = next[..2] == [2, 2];
            let (last_touch, up) = if is_drag { (next, self.next_touch(stream, name)?) } else { (down, next) };
            assert_eq!((&down[..2], &up[..2]), (&[2, 0][..], &[2, 1][..]), "a touch goes down and comes up");
            assert_eq!(last_touch[2..22], up[2..22], "the same finger comes up where it was");
            assert!(down[22..24] == [255, 255] && last_touch[22..24] == [255, 255], "it presses fully");
            if !self.phone().servers.contains_key(name) {
                return Ok(());
            } else if let Some((down, up)) = self.place_of(down, name).zip(self.place_of(up, name)) {
                self.phone().touch(down, up, std::time::Duration::ZERO);
            }
        }
        Ok(())
    }

    /// Where on the screen a touch lands, unless it is ignored.
    fn place_of(&self, message: [u8; 32], name: &str) -> Option<Pixel> {
        let phone = self.phone();
        let (video_size, screen) = (phone.servers.get(name)?.video_size, phone.screen_size());
        let [width, height] = [18, 20].map(|at| u32::from(u16::from_be_bytes([message[at], message[at + 1]])));
        // With video, a place is in the video's pixels, and one that is meant for another size is ignored.
        let is_for_other_size = |size| size != (width, height) || (width > height) != (screen.0 > screen.1);
        let (across, along) =
            video_size.map_or((1.0, 1.0), |_| (screen.0 as f32 / width as f32, screen.1 as f32 / height as f32));
        let number = |at: usize| i32::from_be_bytes(message[at..at + 4].try_into().unwrap()) as f32;
        (!phone.ignores_scrcpy && !video_size.is_some_and(is_for_other_size))
            .then(|| Pixel::new(number(10) * across, number(14) * along))
    }
}
