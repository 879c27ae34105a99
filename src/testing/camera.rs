//! Simulates a photo of a screen from a hand-held camera. It shares no geometry code with the reader.

use std::f32::consts::TAU;

use fastrand::Rng;
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma};
use nalgebra::{Matrix3, Rotation3, Vector3};

use super::damage::{self, between};
use crate::imaging::{Area, Pixel};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub(crate) degrees_turned: f32,
    pub(crate) degrees_off_straight: f32,
    /// The direction of the axis that the screen is tipped about, in radians.
    tipped_about: f32,
    /// The camera's distance, in board widths.
    distance: f32,
    /// The photo's width and height, in board widths.
    size: (f32, f32),
    /// A share of the light that is lost from one side of the photo to the other.
    shading: f32,
    /// The strength of the moiré in grey levels, which is also the unit of `glare` and `grain`.
    pub(crate) moire: f32,
    pub(crate) glare: f32,
    grain: f32,
    moire_period: f32,
    blur: f32,
}

impl Camera {
    /// Within the limits that docs/reference.md states.
    pub(crate) fn within_limits(random: &mut Rng) -> Self {
        Self {
            degrees_turned: between(random, -15.0, 15.0),
            degrees_off_straight: between(random, 0.0, 30.0),
            tipped_about: between(random, 0.0, TAU),
            distance: between(random, 2.0, 6.0),
            size: (between(random, 1.6, 2.2), between(random, 1.9, 2.6)),
            shading: between(random, 0.0, 0.4),
            moire: between(random, -4.0, 8.0).max(0.0),
            glare: between(random, -60.0, 60.0).max(0.0),
            grain: between(random, 1.0, 4.0),
            moire_period: between(random, 2.0, 8.0).powi(2),
            blur: between(random, 0.5, 1.2),
        }
    }

    pub(crate) fn beyond_limits(random: &mut Rng) -> Self {
        Self {
            degrees_turned: between(random, -180.0, 180.0),
            degrees_off_straight: between(random, -20.0, 55.0).max(0.0),
            moire: between(random, -10.0, 25.0).max(0.0),
            glare: between(random, -150.0, 250.0).max(0.0),
            blur: between(random, 0.5, 2.5),
            ..Self::within_limits(random)
        }
    }

    fn size(&self, board: Area) -> (f32, f32) {
        ((self.size.0 * board.width()).round(), (self.size.1 * board.width()).round())
    }

    /// From the screen's pixels to the photo's, with the camera aimed at the board.
    fn matrix(&self, board: Area) -> Matrix3<f32> {
        let (distance, (width, height), aim) = (self.distance * board.width(), self.size(board), board.centre());
        let axis = Vector3::new(self.tipped_about.cos(), self.tipped_about.sin(), 0.0);
        let turn = Rotation3::new(Vector3::z() * self.degrees_turned.to_radians());
        let mut pose = (turn * Rotation3::new(axis * self.degrees_off_straight.to_radians())).into_inner();
        pose.set_column(2, &(Vector3::z() * distance));
        let lens = Matrix3::new(distance, 0.0, width / 2.0, 0.0, distance, height / 2.0, 0.0, 0.0, 1.0);
        lens * pose * Matrix3::new(1.0, 0.0, -aim.x, 0.0, 1.0, -aim.y, 0.0, 0.0, 1.0)
    }

    /// Where a pixel of the screen is in the photo.
    pub(crate) fn sees(&self, board: Area, at: Pixel) -> Pixel {
        project(&self.matrix(board), at)
    }

    pub(crate) fn photo(&self, screen: &GrayImage, board: Area, random: &mut Rng) -> GrayImage {
        let ((width, height), to_screen) = (self.size(board), self.matrix(board).try_inverse().unwrap());
        let things = GrayImage::from_fn(random.u32(2..60), random.u32(2..60), |_, _| Luma([random.u8(30..220)]));
        let mut scene = imageops::resize(&things, width as u32, height as u32, FilterType::Triangle);
        let (sin, cos) = between(random, 0.0, TAU).sin_cos();
        for (x, y, grey) in scene.enumerate_pixels_mut() {
            let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
            let at = project(&to_screen, Pixel::new(x, y));
            if let Some(Luma([shown])) = imageops::interpolate_bilinear(screen, at.x - 0.5, at.y - 0.5) {
                // Moiré's bands are curved, and stronger where the screen is brighter.
                let phase = (x * cos + y * sin + (x * x + y * y) / (8.0 * width)) * TAU / self.moire_period;
                let ripple = self.moire * phase.sin() * (0.7 + f32::from(shown) / 100.0);
                grey.0 = [(15.0 + 0.85 * (f32::from(shown) + ripple)) as u8];
            }
        }
        let mut scene = damage::blurred(&scene, self.blur);
        let lamp = Pixel::new(between(random, 0.25, 0.75) * width, between(random, 0.25, 0.75) * height);
        let lamp_radius = between(random, 0.1, 0.5) * board.width();
        for (x, y, grey) in scene.enumerate_pixels_mut() {
            let at = Pixel::new(x as f32, y as f32);
            let light = 1.0 - self.shading * (0.5 + (at.x / width - 0.5) * sin + (at.y / height - 0.5) * cos);
            let glare = self.glare * (-(at.distance(lamp) / lamp_radius).powi(2)).exp();
            let grain = 2.0 * self.grain * (random.f32() + random.f32() + random.f32() - 1.5);
            grey.0 = [(f32::from(grey.0[0]) * light + glare + grain) as u8];
        }
        damage::jpeg(&scene, random.u8(70..95))
    }
}

fn project(matrix: &Matrix3<f32>, at: Pixel) -> Pixel {
    let seen = matrix * Vector3::new(at.x, at.y, 1.0);
    Pixel::new(seen.x / seen.z, seen.y / seen.z)
}
