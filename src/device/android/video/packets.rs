//! How scrcpy's server frames its H.264 stream. Versions 3 and 4 differ.

use std::io::{self, Read};
use std::time::Duration;

use crate::device::android::adb::read_bytes;

/// Far more than a keyframe of any screen. A longer length means that the framing is lost.
const LONGEST_PACKET: u32 = 8 << 20;
const TIME_BITS: u64 = (1 << 61) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The parameters of the pictures that follow, their size among them.
    Config,
    /// A picture that rests on no earlier one.
    Keyframe,
    Frame,
}

pub(super) struct Packet {
    pub(super) kind: Kind,
    /// When its picture was taken, on the device's clock. A config has no time.
    pub(super) taken_at: Duration,
    pub(super) data: Vec<u8>,
}

pub(super) struct Packets<R> {
    source: R,
    /// From version 4 the size comes in packets of its own, whose flag has moved the others down a bit.
    has_size_packets: bool,
}

impl<R: Read> Packets<R> {
    pub(super) fn open(mut source: R, major_version: u32) -> io::Result<Self> {
        let has_size_packets = major_version >= 4;
        if &read_bytes(&mut source)? != b"h264" {
            return Err(io::Error::other("the video is not H.264"));
        }
        if !has_size_packets {
            let _size = read_bytes::<8>(&mut source)?;
        }
        Ok(Self { source, has_size_packets })
    }

    /// The sizes are passed over, since each config has its own.
    pub(super) fn next(&mut self) -> io::Result<Packet> {
        let (flags, length) = loop {
            let flags = u64::from_be_bytes(read_bytes(&mut self.source)?);
            let length = u32::from_be_bytes(read_bytes(&mut self.source)?);
            if !self.has_size_packets || flags >> 63 == 0 {
                break (flags, length);
            }
        };
        if length > LONGEST_PACKET {
            return Err(io::Error::other("the video is garbled"));
        }
        let kind = match flags >> (62 - u32::from(self.has_size_packets)) {
            0 => Kind::Frame,
            1 => Kind::Keyframe,
            _ => Kind::Config,
        };
        let mut data = vec![0; length as usize];
        self.source.read_exact(&mut data)?;
        Ok(Packet { kind, taken_at: Duration::from_micros(flags & TIME_BITS), data })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packet(flags: u64, data: &[u8]) -> Vec<u8> {
        [&(flags | 123_456).to_be_bytes()[..], &(data.len() as u32).to_be_bytes(), data].concat()
    }

    #[test]
    fn both_framings_give_the_same_packets() {
        let size = [0x8000_0000_u32, 480, 1040].map(u32::to_be_bytes).concat();
        let three =
            [b"h264".to_vec(), size[4..].to_vec(), packet(1 << 63, b"c"), packet(1 << 62, b"k"), packet(0, b"f")];
        let four =
            [b"h264".to_vec(), size.clone(), packet(1 << 62, b"c"), packet(1 << 61, b"k"), size, packet(0, b"f")];
        for (version, bytes) in [(3, three.concat()), (4, four.concat())] {
            let mut packets = Packets::open(&bytes[..], version).unwrap();
            let all: Vec<_> = std::iter::from_fn(|| packets.next().ok())
                .map(|packet| (packet.kind, packet.taken_at.as_micros(), packet.data[0]))
                .collect();
            assert_eq!(
                all,
                [(Kind::Config, 123_456, b'c'), (Kind::Keyframe, 123_456, b'k'), (Kind::Frame, 123_456, b'f')]
            );
        }
    }

    #[test]
    fn another_codec_and_an_absurd_length_are_refused() {
        assert!(Packets::open(&b"h265"[..], 4).err().unwrap().to_string().contains("not H.264"));
        let absurd = [&b"h264"[..], &[0; 8], &[255; 4]].concat();
        assert!(Packets::open(&absurd[..], 4).unwrap().next().err().unwrap().to_string().contains("garbled"));
    }
}
