//! Pictures are taken beside the taps. All times here are virtual.

use std::time::Duration;

use super::ms;
use crate::bot::{self, Controls, Ending, Pacing};
use crate::device::{Clock, Description, Device, DeviceError, SideCapture, VirtualClock};
use crate::games::Minigames;
use crate::imaging::{Frame, Gesture};
use crate::practice::{Faults, Screen};
use crate::testing::simulation::Simulation;

/// Notes when each picture was taken and arrived, and when each tap landed.
struct Logged {
    screen: Screen<VirtualClock>,
    clock: VirtualClock,
    /// The pictures come over one cable, each after the other.
    shares_a_cable: bool,
    pictures: Vec<(Duration, Duration)>,
    taps: Vec<Duration>,
}

impl Logged {
    fn note_picture(&mut self) -> Duration {
        let now = self.clock.now();
        let free_at =
            self.pictures.last().filter(|_| self.shares_a_cable).map_or(now, |&(_, arrived)| arrived.max(now));
        self.pictures.push((now, free_at + self.screen.capture_time()));
        free_at + self.screen.capture_time() - now
    }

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

impl Device for Logged {
    fn describe(&self) -> Description {
        self.screen.describe()
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        let queued = self.note_picture() - self.screen.capture_time();
        self.screen.capture().inspect(|_| self.clock.sleep(queued))
    }

    fn capture_aside(&mut self) -> SideCapture {
        let SideCapture::Simulated { captured, .. } = self.screen.capture_aside() else { unreachable!() };
        SideCapture::Simulated { captured, takes: self.note_picture() }
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        self.screen.perform(gesture, press).inspect(|()| self.taps.push(self.clock.now()))
    }
}

/// Five boards, at 20 ms from tap to tap.
fn play(slow_capture_ms: u64, shares_a_cable: bool) -> Logged {
    let faults = Faults { slow_capture: ms(slow_capture_ms), ..Faults::default() };
    let Simulation { clock, screen, mut options, .. } = Simulation::with(faults);
    options.pacing = Pacing::Fixed { gap: ms(10) };
    let mut device = Logged { screen, clock: clock.clone(), shares_a_cable, pictures: Vec::new(), taps: Vec::new() };
    let summary = bot::play(&Minigames::default(), &mut device, &clock, &Controls::default(), options, &mut drop);
    let score = device.screen.game.score;
    assert_eq!((summary.ending, score.clicks), (Ending::BoardLimit, score.fewest + 5));
    device
}

#[test]
fn taps_do_not_wait_for_pictures_and_still_land_on_fresh_ones() {
    // Claim and a board's first tap follow a wait. After a slow capture, so does the first that needs another.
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
