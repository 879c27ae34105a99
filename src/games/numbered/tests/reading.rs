use image::{Luma, imageops};

use super::*;
use crate::games::arrow::Difficulty;
use crate::games::{AnyBoard, KnownTiles, Minigame, Move, Puzzle, SceneReader, TileState};
use crate::imaging::Pixel;
use crate::imaging::{Area, Brush, Typeface};
use crate::practice::{Glyphs, Painter, Style, Theme, View};
use crate::testing::camera::Camera;
use crate::testing::damage;
use crate::testing::marks::touch_dot;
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
        let TileState::Changing(Refusal::Sliding, KnownTiles(at_rest)) = scene.tiles else {
            panic!("{variant} {share_left}")
        };
        assert!(AnyBoard::from(board).agrees_with(&KnownTiles(at_rest.clone())));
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
        assert!(matches!(tiles, TileState::Occluded(..) | TileState::Unreadable(_)), "{cover:?}");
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

fn tile_of(board: &Board, number: u8) -> Pixel {
    Style::default().places(board.variant()).tiles[board.numbers().iter().position(|&other| other == number).unwrap()]
}

fn with_blot(board: &Board, number: u8) -> Frame {
    let mut image = draw(&View::of(board)).into_image();
    let pitch = Style::default().places(board.variant()).pitch;
    Brush::new(&mut image, Luma([150])).disc(tile_of(board, number), 0.34 * pitch);
    Frame::new(image)
}

#[test]
fn a_number_is_read_through_a_touch_dot_and_so_is_the_gap() {
    let board = scrambled(Kind::Fifteen, 4, 1);
    for number in 0..16 {
        let mut image = draw(&View::of(&board)).into_image();
        touch_dot(&mut image, tile_of(&board, number), 0.2 * Style::default().places(board.variant()).pitch);
        assert_eq!(read(&Minigames::default(), &Frame::new(image)), Ok(board.numbers().to_vec()), "{number}");
    }
}

#[test]
fn a_row_that_is_underlined_is_read() {
    let board = scrambled(Kind::Torus, 5, 1);
    let (mut image, places) = (draw(&View::of(&board)).into_image(), Style::default().places(board.variant()));
    let under = |cell: usize| Pixel::new(places.tiles[cell].x, places.tiles[cell].y + 0.18 * places.pitch);
    Brush::new(&mut image, Luma([230])).stroke(under(0), under(4), 3.0);
    assert_eq!(read(&Minigames::default(), &Frame::new(image)), Ok(board.numbers().to_vec()));
}

#[test]
fn a_hidden_number_is_not_worked_out_and_the_minigame_stays_open_unless_a_tile_tells() {
    let offered = |kind: Kind, hidden: u8| {
        let (minigames, frame) = (Minigames::default(), with_blot(&scrambled(kind, 5, 1), hidden));
        let part = minigames.read_part(&frame, &read(&minigames, &frame).unwrap_err()).unwrap();
        part.puzzles.iter().map(|puzzle| puzzle.minigame()).collect::<Vec<_>>()
    };
    assert_eq!([offered(Kind::Fifteen, 0), offered(Kind::Torus, 25)], [[Minigame::Fifteen, Minigame::Torus]; 2]);
    assert_eq!([offered(Kind::Fifteen, 7), offered(Kind::Torus, 7)], [[Minigame::Fifteen], [Minigame::Torus]]);
}

#[test]
fn a_board_without_its_bottom_row_is_cut_off_and_offered_as_nothing() {
    for (side, seed) in (3..=5).flat_map(|side| (0..4).map(move |seed| (side, seed))) {
        let board = scrambled(Kind::Fifteen, side, seed);
        let (minigames, frame, places) =
            (Minigames::default(), draw(&View::of(&board)), Style::default().places(board.variant()));
        let frame = frame.cut(Area { bottom: places.board.bottom - places.pitch, ..frame.area() }).unwrap();
        assert!(minigames.read_part(&frame, &read(&minigames, &frame).unwrap_err()).is_none(), "{board:?}");
    }
}

