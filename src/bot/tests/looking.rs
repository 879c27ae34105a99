//! Pictures are taken beside the taps. All times here are virtual.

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
    requested_at: Duration,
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
        self.requested_at = self.clock.now() + delay;
        self.device.request(delay);
    }

    fn latest(&mut self, patience: Duration) -> Option<Capture> {
        self.device.latest(patience).inspect(|_| self.pictures.push((self.requested_at, self.clock.now())))
    }
}

impl Input for Logged {
    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        self.device.perform(gesture, press).inspect(|()| self.taps.push(self.clock.now()))
    }
}

/// Five boards, at 20 ms from tap to tap.
fn play(slow_capture_ms: u64) -> Logged {
    let faults = Faults { slow_capture: ms(slow_capture_ms), ..Faults::default() };
    let Simulation { clock, device, mut options, .. } = Simulation::with(faults);
    options.pacing = Pacing::Fixed { gap: ms(10) };
    let mut log = Logged { device, clock: clock.clone(), requested_at: ms(0), pictures: Vec::new(), taps: Vec::new() };
    let summary = driver::play(&Minigames::default(), &mut log, &clock, &Controls::default(), options, &mut drop);
    let score = log.device.game.score;
    assert_eq!((summary.ending, score.clicks), (Ending::BoardLimit, score.fewest + 5));
    log
}

#[test]
fn taps_land_on_fresh_pictures_and_do_not_wait_for_quick_ones() {
    // Claim and a board's first tap follow a wait. After a slow capture, so does the first tap that needs another.
    for (slow_capture_ms, oldest_ms, most_held_up) in
        [(0, 221, 0.06), (60, 221, 0.06), (110, 221, 0.25), (300, 409, 0.25)]
    {
        let log = play(slow_capture_ms);
        assert!(log.share_held_up() < most_held_up, "{} held up by {slow_capture_ms} ms", log.share_held_up());
        assert!(log.oldest_picture_tapped_on() <= ms(oldest_ms), "{:?}", log.oldest_picture_tapped_on());
    }
}

#[test]
fn a_simulation_takes_the_same_course_every_time() {
    assert_eq!(play(150).taps, play(150).taps);
}
