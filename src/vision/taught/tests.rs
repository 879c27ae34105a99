use std::path::{Path, PathBuf};

use image::{GrayImage, Luma};

use super::*;
use crate::games::Puzzle;
use crate::imaging::{Brush, Typeface};
use crate::practice::{Dialog, Menu, MenuView, Painter, Style, Theme, View};
use crate::testing::damage::{blurred, jpeg, resized};
use crate::testing::simulation::{draw_menu, menu, taught_steps};

/// What a mirror or a window does to a picture. It gives the new picture, and its scale and offset across.
type Change = fn(&GrayImage) -> (GrayImage, f32, f32);

const CHANGES: [Change; 6] = [
    |image| (image.clone(), 1.0, 0.0),
    |image| (jpeg(image, 50), 1.0, 0.0),
    |image| (blurred(image, image.height() as f32 / 1300.0), 1.0, 0.0),
    |image| (resized(image, 0.75, 0.75), 0.75, 0.0),
    |image| (resized(image, 1.7, 1.7), 1.7, 0.0),
    |image| (dimmed_beside_a_bright_toolbar(image), 1.0, 40.0),
];

fn dimmed_beside_a_bright_toolbar(image: &GrayImage) -> GrayImage {
    let grey = |x: u32, y: u32| Luma([x.checked_sub(40).map_or(240, |x| image[(x, y)][0] / 2)]);
    GrayImage::from_fn(image.width() + 40, image.height(), grey)
}

#[track_caller]
fn assert_found(frame: &Frame, steps: &[TaughtStep], number: u32, button: Area, case: &str) {
    for (index, change) in CHANGES.iter().enumerate() {
        let (image, scale, left) = change(frame.image());
        let recognition = recognise(&Frame::new(image), steps);
        let is_right = |found: StepInView| {
            found.number == number && button.contains(Pixel::new((found.tap.x - left) / scale, found.tap.y / scale))
        };
        assert!(matches!(recognition, Recognition::Step(found) if is_right(found)), "{case}, {index}: {recognition:?}");
    }
}

#[track_caller]
fn assert_not_found(frame: &Frame, steps: &[TaughtStep], case: &str) {
    for (index, change) in CHANGES.iter().enumerate() {
        let recognition = recognise(&Frame::new(change(frame.image()).0), steps);
        assert!(!matches!(recognition, Recognition::Step(_)), "{case}, {index}: {recognition:?}");
    }
}

/// A screen with a button for each caption.
fn buttons(captions: &[&str]) -> Frame {
    let mut image = GrayImage::from_pixel(450, 975, Luma([20]));
    for (row, caption) in captions.iter().enumerate() {
        Brush::new(&mut image, Luma([70])).outline(button(row), 1.5);
        Brush::new(&mut image, Luma([220])).text(caption, Typeface::Bold, button(row).centre(), 12.0);
    }
    Frame::new(image)
}

fn button(row: usize) -> Area {
    let top = 400.0 + 62.0 * row as f32;
    Area { left: 24.0, top, right: 426.0, bottom: top + 52.0 }
}

fn step_at(frame: &Frame, tap: Pixel) -> [TaughtStep; 1] {
    [TaughtStep::new(1, StepRecord::at(frame, tap).unwrap())]
}

#[test]
fn each_step_is_found_on_its_own_screen_however_that_has_changed() {
    for theme in Theme::ALL {
        let steps = taught_steps(Style { theme, ..Style::default() });
        for (number, each) in (1..).zip(Menu::ALL) {
            for (size, is_moved, reward_factor) in
                [((420, 860), false, 1.0), ((540, 960), true, 14.1), ((1280, 900), true, 260.0)]
            {
                let (style, shown) =
                    (Style { theme, size, ..Style::default() }, MenuView { menu: each, is_moved, reward_factor });
                assert_found(
                    &draw_menu(shown, style),
                    &steps,
                    number,
                    shown.way_on(&style),
                    &format!("{shown:?} {style:?}"),
                );
            }
        }
    }
}

