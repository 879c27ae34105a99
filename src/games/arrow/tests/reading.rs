//! Each route that a picture takes, and each kind of refusal.

use image::{GrayImage, Luma, imageops};
use proptest::prelude::*;

use super::{draw, scrambled};
use crate::games::Refusal;
use crate::games::arrow::{Board, Difficulty, Reader, overlay};
use crate::imaging::{Area, Brush, Frame, Pitches, Pixel, Scale, Typeface};
use crate::practice::{Dialog, Glyphs, Painter, Style, Theme, View};
use crate::testing::{damage, seeded};
use crate::vision::Profile;

fn read(image: GrayImage) -> Result<Board, Refusal> {
    Reader::new().read(&Frame::new(image)).map(|reading| reading.board())
}

fn picture(style: Style, board: &Board) -> GrayImage {
    draw(style, board).image().clone()
}

fn cut(image: GrayImage, area: Area) -> GrayImage {
    Frame::new(image).cut(area).unwrap().image().clone()
}

#[test]
fn every_look_gives_its_board_tiles_and_button() {
    let reader = Reader::new();
    for (seed, (difficulty, theme)) in
        (0..).zip(Difficulty::ALL.into_iter().flat_map(|level| Theme::ALL.map(|theme| (level, theme))))
    {
        for (glyphs, monochrome) in
            [(Glyphs::Arrows, false), (Glyphs::Arrows, true), (Glyphs::NUMBERS, false), (Glyphs::NUMBERS, true)]
        {
            let style = Style {
                size: [(280, 560), (720, 1560), (1280, 800)][seed as usize % 3],
                theme,
                glyphs,
                monochrome,
                ..Style::default()
            };
            for board in [scrambled(difficulty, seed), Board::solved(difficulty)] {
                let (reading, places) = (reader.read(&draw(style, &board)).unwrap(), style.places(difficulty));
                assert_eq!(reading.board().values(), board.values(), "{style:?}");
                assert!(board.is_solved() || reading.board() == board);
                assert!(
                    reading
                        .tiles()
                        .iter()
                        .zip(&places.tiles)
                        .all(|(found, drawn)| found.distance(*drawn) < 0.03 * places.pitch)
                );
                assert!(reading.button().unwrap().distance(places.button.centre()) < 0.1 * places.pitch);
            }
        }
    }
}

#[test]
fn a_turned_frame_gives_the_upright_board_and_its_own_pixels() {
    for difficulty in Difficulty::ALL {
        let (style, board) = (Style::default(), scrambled(difficulty, 1));
        let (mut image, mut first_tile) = (picture(style, &board), style.places(difficulty).tiles[0]);
        for _ in 0..3 {
            (first_tile, image) =
                (Pixel::new(image.height() as f32 - first_tile.y, first_tile.x), damage::turned(&image, 1));
            let reading = Reader::new().read(&Frame::new(image.clone())).unwrap();
            assert_eq!(reading.board(), board);
            assert!(reading.tiles()[0].distance(first_tile) < 2.0);
        }
    }
}

#[test]
fn with_no_button_the_picture_is_upright_or_refused() {
    let (style, board) = (Style::default(), scrambled(Difficulty::Expert, 1));
    let crop = cut(picture(style, &board), style.places(Difficulty::Expert).board.grown(4.0));
    let reading = Reader::new().read(&Frame::new(crop.clone())).unwrap();
    assert_eq!((reading.board(), reading.button()), (board, None));
    assert_eq!(read(damage::turned(&crop, 1)), Err(Refusal::Sideways));
}

#[test]
fn part_of_a_board_is_never_taken_for_a_smaller_one() {
    let (style, board) = (Style::default(), scrambled(Difficulty::Medium, 1));
    let places = style.places(Difficulty::Medium);
    let half = places.pitch / 2.0;
    for (right, bottom) in [(half, half), (0.0, places.pitch), (half, 0.0)] {
        let area = Area { right: places.board.right - right, bottom: places.board.bottom - bottom, ..places.board };
        assert!(
            read(cut(picture(style, &board), area)).is_err_and(|refusal| refusal == Refusal::Covered),
            "{right} {bottom}"
        );
    }
}

#[test]
fn nine_tiles_of_sixteen_are_not_easy_however_little_of_the_rest_shows() {
    for (theme, monochrome) in Theme::ALL.into_iter().flat_map(|theme| [(theme, false), (theme, true)]) {
        let style = Style { theme, monochrome, ..Style::default() };
        let (whole, places) = (picture(style, &scrambled(Difficulty::Medium, 1)), style.places(Difficulty::Medium));
        for beyond in [0.54, 0.56, 0.6, 0.7, 0.8, 0.9] {
            let way = Scale { x: places.pitch, y: places.pitch }.to_pixels(Pitches::new(beyond, beyond));
            let kept = cut(whole.clone(), Area::between(Pixel::default(), places.tiles[10].moved(way)));
            let mut covered = GrayImage::from_pixel(style.size.0, style.size.1, Luma([128]));
            imageops::replace(&mut covered, &kept, 0, 0);
            assert_eq!([kept, covered].map(read), [Err(Refusal::Covered), Err(Refusal::Covered)], "{theme:?} {beyond}");
        }
    }
}

