//! Takes the decoder's place in a build without the feature `video`, which never asks for a stream.

use super::packets::Packet;
use crate::imaging::Frame;

pub(super) struct Damaged;

#[derive(Default)]
pub(super) struct Decoder {}

impl Decoder {
    pub(super) fn decode(&mut self, Packet { kind: _kind, data: _data, .. }: Packet) -> Result<Option<Frame>, Damaged> {
        Err(Damaged)
    }
}
