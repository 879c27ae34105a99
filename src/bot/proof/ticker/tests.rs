use image::Luma;

use super::*;
use crate::bot::events::Obstacle;
use crate::bot::sight::{Interpreter, Picture};
use crate::games::arrow::{Board, Difficulty};
use crate::games::{Minigames, SceneReader};
use crate::imaging::{Brush, Pixel};
use crate::practice::{FrameCounter, Painter, Style, View};
use crate::testing::damage;

/// The tenths of a second in which the board is played. It is then solved.
const PLAYED: u32 = 20;

/// The life seen in 3 s of a solved board, and the pulse at their end. `view` changes each tenth of a second's view,
/// counted from the start of play, and `spoil` its picture.
fn watch(view: impl Fn(u32, View) -> View, mut spoil: impl FnMut(Frame) -> Frame) -> (f32, Pulse) {
    let (game, mut painter) = (Minigames::default(), Painter::new(Style::default()));
    let (mut interpreter, mut ticker) = (Interpreter::default(), Ticker::default());
    let mut measure = |tenth: u32| {
        let mut board = Board::solved(Difficulty::Hard);
        (tenth..PLAYED).for_each(|tile| board.tap(tile as usize));
        let scene = game.read(&painter.draw(&View::of(&board)), None).map_err(Obstacle::Refused);
        let frame = spoil(painter.draw(&view(tenth, View::of(&board))));
        let sight =
            interpreter.interpret(Picture { frame: Some(&frame), scene, steps: None, began: TICK * tenth, took: TICK });
        ticker.on_picture(&frame, &sight, TICK * tenth)
    };
    let alive = (0..=PLAYED + 30).map(&mut measure).sum::<Duration>();
    (alive.as_secs_f32(), ticker.pulse())
}

/// The same, where the numbers tick during play and `tick` gives them from then on.
fn seconds_alive(tick: fn(u32) -> u32, spoil: impl FnMut(Frame) -> Frame) -> f32 {
    let tick = |tenth: u32| tenth.checked_sub(PLAYED).map_or(tenth, |later| PLAYED + tick(later));
    watch(|tenth, view| View { tick: tick(tenth), ..view }, spoil).0
}

#[test]
fn only_time_in_which_the_numbers_tick_counts() {
    assert_eq!(seconds_alive(|tenth| tenth, |frame| frame), 3.0);
    assert_eq!(seconds_alive(|tenth| if tenth < 20 { tenth.min(10) } else { tenth }, |frame| frame), 2.0);
}

#[test]
fn clocks_of_seconds_and_slow_motion_are_no_sign_of_life() {
    for tick in [|tenth| tenth / 10 + (tenth + 1) / 10, |tenth| tenth * 7 / 10] {
        assert_eq!(seconds_alive(tick, |frame| frame), 0.0);
    }
}

#[test]
fn nor_is_a_frame_counter_that_runs_on_after_the_numbers_have_stopped_or_where_none_show() {
    let with_counter = |is_on_popup, tick: fn(u32) -> u32| {
        let view = |count, view| View { tick: tick(count), counter: Some(FrameCounter { count, is_on_popup }), ..view };
        watch(view, |frame| frame)
    };
    assert_eq!(with_counter(false, |tenth| tenth), (3.0, Pulse::Ticking));
    assert_eq!(with_counter(false, |tenth| tenth.min(PLAYED)), (0.0, Pulse::Stopped));
    assert_eq!(with_counter(true, |_| 0), (0.0, Pulse::Unknown));
}

#[test]
fn play_in_slow_motion_does_not_leave_the_frame_counter_to_set_the_time() {
    let view =
        |count, view| View { tick: count / 3, counter: Some(FrameCounter { count, is_on_popup: false }), ..view };
    assert_eq!(watch(view, |frame| frame), (1.0, Pulse::Ticking));
}

#[test]
fn a_place_is_forgotten_only_when_it_has_stopped_and_not_when_its_changes_fall_between_the_moves() {
    let mut places = Places::default();
    let mut places_after = |changes_between_lessons: [bool; 2], in_lesson: [bool; 2]| {
        for _ in 0..20 {
            places.on_changes(&changes_between_lessons);
            places.on_changes(&in_lesson);
            places.learn(&in_lesson, TICK);
        }
        places.ticking.len()
    };
    assert_eq!(places_after([true, true], [true, true]), 2);
    assert_eq!(places_after([true, true], [true, false]), 2);
    assert_eq!(places_after([true, false], [true, false]), 1);
}

#[test]
fn the_places_are_known_again_when_a_window_is_back_in_its_old_shape() {
    let mut ticker = Ticker::default();
    ticker.on_proportions(0.5);
    (0..FEWEST_CHANGES).for_each(|_| ticker.places.learn(&[true], TICK));
    let places = [0.6, 0.5, 0.6, 0.7, 0.5].map(|proportions| {
        ticker.on_proportions(proportions);
        ticker.places.ticking.len()
    });
    assert_eq!(places, [0, 1, 0, 0, 0]);
}

#[test]
fn nor_is_a_spinner_in_the_status_bar() {
    let mut angle = 0.0_f32;
    let with_spinner = |frame: Frame| {
        angle += 0.7;
        let (mut image, hub) = (frame.into_image(), Pixel::new(60.0, 12.0));
        let tip = Pixel::new(hub.x + 7.0 * angle.cos(), hub.y + 7.0 * angle.sin());
        Brush::new(&mut image, Luma([255])).stroke(hub, tip, 2.5);
        Frame::new(damage::blurred(&image, 0.6))
    };
    assert_eq!(watch(|_, view| view, with_spinner), (0.0, Pulse::Unknown));
}

#[test]
fn nor_is_the_noise_of_a_video() {
    let mut random = fastrand::Rng::with_seed(1);
    for (grain, quality) in [(4, 15), (4, 40), (12, 40), (24, 90)] {
        let mut noisy = |frame: Frame| {
            let mut image = frame.into_image();
            image.iter_mut().for_each(|grey| *grey = grey.saturating_add(random.u8(..=grain)));
            Frame::new(damage::jpeg(&image, quality))
        };
        assert_eq!(seconds_alive(|_| 0, &mut noisy), 0.0, "grain {grain} at quality {quality}");
        assert_eq!(watch(|_, view| view, &mut noisy).0, 0.0, "the same with no numbers during play");
    }
}

#[test]
fn numbers_that_noise_makes_useless_as_proof_have_not_stopped() {
    let mut flicker = 0;
    let noisy = |frame: Frame| {
        let mut image = frame.into_image();
        flicker = 255 - flicker;
        image.put_pixel(image.width() / 2, image.height() / 2, Luma([flicker]));
        Frame::new(image)
    };
    assert_eq!(watch(|tick, view| View { tick, ..view }, noisy), (0.0, Pulse::Ticking));
}
