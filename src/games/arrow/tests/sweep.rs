//! Practice frames with random looks, sizes and damage. A refusal is allowed; a wrong reading is not.

use std::collections::BTreeMap;

use fastrand::Rng;
use image::{Luma, imageops};

use crate::games::arrow::{Board, Difficulty, Reader};
use crate::imaging::{Frame, Pixel, Typeface};
use crate::practice::{Captions, Glyphs, Painter, Style, Theme, View, draw_pointer};
use crate::testing::camera::Camera;
use crate::testing::damage::{self, between};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Plain,
    /// A pointer or a scribble is on a tile.
    Marked,
    HalfTurned,
    Photo,
    PhotoBeyondLimits,
    /// Medium, with some of its last row and column cropped away or covered.
    Cut,
    Mirrored,
}

impl Kind {
    /// The share of frames that may be refused, a little over that in docs/figures.md.
    fn most_refused(self) -> f64 {
        match self {
            Self::Plain => 0.003,
            Self::Marked => 0.2,
            Self::Photo => 0.05,
            Self::PhotoBeyondLimits | Self::HalfTurned | Self::Cut | Self::Mirrored => 1.0,
        }
    }
}

/// In pixels, for the board.
const LEAST_PHOTO_WIDTH: f32 = 400.0;

const CAPTIONS: [Captions; 3] = [
    Captions { give_up: "I Give Up!", claim: "Great! Claim {} stars." },
    Captions { give_up: "Stop", claim: "OK +{}" },
    Captions { give_up: "Ich gebe jetzt auf!", claim: "Gut gemacht! {} Sterne einfordern." },
];

struct Case {
    frame: Frame,
    board: Board,
    half_turned: Vec<usize>,
    kind: Kind,
    steps: Vec<String>,
}

fn random_style(random: &mut Rng, difficulty: Difficulty, least_pitch: f32) -> Style {
    let (low, high) = (random.u8(150..200), random.u8(225..=255));
    let background = random.u8(215..=255);
    let (first_fill, last_fill) = if random.bool() { (low, high) } else { (high, low) };
    let unknown_light = Theme {
        background,
        first_fill,
        last_fill,
        plain: random.u8(215..=255),
        rim: random.u8(90..140),
        border: random.u8(150..200),
        ink: random.u8(..50),
    };
    let theme = [Theme::STANDARD, Theme::DARK, unknown_light][random.usize(..3)];
    let numbers = Glyphs::Text { characters: "123456", typeface: Typeface::Serif, height: between(random, 0.2, 0.24) };
    let width = (least_pitch * between(random, 1.0, 1.65).powi(2) * difficulty.shape().size().x).max(260.0);
    let size = ((width / 0.895 * between(random, 1.0, 1.3)).ceil() as u32, (width / 0.46).ceil() as u32);
    Style {
        size,
        theme,
        monochrome: random.bool(),
        glyphs: if random.bool() { Glyphs::Arrows } else { numbers },
        captions: CAPTIONS[random.usize(..3)],
    }
}

fn screenshot(seed: u64) -> Case {
    let random = &mut Rng::with_seed(seed);
    let difficulty = Difficulty::ALL[random.usize(..4)];
    let shrink = if random.u8(..3) == 0 { between(random, 0.45, 0.95) } else { 1.0 };
    let style = random_style(random, difficulty, 40.0 / shrink);
    let board = if random.u8(..8) == 0 { Board::solved(difficulty) } else { Board::scrambled(difficulty, random) };
    let (mut view, places) = (View::of(&board), style.places(difficulty));
    let turning = if style.glyphs == Glyphs::Arrows && random.u8(..4) == 0 { random.usize(1..=7) } else { 0 };
    let half_turned = random.choose_multiple(0..view.turns.len(), turning);
    half_turned.iter().for_each(|&tile| view.turns[tile] += between(random, 0.4, 0.6));

    let mut image = Painter::new(style).draw(&view).image().clone();
    let mut steps = vec![format!("{style:?} {board:?}, tiles of {:.0} px", places.pitch * shrink)];
    let mut happens = |random: &mut Rng, one_in: u8, what: &str| {
        (random.u8(..one_in) == 0).then(|| steps.push(what.to_owned())).is_some()
    };
    let tile = places.tiles[random.usize(..places.tiles.len())];
    let (has_pointer, has_scribble) = (happens(random, 8, "pointer"), happens(random, 8, "scribble"));
    if has_pointer {
        let tip = Pixel::new(
            tile.x + between(random, -0.4, 0.3) * places.pitch,
            tile.y + between(random, -0.4, 0.3) * places.pitch,
        );
        draw_pointer(&mut image, tip, between(random, 16.0, 24.0) / shrink);
    }
    if has_scribble {
        damage::scribble(&mut image, tile, places.pitch, random);
    }
    // With no button, a picture is taken as upright, so one is never both cropped and turned.
    if happens(random, 6, "cropped") {
        image = Frame::new(image)
            .cut(places.board.grown(between(random, 0.0, 0.3) * places.pitch))
            .unwrap()
            .image()
            .clone();
    } else if happens(random, 4, "turned") {
        image = damage::turned(&image, random.u8(1..4));
    }
    if shrink < 1.0 {
        image = damage::resized(&image, shrink, shrink * between(random, 1.0, 1.04));
    }
    if happens(random, 5, "desktop") {
        image = damage::on_desktop(&image, random);
    }
    if happens(random, 4, "blurred") {
        image = damage::blurred(&image, between(random, 0.4, 1.1));
    }
    if happens(random, 3, "toned") {
        damage::tone(&mut image, random);
    }
    if happens(random, 3, "JPEG") {
        image = damage::jpeg(&image, random.u8(50..95));
    }
    let settled = if has_pointer || has_scribble { Kind::Marked } else { Kind::Plain };
    let kind = if half_turned.is_empty() { settled } else { Kind::HalfTurned };
    Case { frame: Frame::new(image), board, half_turned, kind, steps }
}

fn photo(seed: u64) -> Case {
    let random = &mut Rng::with_seed(seed);
    let kind = [Kind::Photo, Kind::Photo, Kind::PhotoBeyondLimits, Kind::Cut, Kind::Mirrored][seed as usize % 5];
    let difficulty = if kind == Kind::Cut { Difficulty::Medium } else { Difficulty::ALL[random.usize(..4)] };
    let style = random_style(random, difficulty, LEAST_PHOTO_WIDTH / difficulty.shape().size().x);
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
            f64::from(refused) <= kind.most_refused() * f64::from(frames),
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
