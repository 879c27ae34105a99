//! Pictures and places in them: frames, geometry, decoding from bytes, and drawing. It knows no game and no files.

mod frame;
mod gesture;
mod paint;
mod perspective;
mod picture;
mod pitches;
mod pixels;
mod shape;
mod sheet;

pub use frame::Frame;
pub(crate) use frame::grey_of;
pub(crate) use gesture::Gesture;
pub(crate) use paint::{Brush, Typeface, mix};
pub(crate) use perspective::Perspective;
pub(crate) use picture::{DecodeError, FORMATS, MOST_BYTES, Picture};
pub(crate) use pitches::{Direction, Pitches, Scale};
pub use pixels::Pixel;
pub(crate) use pixels::{Area, PixelOffset};
pub(crate) use shape::{COLUMN_SPACING, Shape};
pub(crate) use sheet::Sheet;