#[test]
fn no_step_is_found_on_another_screen_or_under_a_popup() {
    for theme in Theme::ALL {
        let style = Style { theme, ..Style::default() };
        let steps = taught_steps(style);
        for (index, each) in Menu::ALL.into_iter().enumerate() {
            let mut others = steps.clone();
            others.remove(index);
            assert_not_found(&draw_menu(menu(each), style), &others, &format!("{each:?} {theme:?}"));
        }
        let board = Puzzle::all().next().unwrap().scrambled(&mut fastrand::Rng::with_seed(1));
        assert_not_found(&Painter::new(style).draw(&View::of(&board)), &steps, "a board");
        let under_popup = recognise(&draw_menu(menu(Menu::Rewards), style), &steps[1..2]);
        assert_eq!(under_popup, Recognition::Unsure(StepDoubt::Dimmed(2)));
    }
}

#[test]
fn a_caption_may_differ_only_in_its_number() {
    for (taught, same, others) in [
        (
            "Play Arrow Puzzle",
            &[][..],
            &["Play Torus Puzzle", "Play 15-Puzzle", "Play Arrow", "Play Arrow Puzzle Pro"][..],
        ),
        ("Play 15-Puzzle", &[], &["Play Torus Puzzle", "Play Arrow Puzzle", "Play 15 adverts"]),
        (
            "Hard - 14 stars",
            &["Hard - 25 stars", "Hard - 3633 stars", "Hard - 2.3e6 stars"],
            &["Easy - 14 stars", "Hard - 14 euros"],
        ),
        ("Easy - 1 star", &["Easy - 17 stars"], &["Hard - 1 star", "Expert - 25 stars"]),
        ("14 stars - Hard", &["197 stars - Hard"], &["14 stars - Easy", "8 stars - Medium"]),
        ("No", &[], &["Yes", "Now", "No adverts", "OK"]),
    ] {
        let steps = step_at(&buttons(&[taught]), button(0).centre());
        assert_not_found(&buttons(others), &steps, taught);
        for caption in same.iter().chain([&taught]) {
            assert_found(&buttons(&[others, &[caption]].concat()), &steps, 1, button(others.len()), caption);
        }
    }
}

#[test]
fn the_sign_on_an_icon_does_not_fit_the_same_sign_on_bare_ground() {
    let style = Style::default();
    let mut image = GrayImage::from_pixel(style.size.0, style.size.1, Luma([25]));
    Brush::new(&mut image, Luma([255])).text("f(t)", Typeface::Serif, Pixel::new(200.0, 300.0), 17.0);
    assert_not_found(&Frame::new(image), &taught_steps(style), "the sign alone");
}

#[test]
fn the_bare_part_of_a_button_is_known_by_its_caption() {
    let tap = Pixel::new(50.0, button(1).top + 5.0);
    let steps = step_at(&buttons(&["Watch", "Play"]), tap);
    assert_found(&buttons(&["Play", "Watch"]), &steps, 1, button(0), "swapped");
}

#[test]
fn no_in_the_give_up_question_can_be_taught() {
    let (style, board) = (Style::default(), Puzzle::all().next().unwrap().scrambled(&mut fastrand::Rng::with_seed(1)));
    let draw = |dialog| Painter::new(style).draw(&View { dialog, ..View::of(&board) });
    let [_, no] = style.answers();
    let steps = step_at(&draw(Some(Dialog::GiveUp)), no.centre());
    assert_found(&draw(Some(Dialog::GiveUp)), &steps, 1, no, "the question");
    assert_not_found(&draw(Some(Dialog::Passing)), &steps, "another dialog");
}

#[test]
fn a_screen_on_its_side_is_taught_and_found() {
    for turn in [imageops::rotate90::<GrayImage>, imageops::rotate270::<GrayImage>] {
        let sideways = |captions: &[&str]| Frame::new(turn(buttons(captions).image()));
        // The first button is near the middle, so the turned screen has it at one of these two places.
        let taught = sideways(&["Hard - 14 stars"]);
        let tap =
            [426.0, 549.0].map(|x| Pixel::new(x, 225.0)).into_iter().find(|&tap| StepRecord::at(&taught, tap).is_ok());
        let steps = step_at(&taught, tap.unwrap());
        let Recognition::Step(found) = recognise(&sideways(&["Hard - 197 stars", "Easy - 14 stars"]), &steps) else {
            panic!()
        };
        assert!(found.tap.distance(tap.unwrap()) < 3.0, "{found:?}");
    }
}