#[test]
fn a_pointer_beside_an_easy_board_is_no_tenth_tile() {
    let (style, board) = (Style::default(), scrambled(Difficulty::Easy, 1));
    let area = style.places(Difficulty::Easy).board;
    for x in (area.left as u32..area.right as u32).step_by(15) {
        let view = View { pointer: Some((Pixel::new(x as f32, area.bottom - 2.0), 20.0)), ..View::of(&board) };
        let reading = Reader::new().read_capture(&Painter::new(style).draw(&view));
        assert_eq!(reading.map(|reading| reading.board()), Ok(board), "{x}");
    }
}

#[test]
fn a_board_is_found_among_text_or_circles_but_endless_marks_are_given_up_on() {
    let (style, board) = (Style::default(), scrambled(Difficulty::Medium, 1));
    let (screen, places) = (picture(style, &board), style.places(Difficulty::Medium));
    let papered = |piece: &GrayImage, side: u32| {
        let mut wall = GrayImage::new(side, side);
        imageops::tile(&mut wall, piece);
        wall
    };
    let tile = cut(screen.clone(), Area::between(places.tiles[0], places.tiles[0]).grown(places.pitch / 2.0));
    let text = cut(screen.clone(), Area { left: 0.0, top: 100.0, right: 420.0, bottom: places.board.top });
    for piece in [damage::resized(&tile, 0.5, 0.5), text] {
        let mut desktop = papered(&piece, 2400);
        imageops::replace(&mut desktop, &screen, 1900, 1500);
        assert_eq!(Reader::new().read_capture(&Frame::new(desktop)).map(|reading| reading.board()), Ok(board));
    }
    let dot = GrayImage::from_fn(24, 24, |x, y| Luma([if x < 8 && y < 8 { 255 } else { 0 }]));
    assert_eq!(read(papered(&dot, 4000)), Err(Refusal::Crowded));
}

#[test]
fn what_is_not_one_plain_board_is_refused_with_its_reason() {
    let (style, board) = (Style::default(), scrambled(Difficulty::Expert, 1));
    let altered = |change: fn(&mut View)| {
        let mut view = View::of(&board);
        change(&mut view);
        read(Painter::new(style).draw(&view).image().clone())
    };
    assert_eq!(altered(|view| view.dialog = Some(Dialog::Passing)), Err(Refusal::Covered));
    assert_eq!(altered(|view| view.popup_closed = true), Err(Refusal::NoBoard));
    assert_eq!(altered(|view| view.values[7] += 0.5), Err(Refusal::Turning));
    let nearly_at_rest = altered(|view| view.values[..7].iter_mut().for_each(|turn| *turn += 0.125));
    assert!(matches!(nearly_at_rest, Ok(_) | Err(Refusal::Turning)), "{nearly_at_rest:?}");
    assert!(matches!(altered(|view| view.values[7] = (view.values[7] + 1.0) % 6.0), Err(Refusal::Unsolvable(_))));
    assert_eq!(read(GrayImage::new(300, 300)), Err(Refusal::Blank));
    assert_eq!(read(picture(Style { glyphs: Glyphs::LETTERS, ..style }, &board)), Err(Refusal::UnknownLook));
    let only_hard = Reader::with(Profile::default(), Some(Difficulty::Hard));
    assert_eq!(only_hard.read(&draw(style, &board)).unwrap_err(), Refusal::OtherDifficulty(Difficulty::Hard));

    let mut two = GrayImage::new(900, 860);
    imageops::replace(&mut two, &picture(style, &board), 0, 0);
    imageops::replace(
        &mut two,
        &picture(Style { theme: Theme::DARK, ..style }, &Board::solved(Difficulty::Easy)),
        450,
        0,
    );
    assert_eq!(read(two), Err(Refusal::SeveralBoards));
}

#[test]
fn square_tiles_are_another_game() {
    let mut image = GrayImage::from_pixel(400, 400, Luma([47]));
    for (number, Pitches { x, y }) in Difficulty::Medium.shape().centres().into_iter().enumerate() {
        let centre = Pixel::new(200.0 + 90.0 * x, 200.0 + 90.0 * y);
        Brush::new(&mut image, Luma([102])).outline(Area::between(centre, centre).grown(45.0), 2.0);
        Brush::new(&mut image, Luma([255])).text(&(number % 4 + 1).to_string(), Typeface::Serif, centre, 20.0);
    }
    assert_eq!(read(image), Err(Refusal::OtherGame));
}

#[test]
fn a_hidden_glyph_is_read_from_its_fill_only_where_the_fill_says_something() {
    let board = scrambled(Difficulty::Expert, 1);
    let hidden = |monochrome| {
        let style = Style { monochrome, glyphs: Glyphs::NUMBERS, ..Style::default() };
        let (mut image, places) = (picture(style, &board), style.places(Difficulty::Expert));
        Brush::new(&mut image, Luma([255])).disc(places.tiles[18], 0.2 * places.pitch);
        read(image)
    };
    assert_eq!(hidden(false), Ok(board));
    assert_eq!(hidden(true), Err(Refusal::Unsure { place: "column 4, tile 4 from the top".to_owned() }));
}

