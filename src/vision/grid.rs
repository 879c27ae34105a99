//! Where a board lies in a frame: the one place where board coordinates become pixels.

use crate::imaging::{Area, Pixel, Shape};

/// How many quarter turns clockwise the game is from upright in the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn(pub(crate) u8);

impl Turn {
    pub(crate) const UPRIGHT: Self = Self(0);

    pub(crate) fn is_sideways(self) -> bool {
        self.0 % 2 == 1
    }

    /// A direction of the game as a direction of the frame.
    pub(crate) fn apply(self, (right, down): (f32, f32)) -> (f32, f32) {
        match self.0 {
            0 => (right, down),
            1 => (-down, right),
            2 => (-right, -down),
            _ => (down, -right),
        }
    }

    pub(crate) fn inverse(self) -> Self {
        Self((4 - self.0) % 4)
    }
}

/// A board fitted to a frame. Board coordinates are pitches right of and below its middle, with the game upright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub(crate) shape: Shape,
    pub(crate) centre: Pixel,
    /// Pixels per pitch along the frame's axes. They differ in a stretched window.
    pub(crate) scale: (f32, f32),
    pub(crate) turn: Turn,
}

impl Grid {
    pub(crate) fn pitch(&self) -> f32 {
        (self.scale.0 + self.scale.1) / 2.0
    }

    /// The board's width in pitches, which the game sizes the rest of its popup by.
    pub(crate) fn width(&self) -> f32 {
        self.shape.extent().0
    }

    pub(crate) fn half_height(&self) -> f32 {
        self.shape.extent().1 / 2.0
    }

    pub(crate) fn pixel(&self, place: (f32, f32)) -> Pixel {
        let (x, y) = self.turn.apply(place);
        Pixel::new(self.centre.x + x * self.scale.0, self.centre.y + y * self.scale.1)
    }

    pub(crate) fn place(&self, at: Pixel) -> (f32, f32) {
        self.turn.inverse().apply(((at.x - self.centre.x) / self.scale.0, (at.y - self.centre.y) / self.scale.1))
    }

    /// The rectangle with these opposite corners in board coordinates.
    pub(crate) fn area(&self, a: (f32, f32), b: (f32, f32)) -> Area {
        Area::between(self.pixel(a), self.pixel(b))
    }

    pub(crate) fn bounds(&self) -> Area {
        self.area((-self.width() / 2.0, -self.half_height()), (self.width() / 2.0, self.half_height()))
    }

    pub(crate) fn tiles(&self) -> Vec<Pixel> {
        self.shape.centres().into_iter().map(|place| self.pixel(place)).collect()
    }
}
