//! Practice frames with random looks, sizes and damage. A refusal is allowed; a wrong reading is not.

use std::collections::BTreeMap;

use fastrand::Rng;
use image::Luma;

use super::*;
use crate::imaging::{Area, Brush};
use crate::practice::{Painter, Style, View};
use crate::testing::damage::between;
use crate::testing::sweep::{Damaged, damaged, random_style};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Case {
    Plain,
    /// A pointer, a touch dot or a pen is on a tile, beside its number.
    Marked,
    /// The same, but it overlaps the number.
    Touched,
    Sliding,
    /// A flat patch hides the highest number, which makes a Torus look most like a 15-Puzzle.
    Covered,
}

fn screenshot(seed: u64) -> (Case, Board, Damaged) {
    let random = &mut Rng::with_seed(seed);
    let variant = Variant::ALL[random.usize(..6)];
    let shrink = if random.u8(..3) == 0 { between(random, 0.45, 0.95) } else { 1.0 };
    let style =
        Style { number_height: between(random, 0.17, 0.21), ..random_style(random, variant.shape(), 50.0 / shrink) };
    let case = [Case::Sliding, Case::Covered].get(random.usize(..8)).copied().unwrap_or(Case::Plain);
    let mut board = if random.u8(..8) == 0 { Board::solved(variant) } else { Board::scrambled(variant, random) };
    let (mut view, places) = (View::of(&board), style.places(variant));
    if case == Case::Sliding {
        let next = random.choice(board.moves()).unwrap();
        let slide = board.slide(next).unwrap();
        board.apply(next);
        let cells_left = random.usize(..slide.steps) as f32 + between(random, 0.1, 0.9);
        view = View { sliding: Some((slide, cells_left / slide.steps as f32)), ..View::of(&board) };
    }
    let mut image = Painter::new(style).draw(&view).into_image();
    if case == Case::Covered {
        let centre =
            places.tiles[board.numbers().iter().position(|&number| number == variant.highest_number()).unwrap()];
        let grey = random.choice([style.theme.background, style.theme.plain, random.clone().u8(..)]).unwrap();
        // Avoid a patch of exactly the tile's size: in the background's grey, that would be a real gap.
        let reach = if random.bool() { between(random, 0.16, 0.46) } else { between(random, 0.55, 0.7) };
        Brush::new(&mut image, Luma([grey])).rectangle(Area::between(centre, centre).grown(reach * places.pitch));
    }
    let mut damaged = damaged(image, &places, shrink, random);
    damaged.steps.push(format!("{board:?} {style:?}"));
    let marked = damaged.mark.as_ref().map(|mark| if mark.touches_glyph { Case::Touched } else { Case::Marked });
    (marked.filter(|_| case == Case::Plain).unwrap_or(case), board, damaged)
}

fn sweep(seeds: std::ops::Range<u64>) {
    let (minigames, mut wrong) = (Minigames::default(), Vec::new());
    let mut counts: BTreeMap<Case, (u32, u32)> = BTreeMap::new();
    for seed in seeds {
        let (case, board, Damaged { frame, steps, .. }) = screenshot(seed);
        let read = read(&minigames, &frame);
        let is_wrong = read.as_ref().is_ok_and(|read| case > Case::Touched || read != board.numbers());
        if is_wrong || read.is_err() && case <= Case::Marked {
            println!("{} {case:?} {seed}: {read:?} {steps:?}", if is_wrong { "WRONG" } else { "refused" });
        }
        wrong.extend(is_wrong.then_some(seed));
        let (frames, refused) = counts.entry(case).or_default();
        (*frames, *refused) = (*frames + 1, *refused + u32::from(read.is_err()));
    }
    println!("(frames, refused): {counts:?}");
    assert!(wrong.is_empty(), "misread: {wrong:?}");
    for (case, most_per_cent) in [(Case::Plain, 1), (Case::Marked, 5)] {
        let (frames, refused) = counts[&case];
        assert!(
            refused <= (most_per_cent * frames).div_ceil(100),
            "{refused} of {frames} {case:?} frames were refused"
        );
    }
}

#[test]
fn a_slice_of_the_sweep() {
    sweep(0..300);
}

#[test]
#[ignore = "takes minutes; run it in release"]
fn the_whole_sweep_of_numbers() {
    sweep(0..6000);
}
