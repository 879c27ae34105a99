use proptest::prelude::*;

use super::*;
use crate::imaging::{Brush, Typeface};
use crate::practice::{Menu, Style};
use crate::testing::seeded;
use crate::testing::simulation::{draw_menu, menu, taught_steps};
use crate::vision::taught::{Recognition, recognise};

const VERSION_1: &str = include_str!("../../../tests/fixtures/step-v1.toml");

fn load_text(text: &str) -> Result<StepRecord, StoreError> {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("step"), text).unwrap();
    load(&home.path().join("step"))
}

fn difficulty_screen() -> Frame {
    draw_menu(menu(Menu::Difficulty), Style::default())
}

#[test]
fn a_step_of_version_1_still_finds_its_button() {
    for text in [VERSION_1.to_owned(), format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))] {
        let steps = [TaughtStep::new(1, load_text(&text).unwrap())];
        let Recognition::Step(found) = recognise(&difficulty_screen(), &steps) else { panic!() };
        assert!(menu(Menu::Difficulty).way_on(&Style::default()).contains(found.tap));
    }
}

#[test]
fn steps_read_back_as_written_and_a_damaged_one_loses_no_other() {
    let home = tempfile::tempdir().unwrap();
    let (folder, steps) =
        (StepFolder::beside(Some(&home.path().join("config.toml"))).unwrap(), taught_steps(Style::default()));
    assert_eq!(steps.iter().map(|step| folder.add(&step.record).unwrap()).collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert_eq!(folder.load().unwrap().steps, steps);

    fs::write(folder.path_of(2), &VERSION_1[..VERSION_1.len() / 2]).unwrap();
    fs::write(folder.path_of(3), "version = 2\nsomething = 'new'").unwrap();
    fs::write(folder.0.join("step-1 (copy).toml"), "").unwrap();
    assert_eq!(folder.add(&steps[1].record), Ok(5), "a damaged file is not written over");
    let SavedSteps { steps, damaged } = folder.load().unwrap();
    assert_eq!(steps.iter().map(|step| step.number).collect::<Vec<_>>(), [1, 4, 5]);
    assert!(matches!(damaged[..], [(2, StoreError::Invalid { .. }), (3, StoreError::OtherVersion { .. })]));
}

#[test]
fn a_step_in_the_corner_of_a_bare_screen_reads_back() {
    let mut image = image::GrayImage::new(450, 975);
    let place = Pixel::new(410.0, 40.0);
    Brush::new(&mut image, image::Luma([255])).text("Skip", Typeface::Bold, place, 12.0);
    let record = StepRecord::at(&Frame::new(image), place).unwrap();
    assert_eq!(load_text(&to_toml(&record)), Ok(record));
}

#[test]
fn values_that_no_screen_could_give_are_refused() {
    for line in [
        "screen = [0, 0]",
        "screen = [nan, inf]",
        "landmark = [0, 0, 900, 900]",
        "landmark = [9, 9, 1, 1]",
        "tap = [nan, 1]",
        "number = [80, 20]",
        "screen_greys = [9, 8]",
    ] {
        let key = line.split(' ').next().unwrap();
        let replace = |old| if str::starts_with(old, &format!("{key} =")) { line } else { old };
        assert!(load_text(&VERSION_1.lines().map(replace).collect::<Vec<_>>().join("\n")).is_err(), "{line}");
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_damaged_step_is_refused_or_finds_no_other_button(at in 0..400_usize, junk in "[-0-9.e ]{0,4}") {
        if let Ok(record) = load_text(&format!("{}{junk}{}", &VERSION_1[..at], &VERSION_1[at + 1..]))
            && let Recognition::Step(found) = recognise(&difficulty_screen(), &[TaughtStep::new(1, record)])
        {
            prop_assert!(menu(Menu::Difficulty).way_on(&Style::default()).contains(found.landmark.centre()));
        }
    }
}