#[test]
fn an_empty_table_or_a_thumbnail_is_no_second_board_but_another_game_is() {
    let (board, older) = (scrambled(Kind::Fifteen, 3, 1), scrambled(Kind::Fifteen, 3, 2));
    let large = |board: &Board| {
        Painter::new(Style { size: (1080, 2340), ..Style::default() }).draw(&View::of(board)).into_image()
    };
    let with = |other: &image::GrayImage, left: i64, top: i64| {
        let mut desktop = image::GrayImage::new(2200, 2340);
        imageops::replace(&mut desktop, &large(&board), 0, 0);
        imageops::replace(&mut desktop, other, left, top);
        read(&Minigames::default(), &Frame::new(desktop))
    };
    let mut table = large(&older);
    for centre in (Style { size: (1080, 2340), ..Style::default() }).places(older.variant()).tiles {
        Brush::new(&mut table, Luma([255])).rectangle(Area::between(centre, centre).grown(35.0));
    }
    assert_eq!(with(&table, 1100, 0), Ok(board.numbers().to_vec()));
    assert_eq!(with(&damage::resized(&large(&older), 0.22, 0.22), 20, 1800), Ok(board.numbers().to_vec()));
    assert_eq!(with(&large(&older), 1100, 0), Err(Refusal::SeveralBoards));
}

#[test]
fn a_photo_is_read_right_or_told_that_only_screenshots_work() {
    for seed in 0..12 {
        let (variant, random) = (Variant::ALL[seed as usize % 6], &mut fastrand::Rng::with_seed(seed));
        let (board, style) = (Board::scrambled(variant, random), Style { size: (720, 1500), ..Style::default() });
        let screen = Painter::new(style).draw(&View::of(&board)).into_image();
        let photo = Camera::within_limits(random).photo(&screen, style.places(variant).board, random);
        let photo = Frame::new(photo);
        match read(&Minigames::default(), &photo) {
            Ok(numbers) => assert_eq!(numbers, board.numbers()),
            Err(refusal) => assert!(refusal.problem_with(&photo).advice.contains("only screenshots work"), "{refusal}"),
        }
    }
}

#[test]
fn play_notices_a_mirror() {
    let mirrored = imageops::flip_horizontal(draw(&View::of(&scrambled(Kind::Torus, 5, 1))).image());
    assert_eq!(SceneReader::read(&Minigames::default(), &Frame::new(mirrored), None).err(), Some(Refusal::Mirrored));
}

#[test]
fn the_gap_is_found_where_the_rims_of_touching_tiles_fall_on_the_same_pixels() {
    let style = Style { size: (400, 870), monochrome: true, ..Style::default() };
    let theme = style.theme;
    for dealt in (0..20).map(|seed| scrambled(Kind::Fifteen, 3, seed)) {
        let places = style.places(dealt.variant());
        let mut image = Painter::new(style).draw(&View::of(&dealt)).into_image();
        let whole = places.board.grown(3.0);
        Brush::new(&mut image, Luma([theme.background])).rectangle(whole);
        for (&centre, &number) in places.tiles.iter().zip(dealt.numbers()).filter(|&(_, &number)| number > 0) {
            let area = Area::between(centre, centre).grown(places.pitch / 2.0 + 0.5);
            Brush::new(&mut image, Luma([theme.rim])).rounded_rectangle(area, 8.0, whole);
            Brush::new(&mut image, Luma([theme.plain])).rounded_rectangle(area.grown(-1.0), 7.0, whole);
            let height = style.number_height * places.pitch;
            Brush::new(&mut image, Luma([theme.ink])).text(&number.to_string(), Typeface::Serif, centre, height);
        }
        assert_eq!(read(&Minigames::default(), &Frame::new(image)).as_deref(), Ok(dealt.numbers()));
    }
}
