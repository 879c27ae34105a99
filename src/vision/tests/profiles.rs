//! The profile format, and its pins.

use image::{GrayImage, imageops};
use proptest::prelude::*;

use super::{draw, scrambled};
use crate::games::arrow::Difficulty;
use crate::imaging::{Frame, Pixel};
use crate::practice::Style;
use crate::testing::seeded;
use crate::vision::{Profile, Reader, Refusal};

const ARROWS: &str = include_str!("../../../calibration/arrows.toml");

#[test]
fn a_profile_reads_back_as_written() {
    let mut profile =
        Profile::parse(&ARROWS.replace("version = 1", "version = 1\nregion = [0, 0.25, 1, 0.5]\nbutton = [0.4, 0.9]"))
            .unwrap();
    profile.looks[0].name = "quotes \" and\nlines".to_owned();
    assert_eq!(Profile::parse(&profile.to_toml()), Ok(profile));
}

#[test]
fn faults_are_named_with_their_line() {
    for (text, expected) in [
        ("version = 2\nnew_thing = 1".to_owned(), "line 1: this arrowbot reads profiles of version 1, not 2"),
        (String::new(), "missing key `version`"),
        ("version = 1\n\nregoin = [0, 0, 1, 1]".to_owned(), "did you mean `region`?"),
        ("version = 1\nbutton = [400, 900]".to_owned(), "line 2: a share of the picture must be from 0 to 1, not 400"),
        (ARROWS.replace("reach = 0.35", "reach = nan"), "`reach` must be from"),
        (ARROWS.replace("turns = true", "turns = false"), "one glyph with `turns = true`"),
        (ARROWS.replace("33", "3x"), "a glyph is a square"),
    ] {
        let message = Profile::parse(&text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn pins_choose_one_board_of_two_and_place_its_button() {
    let (left, right) = (scrambled(Difficulty::Easy, 1), scrambled(Difficulty::Expert, 1));
    let mut two = GrayImage::new(840, 860);
    imageops::replace(&mut two, draw(Style::default(), &left).image(), 0, 0);
    imageops::replace(&mut two, draw(Style::default(), &right).image(), 420, 0);
    let profile = Profile::parse("version = 1\nregion = [0.5, 0, 0.5, 1]\nbutton = [0.75, 0.9]").unwrap();
    let reading = Reader::with(profile, None).read(&Frame::new(two)).unwrap();
    assert_eq!(reading.board(), right);
    assert!(reading.button().unwrap().distance(Pixel::new(630.0, 774.0)) < 0.5);
}

#[test]
fn a_region_that_misses_the_board_is_blamed() {
    let mut wide = GrayImage::new(840, 860);
    imageops::replace(&mut wide, draw(Style::default(), &scrambled(Difficulty::Easy, 1)).image(), 0, 0);
    let profile = Profile::parse("version = 1\nregion = [0.5, 0, 0.5, 1]").unwrap();
    assert_eq!(Reader::with(profile, None).read(&Frame::new(wide)).unwrap_err(), Refusal::NoBoardInRegion);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_text_is_a_profile_or_a_reason(at in 0..ARROWS.len(), junk in ".{0,12}") {
        let text = format!("{}{junk}{}", &ARROWS[..at], &ARROWS[at + 1..]);
        match Profile::parse(&text) {
            Ok(profile) => prop_assert_eq!(Profile::parse(&profile.to_toml()), Ok(profile)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }

    #[test]
    fn no_valid_profile_upsets_the_reader(art in "([.]{7}[.1-9]\n|[.1-9]{8}\n){8}", reach in 0.05..0.36_f32, pins in prop::array::uniform2(0.0..=1.0_f32)) {
        let look = format!("name = ''\nboards = 'all'\nreach = {reach}\nstrength = 1\nturns = true\nglyphs = ['''{art}''']");
        if let Ok(profile) = Profile::parse(&format!("version = 1\nbutton = {pins:?}\n[[look]]\n{look}")) {
            let board = scrambled(Difficulty::Expert, 1);
            let read = Reader::with(profile, None).read(&draw(Style::default(), &board));
            prop_assert!(read.is_ok_and(|reading| reading.board().difficulty() == board.difficulty()));
        }
    }
}
