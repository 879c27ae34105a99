//! What a finger does on a frame. It lives here so that games and devices can share it without knowing each other.

use super::Pixel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    Tap(Pixel),
    /// Press, move in a straight line, and release.
    Drag {
        from: Pixel,
        to: Pixel,
    },
    /// Press a button, hold, and release far away from it, so that it is not clicked.
    SlideOff {
        from: Pixel,
        to: Pixel,
    },
    /// Moves the mouse pointer, with no click. It does nothing on a device that has none.
    Point(Pixel),
}
