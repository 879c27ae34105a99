use image::{Luma, imageops};

use super::*;
use crate::games::arrow::Difficulty;
use crate::games::{AnyBoard, Minigame, Move, Part, Puzzle, SceneReader, TileState};
use crate::imaging::{Area, Brush};
use crate::practice::{Glyphs, Painter, Style, Theme, View};
use crate::testing::damage;
use crate::vision::Profile;

fn draw(view: &View) -> Frame {
    Painter::new(Style::default()).draw(view)
}

fn styles() -> impl Iterator<Item = Style> {
    Theme::ALL
        .into_iter()
        .flat_map(|theme| [false, true].map(|monochrome| Style { theme, monochrome, ..Style::default() }))
}

#[test]
fn every_variant_is_read_in_every_style_and_with_the_gap_anywhere() {
    let minigames = Minigames::default();
    for (style, variant) in styles().flat_map(|style| Variant::ALL.map(|variant| (style, variant))) {
        let mut painter = Painter::new(style);
        for dealt in (0..6).map(|seed| scrambled(variant.kind, variant.side, seed)).chain([Board::solved(variant)]) {
            let reading = minigames.read_picture(&painter.draw(&View::of(&dealt))).unwrap();
            let reward = dealt.is_solved().then_some(variant.level().base_stars.into());
            assert_eq!((reading.board(), reading.reward()), (dealt.into(), reward), "{style:?}");
            let places = style.places(variant);
            assert!(reading.tiles().iter().zip(&places.tiles).all(|(read, real)| read.distance(*real) < 2.0));
            assert!(places.button.contains(reading.button().unwrap()));
        }
    }
}

#[test]
fn the_gap_and_the_button_are_found_wherever_they_fall_between_pixels() {
    let (minigames, mut refused) = (Minigames::default(), Vec::new());
    for (width, theme, side) in
        (330..530).step_by(7).flat_map(|width| Theme::ALL.map(|theme| (width, theme, 3 + width as usize % 3)))
    {
        let mut painter = Painter::new(Style { size: (width, 2 * width + 61), theme, ..Style::default() });
        let boards = (0..5).map(|seed| scrambled(Kind::Fifteen, side, seed + u64::from(width)));
        for dealt in boards.chain([Board::solved(Variant::of(Kind::Fifteen, side).unwrap())]) {
            let reading = minigames.read_picture(&painter.draw(&View::of(&dealt)));
            if !reading.is_ok_and(|reading| reading.button().is_some()) {
                refused.push((width, theme.background, dealt));
            }
        }
    }
    assert_eq!(refused, []);
}

#[test]
fn a_torus_whose_highest_number_is_covered_is_no_15_puzzle() {
    let minigames = Minigames::default();
    for (style, side, seed) in
        styles().flat_map(|style| [(3, 1), (3, 2), (5, 3), (5, 4), (5, 5)].map(|(side, seed)| (style, side, seed)))
    {
        let dealt = scrambled(Kind::Torus, side, seed);
        let (places, screen) = (style.places(dealt.variant()), Painter::new(style).draw(&View::of(&dealt)));
        let centre =
            places.tiles[dealt.numbers().iter().position(|&number| usize::from(number) == side * side).unwrap()];
        let (ground, pitch) = (style.theme.background, places.pitch);
        let own_fill = if style.monochrome { style.theme.plain } else { style.theme.last_fill };
        for (grey, reach) in [
            (own_fill, 0.2 * pitch),
            (ground, 0.2 * pitch),
            (ground, pitch / 2.0 - 3.0),
            (ground, 0.6 * pitch),
            (128, pitch / 2.0),
        ] {
            let mut image = screen.image().clone();
            Brush::new(&mut image, Luma([grey])).rectangle(Area::between(centre, centre).grown(reach));
            let refusal = read(&minigames, &Frame::new(image));
            assert!(
                matches!(refusal, Err(Refusal::UnsureOfNumber { .. })),
                "{refusal:?} {grey} {reach} {style:?} {dealt:?}"
            );
        }
    }
}

#[test]
fn a_sliding_line_is_refused_and_play_is_told_of_the_tiles_at_rest() {
    let minigames = Minigames::default();
    for (variant, share_left) in
        Variant::ALL.into_iter().flat_map(|variant| [0.1, 0.3, 0.5, 0.85].map(|share| (variant, share)))
    {
        let mut board = Board::solved(variant);
        let (last, layout) = (variant.cell_count() - 1, minigames.locate(&draw(&View::of(&board))).unwrap());
        let next = if variant.kind == Kind::Torus { Move { from: 0, to: variant.side } } else { Move::tap(last - 2) };
        let slide = board.slide(next).unwrap();
        board.apply(next);
        let frame = draw(&View { sliding: Some((slide, share_left)), ..View::of(&board) });
        assert_eq!(read(&minigames, &frame), Err(Refusal::Sliding), "{variant} {share_left}");

        let scene = minigames.read(&frame, Some(&layout)).unwrap();
        let TileState::Changing(Refusal::Sliding, Part(at_rest)) = scene.tiles else {
            panic!("{variant} {share_left}")
        };
        assert!(AnyBoard::from(board).has_part(&Part(at_rest.clone())));
        assert!(at_rest.iter().flatten().count() >= variant.cell_count() - variant.side);
    }
}

