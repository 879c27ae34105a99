//! Picture files.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use image::{DynamicImage, ImageFormat};

use super::{StoreError, files};
use crate::imaging::{DecodeError, FORMATS, Frame, MOST_BYTES, Picture};

/// Why a picture could not be opened. Its text names the file and the next step.
#[derive(Debug)]
pub struct PictureError {
    pub(crate) name: String,
    pub(crate) cause: DecodeError,
}

impl std::error::Error for PictureError {}

impl Frame {
    /// Opens a PNG, JPEG, WebP or BMP file of up to 65 megapixels, whatever its name.
    ///
    /// # Errors
    /// When the file is missing, damaged, too large or of another format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, PictureError> {
        open(path.as_ref()).map(|picture| picture.frame())
    }
}

pub(crate) fn open(path: &Path) -> Result<Picture, PictureError> {
    let open = || {
        let file = File::open(path)?;
        Picture::decode(BufReader::new(if file.metadata()?.is_file() { file } else { spool(file)? }))
    };
    open().map_err(|cause| PictureError { name: path.display().to_string(), cause })
}

pub(crate) fn from_standard_input() -> Result<Picture, PictureError> {
    let read = || Picture::decode(BufReader::new(spool(io::stdin().lock())?));
    read().map_err(|cause| PictureError { name: "standard input".to_owned(), cause })
}

/// Decoders need to seek, and a pipe's bytes should not all be held in memory before its header is checked.
fn spool(source: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut source.take(MOST_BYTES), &mut file)?;
    file.rewind()?;
    Ok(file)
}

/// Saves in the format that the name asks for, and as PNG when it asks for none that is known.
pub(crate) fn save(path: &Path, image: impl Into<DynamicImage>) -> Result<(), StoreError> {
    let format =
        ImageFormat::from_path(path).ok().filter(|format| FORMATS.contains(format)).unwrap_or(ImageFormat::Png);
    encode(image, format)
        .and_then(|bytes| files::write_atomically(path, &bytes))
        .map_err(|error| StoreError::unwritable(path, error))
}

pub(super) fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> io::Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_file_is_named() {
        assert!(
            Frame::open("no-such.png")
                .unwrap_err()
                .to_string()
                .starts_with("cannot read no-such.png: there is no such file.")
        );
    }
}
