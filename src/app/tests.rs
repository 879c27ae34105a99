use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::*;
use crate::bot::{Ending, Limits};
use crate::device::{Description, RealClock, VirtualClock};
use crate::games::Minigames;
use crate::games::arrow::Difficulty;
use crate::messages::WORDS;
use crate::practice::{Faults, PracticeDevice, PracticeGame};
use crate::store::settings::Settings;
use crate::testing::ms;
use crate::testing::simulation::small;

pub(super) fn front_end(controls: &Controls) -> (FrontEnd, Receiver<Change>) {
    let (sender, changes) = mpsc::channel();
    let on_change = Box::new(move |change| drop(sender.send(change)));
    (FrontEnd { controls: controls.clone(), words: WORDS, on_change }, changes)
}

fn practice() -> PracticeGame {
    PracticeGame::new(&Difficulty::ALL, small(), Faults::default(), 1)
}

#[test]
fn a_bot_on_its_thread_is_paused_resumed_and_stopped() {
    let controls = Controls::default();
    let (front_end, changes) = front_end(&controls);
    let (runner, score) = demo(practice(), Options::from(&Settings::default()), front_end);
    let (mut changes, is_claim) = (changes.iter(), |change| matches!(change, Change::Claimed { .. }));
    assert!(matches!(changes.next(), Some(Change::Device { device: Description::Practice, is_first: true })));
    assert!(changes.any(is_claim));
    controls.toggle_pause();
    assert!(changes.any(|change| matches!(change, Change::Status { to: Status::Paused(PauseCause::Asked), .. })));
    controls.toggle_pause();
    assert!(matches!(changes.next(), Some(Change::Status { to: Status::Playing, .. })));
    assert!(changes.any(is_claim));
    controls.stop();

    let (finished, score) = (runner.finish().unwrap(), score.recv().unwrap());
    assert_eq!((finished.ending, score.gave_up, score.stray), (Ending::Interrupted, 0, 0));
    assert!(finished.totals.boards >= 2);
}

#[test]
fn pictures_come_only_if_they_are_asked_for_and_no_more_often() {
    let times_of_pictures = |show_every| {
        let options = Options { show_every, ..Options::from(&Settings { boards: Some(16), ..Settings::default() }) };
        let (clock, mut times) = (VirtualClock::default(), Vec::new());
        let mut device = PracticeDevice::new(practice(), clock.clone());
        let mut tell = |update| times.extend(if let Update::Saw(seen) = update { Some(seen.at) } else { None });
        driver::play(&Minigames::default(), &mut device, &clock, &Controls::default(), options, &mut tell);
        times
    };
    assert_eq!(times_of_pictures(None), []);
    let times = times_of_pictures(Some(ms(400)));
    // These are the times of capture, and a picture may have waited for its turn.
    assert!(times.len() > 2 && times.windows(3).all(|three| three[2] >= three[0] + ms(400)), "{times:?}");
}

#[test]
fn dropping_a_runner_stops_its_bot_and_waits_for_a_gesture_to_end() {
    let (has_lifted, (tell, is_down)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let flag = has_lifted.clone();
    let state = RunState::new(Target::Window(None), Limits::default(), Default::default());
    let runner = runner::start(
        state,
        front_end(&Controls::default()).0,
        |_| None,
        move |controls, _| {
            controls.set_gesture_end(Some(Instant::now() + Duration::from_hours(1)));
            tell.send(()).unwrap();
            controls.wait_until(&RealClock::start(), Duration::MAX, || controls.is_stopped());
            // Longer than a device that hangs is waited for.
            std::thread::sleep(ms(700));
            flag.store(true, Ordering::Relaxed);
            controls.set_gesture_end(None);
            loop {
                std::thread::park();
            }
        },
    );
    is_down.recv().unwrap();
    drop(runner);
    assert!(has_lifted.load(Ordering::Relaxed));
}

#[test]
fn a_picture_from_before_a_pause_gets_no_reading_and_so_cannot_pass_for_the_game() {
    use crate::bot::{Bot, Observation, Obstacle, Picture};

    let mut bot = Bot::new(Options::from(&Settings::default()).for_bot(), false, ms(0));
    bot.observe(Observation::Resumed { player_clicked: false }, ms(5000));
    let readings = [10, 5010].map(|began| {
        let picture =
            Picture { frame: None, scene: Err(Obstacle::NoButton), steps: None, began: ms(began), took: ms(1) };
        bot.observe(Observation::Picture(picture), ms(5020));
        bot.latest()
    });
    assert_eq!(readings, [None, Some(Err(Obstacle::NoButton))]);
}
