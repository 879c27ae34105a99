//! The button's caption in whole pictures: its number, what covers it, and a button that a profile pins.

use image::Luma;

use super::{draw, scrambled};
use crate::games::arrow::{Board, Difficulty, Reader};
use crate::imaging::{Area, Brush, Frame, Pixel};
use crate::practice::{Painter, Style, Theme, View};
use crate::store::profiles;
use crate::testing::damage;

fn offering(reward: u64) -> View {
    View { reward: Some(reward), ..View::of(&Board::solved(Difficulty::Medium)) }
}

fn pinned_at(Pixel { x, y }: Pixel) -> Reader {
    let (width, height) = Style::default().size;
    let profile = format!("version = 1\nbutton = [{}, {}]", x / width as f32, y / height as f32);
    Reader::with(profiles::parse(&profile).unwrap(), None)
}

#[test]
fn the_reward_is_read_in_any_theme_and_however_the_picture_lies() {
    for (theme, quarters) in Theme::ALL.into_iter().zip(1..) {
        let frame = Painter::new(Style { theme, ..Style::default() }).draw(&offering(90_417));
        let turned = Frame::new(damage::turned(frame.image(), quarters));
        assert_eq!([frame, turned].map(|frame| Reader::new().read(&frame).unwrap().reward()), [Some(90_417); 2]);
    }
}

#[test]
fn a_toast_is_seen_as_a_cover_and_its_number_is_no_reward() {
    for theme in Theme::ALL {
        let (style, reader) = (Style { theme, ..Style::default() }, Reader::new());
        let button = style.places(Difficulty::Medium).button;
        let clear = reader.read(&Painter::new(style).draw(&offering(8))).unwrap();
        let covered =
            reader.read_again(&Painter::new(style).draw(&View { has_toast: true, ..offering(8) }), &clear).unwrap();
        assert!(clear.caption.unwrap().cover.is_none() && covered.reward().is_none());
        let place = covered.caption.unwrap().cover.unwrap().clear_place.unwrap();
        assert!(button.contains(place) && place.x < button.left + 0.12 * button.width());
    }
}

#[test]
fn a_pin_that_is_a_little_off_still_gives_the_caption() {
    let (frame, button) =
        (Painter::new(Style::default()).draw(&offering(859)), Style::default().places(Difficulty::Medium).button);
    for (right, down) in [(0.0, 0.0), (10.0, -12.0), (-10.0, 12.0)] {
        let pin = Pixel::new(button.centre().x + right, button.centre().y + down);
        assert_eq!(pinned_at(pin).read(&frame).unwrap().reward(), Some(859), "{right}, {down}");
    }
}

#[test]
fn a_pinned_button_has_to_show_a_line_of_text() {
    let (style, board) = (Style::default(), scrambled(Difficulty::Medium, 1));
    let button = style.places(Difficulty::Medium).button;
    let has_caption = |marks: &[Area]| {
        let mut image = draw(style, &board).into_image();
        Brush::new(&mut image, Luma([47])).rectangle(button.grown(12.0));
        marks.iter().for_each(|&mark| Brush::new(&mut image, Luma([255])).rectangle(mark));
        pinned_at(button.centre()).read(&Frame::new(image)).unwrap().caption.is_some()
    };
    let stripe = |count: u8| {
        let left = button.left + 40.0 * f32::from(count);
        Area { left, right: left + 15.0, ..button.grown(10.0) }
    };
    assert!(!has_caption(&[]) && !has_caption(&[button.grown(-19.0)]) && !has_caption(&[1, 2, 3, 4, 5, 6].map(stripe)));
}
