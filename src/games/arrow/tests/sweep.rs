//! Practice frames with random looks, sizes and damage. A refusal is allowed; a wrong reading is not.

use std::collections::BTreeMap;

use fastrand::Rng;
use image::{Luma, imageops};

use crate::games::arrow::{Board, Difficulty, Reader};
use crate::imaging::Frame;
use crate::practice::{Glyphs, Painter, View};
use crate::testing::camera::Camera;
use crate::testing::damage::{self, between};
use crate::testing::sweep::{Damaged, damaged, random_style};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Plain,
    /// A pointer, a touch dot or a pen is on a tile, beside its glyph.
    Marked,
    /// The same, but it overlaps the glyph.
    Touched,
    HalfTurned,
    Photo,
    PhotoBeyondLimits,
    /// Medium, with some of its last row and column cropped away or covered.
    Cut,
    Mirrored,
}

impl Kind {
    /// The share of frames that may be refused, rounded up to a whole frame. docs/figures.md has what is measured.
    fn most_refused(self) -> f64 {
        match self {
            Self::Plain => 0.003,
            Self::Marked => 0.05,
            Self::Touched => 0.4,
            Self::Photo => 0.05,
            Self::PhotoBeyondLimits | Self::HalfTurned | Self::Cut | Self::Mirrored => 1.0,
        }
    }
}

/// The least width of the board in a photo, in pixels.
const LEAST_PHOTO_WIDTH: f32 = 400.0;

struct Case {
    frame: Frame,
    board: Board,
    half_turned: Vec<usize>,
    kind: Kind,
    steps: Vec<String>,
}

fn screenshot(seed: u64) -> Case {
    let random = &mut Rng::with_seed(seed);
    let difficulty = Difficulty::ALL[random.usize(..4)];
    let shrink = if random.u8(..3) == 0 { between(random, 0.45, 0.95) } else { 1.0 };
    let style = random_style(random, difficulty.shape(), 40.0 / shrink);
    let board = if random.u8(..8) == 0 { Board::solved(difficulty) } else { Board::scrambled(difficulty, random) };
    let (mut view, places) = (View::of(&board), style.places(difficulty));
    let turning = if style.glyphs == Glyphs::Arrows && random.u8(..4) == 0 { random.usize(1..=7) } else { 0 };
    let half_turned = random.choose_multiple(0..view.values.len(), turning);
    half_turned.iter().for_each(|&tile| view.values[tile] += between(random, 0.4, 0.6));

    let image = Painter::new(style).draw(&view).into_image();
    let Damaged { frame, mark, mut steps } = damaged(image, &places, shrink, random);
    steps.push(format!("{style:?} {board:?}"));
    let settled = mark.map_or(Kind::Plain, |mark| if mark.touches_glyph { Kind::Touched } else { Kind::Marked });
    let kind = if half_turned.is_empty() { settled } else { Kind::HalfTurned };
    Case { frame, board, half_turned, kind, steps }
}

fn photo(seed: u64) -> Case {
    let random = &mut Rng::with_seed(seed);
    let kind = [Kind::Photo, Kind::Photo, Kind::PhotoBeyondLimits, Kind::Cut, Kind::Mirrored][seed as usize % 5];
    let difficulty = if kind == Kind::Cut { Difficulty::Medium } else { Difficulty::ALL[random.usize(..4)] };
    let style = random_style(random, difficulty.shape(), LEAST_PHOTO_WIDTH / difficulty.shape().size().x);
    let (board, places) = (Board::scrambled(difficulty, random), style.places(difficulty));
    let mut image = Painter::new(style).draw(&View::of(&board)).image().clone();
    let mut steps = vec![format!("{style:?} {board:?}, tiles of {:.0} px", places.pitch)];
    match kind {
        Kind::Mirrored => imageops::flip_horizontal_in_place(&mut image),
        Kind::Cut => {
            let beyond = (0.5 + between(random, 0.22, 0.7).powi(2)) * places.pitch;
            let (right, bottom) = (places.tiles[10].x + beyond, places.tiles[10].y + beyond);
            let cover = Luma([random.u8(..)]);
            let covered = image.enumerate_pixels_mut().filter(|&(x, y, _)| x as f32 > right || y as f32 > bottom);
            covered.for_each(|(_, _, grey)| *grey = cover);
            if random.u8(..3) == 0 {
                let cropped = imageops::crop_imm(&image, 0, 0, right as u32, bottom as u32).to_image();
                let frame = Frame::new(damage::jpeg(&cropped, random.u8(50..95)));
                return Case { frame, board, half_turned: Vec::new(), kind, steps };
            }
        }
        _ => {}
    }
    if matches!(kind, Kind::Photo | Kind::PhotoBeyondLimits) || random.bool() {
        let camera =
            if kind == Kind::PhotoBeyondLimits { Camera::beyond_limits(random) } else { Camera::within_limits(random) };
        steps.push(format!("{camera:?}"));
        image = camera.photo(&image, places.board, random);
    }
    Case { frame: Frame::new(image), board, half_turned: Vec::new(), kind, steps }
}

fn sweep(make: fn(u64) -> Case, seeds: std::ops::Range<u64>) {
    let (reader, mut wrong) = (Reader::new(), Vec::new());
    let mut counts: BTreeMap<Kind, (u32, u32)> = BTreeMap::new();
    for seed in seeds {
        let case = make(seed);
        let inspection = reader.inspect(&case.frame, None).ok();
        let tiles = inspection.as_ref().and_then(|inspection| inspection.tiles.as_ref());
        let is_sure_of_turning =
            tiles.is_some_and(|tiles| case.half_turned.iter().any(|&tile| tiles.each[tile].is_sure()));
        let read = reader.read(&case.frame).map(|reading| reading.board());
        let is_right = |read: &Board| {
            case.half_turned.is_empty()
                && (*read == case.board || read.values() == case.board.values() && read.is_solved())
        };
        let is_wrong = is_sure_of_turning || read.as_ref().is_ok_and(|read| !is_right(read));
        if is_wrong || read.is_err() && case.kind.most_refused() < 1.0 {
            println!(
                "{} {:?} {seed}: {read:?} {:?}",
                if is_wrong { "WRONG" } else { "refused" },
                case.kind,
                case.steps
            );
        }
        wrong.extend(is_wrong.then_some(seed));
        let (frames, refused) = counts.entry(case.kind).or_default();
        (*frames, *refused) = (*frames + 1, *refused + u32::from(read.is_err()));
    }
    println!("(frames, refused): {counts:?}");
    assert!(wrong.is_empty(), "misread: {wrong:?}");
    for (kind, (frames, refused)) in counts {
        assert!(
            f64::from(refused) <= (kind.most_refused() * f64::from(frames)).ceil(),
            "{refused} of {frames} {kind:?} frames were refused"
        );
    }
}

#[test]
fn a_slice_of_the_sweep() {
    sweep(screenshot, 0..200);
    sweep(photo, 0..50);
}

#[test]
fn a_mark_neither_chooses_the_typeface_nor_turns_one_digit_into_another() {
    [1376, 3639, 3673].into_iter().for_each(|seed| sweep(screenshot, seed..seed + 1));
}

#[test]
fn a_grainy_medium_that_is_nearly_straight_is_not_easy() {
    sweep(photo, 325..326);
}

#[test]
#[ignore = "takes minutes; run it in release"]
fn the_whole_sweep_of_screenshots() {
    sweep(screenshot, 0..6000);
}

#[test]
#[ignore = "takes minutes; run it in release"]
fn the_whole_sweep_of_photos() {
    sweep(photo, 0..1500);
}
