//! Pictures are taken beside the taps. All times here are virtual.

use std::collections::VecDeque;
use std::time::Duration;

use super::ms;
use crate::app::{Controls, driver};
use crate::bot::{Ending, Pacing};
use crate::device::{Capture, Clock, Description, DeviceError, Input, Screen, VirtualClock};
use crate::games::Minigames;
use crate::imaging::Gesture;
use crate::practice::{Faults, PracticeDevice};
use crate::testing::simulation::Simulation;

/// Notes when each picture was taken and arrived, and when each tap landed.
struct Logged {
    device: PracticeDevice<VirtualClock>,
    clock: VirtualClock,
    requested_at: VecDeque<Duration>,
    pictures: Vec<(Duration, Duration)>,
    taps: Vec<Duration>,
}

impl Logged {
    /// The greatest age of the newest picture that had arrived when a tap landed.
    fn oldest_picture_tapped_on(&self) -> Duration {
        let age = |&tap: &Duration| tap - self.pictures.iter().rfind(|&&(_, arrived)| arrived <= tap).unwrap().0;
        self.taps.iter().map(age).max().unwrap()
    }

    /// The share of the taps that came more than 25 ms after the one before.
    fn share_held_up(&self) -> f64 {
        self.taps.windows(2).filter(|pair| pair[1] > pair[0] + ms(25)).count() as f64 / self.taps.len() as f64
    }
}

impl Screen for Logged {
    fn describe(&self) -> Description {
        self.device.describe()
    }

    fn request(&mut self, delay: Duration) {
        self.requested_at.push_back(self.clock.now() + delay);
        self.device.request(delay);
    }

    fn can_overlap(&self) -> bool {
        self.device.can_overlap()
    }

    fn request_another(&mut self, delay: Duration) {
        self.requested_at.push_back(self.clock.now() + delay);
        self.device.request_another(delay);
    }

    fn latest(&mut self, patience: Duration) -> Option<Capture> {
        let capture = self.device.latest(patience)?;
        self.pictures.push((self.requested_at.pop_front().unwrap(), self.clock.now()));
        Some(capture)
    }
}

impl crate::device::Presence for Logged {}

impl Input for Logged {
    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        self.device.perform(gesture, press)?;
        if matches!(gesture, Gesture::Tap(_)) {
            self.taps.push(self.clock.now());
        }
        Ok(())
    }
}

/// Five boards, at 20 ms from tap to tap.
fn play(slow_capture_ms: u64, captures_queue: bool) -> Logged {
    let faults = Faults { slow_capture: ms(slow_capture_ms), captures_queue, ..Faults::default() };
    let Simulation { clock, device, mut options, .. } = Simulation::with(faults);
    options.pacing = Pacing::Fixed { gap: ms(10) };
    let mut log =
        Logged { device, clock: clock.clone(), requested_at: VecDeque::new(), pictures: Vec::new(), taps: Vec::new() };
    let summary = driver::play(&Minigames::default(), &mut log, &clock, &Controls::default(), options, &mut drop);
    let score = log.device.game.score;
    assert_eq!((summary.ending, score.clicks), (Ending::BoardLimit, score.fewest + 5));
    log
}

#[test]
fn taps_do_not_wait_for_pictures_and_still_land_on_fresh_ones() {
    // Claim and a board's first tap follow a wait. After a slow capture, so does the first tap that needs another.
    for (slow_capture_ms, oldest_ms) in [(0, 221), (60, 221), (110, 221), (200, 309), (300, 409)] {
        let log = play(slow_capture_ms, false);
        assert!(log.share_held_up() < 0.06, "{} held up by {slow_capture_ms} ms", log.share_held_up());
        assert!(log.oldest_picture_tapped_on() <= ms(oldest_ms), "{:?}", log.oldest_picture_tapped_on());
    }
}

#[test]
fn captures_that_hold_each_other_up_stop_overlapping_and_do_not_pass_for_usual() {
    let log = play(300, true);
    let later = &log.pictures[log.pictures.len() / 3..];
    assert!(later.iter().all(|&(taken, arrived)| arrived <= taken + ms(400)), "{later:?}");
    assert!(log.oldest_picture_tapped_on() <= ms(563), "{:?}", log.oldest_picture_tapped_on());
}

#[test]
fn a_simulation_takes_the_same_course_every_time() {
    assert_eq!(play(150, false).taps, play(150, false).taps);
}

#[test]
fn a_slow_capture_is_not_begun_just_before_the_game_has_answered() {
    let faults = Faults { slow_capture: ms(300), settle: ms(50), ..Faults::default() };
    let outcome = Simulation::with(faults).boards(60).without_pixels(true).run();
    outcome.assert_clean();
    // A board's time has three captures at the least, with the one that shows the next. Four take 1.2 s.
    assert!(outcome.settled_seconds() < 1.1, "{:?}", outcome.times);
}
