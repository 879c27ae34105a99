//! The perspective transform (homography) from a flat board to a picture of it.

use image::GrayImage;
use imageproc::geometric_transformations::{Border, Interpolation, warp_into_with};
use nalgebra::{Matrix3, SMatrix, SVector, Vector3};

use super::{Direction, Frame, Pitches, Pixel};

/// The weight that pulls a fit's two depth terms towards 0, that is, towards an affine transform. It steadies a fit to
/// a few points, which say little about depth, and is negligible with many.
const DEPTH_REGULARISATION: f64 = 0.02;

/// A homography from board coordinates, in pitches, to a picture's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Perspective(Matrix3<f32>);

fn apply(matrix: &Matrix3<f32>, x: f32, y: f32) -> (f32, f32) {
    let seen = matrix * Vector3::new(x, y, 1.0);
    // Clamping the depth sends a point beyond the horizon far outside any picture.
    let depth = seen.z.max(1e-4);
    (seen.x / depth, seen.y / depth)
}

impl Perspective {
    /// The least-squares fit to pairs of board position and pixel. `None` if all the points lie in one line.
    pub(crate) fn fit(points: &[(Pitches, Pixel)]) -> Option<Self> {
        // Normalise the pixels, to the first point and to about one unit per pitch, so that all terms are of similar
        // size.
        let &[(first_place, origin), .., (last_place, last)] = points else { return None };
        let unit = origin.distance(last) / (last_place - first_place).length();
        let (mut normal, mut moments) = (SMatrix::<f64, 8, 8>::zeros(), SVector::<f64, 8>::zeros());
        for &(place, at) in points {
            let [x, y, u, v] = [place.x, place.y, (at.x - origin.x) / unit, (at.y - origin.y) / unit].map(f64::from);
            for (terms, seen) in
                [([x, y, 1.0, 0.0, 0.0, 0.0, -x * u, -y * u], u), ([0.0, 0.0, 0.0, x, y, 1.0, -x * v, -y * v], v)]
            {
                let terms = SVector::from(terms);
                normal += terms * terms.transpose();
                moments += terms * seen;
            }
        }
        (6..8).for_each(|depth_term| normal[(depth_term, depth_term)] += DEPTH_REGULARISATION);
        let terms = normal.cholesky()?.solve(&moments);
        let fitted = Matrix3::from_row_iterator(terms.iter().map(|&term| term as f32).chain([1.0]));
        let to_pixels = Matrix3::new(unit, 0.0, origin.x, 0.0, unit, origin.y, 0.0, 0.0, 1.0);
        Some(Self(to_pixels * fitted)).filter(|_| fitted.determinant().is_normal())
    }

    /// An affine transform, given the pixels of the origin and of the points one pitch right of it and below it.
    pub(crate) fn affine(origin: Pixel, right: Pixel, below: Pixel) -> Self {
        let (across, down) = (right.offset_from(origin), below.offset_from(origin));
        Self(Matrix3::new(across.x, down.x, origin.x, across.y, down.y, origin.y, 0.0, 0.0, 1.0))
    }

    pub(crate) fn pixel(&self, place: Pitches) -> Pixel {
        let (x, y) = apply(&self.0, place.x, place.y);
        Pixel::new(x, y)
    }

    /// The inverse transform, from pixels to board coordinates.
    pub(crate) fn inverse(&self) -> impl Fn(Pixel) -> Pitches + Send + Sync + use<> {
        let inverse = self.0.try_inverse().unwrap_or_default();
        move |at| {
            let (x, y) = apply(&inverse, at.x, at.y);
            Pitches::new(x, y)
        }
    }

    /// The same view, with the board's origin moved to `origin` and its x axis turned to `rightward`.
    pub(crate) fn with_origin(&self, origin: Pitches, rightward: Direction) -> Self {
        let Direction { x, y } = rightward;
        Self(self.0 * Matrix3::new(x, -y, origin.x, y, x, origin.y, 0.0, 0.0, 1.0))
    }

    /// The same view in a copy of the picture that is scaled by `factor`.
    pub(crate) fn enlarged(&self, factor: f32) -> Self {
        Self(Matrix3::new(factor, 0.0, 0.0, 0.0, factor, 0.0, 0.0, 0.0, 1.0) * self.0)
    }

    /// The pixels in a pitch at the origin, along the axis that is less foreshortened.
    pub(crate) fn pitch(&self) -> f32 {
        let length = |way: Direction| self.pixel(way.pitches(0.5)).distance(self.pixel(way.pitches(-0.5)));
        length(Direction::RIGHT).max(length(Direction::DOWN))
    }

    /// The board's rotation in the picture, in degrees, without its sign.
    pub(crate) fn degrees_turned(&self) -> f32 {
        let way = |axis: Direction| self.pixel(axis.pitches(0.5)).offset_from(self.pixel(axis.pitches(-0.5)));
        let (across, down) = (way(Direction::RIGHT), way(Direction::DOWN));
        (across.y - down.x).atan2(across.x + down.y).to_degrees().abs()
    }

    /// Warps the picture to a head-on view with the origin in the middle, at `pitch` pixels per pitch. Positions
    /// outside the picture take the nearest edge pixel.
    pub(crate) fn straighten(&self, picture: &Frame, size: Pitches, pitch: f32) -> Frame {
        let [width, height] = [size.x, size.y].map(|length| (length * pitch).ceil().max(1.0));
        let mut straight = GrayImage::new(width as u32, height as u32);
        // imageproc puts whole coordinates at pixel centres, hence the half-pixel offsets.
        let source = |x: f32, y: f32| {
            let at = self.pixel(Pitches::new(x + 0.5 - width / 2.0, y + 0.5 - height / 2.0) * (1.0 / pitch));
            (at.x.clamp(0.0, picture.width() as f32) - 0.5, at.y.clamp(0.0, picture.height() as f32) - 0.5)
        };
        warp_into_with(picture.image(), source, Interpolation::Bilinear, Border::Replicate, &mut straight);
        Frame::new(straight)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::imaging::Shape;

    #[test]
    fn a_fit_to_the_tiles_finds_places_beyond_them_and_the_way_back() {
        let seen = |Pitches { x, y }: Pitches| {
            let depth = 1.0 + 0.02 * x - 0.05 * y;
            Pixel::new(900.0 + (97.0 * x - 25.0 * y) / depth, 1500.0 + (22.0 * x + 85.0 * y) / depth)
        };
        let points: Vec<_> = Shape::Hexagon(4).centres().into_iter().map(|place| (place, seen(place))).collect();
        let (fitted, button) = (Perspective::fit(&points).unwrap(), Pitches::new(-0.3, 4.6));
        assert!(fitted.pixel(button).distance(seen(button)) < 0.1);
        assert!((fitted.inverse()(seen(button)) - button).length() < 0.001);
        assert!((fitted.degrees_turned() - 14.5).abs() < 0.5);
    }
}
