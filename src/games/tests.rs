//! Pictures of any minigame with ink on their tiles: nothing is guessed, and each refusal names its own cause.

use std::ops::Range;

use fastrand::Rng;
use image::{GrayImage, Luma, imageops};

use super::arrow::Difficulty;
use super::numbered::{Kind, Variant};
use super::{AnyBoard, Assumption, Minigames, Puzzle, Refusal, Wanted};
use crate::imaging::{Area, Brush, Frame, Pixel};
use crate::practice::{Glyphs, Painter, Places, Style, Theme, View};
use crate::testing::damage;
use crate::vision::Profile;

struct Screenshot {
    board: AnyBoard,
    image: GrayImage,
    places: Places,
}

impl Screenshot {
    fn of(puzzle: impl Into<Puzzle>, style: Style, seed: u64) -> Self {
        let board = puzzle.into().scrambled(&mut Rng::with_seed(seed));
        let image = Painter::new(style).draw(&View::of(&board)).into_image();
        Self { board, image, places: style.places(board.puzzle()) }
    }

    fn tile_of(&self, value: u8) -> usize {
        self.board.values().iter().position(|&other| other == value).unwrap()
    }

    fn blot(&mut self, tile: usize) {
        Brush::new(&mut self.image, Luma([150])).disc(self.places.tiles[tile], 0.3 * self.places.pitch);
    }

    fn cropped(&self) -> GrayImage {
        Frame::new(self.image.clone()).cut(self.places.board.grown(3.0)).unwrap().into_image()
    }
}

fn numbered(kind: Kind, side: usize) -> Variant {
    Variant::of(kind, side).unwrap()
}

fn monochrome() -> Style {
    Style { monochrome: true, ..Style::default() }
}

