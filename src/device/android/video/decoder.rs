//! H.264 packets in, grey frames out.

use openh264::formats::YUVSource;

use super::packets::{Kind, Packet};
use crate::imaging::Frame;

/// A picture could not be decoded, and none can be until the next keyframe.
pub(super) struct Damaged;

#[derive(Default)]
pub(super) struct Decoder {
    config: Vec<u8>,
    /// `None` until a keyframe comes.
    running: Option<openh264::decoder::Decoder>,
}

impl Decoder {
    pub(super) fn decode(&mut self, Packet { kind, data, .. }: Packet) -> Result<Option<Frame>, Damaged> {
        match (kind, self.running.take()) {
            (Kind::Config, _) => {
                self.config = data;
                Ok(None)
            }
            (Kind::Frame, None) => Err(Damaged),
            (Kind::Keyframe, None) => {
                let decoder = openh264::decoder::Decoder::new().map_err(|_| Damaged)?;
                self.run(decoder, &[&self.config[..], &data].concat())
            }
            (_, Some(decoder)) => self.run(decoder, &data),
        }
    }

    /// Keeps the decoder only if all goes well. Patching over damage would show tiles as they no longer are.
    fn run(&mut self, mut decoder: openh264::decoder::Decoder, data: &[u8]) -> Result<Option<Frame>, Damaged> {
        let frame = decoder.decode(data).map_err(|_| Damaged)?.and_then(|picture| greys_of(&picture));
        self.running = Some(decoder);
        Ok(frame)
    }
}

/// The Y plane as it is. Its range is usually 16 to 235, which the reader does not mind.
fn greys_of(picture: &impl YUVSource) -> Option<Frame> {
    let ((width, height), (stride, ..)) = (picture.dimensions(), picture.strides());
    let rows: Option<Vec<&[u8]>> = (0..height).map(|y| picture.y().get(y * stride..y * stride + width)).collect();
    Frame::from_greys(width as u32, height as u32, rows?.concat())
}
