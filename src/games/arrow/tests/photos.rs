//! Photos of a screen, and mirrored pictures.

use fastrand::Rng;
use image::{DynamicImage, GrayImage, Luma, imageops};
use imageproc::geometric_transformations::{Border, Interpolation, rotate_about_center};

use super::{draw, scrambled};
use crate::games::arrow::{Board, Difficulty, Reader, overlay};
use crate::games::{Minigames, Refusal, SceneReader};
use crate::imaging::{Area, Frame, Pixel};
use crate::practice::{Dialog, Glyphs, Painter, Style, Theme, View};
use crate::testing::camera::Camera;
use crate::testing::damage;

fn phone() -> Style {
    Style { size: (600, 1230), ..Style::default() }
}

fn read(image: GrayImage) -> Result<Board, Refusal> {
    Reader::new().read(&Frame::new(image)).map(|reading| reading.board())
}

fn camera(degrees_turned: f32, degrees_off_straight: f32) -> Camera {
    let mut camera = Camera::within_limits(&mut Rng::with_seed(1));
    (camera.degrees_turned, camera.degrees_off_straight) = (degrees_turned, degrees_off_straight);
    (camera.moire, camera.glare) = (4.0, 30.0);
    camera
}

fn photo(camera: Camera, style: Style, view: &View) -> GrayImage {
    let screen = Painter::new(style).draw(view);
    camera.photo(screen.image(), style.places(view.puzzle).board, &mut Rng::with_seed(1))
}

#[test]
fn a_photo_at_the_limits_gives_its_board_in_its_own_pixels() {
    for (difficulty, degrees) in Difficulty::ALL.into_iter().zip([15.0, -15.0, 15.0, -15.0]) {
        let (camera, board, places) = (camera(degrees, 30.0), scrambled(difficulty, 1), phone().places(difficulty));
        let frame = Frame::new(photo(camera, phone(), &View::of(&board)));
        let reading = Reader::new().read(&frame).unwrap();
        assert_eq!(reading.board(), board);
        let is_at = |found: Pixel, drawn: Pixel| found.distance(camera.sees(places.board, drawn)) < 0.04 * places.pitch;
        assert!(reading.tiles().into_iter().zip(&places.tiles).all(|(found, &drawn)| is_at(found, drawn)));
        assert!(is_at(reading.button().unwrap(), places.button.centre()));
        assert_eq!(Reader::new().read_again(&frame, &reading).unwrap().tiles(), reading.tiles());

        let solution = board.solve().unwrap();
        let marked = overlay::taps(DynamicImage::from(frame.into_image()).into_rgb8(), &reading, &solution);
        for (drawn, &taps) in places.tiles.iter().zip(solution.taps()) {
            let at = camera.sees(places.board, Pixel::new(drawn.x + 0.33 * places.pitch, drawn.y));
            assert_eq!(marked.get_pixel(at.x as u32, at.y as u32).0.into_iter().max() > Some(200), taps > 0);
        }
    }
}

#[test]
fn a_slightly_tilted_medium_is_not_easy() {
    let board = scrambled(Difficulty::Medium, 1);
    for degrees in [0.5, 0.8, 1.0, -1.2, 1.5, 2.0, -3.0_f32] {
        let screen = draw(phone(), &board);
        let tilted =
            rotate_about_center(screen.image(), degrees.to_radians(), Interpolation::Bilinear, Border::Replicate);
        let capture = Reader::new().read_capture(&Frame::new(tilted.clone()));
        assert!(capture.ok().is_none_or(|reading| reading.board() == board), "{degrees}");
        assert_eq!(read(tilted), Ok(board), "{degrees}");
    }
}

#[test]
fn a_photo_turned_by_a_whole_step_is_put_upright_by_its_text() {
    for (difficulty, degrees) in [(Difficulty::Expert, 60.0), (Difficulty::Hard, -120.0), (Difficulty::Medium, 170.0)] {
        let board = scrambled(difficulty, 1);
        assert_eq!(read(photo(camera(degrees, 0.0), phone(), &View::of(&board))), Ok(board), "{degrees}");
    }
}

#[test]
fn a_turned_board_with_no_text_round_it_is_refused_where_its_tiles_show_that() {
    for (difficulty, monochrome) in [(Difficulty::Expert, false), (Difficulty::Hard, true)] {
        let screen = draw(Style { monochrome, ..phone() }, &scrambled(difficulty, 1));
        let board = screen.cut(phone().places(difficulty).board.grown(15.0)).unwrap();
        let mut square = GrayImage::from_pixel(660, 660, Luma([51]));
        imageops::replace(
            &mut square,
            board.image(),
            330 - i64::from(board.width()) / 2,
            330 - i64::from(board.height()) / 2,
        );
        let turned = |degrees: f32| {
            rotate_about_center(&square, degrees.to_radians(), Interpolation::Bilinear, Border::Replicate)
        };
        assert_eq!(read(turned(-10.0)), Ok(scrambled(difficulty, 1)));
        for degrees in [50.0, 60.0, -125.0] {
            assert_eq!(read(turned(degrees)), Err(Refusal::Sideways), "{difficulty} {degrees}");
        }
    }
}