/// Crosses out a tile, or several, on a board of each puzzle in turn.
fn scribbles(seeds: Range<u64>) {
    let minigames = Minigames::default();
    let mut faults = Vec::new();
    let mut unnamed = 0;
    for seed in seeds.clone() {
        let random = &mut Rng::with_seed(seed);
        let puzzle = Puzzle::all().cycle().nth(seed as usize % 10).unwrap();
        let style = Style {
            theme: random.choice(Theme::ALL).unwrap(),
            monochrome: random.bool(),
            glyphs: if random.bool() { Glyphs::Arrows } else { Glyphs::NUMBERS },
            ..Style::default()
        };
        let mut shot = Screenshot::of(puzzle, style, seed);
        let count = shot.board.values().len();
        // The gap and the highest number tell the minigame.
        let telling = shot.board.values().iter().position(|&value| value == 0 || usize::from(value) == count);
        let mut inked = vec![telling.filter(|_| random.bool()).unwrap_or(random.usize(..count))];
        if random.u8(..4) == 0 {
            inked.push(random.usize(..count));
        }
        for &tile in &inked {
            damage::zigzag(&mut shot.image, shot.places.tiles[tile], shot.places.pitch, random);
        }

        let frame = Frame::new(shot.image);
        let places: Vec<String> = inked.iter().map(|&tile| puzzle.shape().describe(tile)).collect();
        let fault = match minigames.read_picture(&frame) {
            Ok(reading) => (reading.board() != shot.board).then(|| format!("misread as {:?}", reading.board())),
            Err(ref refusal @ (Refusal::Unsure { ref place } | Refusal::UnsureOfNumber { ref place }))
                if places.contains(place) =>
            {
                let agrees = |values: &[Option<u8>]| {
                    values.iter().zip(shot.board.values()).all(|(read, real)| read.is_none_or(|read| read == *real))
                };
                let part = minigames.read_part(&frame, refusal);
                let is_offered = part.is_some_and(|part| part.puzzles.contains(&puzzle) && agrees(&part.values));
                (!is_offered).then(|| format!("the rest is not offered: {:?}", shot.board))
            }
            // Two scribbles can hide so much of a small board that it is not found.
            Err(Refusal::Covered | Refusal::NoBoard) if inked.len() > 1 => {
                unnamed += 1;
                None
            }
            Err(refusal) => Some(format!("{refusal:?}")),
        };
        faults.extend(fault.map(|fault| format!("{seed}, {puzzle}, {places:?}: {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    println!("{unnamed} were refused with no tile named");
    assert!(unnamed <= seeds.count() / 500);
}

#[test]
fn a_tile_that_is_crossed_out_is_read_right_or_named_and_the_rest_is_offered() {
    scribbles(0..300);
}

#[test]
#[ignore = "takes minutes; run it in release"]
fn many_scribbles() {
    scribbles(0..10_000);
}

#[test]
fn a_number_under_a_mark_is_named_and_never_tells_the_minigame() {
    let minigames = Minigames::default();
    let underlined = |variant: Variant, number: u8| {
        let mut shot = Screenshot::of(variant, Style::default(), 1);
        let tile = shot.tile_of(number);
        let (Pixel { x, y }, pitch) = (shot.places.tiles[tile], shot.places.pitch);
        let ends = [-0.3, 0.3].map(|aside| Pixel::new(x + aside * pitch, y + 0.18 * pitch));
        Brush::new(&mut shot.image, Luma([255])).stroke(ends[0], ends[1], 0.05 * pitch);
        let frame = Frame::new(shot.image);
        let notes = minigames.read_picture(&frame).map(|reading| minigames.assumptions(&reading, &frame));
        (notes, variant.shape().describe(tile))
    };
    for (kind, side, number) in
        [(Kind::Torus, 5, 24), (Kind::Torus, 6, 36), (Kind::Fifteen, 3, 8), (Kind::Fifteen, 3, 0)]
    {
        let (notes, place) = underlined(numbered(kind, side), number);
        assert_eq!(notes, Ok(vec![Assumption::ReadUnderMark { place }.to_string()]), "{number}");
    }
    for (side, number) in [(3, 9), (5, 25)] {
        let (notes, place) = underlined(numbered(Kind::Torus, side), number);
        assert_eq!(notes, Err(Refusal::UnsureOfNumber { place }));
    }
}

#[test]
fn a_row_at_the_edge_that_is_crossed_out_is_named_and_not_called_cut_off() {
    let minigames = Minigames::default();
    for variant in Variant::ALL {
        let mut shot = Screenshot::of(variant, Style::default(), 1);
        let ends = [0, variant.side - 1].map(|tile| shot.places.tiles[tile]);
        Brush::new(&mut shot.image, Luma([255])).stroke(ends[0], ends[1], 0.25 * shot.places.pitch);
        let frame = Frame::new(shot.image);
        let refusal = minigames.read_picture(&frame).err().unwrap();
        assert!(
            matches!(&refusal, Refusal::UnsureOfNumber { place } if place.starts_with("row 1")),
            "{variant}: {refusal}"
        );
        assert!(minigames.read_part(&frame, &refusal).is_some());
    }
}

#[test]
fn a_clean_picture_gets_no_note() {
    let minigames = Minigames::default();
    for puzzle in Puzzle::all() {
        let frame = Frame::new(damage::jpeg(&Screenshot::of(puzzle, Style::default(), 1).image, 70));
        assert_eq!(minigames.assumptions(&minigames.read_picture(&frame).unwrap(), &frame), [""; 0], "{puzzle}");
    }
}

#[test]
fn numbers_that_are_offered_for_correction_are_upright_and_not_mirrored() {
    let minigames = Minigames::default();
    for variant in Variant::ALL {
        let mut shot = Screenshot::of(variant, Style::default(), 1);
        let tile = shot.tile_of(7);
        shot.blot(tile);
        let mut expected: Vec<Option<u8>> = shot.board.values().iter().copied().map(Some).collect();
        expected[tile] = None;
        for quarters in 0..4 {
            let frame = Frame::new(damage::turned(&shot.cropped(), quarters));
            let refusal = minigames.read_picture(&frame).err().unwrap();
            assert_eq!(refusal, Refusal::UnsureOfNumber { place: variant.shape().describe(tile) });
            assert_eq!(minigames.read_part(&frame, &refusal).unwrap().values, expected, "{variant} {quarters}");
        }
        let mirrored = Frame::new(imageops::flip_horizontal(&shot.cropped()));
        assert_eq!(minigames.read_picture(&mirrored).err(), Some(Refusal::Mirrored), "{variant}");
    }
}

#[test]
fn arrows_that_are_offered_for_correction_get_the_checks_and_notes_of_a_whole_board() {
    let minigames = Minigames::default();
    let mut shot = Screenshot::of(Difficulty::Medium, monochrome(), 1);
    shot.blot(5);
    let cropped = Frame::new(shot.cropped());
    let part = minigames.read_part(&cropped, &minigames.read_picture(&cropped).err().unwrap()).unwrap();
    assert_eq!(part.assumptions, [Assumption::Upright]);

    let whole = Frame::new(shot.image.clone());
    let without_times = whole.cut(Area { top: shot.places.board.top - 10.0, ..whole.area() }).unwrap();
    let mirrored = Frame::new(imageops::flip_horizontal(without_times.image()));
    assert_eq!(minigames.read_picture(&mirrored).err(), Some(Refusal::MaybeMirrored));

    // The fills show that it is upside down.
    let mut shot = Screenshot::of(Difficulty::Medium, Style::default(), 1);
    Brush::new(&mut shot.image, Luma([150])).disc(shot.places.tiles[5], 0.42 * shot.places.pitch);
    let upside_down = Frame::new(damage::turned(&shot.cropped(), 2));
    assert_eq!(minigames.read_picture(&upside_down).err(), Some(Refusal::Sideways));
}

#[test]
fn a_board_that_is_cut_down_to_a_smaller_square_is_called_cut_off() {
    for (variant, seed) in Variant::ALL.into_iter().filter(|variant| variant.side > 3).zip(1..) {
        let shot = Screenshot::of(variant, Style::default(), seed);
        let Area { right, bottom, .. } = shot.places.board.grown(2.0 - shot.places.pitch);
        let part = Frame::new(shot.image).cut(Area { right, bottom, ..shot.places.board.grown(2.0) }).unwrap();
        assert_eq!(Minigames::default().read_picture(&part).err(), Some(Refusal::Covered), "{variant}");
    }
}

#[test]
fn a_difficulty_that_the_minigame_lacks_is_not_asked_for() {
    let frame = Frame::new(Screenshot::of(numbered(Kind::Fifteen, 4), Style::default(), 1).image);
    let only_expert = Minigames::new(Wanted::Any, Profile::default(), Some(Difficulty::Expert));
    let refusal = only_expert.read_picture(&frame).err().unwrap();
    assert_eq!(refusal.to_string(), "the board is of the 15-Puzzle, which has no Expert. Only the Arrow Puzzle has.");
}

#[test]
fn a_screenshot_is_told_nothing_of_photos() {
    for name in ["letters.png", "refused-dialog.png", "refused-sliding.png", "refused-covered-nine.png"] {
        let frame = Frame::open(format!("tests/fixtures/{name}")).unwrap();
        let problem = Minigames::default().read_picture(&frame).err().unwrap().problem_with(&frame);
        assert!(!problem.to_string().contains("photo"), "{name}: {problem}");
    }
}
