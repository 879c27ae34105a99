//! Takes uneven light, glare, moiré and grain out of a straightened photo.

use image::imageops::{self, FilterType};
use imageproc::filter::median_filter;

use crate::imaging::{Direction, Frame};
use crate::vision::grid::Grid;
use crate::vision::numeric::{evenly_spaced, median};
use crate::vision::rims::BARE;

/// The resolution of the small copy from which the background's grey is estimated.
const CELLS_IN_A_PITCH: f32 = 22.0;
/// The radius of the median filter on that copy. Its window is 0.4 pitches across, so no glyph covers half of it.
const CELLS_EACH_WAY: u32 = 4;
const BARE_SAMPLES: usize = 32;
/// The noise threshold, as a multiple of the median noise. Nearly all moiré and grain is below it.
const NOISE_IN_MEDIANS: f32 = 2.0;

/// Subtracts the local background and the noise, which leaves the glyphs and the text on one flat grey.
pub(super) fn ink_alone(shaded: &Frame, grid: &Grid) -> Frame {
    let (width, height) = (shaded.width(), shaded.height());
    let cells = |pixels: u32| ((pixels as f32 * CELLS_IN_A_PITCH / grid.pitch()) as u32).clamp(1, pixels);
    let small = imageops::thumbnail(shaded.image(), cells(width), cells(height));
    let small_ground = median_filter(&small, CELLS_EACH_WAY, CELLS_EACH_WAY);
    let ground = Frame::new(imageops::resize(&small_ground, width, height, FilterType::Triangle));

    let ways = evenly_spaced(0.0, 360.0, BARE_SAMPLES).map(Direction::at_degrees);
    let bare =
        grid.shape.centres().into_iter().flat_map(|centre| ways.clone().map(move |way| centre + way.pitches(BARE[0])));
    let bare = bare.map(|place| grid.pixel(place));
    let usual = median(bare.clone().map(|at| ground.grey(at).into())).unwrap_or_default() as i16;
    let ripple = median(bare.map(|at| shaded.grey(at).abs_diff(ground.grey(at)).into())).unwrap_or_default();
    let noise = (NOISE_IN_MEDIANS * ripple) as i16;

    let mut ink = ground.into_image();
    for (grey, &seen) in ink.iter_mut().zip(shaded.image().iter()) {
        let difference = i16::from(seen) - i16::from(*grey);
        *grey = (usual + difference - difference.clamp(-noise, noise)).clamp(0, 255) as u8;
    }
    Frame::new(ink)
}
