//! What imageproc would take for the steps that the reader does by hand, at the sizes that the reader needs.
//!
//! Each is the bare call with its input ready, so the true cost would be higher. docs/figures.md has the targets for
//! a whole reading.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use image::{GrayImage, Luma};
use imageproc::definitions::Image;
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp_into};
use imageproc::region_labelling::{Connectivity, connected_components};
use imageproc::template_matching::{MatchTemplateMethod, match_template};

/// The search labels its edge map once for each of so many contrasts.
const CONTRASTS: usize = 4;
/// An Expert board of arrows has so many tiles, and each is compared with so many templates.
const TILES: usize = 37;
const TEMPLATES: usize = 24;
/// A tile's patch, and the glyph that is taken from it, in cells a side.
const PATCH_CELLS: u32 = 35;
const GLYPH_CELLS: u32 = 16;

fn labelling(criterion: &mut Criterion) {
    for (width, height) in [(1080, 2340), (3840, 2160)] {
        // An edge map has a cell for each 2×2 pixels. This one is nearly flat, which is the quickest to label.
        let edges = GrayImage::from_fn(width / 2, height / 2, |x, y| Luma([u8::from(x % 64 < 8 && y % 64 < 8)]));
        let label = || drop(black_box(connected_components(&edges, Connectivity::Eight, Luma([0]))));
        criterion.bench_function(&format!("label the edges of {width}x{height}"), |timer| {
            timer.iter(|| (0..CONTRASTS).for_each(|_| label()))
        });
    }
}

fn warping(criterion: &mut Criterion) {
    let patch: Image<Luma<f32>> = Image::from_fn(PATCH_CELLS, PATCH_CELLS, |x, y| Luma([(x * y) as f32]));
    let to_glyph = Projection::scale(0.5, 0.5) * Projection::translate(-1.3, -1.7);
    let mut glyph = Image::new(GLYPH_CELLS, GLYPH_CELLS);
    // Shrinking by sampling alone would step over thin strokes, so the patch has to be blurred first.
    let tent = [1.0 / 9.0, 2.0 / 9.0, 3.0 / 9.0, 2.0 / 9.0, 1.0 / 9.0_f32];
    criterion.bench_function("blur and warp a board's glyphs", |timer| {
        timer.iter(|| {
            for _ in 0..TILES {
                let blurred = imageproc::filter::separable_filter_equal(black_box(&patch), &tent);
                warp_into(&blurred, to_glyph, Interpolation::Bilinear, Border::Constant(Luma([0.0])), &mut glyph);
                black_box(&glyph);
            }
        })
    });
}

fn correlation(criterion: &mut Criterion) {
    let glyph = GrayImage::from_fn(GLYPH_CELLS, GLYPH_CELLS, |x, y| Luma([(x * y) as u8]));
    let correlate = || match_template(black_box(&glyph), black_box(&glyph), MatchTemplateMethod::CrossCorrelation);
    criterion.bench_function("correlate a board's glyphs", |timer| {
        timer.iter(|| (0..TILES * TEMPLATES).for_each(|_| drop(black_box(correlate()))))
    });
}

criterion_group!(benches, labelling, warping, correlation);
criterion_main!(benches);
