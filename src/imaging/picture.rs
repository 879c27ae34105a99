//! Encoded pictures: recognised by content, checked for size before they are decoded, and turned as their EXIF says.

mod repair;

use std::io::{self, BufRead, Cursor, ErrorKind, Read, Seek};

use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::Frame;

/// The largest picture accepted, in pixels, which limits the memory used. A "64 MP" camera gives just over 64 million.
const MOST_PIXELS: u64 = 65_000_000;
/// Bytes per pixel that the greyscale copy and the search need at most, besides the decoded picture.
const WORKING_BYTES: u64 = 3;
/// The limit on a picture's size in bytes. It is more than the largest accepted picture takes uncompressed.
pub(crate) const MOST_BYTES: u64 = 1 << 30;
/// The most bytes of a file that are loaded for repair, which is done in memory. No screenshot comes near this.
const MOST_BYTES_MENDED: u64 = 64 << 20;
pub(crate) const FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Bmp];
const HEIF_BRANDS: [&[u8]; 7] = [b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1"];

/// Why some bytes could not be decoded as a picture.
#[derive(Debug)]
pub(crate) enum DecodeError {
    Io(io::Error),
    Empty,
    Heic,
    /// Apple's own kind of PNG, which has a CgBI chunk.
    ApplePng,
    TooLittleMemory,
    OtherFormat,
    TooLarge(u32, u32),
    Damaged,
    SavedAsText,
}

impl From<io::Error> for DecodeError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<ImageError> for DecodeError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooLittleMemory,
            ImageError::IoError(error) if error.kind() == ErrorKind::OutOfMemory => Self::TooLittleMemory,
            _ => Self::Damaged,
        }
    }
}

/// A decoded picture, with its EXIF orientation applied.
pub(crate) struct Picture(DynamicImage);

impl Picture {
    pub(crate) fn decode(mut source: impl BufRead + Seek) -> Result<Self, DecodeError> {
        let mut bytes = Vec::new();
        source.by_ref().take(repair::SIGNATURE_SEARCH_BYTES as u64).read_to_end(&mut bytes)?;
        source.rewind()?;
        // A JPEG with converted line endings would decode without an error, but to garbage, so repair it first.
        if repair::converted_jpeg_line_end(&bytes).is_some() {
            return Self::decode_as_it_is(Cursor::new(repair::jpeg_with_line_feeds(read_all(source)?)));
        }
        let error = match Self::decode_as_it_is(&mut source) {
            Err(error @ (DecodeError::OtherFormat | DecodeError::Damaged)) => error,
            settled => return settled,
        };
        if !repair::may_help(&bytes) {
            let is_text = matches!(error, DecodeError::OtherFormat) && repair::was_saved_as_text(&bytes);
            return Err(if is_text { DecodeError::SavedAsText } else { error });
        }
        let bytes = read_all(source)?;
        let decode = |bytes: Vec<u8>| Self::decode_as_it_is(Cursor::new(bytes));
        if let Some(png) = repair::png(&bytes) {
            return decode(png);
        }
        let [one, other] = repair::jpegs_with_end_marker(&bytes).ok_or(error)?;
        let (one, other) = (decode(one)?, decode(other)?);
        if one.0 == other.0 { Ok(one) } else { Err(DecodeError::Damaged) }
    }

    fn decode_as_it_is(mut source: impl BufRead + Seek) -> Result<Self, DecodeError> {
        let start = source.fill_buf()?;
        if start.is_empty() {
            return Err(DecodeError::Empty);
        }
        if start.get(4..8) == Some(b"ftyp") && start.get(8..12).is_some_and(|brand| HEIF_BRANDS.contains(&brand)) {
            return Err(DecodeError::Heic);
        }
        if start.get(12..16) == Some(b"CgBI") {
            return Err(DecodeError::ApplePng);
        }
        let format = image::guess_format(start)
            .ok()
            .filter(|format| FORMATS.contains(format))
            .ok_or(DecodeError::OtherFormat)?;
        if format == ImageFormat::Jpeg {
            check_jpeg(&mut source)?;
            source.rewind()?;
        }
        let mut reader = ImageReader::with_format(source, format);
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(MOST_BYTES);
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        check_size(width, height)?;
        check_memory(decoder.total_bytes() + WORKING_BYTES * u64::from(width) * u64::from(height))?;
        let orientation = decoder.orientation();
        let mut image = DynamicImage::from_decoder(decoder)?;
        orientation.into_iter().for_each(|orientation| image.apply_orientation(orientation));
        Ok(Self(image))
    }

    /// Converts to greyscale. Alpha is ignored, because window captures often leave it at 0.
    pub(crate) fn frame(&self) -> Frame {
        let (width, height) = (self.0.width(), self.0.height());
        let frame = match &self.0 {
            DynamicImage::ImageRgba8(image) => Frame::from_rgba(width, height, image),
            DynamicImage::ImageRgb8(image) => Frame::from_rgb(width, height, image),
            other if other.color().has_color() => Frame::from_rgb(width, height, &other.to_rgb8()),
            other => Frame::from_greys(width, height, GrayImage::into_raw(other.to_luma8())),
        };
        frame.expect("a decoded picture has pixels")
    }

    pub(crate) fn into_rgb(self) -> RgbImage {
        self.0.into_rgb8()
    }
}

fn read_all(mut source: impl Read + Seek) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.rewind()?;
    source.take(MOST_BYTES_MENDED).read_to_end(&mut bytes).map(|_| bytes)
}

fn check_size(width: u32, height: u32) -> Result<(), DecodeError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(DecodeError::Empty),
        1..=MOST_PIXELS => Ok(()),
        _ => Err(DecodeError::TooLarge(width, height)),
    }
}

/// Checks that this much memory can be allocated, since an allocation that fails later would abort the program.
fn check_memory(bytes: u64) -> Result<(), DecodeError> {
    let mut trial: Vec<u8> = Vec::new();
    let reserved = trial.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    std::hint::black_box(&trial);
    reserved.map_err(|_| DecodeError::TooLittleMemory)
}

/// Checks a JPEG's size and that it is complete, by walking its markers. The decoder would load all of a huge file, and
/// fill a truncated one with grey.
fn check_jpeg(source: &mut impl BufRead) -> Result<(), DecodeError> {
    fn next<const COUNT: usize>(source: &mut impl Read) -> Result<[u8; COUNT], DecodeError> {
        let mut bytes = [0; COUNT];
        source.read_exact(&mut bytes).map_err(|_| DecodeError::Damaged)?;
        Ok(bytes)
    }
    loop {
        source.skip_until(0xff)?;
        let mut marker = 0xff;
        while marker == 0xff {
            [marker] = next(source)?;
        }
        match marker {
            0xd9 => return Ok(()),
            // An escaped data byte, the restart markers and the start marker have no length field.
            0x00 | 0x01 | 0xd0..=0xd8 => {}
            0xc0..=0xc2 => {
                let [_, _, _, high, low, wide_high, wide_low] = next(source)?;
                check_size(u16::from_be_bytes([wide_high, wide_low]).into(), u16::from_be_bytes([high, low]).into())?;
            }
            _ => {
                let length = u64::from(u16::from_be_bytes(next(source)?).saturating_sub(2));
                io::copy(&mut source.by_ref().take(length), &mut io::sink())?;
            }
        }
    }
}

#[cfg(test)]
mod tests;
