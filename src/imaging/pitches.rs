//! Places on a board, measured in pitches, and the scale that turns them into pixels.
//!
//! The pitch is the distance between the centres of two tiles that touch. Whatever is measured in pitches holds for a
//! board of any size.

use std::f32::consts::TAU;
use std::ops::{Add, Mul, Neg, Sub};

use super::PixelOffset;

/// An offset in pitches, rightward and downward from some origin such as the middle of a board or of a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pitches {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

/// A direction in a frame, as a unit vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Direction {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

/// The pixels in a pitch, along each of a frame's axes. The two differ in a stretched window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

impl Pitches {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);

    pub(crate) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(crate) fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// The larger of its absolute x and y.
    pub(crate) fn longer_side(self) -> f32 {
        self.x.abs().max(self.y.abs())
    }
}

impl Add for Pitches {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Pitches {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Pitches {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f32> for Pitches {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Direction {
    pub(crate) const RIGHT: Self = Self { x: 1.0, y: 0.0 };
    pub(crate) const DOWN: Self = Self { x: 0.0, y: 1.0 };
    pub(crate) const ALONG_AXES: [Self; 4] = [Self::RIGHT, Self::DOWN, Self::RIGHT.opposite(), Self::DOWN.opposite()];

    /// The direction at an angle measured clockwise from rightward.
    pub(crate) fn at_degrees(degrees: f32) -> Self {
        let (y, x) = degrees.to_radians().sin_cos();
        Self { x, y }
    }

    /// `COUNT` directions, evenly spread round the circle.
    pub(crate) fn all_round<const COUNT: usize>() -> [Self; COUNT] {
        std::array::from_fn(|step| {
            let (x, y) = (step as f32 * TAU / COUNT as f32).sin_cos();
            Self { x, y }
        })
    }

    pub(crate) const fn opposite(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }

    pub(crate) fn pitches(self, length: f32) -> Pitches {
        Pitches::new(self.x * length, self.y * length)
    }

    pub(crate) fn pixels(self, length: f32) -> PixelOffset {
        PixelOffset { x: self.x * length, y: self.y * length }
    }
}

impl Scale {
    /// The pitch in pixels, where the stretch does not matter.
    pub(crate) fn mean(self) -> f32 {
        (self.x + self.y) / 2.0
    }

    pub(crate) fn smaller(self) -> f32 {
        self.x.min(self.y)
    }

    pub(crate) fn larger(self) -> f32 {
        self.x.max(self.y)
    }

    pub(crate) fn to_pixels(self, way: Pitches) -> PixelOffset {
        PixelOffset { x: way.x * self.x, y: way.y * self.y }
    }

    pub(crate) fn to_pitches(self, way: PixelOffset) -> Pitches {
        Pitches::new(way.x / self.x, way.y / self.y)
    }
}