#[test]
fn any_board_is_read_where_any_other_was() {
    let minigames = Minigames::default();
    let mut painter = Painter::new(Style { glyphs: Glyphs::NUMBERS, ..Style::default() });
    let boards = Puzzle::all().map(|puzzle| puzzle.scrambled(&mut fastrand::Rng::with_seed(1)));
    let frames: Vec<_> = boards.map(|board| (board, painter.draw(&View::of(&board)))).collect();
    for (earlier, frame) in &frames {
        let known = minigames.locate(frame).unwrap();
        for (board, frame) in &frames {
            let scene = minigames.read(frame, Some(&known)).unwrap();
            let TileState::Read { reading, .. } = scene.tiles else { panic!("{board:?} after {earlier:?}") };
            assert_eq!(reading.board(), *board);
        }
    }
}

#[test]
fn a_cover_is_no_slide() {
    let (minigames, dealt) = (Minigames::default(), Board::solved(Variant::of(Kind::Torus, 6).unwrap()));
    let (places, at_rest) = (Style::default().places(dealt.variant()), View::of(&dealt));
    let layout = minigames.locate(&draw(&at_rest)).unwrap();
    let sliding = View { sliding: dealt.slide(Move { from: 18, to: 19 }).zip(Some(0.4)), ..at_rest.clone() };
    let band = |first: usize| Area::between(places.tiles[first], places.tiles[23]).grown(0.4 * places.pitch);
    let one_digit = Area { left: places.tiles[22].x, ..band(22) };
    for (view, cover) in
        [(&at_rest, band(18)), (&at_rest, Area { right: one_digit.left + 20.0, ..one_digit }), (&sliding, band(20))]
    {
        let mut image = draw(view).into_image();
        Brush::new(&mut image, Luma([55])).rectangle(cover);
        let tiles = minigames.read(&Frame::new(image), Some(&layout)).unwrap().tiles;
        assert!(matches!(tiles, TileState::Marked(..) | TileState::Unreadable(_)), "{cover:?}");
    }
}

#[test]
fn a_number_that_shows_twice_and_an_odd_order_are_refused() {
    let with = |change: fn(&mut [f32])| {
        let mut view = View::of(&scrambled(Kind::Torus, 5, 1));
        change(&mut view.values);
        read(&Minigames::default(), &draw(&view))
    };
    assert_eq!(with(|values| values[0] = values[1]), Err(Refusal::Misnumbered));
    assert_eq!(with(|values| values.swap(0, 1)), Err(Refusal::OddOrder));
}

#[test]
fn a_corner_of_a_larger_board_is_not_taken_for_a_small_one() {
    let dealt = board("1 2 3 10 11 / 4 5 6 12 13 / 7 8 9 14 15 / 16 17 18 19 20 / 21 22 23 24 25");
    let (frame, places) = (draw(&View::of(&dealt)), Style::default().places(dealt.variant()));
    for beyond in [0.65, 1.0, 1.4] {
        let part = frame.cut(Area::between(Default::default(), places.tiles[12]).grown(beyond * places.pitch)).unwrap();
        assert!(read(&Minigames::default(), &part).is_err(), "{beyond}");
    }
}

#[test]
fn with_no_button_the_numbers_show_which_way_is_up_and_a_mirror() {
    let (minigames, dealt) = (Minigames::default(), scrambled(Kind::Fifteen, 4, 1));
    let cropped = draw(&View::of(&dealt)).cut(Style::default().places(dealt.variant()).board.grown(2.0)).unwrap();
    for quarters in 0..4 {
        assert_eq!(read(&minigames, &Frame::new(damage::turned(cropped.image(), quarters))).unwrap(), dealt.numbers());
    }
    assert_eq!(read(&minigames, &Frame::new(imageops::flip_horizontal(cropped.image()))), Err(Refusal::Mirrored));
}

#[test]
fn only_the_wanted_minigame_and_difficulty_are_read() {
    for (puzzle, wanted) in Puzzle::all().flat_map(|puzzle| Minigame::ALL.map(|wanted| (puzzle, wanted))) {
        let frame = draw(&View::of(&puzzle.scrambled(&mut fastrand::Rng::with_seed(1))));
        let expected = match wanted {
            _ if wanted == puzzle.minigame() => None,
            Minigame::Arrow => Some(Refusal::OtherGame),
            _ => Some(Refusal::unwanted(puzzle.minigame())),
        };
        let minigames = Minigames::new(Wanted::Only(wanted), Profile::default(), None);
        assert_eq!([read(&minigames, &frame).err(), minigames.read(&frame, None).err()], [expected.clone(), expected]);
    }
    let only_hard = Minigames::new(Wanted::Any, Profile::default(), Some(Difficulty::Hard));
    let refusal = read(&only_hard, &draw(&View::of(&scrambled(Kind::Torus, 5, 1))));
    assert_eq!(refusal, Err(Refusal::OtherDifficulty(Difficulty::Hard)));
}
