//! Picture files: recognised by content, checked for size before they are decoded, and turned as their EXIF says.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;

use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use crate::files;
use crate::frame::Frame;

const MOST_PIXELS: u64 = 64_000_000;
/// More than the largest picture takes uncompressed.
const MOST_BYTES: u64 = 1 << 30;
const FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Bmp];
const HEIF_BRANDS: [&[u8]; 7] = [b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1"];

/// Why a picture could not be opened. Its text names the file and the next step.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {name}: {cause}")]
pub struct PictureError {
    name: String,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}; check the name and the folder")]
    Io(#[from] io::Error),
    #[error("it is empty; save the screenshot again")]
    Empty,
    #[error(
        "it is a HEIC picture; convert it to JPEG or PNG first (Windows: open it in Photos and choose Save as; \
         Mac: Preview, File, Export; iPhone: the Convert Image action of Shortcuts)"
    )]
    Heic,
    #[error("it is not a PNG, JPEG, WebP or BMP picture; save the screenshot as one of those")]
    OtherFormat,
    #[error("it is {0}×{1} pixels, over the limit of 64 megapixels; crop or shrink it")]
    TooLarge(u32, u32),
    #[error("it is cut short or damaged ({0}); save or copy it again")]
    Damaged(String),
}

impl From<ImageError> for Cause {
    fn from(error: ImageError) -> Self {
        Self::Damaged(error.to_string().trim().to_owned())
    }
}

/// A decoded picture, the way up that it is meant to be seen.
pub(crate) struct Picture(DynamicImage);

impl Frame {
    /// Opens a PNG, JPEG, WebP or BMP file of up to 64 megapixels, whatever its name.
    ///
    /// # Errors
    /// When the file is missing, damaged, too large or of another format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, PictureError> {
        Picture::open(path.as_ref()).map(|picture| picture.frame())
    }
}

impl Picture {
    pub(crate) fn open(path: &Path) -> Result<Self, PictureError> {
        let open = || {
            let file = File::open(path)?;
            decode(BufReader::new(if file.metadata()?.is_file() { file } else { spool(file)? }))
        };
        open().map_err(|cause| PictureError { name: path.display().to_string(), cause })
    }

    pub(crate) fn from_standard_input() -> Result<Self, PictureError> {
        let read = || decode(BufReader::new(spool(io::stdin().lock())?));
        read().map_err(|cause| PictureError { name: "standard input".to_owned(), cause })
    }

    /// Alpha is ignored: window captures often leave it at 0.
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

/// Decoders need to seek, and a pipe's bytes should not all be held in memory before its header is checked.
fn spool(source: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut source.take(MOST_BYTES), &mut file)?;
    file.rewind()?;
    Ok(file)
}

fn decode(mut source: impl BufRead + Seek) -> Result<Picture, Cause> {
    let start = source.fill_buf()?;
    if start.is_empty() {
        return Err(Cause::Empty);
    }
    if start.get(4..8) == Some(b"ftyp") && start.get(8..12).is_some_and(|brand| HEIF_BRANDS.contains(&brand)) {
        return Err(Cause::Heic);
    }
    let format = image::guess_format(start).ok().filter(|format| FORMATS.contains(format)).ok_or(Cause::OtherFormat)?;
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
    let orientation = decoder.orientation();
    let mut image = DynamicImage::from_decoder(decoder)?;
    orientation.into_iter().for_each(|orientation| image.apply_orientation(orientation));
    Ok(Picture(image))
}

fn check_size(width: u32, height: u32) -> Result<(), Cause> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Cause::Empty),
        1..=MOST_PIXELS => Ok(()),
        _ => Err(Cause::TooLarge(width, height)),
    }
}

/// Walks a JPEG's markers to its end. The decoder would load all of a huge file, and fill a cut one with grey.
fn check_jpeg(source: &mut impl BufRead) -> Result<(), Cause> {
    fn next<const COUNT: usize>(source: &mut impl Read) -> Result<[u8; COUNT], Cause> {
        let mut bytes = [0; COUNT];
        source.read_exact(&mut bytes).map_err(|_| Cause::Damaged("the JPEG has no end".to_owned()))?;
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
            // An escaped data byte, restarts and the start have no length.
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

/// Saves in the format that the name asks for, and as PNG when it asks for none that is known.
pub(crate) fn save(path: &Path, image: impl Into<DynamicImage>) -> anyhow::Result<()> {
    let format =
        ImageFormat::from_path(path).ok().filter(|format| FORMATS.contains(format)).unwrap_or(ImageFormat::Png);
    let mut bytes = Cursor::new(Vec::new());
    let written = image.into().write_to(&mut bytes, format).map_err(io::Error::other);
    written.and_then(|()| files::write_atomically(path, bytes.get_ref())).map_err(|error| {
        anyhow::anyhow!("cannot write {}: {error}; choose a folder that exists and takes files", path.display())
    })
}

#[cfg(test)]
mod tests;
