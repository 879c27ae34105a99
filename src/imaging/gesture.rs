//! What a finger does on a frame. It lives here so that games and devices can share it without knowing each other.

use super::Pixel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    Tap(Pixel),
    /// Down, one straight move, and up.
    Drag {
        from: Pixel,
        to: Pixel,
    },
}