#[test]
fn each_fault_of_a_photo_has_its_reason() {
    let (board, tilted) = (scrambled(Difficulty::Expert, 1), camera(8.0, 10.0));
    let mut view = View::of(&board);
    let mut dazzled = tilted;
    dazzled.glare = 400.0;
    assert_eq!(read(photo(dazzled, phone(), &view)), Err(Refusal::UnclearPhoto));
    assert_eq!(read(photo(tilted, Style { glyphs: Glyphs::LETTERS, ..phone() }, &view)), Err(Refusal::UnclearPhoto));
    view.dialog = Some(Dialog::Passing);
    assert_eq!(read(photo(tilted, phone(), &view)), Err(Refusal::UnclearPhoto));
}

#[test]
fn a_mirrored_picture_is_refused_by_its_times_its_digits_or_its_fills() {
    let mirrored = |style: Style, difficulty: Difficulty, area: Option<Area>| {
        let screen = draw(style, &scrambled(difficulty, 1));
        imageops::flip_horizontal(screen.cut(area.unwrap_or(screen.area())).unwrap().image())
    };
    for (difficulty, theme) in Difficulty::ALL.into_iter().zip(Theme::ALL.into_iter().cycle()) {
        let (plain, board) =
            (Style { theme, monochrome: true, ..Style::default() }, Style::default().places(difficulty).board);
        assert_eq!(read(mirrored(plain, difficulty, None)), Err(Refusal::Mirrored));
        let numbers = Style { glyphs: Glyphs::NUMBERS, ..plain };
        assert_eq!(read(mirrored(numbers, difficulty, Some(board.grown(1.0)))), Err(Refusal::Mirrored));
    }
    let board = phone().places(Difficulty::Expert).board;
    assert_eq!(read(mirrored(phone(), Difficulty::Expert, Some(board.grown(1.0)))), Err(Refusal::Sideways));
    let without_times = Area { top: board.top, bottom: 1230.0, ..board.grown(20.0) };
    assert_eq!(read(mirrored(phone(), Difficulty::Expert, Some(without_times))), Err(Refusal::Mirrored));
    let screen = mirrored(Style { monochrome: true, ..phone() }, Difficulty::Expert, None);
    assert_eq!(read(camera(-9.0, 20.0).photo(&screen, board, &mut Rng::with_seed(1))), Err(Refusal::Mirrored));
}

#[test]
fn a_gear_on_the_left_is_refused_unless_the_times_the_fills_or_the_player_rule_out_a_mirror() {
    let board = scrambled(Difficulty::Expert, 1);
    let picture = |monochrome: bool, has_times: bool| {
        let style = Style { monochrome, ..phone() };
        let (mut image, area) = (draw(style, &board).into_image(), style.places(Difficulty::Expert).board);
        let top = area.bottom as u32 + 2;
        let below = imageops::flip_horizontal(&*imageops::crop_imm(&image, 0, top, style.size.0, style.size.1));
        imageops::replace(&mut image, &below, 0, top.into());
        imageops::crop_imm(&image, 0, if has_times { 0 } else { area.top as u32 }, style.size.0, style.size.1)
            .to_image()
    };
    assert_eq!([read(picture(true, true)), read(picture(false, false))], [Ok(board), Ok(board)]);
    assert_eq!(read(picture(true, false)), Err(Refusal::MaybeMirrored));
    let mut reader = Reader::new();
    reader.allow_gear_on_left(true);
    assert_eq!(reader.read(&Frame::new(picture(true, false))).unwrap().board(), board);
}

#[test]
fn play_notices_a_mirror() {
    for difficulty in Difficulty::ALL {
        let mirrored = imageops::flip_horizontal(draw(phone(), &scrambled(difficulty, 1)).image());
        assert_eq!(Minigames::default().read(&Frame::new(mirrored), None).err(), Some(Refusal::Mirrored));
    }
}

#[test]
fn a_hexagon_whose_bottom_arrow_is_cropped_is_cut_off() {
    for (seed, left_of_tile) in (0..12).zip([0.52, 0.58, 0.64].into_iter().cycle()) {
        let (board, places) = (scrambled(Difficulty::Expert, seed), phone().places(Difficulty::Expert));
        let screen = draw(Style { monochrome: true, ..phone() }, &board);
        let cropped =
            screen.cut(Area { bottom: places.board.bottom - (1.0 - left_of_tile) * places.pitch, ..screen.area() });
        let outcome = read(cropped.unwrap().into_image());
        assert!(outcome == Ok(board) || outcome == Err(Refusal::Covered), "{outcome:?}");
    }
}

#[test]
fn a_thumbnail_over_a_corner_of_the_board_is_never_solved_in_its_place() {
    let style = Style { size: (1080, 2340), ..Style::default() };
    for (difficulty, older) in
        Difficulty::ALL.into_iter().zip([Difficulty::Medium, Difficulty::Easy].into_iter().cycle())
    {
        let board = scrambled(difficulty, 1);
        let mut screen = draw(style, &board).into_image();
        let thumbnail = damage::resized(draw(style, &scrambled(older, 2)).image(), 0.25, 0.25);
        imageops::replace(&mut screen, &thumbnail, 30, style.places(difficulty).board.bottom as i64 - 350);
        let outcome = read(screen);
        assert!(outcome == Ok(board) || outcome.is_err(), "{outcome:?}");
    }
}
