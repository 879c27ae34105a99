//! H.264 packets in, grey frames out.

use openh264::decoder::{DecodeOptions, Flush};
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
    /// The frame may be that of the packet before.
    ///
    /// OpenH264 holds the first picture of a High or Main stream back, in case of B-frames. Flushing it out keeps most
    /// streams in step from then on. With `pic_order_cnt_type` 0 it holds every picture back. Those must not be flushed,
    /// since each flush leaks one of its few buffers.
    pub(super) fn decode(&mut self, Packet { kind, data, .. }: Packet) -> Result<Option<Frame>, Damaged> {
        match (kind, self.running.take()) {
            (Kind::Config, _) => {
                self.config = data;
                Ok(None)
            }
            (Kind::Frame, None) => Err(Damaged),
            (Kind::Keyframe, None) => {
                let decoder = openh264::decoder::Decoder::new().map_err(|_| Damaged)?;
                self.run(decoder, &[&self.config[..], &data].concat(), Flush::Flush)
            }
            (_, Some(decoder)) => self.run(decoder, &data, Flush::NoFlush),
        }
    }

    /// Keeps the decoder only if all goes well. Patching over damage would show tiles as they no longer are.
    fn run(
        &mut self,
        mut decoder: openh264::decoder::Decoder,
        data: &[u8],
        flush: Flush,
    ) -> Result<Option<Frame>, Damaged> {
        let frame = decoder
            .decode_with_options(data, DecodeOptions::new().flush_after_decode(flush))
            .map_err(|_| Damaged)?
            .and_then(|picture| greys_of(&picture));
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

#[test]
fn a_hardware_encoders_stream_is_decoded_to_its_end_and_one_frame_late_at_most() {
    let stream: &[u8] = include_bytes!("../../../../tests/fixtures/poc-zero.scrcpy");
    let (mut packets, mut decoder) = (super::Packets::open(stream, 3).unwrap(), Decoder::default());
    let number = |frame: Frame| ((f32::from(frame.row(30)[30]) - 20.0) / 5.0).round() as u32;
    let decode = |packet| decoder.decode(packet).ok().expect("it is not damaged").map(number);
    let shown: Vec<Option<u32>> = std::iter::from_fn(|| packets.next().ok()).map(decode).collect();
    assert_eq!(shown, [None, Some(0), None].into_iter().chain((1..39).map(Some)).collect::<Vec<_>>());
}
