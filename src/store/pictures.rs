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
    Input::open(path)?.picture()
}

/// A file or a pipe that a player hands in. It can be read twice, as text and then as a picture.
pub(crate) struct Input {
    name: String,
    file: File,
}

impl Input {
    pub(crate) fn open(path: &Path) -> Result<Self, PictureError> {
        let open = || {
            let file = File::open(path)?;
            if file.metadata()?.is_file() { Ok(file) } else { spool(file) }
        };
        Self::named(path.display().to_string(), open())
    }

    pub(crate) fn standard() -> Result<Self, PictureError> {
        Self::named("standard input".to_owned(), spool(io::stdin().lock()))
    }

    fn named(name: String, opened: io::Result<File>) -> Result<Self, PictureError> {
        match opened {
            Ok(file) => Ok(Self { name, file }),
            Err(error) => Err(PictureError { name, cause: error.into() }),
        }
    }

    /// Its text, if it is text.
    pub(crate) fn text(&self) -> Option<String> {
        let text = files::read_text(&self.file).ok()?;
        let is_binary = |character: char| character.is_control() && !character.is_whitespace();
        (!text.is_empty() && !text.contains(is_binary)).then_some(text)
    }

    pub(crate) fn picture(mut self) -> Result<Picture, PictureError> {
        let mut decode = || {
            self.file.rewind()?;
            Picture::decode(BufReader::new(&self.file))
        };
        decode().map_err(|cause| PictureError { name: self.name, cause })
    }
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
