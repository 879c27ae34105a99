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
    /// Down on a button, a hold, and up only once the finger is far away from it, which clicks nothing.
    SlideOff {
        from: Pixel,
        to: Pixel,
    },
    /// Moves the mouse pointer, with no click. It does nothing on a device that has none.
    Point(Pixel),
}
