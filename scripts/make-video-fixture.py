#!/usr/bin/env python3
"""Writes tests/fixtures/poc-zero.scrcpy: a video as some phones' hardware encoders send it, framed as by scrcpy 3.

It has the High profile, pic_order_cnt_type 0, one reference frame and no B-frames. Frame n is all of grey 20 + 5n.
It needs PyAV: pip install av
"""

import struct
from pathlib import Path

import av

SIDE, FRAMES = 64, 40
START_CODE = b"\0\0\0\1"
CONFIG, KEYFRAME = 1 << 63, 1 << 62


def encode() -> list[av.Packet]:
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height, encoder.pix_fmt, encoder.framerate = SIDE, SIDE, "yuv420p", 60
    # x264 writes that type only if it may use B-frames. Each frame's type is then forced, so that it uses none.
    encoder.options = {"profile": "high", "x264-params": "bframes=1:b-pyramid=none:ref=1:scenecut=0:weightp=0:qp=10"}
    packets: list[av.Packet] = []
    for number in range(FRAMES):
        frame = av.VideoFrame(SIDE, SIDE, "yuv420p")
        for plane, grey in zip(frame.planes, [20 + 5 * number, 128, 128]):
            plane.update(bytes([grey]) * plane.buffer_size)
        frame.pts = number
        frame.pict_type = av.video.frame.PictureType.P if number else av.video.frame.PictureType.I
        packets += encoder.encode(frame)
    return packets + encoder.encode(None)


def with_one_reference(sps: bytes) -> bytes:
    """x264 declares two for the B-frames' sake. One leaves the decoder the least room, as a MediaTek encoder does."""
    bits, at = "".join(f"{byte:08b}" for byte in sps), 32

    def skip_number() -> str:
        nonlocal at
        start, at = at, 2 * bits.index("1", at) - at + 1
        return bits[start:at]

    for _ in ["id", "chroma_format", "luma_depth", "chroma_depth"]:
        skip_number()
    at += 2  # Two flags.
    _, poc_type, _, references = (skip_number() for _ in range(4))
    assert (poc_type, references) == ("1", "011"), "these codes mean 0 and 2"
    return int(bits[: at - 3] + "010" + bits[at:], 2).to_bytes(len(sps), "big")


def framed(flags: int, data: bytes) -> bytes:
    return struct.pack(">QI", flags, len(data)) + data


def main() -> None:
    first, *rest = map(bytes, encode())
    sps, pps, *others = (unit.rstrip(b"\0") for unit in first.split(START_CODE[1:])[1:])
    stream = b"h264" + struct.pack(">II", SIDE, SIDE)
    stream += framed(CONFIG, START_CODE + with_one_reference(sps) + START_CODE + pps)
    stream += framed(KEYFRAME, START_CODE + others[-1])
    stream += b"".join(framed(16_667 * number, data) for number, data in enumerate(rest, 1))
    (Path(__file__).parent.parent / "tests/fixtures/poc-zero.scrcpy").write_bytes(stream)


if __name__ == "__main__":
    main()
