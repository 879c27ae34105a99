//! Where a board lies in a frame: the one place where board coordinates become pixels.

use imageproc::definitions::Image;
use imageproc::geometric_transformations::{rotate90, rotate180, rotate270};

use crate::imaging::{Area, Frame, Perspective, Pitches, Pixel, Scale, Shape};

/// How the game lies in the frame. Some emulators deliver frames on their side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Upright,
    Clockwise,
    UpsideDown,
    Anticlockwise,
}

impl Turn {
    pub(super) const ALL: [Self; 4] = [Self::Upright, Self::Clockwise, Self::UpsideDown, Self::Anticlockwise];

    pub(crate) fn is_sideways(self) -> bool {
        matches!(self, Self::Clockwise | Self::Anticlockwise)
    }

    pub(crate) fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            Self::Upright | Self::UpsideDown => self,
        }
    }

    /// Rotates a vector from the upright game's axes to the frame's.
    pub(crate) fn apply(self, way: Pitches) -> Pitches {
        match self {
            Self::Upright => way,
            Self::Clockwise => Pitches::new(-way.y, way.x),
            Self::UpsideDown => -way,
            Self::Anticlockwise => Pitches::new(way.y, -way.x),
        }
    }

    pub(crate) fn apply_to_image<P: image::Pixel>(self, image: Image<P>) -> Image<P> {
        match self {
            Self::Upright => image,
            Self::Clockwise => rotate90(&image),
            Self::UpsideDown => rotate180(&image),
            Self::Anticlockwise => rotate270(&image),
        }
    }
}

/// The Arrow Puzzle has round tiles, and the other two minigames square ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outline {
    Round,
    Square,
}

/// A board fitted to a frame. Board coordinates are pitches from its middle, with the game upright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub(crate) shape: Shape,
    pub(crate) outline: Outline,
    pub(crate) centre: Pixel,
    pub(crate) scale: Scale,
    pub(crate) turn: Turn,
}

impl Grid {
    /// The pitch in pixels.
    pub(crate) fn pitch(&self) -> f32 {
        self.scale.mean()
    }

    /// The board's width in pitches, which the game sizes the rest of its popup by.
    pub(crate) fn width(&self) -> f32 {
        self.shape.size().x
    }

    pub(crate) fn half_height(&self) -> f32 {
        self.shape.size().y / 2.0
    }

    /// The bottom right corner of the board's box.
    pub(super) fn corner(&self) -> Pitches {
        self.shape.size() * 0.5
    }

    pub(crate) fn pixel(&self, place: Pitches) -> Pixel {
        self.centre.moved(self.scale.to_pixels(self.turn.apply(place)))
    }

    pub(crate) fn place(&self, at: Pixel) -> Pitches {
        self.turn.inverse().apply(self.scale.to_pitches(at.offset_from(self.centre)))
    }

    pub(crate) fn perspective(&self) -> Perspective {
        Perspective::affine(self.centre, self.pixel(Pitches::new(1.0, 0.0)), self.pixel(Pitches::new(0.0, 1.0)))
    }

    /// The rectangle with these opposite corners in board coordinates.
    pub(crate) fn area(&self, a: Pitches, b: Pitches) -> Area {
        Area::between(self.pixel(a), self.pixel(b))
    }

    /// The part of a frame with these opposite corners, turned so that the game is upright.
    pub(crate) fn cut_upright(&self, frame: &Frame, a: Pitches, b: Pitches) -> Option<Frame> {
        let part = frame.cut(self.area(a, b))?;
        Some(Frame::new(self.turn.inverse().apply_to_image(part.into_image())))
    }

    pub(crate) fn bounds(&self) -> Area {
        self.area(-self.corner(), self.corner())
    }

    pub(crate) fn tiles(&self) -> Vec<Pixel> {
        self.shape.centres().into_iter().map(|place| self.pixel(place)).collect()
    }
}
