//! Pictures and places in them: frames, geometry, decoding from bytes, and drawing. It knows no game and no files.

mod frame;
mod paint;
mod picture;
mod shape;

pub(crate) use frame::{Area, grey_of};
pub use frame::{Frame, Pixel};
pub(crate) use paint::{Brush, Typeface, mix};
pub(crate) use picture::{DecodeError, FORMATS, MOST_BYTES, Picture};
pub(crate) use shape::Shape;
