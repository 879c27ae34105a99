//! What shows of a window, and whether a click would reach it.

use image::{GrayImage, imageops};

use super::geometry::{Mapping, ScreenPoint, ScreenRect};
use super::system::{Listed, WindowSystem};
use crate::device::{DeviceError, Trouble};
use crate::imaging::{Frame, Pixel};

/// Covers are looked for at so many points across and down. One that slips between them hides little.
const SAMPLES: (u32, u32) = (5, 9);

/// Where a frame was taken.
#[derive(Clone, Copy)]
pub(super) struct CapturedAt {
    /// Its rectangle is the whole window's.
    pub(super) mapping: Mapping,
    /// The part that was on the screen.
    shown: ScreenRect,
}

/// One window of a system.
pub(super) struct View<'a, S: WindowSystem> {
    pub(super) system: &'a S,
    pub(super) window: &'a Listed<S::Handle>,
}

fn unavailable<T>(trouble: Trouble) -> Result<T, DeviceError> {
    Err(DeviceError::Unavailable(trouble))
}

impl<S: WindowSystem> View<'_, S> {
    /// The frame is always of the whole window, with black for what is off the screen, so that a profile's pins hold.
    pub(super) fn capture(&self) -> Result<(Frame, CapturedAt), DeviceError> {
        let (whole, screen, shown) = self.place()?;
        let mut part = self.system.capture(&self.window.handle, whole, screen, shown)?;
        if !S::CAPTURES_OWN_PIXELS || shown != whole {
            part = self.without_previews(part, shown);
        }
        if self.system.locate(&self.window.handle)? != whole {
            return unavailable(Trouble::WindowMoving);
        }
        let frame = if shown == whole { part } else { padded(&part, shown, whole) };
        let mapping = Mapping { rect: whole, frame_size: (frame.width(), frame.height()) };
        Ok((frame, CapturedAt { mapping, shown }))
    }

    /// Blacks out arrowbot's own window where it lies over this one, since its preview would be a second board.
    fn without_previews(&self, part: Frame, shown: ScreenRect) -> Frame {
        let mut image = part.into_image();
        let scale = f64::from(image.width()) / f64::from(shown.width);
        let pixels = |length: u32| (f64::from(length) * scale).round() as u32;
        for (id, rect) in self.system.own_windows() {
            let is_on_top = |overlap: &ScreenRect| {
                overlap.spread((1, 1)).any(|middle| self.system.click_takers(middle).contains(&id))
            };
            if let Some(overlap) = rect.overlap(shown).filter(is_on_top) {
                let (left, top) = overlap.offset_in(shown);
                let black = GrayImage::new(pixels(overlap.width), pixels(overlap.height));
                imageops::replace(&mut image, &black, pixels(left).into(), pixels(top).into());
            }
        }
        Frame::new(image)
    }

    /// The screen points for places in a frame, if clicks there would reach those very places now.
    pub(super) fn reach(&self, captured_at: CapturedAt, places: &[Pixel]) -> Result<Vec<ScreenPoint>, DeviceError> {
        let points: Vec<ScreenPoint> = places.iter().map(|&place| captured_at.mapping.point(place)).collect();
        let (whole, takers) = self.system.locate_with_takers(&self.window.handle, &points)?;
        if whole != captured_at.mapping.rect {
            return unavailable(Trouble::WindowMoving);
        }
        if !points.iter().all(|&point| captured_at.shown.contains(point)) {
            return unavailable(Trouble::WindowPartlyOffScreen);
        }
        self.check_uncovered(takers)?;
        Ok(points)
    }

    /// Checks that the whole window is in view, which is more than play needs.
    pub(super) fn check_in_full_view(&self) -> Result<(), DeviceError> {
        let (whole, _, shown) = self.place()?;
        self.check_uncovered(shown.spread(SAMPLES).map(|point| self.system.click_takers(point)))?;
        if shown == whole { Ok(()) } else { unavailable(Trouble::WindowPartlyOffScreen) }
    }

    /// The window's rectangle, the screen that shows most of it, and the part that shows there.
    fn place(&self) -> Result<(ScreenRect, usize, ScreenRect), DeviceError> {
        let whole = self.system.locate(&self.window.handle)?;
        match whole.largest_part(&self.system.screens()) {
            Some((screen, shown)) => Ok((whole, screen, shown)),
            None => unavailable(Trouble::WindowOffScreen),
        }
    }

    /// Takes the `click_takers` of several points.
    fn check_uncovered(&self, takers: impl IntoIterator<Item = Vec<u32>>) -> Result<(), DeviceError> {
        let others: Vec<Vec<u32>> = takers.into_iter().filter(|takers| !self.window.is_among(takers)).collect();
        if others.is_empty() {
            return Ok(());
        }
        // A menu or a title bar is not in the list, so each covered point gets its turn to name a window.
        let listed = self.system.windows().unwrap_or_default();
        let cover = others
            .iter()
            .flat_map(|takers| takers.iter().rev())
            .find_map(|&id| listed.iter().find(|window| window.name.id == id));
        unavailable(Trouble::WindowCovered { by: cover.map(|window| window.name.clone()) })
    }
}

fn padded(part: &Frame, shown: ScreenRect, whole: ScreenRect) -> Frame {
    let scale = f64::from(part.width()) / f64::from(shown.width);
    let pixels = |length: u32| (f64::from(length) * scale).round() as u32;
    let (left, top) = shown.offset_in(whole);
    let mut image = GrayImage::new(pixels(whole.width).max(1), pixels(whole.height).max(1));
    imageops::replace(&mut image, part.image(), pixels(left).into(), pixels(top).into());
    Frame::new(image)
}
