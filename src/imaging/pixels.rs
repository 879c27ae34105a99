//! Places and areas of a frame, measured in pixels.

/// A place in a frame, in pixels from its top left corner. The first pixel's middle is (0.5, 0.5).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pixel {
    /// Rightward.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

/// The vector from one position in a frame to another, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PixelOffset {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

/// An axis-aligned rectangle in a frame, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub(crate) left: f32,
    pub(crate) top: f32,
    pub(crate) right: f32,
    pub(crate) bottom: f32,
}

impl Pixel {
    pub(crate) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(crate) fn moved(self, by: PixelOffset) -> Self {
        Self::new(self.x + by.x, self.y + by.y)
    }

    pub(crate) fn offset_from(self, start: Self) -> PixelOffset {
        PixelOffset { x: self.x - start.x, y: self.y - start.y }
    }

    pub(crate) fn distance(self, other: Self) -> f32 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }
}

impl Area {
    /// The area with these opposite corners.
    pub(crate) fn between(a: Pixel, b: Pixel) -> Self {
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
    }

    /// The smallest area that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    pub(crate) fn width(self) -> f32 {
        self.right - self.left
    }

    pub(crate) fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub(crate) fn centre(self) -> Pixel {
        Pixel::new((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    /// Whether all of another area lies in this one.
    pub(crate) fn holds(self, other: Self) -> bool {
        self.left <= other.left && self.top <= other.top && other.right <= self.right && other.bottom <= self.bottom
    }

    /// Zero for a place inside it.
    pub(crate) fn distance_to(self, at: Pixel) -> f32 {
        at.distance(Pixel::new(at.x.max(self.left).min(self.right), at.y.max(self.top).min(self.bottom)))
    }

    pub(crate) fn contains(self, at: Pixel) -> bool {
        (self.left..self.right).contains(&at.x) && (self.top..self.bottom).contains(&at.y)
    }
}