#[test]
fn a_fill_that_contradicts_the_glyph_makes_the_tile_unsure() {
    let (style, board) = (Style::default(), crate::testing::board(Difficulty::Medium, "0123 0123 0123 0123"));
    let (mut image, places) = (picture(style, &board), style.places(Difficulty::Medium));
    let fill_of_last = *image.get_pixel(places.tiles[3].x as u32, (places.tiles[3].y + 0.4 * places.pitch) as u32);
    for (x, y, grey) in image.enumerate_pixels_mut() {
        if grey.0 == [17] && Pixel::new(x as f32, y as f32).distance(places.tiles[0]) < places.pitch / 2.0 {
            *grey = fill_of_last;
        }
    }
    assert!(matches!(read(image), Err(Refusal::Unsure { .. })));
}

#[test]
fn a_known_layout_is_dropped_when_the_board_has_moved_or_changed() {
    let (reader, style) = (Reader::new(), Style::default());
    let earlier = reader.read(&draw(style, &scrambled(Difficulty::Medium, 1))).unwrap();
    for (difficulty, glyphs) in [
        (Difficulty::Medium, Glyphs::NUMBERS),
        (Difficulty::Easy, Glyphs::Arrows),
        (Difficulty::Expert, Glyphs::Arrows),
    ] {
        let board = scrambled(difficulty, 2);
        assert_eq!(reader.read_again(&draw(Style { glyphs, ..style }, &board), &earlier).unwrap().board(), board);
    }
    let mut shifted = GrayImage::new(style.size.0, style.size.1);
    imageops::replace(&mut shifted, &picture(style, &earlier.board()), 0, -30);
    let moved = reader.read_again(&Frame::new(shifted), &earlier).unwrap();
    assert!((earlier.tiles()[0].y - moved.tiles()[0].y - 30.0).abs() < 1.0);
}

#[test]
fn the_overlay_colours_the_tiles_to_press_and_blanks_the_others() {
    for quarters in 0..4 {
        let frame = Frame::new(damage::turned(&picture(Style::default(), &scrambled(Difficulty::Hard, 1)), quarters));
        let reading = Reader::new().read(&frame).unwrap();
        let (solution, plain) =
            (reading.board().solve().unwrap(), image::DynamicImage::from(frame.image().clone()).into_rgb8());
        let marked = overlay::taps(plain.clone(), &reading, &solution);
        for (tile, &taps) in reading.tiles().iter().zip(solution.taps()) {
            let (x, y) = (tile.x as u32 + 16, tile.y as u32 + 10);
            assert_eq!(marked.get_pixel(x, y).0.into_iter().max() > Some(200), taps > 0);
            let glyph = imageops::crop_imm(&marked, tile.x as u32 - 15, tile.y as u32 - 15, 30, 30).to_image();
            assert_eq!(glyph.iter().all(|&shade| shade < 40), taps == 0);
        }
        let legend = reading.layout.grid.pixel(Pitches::new(-3.05, 3.8));
        assert_eq!(marked.get_pixel(legend.x as u32, legend.y as u32).0, [255; 3]);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn noise_and_patterns_of_any_size_hold_no_board(width in 1..200_u32, height in 1..200_u32, block in 1..40_u32, seed: u64) {
        let grey = |x: u32, y: u32| fastrand::Rng::with_seed(seed ^ u64::from(x / block * 1000 + y / block)).u8(..);
        let refusal = read(GrayImage::from_fn(width, height, |x, y| Luma([grey(x, y)]))).unwrap_err();
        prop_assert!(matches!(refusal, Refusal::NoBoard | Refusal::Blank | Refusal::OtherGame), "{refusal:?}");
    }

    #[test]
    fn any_crop_that_keeps_the_board_gives_it(level in 0..4_usize, margins in prop::array::uniform4(0.0..=1.0_f32)) {
        let (style, board) = (Style::default(), scrambled(Difficulty::ALL[level], 1));
        let kept = style.places(board.difficulty()).board.grown(1.0);
        // Each margin is a share of the room between the board and that side of the picture.
        let [left, top, right, bottom] = margins;
        let area = Area {
            left: kept.left * (1.0 - left),
            top: kept.top * (1.0 - top),
            right: kept.right + right * (style.size.0 as f32 - kept.right),
            bottom: kept.bottom + bottom * (style.size.1 as f32 - kept.bottom),
        };
        prop_assert_eq!(read(cut(picture(style, &board), area)), Ok(board));
    }

    #[test]
    fn no_crop_gives_another_board(left in 0..200_u32, top in 0..700_u32, width in 1..420_u32, height in 1..860_u32) {
        let board = scrambled(Difficulty::Expert, 1);
        let crop = imageops::crop_imm(&picture(Style::default(), &board), left, top, width, height).to_image();
        prop_assert!(read(crop).ok().is_none_or(|read| read == board));
    }
}