#[test]
fn it_is_unsure_where_two_places_or_two_steps_fit() {
    let screen = buttons(&["Easy", "Hard"]);
    let step =
        |number: u32, row: usize| TaughtStep::new(number, StepRecord::at(&screen, button(row).centre()).unwrap());
    assert_eq!(recognise(&screen, &[step(1, 0), step(2, 1)]), Recognition::Unsure(StepDoubt::TwoSteps(1, 2)));
    assert_eq!(recognise(&buttons(&["Hard", "Hard"]), &[step(2, 1)]), Recognition::Unsure(StepDoubt::InTwoPlaces(2)));
    assert!(matches!(recognise(&screen, &[step(1, 1), step(2, 1)]), Recognition::Step(_)), "they agree");
}

#[test]
fn a_place_that_could_not_be_known_again_is_refused() {
    let screen = buttons(&["Buy", "Buy"]);
    let refusal = |x: f32, y: f32| StepRecord::at(&screen, Pixel::new(x, y)).unwrap_err();
    assert_eq!([refusal(450.0, 5.0), refusal(5.0, -1.0)], [Unteachable::Outside(450, 975); 2]);
    assert_eq!([refusal(225.0, 200.0), refusal(225.0, 426.0)], [Unteachable::Blank, Unteachable::NotUnique]);
}

#[test]
fn noise_and_tiny_frames_give_no_step_and_no_panic() {
    let (steps, random) = (taught_steps(Style::default()), &mut fastrand::Rng::with_seed(1));
    for (width, height) in [(1, 1), (2, 900), (900, 2), (7, 9), (60, 40), (300, 600)] {
        let frame = Frame::new(GrayImage::from_fn(width, height, |_, _| Luma([random.u8(..)])));
        assert!(!matches!(recognise(&frame, &steps), Recognition::Step(_)));
        assert!(StepRecord::at(&frame, frame.area().centre()).is_err());
    }
}

#[test]
#[ignore = "needs real screenshots: set ARROWBOT_SCREENSHOTS and ARROWBOT_MENUS to their folders, and add --ignored"]
fn real_steps_fit_their_own_screens_and_no_other() {
    let pictures = |variable: &str| -> Vec<PathBuf> {
        let entries = std::fs::read_dir(std::env::var(variable).unwrap()).unwrap().map(|entry| entry.unwrap().path());
        entries.filter(|path| path.extension().is_some_and(|ending| ending != "tsv")).collect()
    };
    let all = [pictures("ARROWBOT_MENUS"), pictures("ARROWBOT_SCREENSHOTS")].concat();
    let name = |path: &Path| path.file_name().unwrap().to_string_lossy().into_owned();
    // Each tap's height is a share of the screen's.
    for (screen, heights) in
        [("main", &[0.961][..]), ("rewards", &[0.691, 0.63]), ("difficulty", &[0.599, 0.539, 0.478])]
    {
        let own: Vec<&PathBuf> = all.iter().filter(|path| name(path).contains(screen)).collect();
        for (taught_on, height) in own.iter().flat_map(|path| heights.iter().map(move |height| (path, height))) {
            let place = |frame: &Frame| Pixel::new(frame.width() as f32 / 2.0, height * frame.height() as f32);
            let frame = Frame::open(taught_on).unwrap();
            let steps = step_at(&frame, place(&frame));
            for path in &all {
                let (frame, case) =
                    (Frame::open(path).unwrap(), format!("{} at {height} on {}", name(taught_on), name(path)));
                if own.contains(&path) {
                    assert_found(&frame, &steps, 1, Area::between(place(&frame), place(&frame)).grown(15.0), &case);
                } else {
                    assert_not_found(&frame, &steps, &case);
                }
            }
        }
    }
}
