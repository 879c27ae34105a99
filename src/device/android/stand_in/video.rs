//! The stand-in's side of scrcpy's video, encoded with OpenH264.

use std::io::{self, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::{Duration, Instant};

use openh264::OpenH264API;
use openh264::encoder::{Encoder, EncoderConfig, FrameType, Profile, RateControlMode};
use openh264::formats::YUVBuffer;

use super::StandIn;
use crate::imaging::Frame;

const FRAME_TIME: Duration = Duration::from_micros(16_667);
const DEVICE_UPTIME: Duration = Duration::from_secs(86_400);
/// As on Android, a still screen is repeated so often, and so many times.
const REPEAT_EVERY: Duration = Duration::from_millis(100);
const REPEATS: u32 = 10;

/// How the device makes its video, which a test may change at any time.
#[derive(Default)]
pub(in crate::device::android) struct Encoding {
    pub(in crate::device::android) faults: VideoFaults,
    /// The longest sides of the streams that have been asked for.
    pub(in crate::device::android) asked_for: Vec<u32>,
    pub(in crate::device::android) resets: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::device::android) struct VideoFaults {
    pub(in crate::device::android) has_no_encoder: bool,
    pub(in crate::device::android) is_high_profile: bool,
    pub(in crate::device::android) is_black: bool,
    /// The socket stays open, and nothing comes.
    pub(in crate::device::android) is_stuck: bool,
    /// Frames were taken so long before they are sent.
    pub(in crate::device::android) backlog: Duration,
    /// Each stream ends after so many frames.
    pub(in crate::device::android) lasts: Option<u32>,
    /// Each so-manyth frame loses half of its bytes.
    pub(in crate::device::android) damages_every: Option<u32>,
    /// Only this frame of each stream does.
    pub(in crate::device::android) damages_once: Option<u32>,
}

fn video_size((width, height): (u32, u32), longest_side: u32) -> (u32, u32) {
    let scale = (longest_side as f32 / width.max(height) as f32).min(1.0);
    [width, height].map(|side| (side as f32 * scale + 4.0) as u32 & !7).into()
}

/// Shrunk, and with greys from 16 to 235.
fn yuv_of(screen: &Frame, (width, height): (u32, u32)) -> YUVBuffer {
    let mut bytes = image::imageops::resize(screen.image(), width, height, image::imageops::Triangle).into_raw();
    bytes.iter_mut().for_each(|grey| *grey = 16 + (u16::from(*grey) * 219 / 255) as u8);
    bytes.resize(bytes.len() * 3 / 2, 128);
    YUVBuffer::from_vec(bytes, width as usize, height as usize)
}

fn encoder(is_high_profile: bool) -> Encoder {
    let config = EncoderConfig::new()
        .profile(if is_high_profile { Profile::High } else { Profile::Baseline })
        .rate_control_mode(RateControlMode::Off)
        .skip_frames(false);
    Encoder::with_api_config(OpenH264API::from_source(), config).unwrap()
}

/// The stream as one version of scrcpy frames it.
struct Framed<'a> {
    stream: &'a mut TcpStream,
    is_four: bool,
    taken_at: Duration,
}

impl Framed<'_> {
    fn packet(&mut self, flags_in_three: u64, data: &[u8]) -> io::Result<()> {
        let flags = flags_in_three >> u32::from(self.is_four) | self.taken_at.as_micros() as u64;
        self.stream.write_all(&[&flags.to_be_bytes()[..], &(data.len() as u32).to_be_bytes(), data].concat())
    }

    fn numbers(&mut self, numbers: &[u32]) -> io::Result<()> {
        numbers.iter().try_for_each(|number| self.stream.write_all(&number.to_be_bytes()))
    }

    fn frame(&mut self, encoder: &mut Encoder, picture: &YUVBuffer, is_damaged: bool) -> io::Result<()> {
        let encoded = encoder.encode(picture).unwrap();
        for layer in (0..encoded.num_layers()).filter_map(|index| encoded.layer(index)) {
            let units: Vec<&[u8]> = (0..layer.nal_count()).filter_map(|index| layer.nal_unit(index)).collect();
            let data = units.concat();
            match (layer.is_video(), encoded.frame_type()) {
                (false, _) => self.packet(1 << 63, &data)?,
                (true, FrameType::IDR) => self.packet(1 << 62, &data)?,
                (true, _) => self.packet(0, &data[..if is_damaged { data.len() / 2 } else { data.len() }])?,
            }
        }
        Ok(())
    }
}

impl StandIn {
    pub(super) fn stream_video(&self, stream: &mut TcpStream, name: &str, longest_side: u32) -> io::Result<()> {
        self.phone().encoding.asked_for.push(longest_side);
        while self.phone().servers.get(name).is_some_and(|server| server.sockets_opened < 2) {
            sleep(Duration::from_millis(1));
        }
        stream.write_all(b"h264")?;
        let mut framed =
            Framed { stream, is_four: self.phone().scrcpy_version.starts_with('4'), taken_at: Duration::ZERO };
        let first_size = video_size(self.phone().screen_size(), longest_side);
        if !framed.is_four {
            framed.numbers(&[first_size.0, first_size.1])?;
        }
        let (mut running, mut shown, mut frames) = (None, None, 0);
        let (mut looked_at, mut sent_at, mut repeats) = (Instant::now(), Instant::now(), 0);
        loop {
            sleep(FRAME_TIME.saturating_sub(looked_at.elapsed()));
            looked_at = Instant::now();
            let mut phone = self.phone();
            framed.taken_at = DEVICE_UPTIME + phone.started.elapsed() - phone.encoding.faults.backlog;
            let (faults, size, is_connected) =
                (phone.encoding.faults, video_size(phone.screen_size(), longest_side), phone.is_connected);
            let has_ended = faults.has_no_encoder || faults.lasts == Some(frames) || !is_connected;
            let Some(server) = phone.servers.get_mut(name).filter(|_| !has_ended) else { return Ok(()) };
            if faults.is_stuck {
                continue;
            }
            let (is_reset, is_resized) =
                (std::mem::take(&mut server.is_reset_asked), server.video_size.replace(size) != Some(size));
            phone.encoding.resets += u32::from(is_reset);
            let screen = if faults.is_black { Frame::new(image::GrayImage::new(8, 8)) } else { phone.screen() };
            drop(phone);

            if is_reset || is_resized {
                running = None;
                framed.numbers(&[1 << 31, size.0, size.1][..if framed.is_four { 3 } else { 0 }])?;
            }
            let is_repeat = running.is_some() && shown.as_ref() == Some(&screen);
            if is_repeat && (repeats == REPEATS || sent_at.elapsed() < REPEAT_EVERY) {
                continue;
            }
            repeats = if is_repeat { repeats + 1 } else { 0 };
            frames += 1;
            let is_damaged =
                faults.damages_every.is_some_and(|every| frames % every == 0) || faults.damages_once == Some(frames);
            let encoder = running.get_or_insert_with(|| encoder(faults.is_high_profile));
            framed.frame(encoder, &yuv_of(shown.insert(screen), size), is_damaged)?;
            sent_at = looked_at;
        }
    }
}
