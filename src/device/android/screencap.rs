//! Raw screenshots, which a phone makes several times faster than PNGs.

use std::io::{self, Read};
use std::time::Instant;

use flate2::read::GzDecoder;

use super::adb::Link;
use crate::device::{Trouble, Warning};
use crate::imaging::{Frame, grey_of};

/// An 8K screen's pixels, and the longest side that scrcpy's touches can name.
const MOST_PIXELS: u64 = 7680 * 4320;
const LONGEST_SIDE: u32 = 16_384;
const MOST_BYTES: u64 = 4 * MOST_PIXELS + (1 << 20);
/// Android 8.1 added a fourth number, for the colour space.
const HEADER_SIZES: [usize; 2] = [12, 16];
/// What `screencap` says on a device with several.
const SEVERAL_DISPLAYS: &str = "Multiple displays";

#[derive(Clone, Default)]
pub(super) struct Screenshots {
    pub(super) is_gzipped: bool,
    has_several_displays: bool,
    has_warned: bool,
}

impl Screenshots {
    /// Times one frame each way: gzip loses on an emulator and wins over a slow cable or Wi-Fi.
    pub(super) fn by_fastest_route(link: &Link) -> io::Result<Self> {
        let mut screenshots = Self::default();
        let mut time = |is_gzipped: bool| {
            let began = Instant::now();
            screenshots.is_gzipped = is_gzipped;
            screenshots.capture(link).map(|_| began.elapsed())
        };
        screenshots.is_gzipped = match (time(true), time(false)) {
            (Ok(zipped), Ok(raw)) => zipped < raw,
            (Ok(_), Err(_)) => true,
            (Err(_), raw) => raw.map(|_| false)?,
        };
        Ok(screenshots)
    }

    pub(super) fn capture(&mut self, link: &Link) -> io::Result<Frame> {
        // `exec:` would mix warnings into the picture.
        let quiet = if link.has_shell_v2 { "" } else { " 2>/dev/null" };
        let zipped = if self.is_gzipped { " | gzip -1" } else { "" };
        let output = link.run(&format!("screencap{quiet}{zipped}"), MOST_BYTES)?;
        self.has_several_displays |= String::from_utf8_lossy(&output.stderr).contains(SEVERAL_DISPLAYS);
        if output.stdout.is_empty() {
            return Err(Trouble::NoScreenshot { said: output.text() }.into());
        }
        if !self.is_gzipped {
            return decode(&output.stdout);
        }
        let mut bytes = Vec::new();
        GzDecoder::new(&output.stdout[..]).take(MOST_BYTES).read_to_end(&mut bytes)?;
        decode(&bytes)
    }

    pub(super) fn take_warning(&mut self) -> Option<Warning> {
        let is_due = self.has_several_displays && !self.has_warned;
        self.has_warned |= is_due;
        is_due.then_some(Warning::SeveralDisplays)
    }
}

pub(super) fn decode(bytes: &[u8]) -> io::Result<Frame> {
    let cut = || io::Error::from(Trouble::ScreenshotCutShort);
    let &[width, height, format, ..] = bytes.as_chunks::<4>().0 else { return Err(cut()) };
    let [width, height, format] = [width, height, format].map(u32::from_le_bytes);
    let pixels = u64::from(width) * u64::from(height);
    if !(1..=MOST_PIXELS).contains(&pixels) || width.max(height) > LONGEST_SIDE {
        return Err(Trouble::ImpossibleScreen { width, height }.into());
    }
    let body = |pixel_size: usize| {
        let header =
            bytes.len().checked_sub(pixels as usize * pixel_size).filter(|header| HEADER_SIZES.contains(header));
        header.map(|header| &bytes[header..]).ok_or_else(cut)
    };
    let frame = match format {
        // RGBA, RGBX and BGRA.
        1 | 2 | 5 => Frame::from_rgba(width, height, body(4)?),
        3 => Frame::from_rgb(width, height, body(3)?),
        4 => Frame::from_greys(width, height, body(2)?.as_chunks().0.iter().copied().map(grey_of_565).collect()),
        _ => {
            return Err(Trouble::UnknownPixelFormat(format).into());
        }
    };
    frame.ok_or_else(cut)
}

fn grey_of_565(bytes: [u8; 2]) -> u8 {
    let bits = u16::from_le_bytes(bytes);
    let widen = |value: u16, top: u16| ((value & top) * 255 / top) as u8;
    grey_of(widen(bits >> 11, 31), widen(bits >> 5, 63), widen(bits, 31))
}
