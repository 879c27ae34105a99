//! Reading with a profile: its pins, and looks of any kind.

use image::{GrayImage, imageops};
use proptest::prelude::*;

use super::{draw, scrambled};
use crate::games::Refusal;
use crate::games::arrow::{Difficulty, Reader};
use crate::imaging::{Frame, Pixel};
use crate::practice::Style;
use crate::store::profiles;
use crate::testing::seeded;

#[test]
fn pins_choose_one_board_of_two_and_place_its_button() {
    let (left, right) = (scrambled(Difficulty::Easy, 1), scrambled(Difficulty::Expert, 1));
    let mut two = GrayImage::new(840, 860);
    imageops::replace(&mut two, draw(Style::default(), &left).image(), 0, 0);
    imageops::replace(&mut two, draw(Style::default(), &right).image(), 420, 0);
    let profile = profiles::parse("version = 1\nregion = [0.5, 0, 0.5, 1]\nbutton = [0.75, 0.9]").unwrap();
    let reading = Reader::with(profile, None).read(&Frame::new(two)).unwrap();
    assert_eq!(reading.board(), right);
    assert!(reading.button().unwrap().distance(Pixel::new(630.0, 774.0)) < 0.5);
}

#[test]
fn a_region_that_misses_the_board_is_blamed() {
    let mut wide = GrayImage::new(840, 860);
    imageops::replace(&mut wide, draw(Style::default(), &scrambled(Difficulty::Easy, 1)).image(), 0, 0);
    let profile = profiles::parse("version = 1\nregion = [0.5, 0, 0.5, 1]").unwrap();
    assert_eq!(Reader::with(profile, None).read(&Frame::new(wide)).unwrap_err(), Refusal::NoBoardInRegion);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn no_valid_profile_upsets_the_reader(art in "([.]{7}[.1-9]\n|[.1-9]{8}\n){8}", reach in 0.05..0.36_f32, pins in prop::array::uniform2(0.0..=1.0_f32)) {
        let look = format!("name = ''\nboards = 'all'\nreach = {reach}\nstrength = 1\nturns = true\nglyphs = ['''{art}''']");
        if let Ok(profile) = profiles::parse(&format!("version = 1\nbutton = {pins:?}\n[[look]]\n{look}")) {
            let board = scrambled(Difficulty::Expert, 1);
            let read = Reader::with(profile, None).read(&draw(Style::default(), &board));
            prop_assert!(read.is_ok_and(|reading| reading.board().difficulty() == board.difficulty()));
        }
    }
}
