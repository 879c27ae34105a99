//! Android's slow `input` program, and when gestures go through it although scrcpy's server runs.

use std::thread::sleep;
use std::time::{Duration, Instant};

use super::adb::{Link, SHORT_OUTPUT, trouble};
use super::cooldown::Cooldown;
use crate::device::{DeviceError, Feedback, Trouble};
use crate::imaging::{Gesture, Pixel};

/// While gestures have no effect, the two ways take turns. If the program gets a board claimed, scrcpy's server is tried
/// again: at once the first time, and then ever more rarely.
#[derive(Default)]
pub(super) struct Route {
    way: Way,
    cooldown: Cooldown,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Way {
    #[default]
    Scrcpy,
    TryingProgram,
    Program,
}

impl Route {
    pub(super) fn avoids_scrcpy(&self) -> bool {
        self.way != Way::Scrcpy
    }

    pub(super) fn note(&mut self, feedback: Feedback, now: Instant) {
        match (feedback, self.way) {
            (Feedback::BoardClaimed, Way::Scrcpy) => self.cooldown.on_success(),
            (Feedback::BoardClaimed, Way::TryingProgram) => {
                self.cooldown.on_failure(now);
            }
            _ => {}
        }
        let avoided_scrcpy = self.avoids_scrcpy();
        self.way = match (feedback, self.way) {
            (Feedback::NoEffect, Way::Scrcpy) => Way::TryingProgram,
            (Feedback::BoardClaimed, _) if self.cooldown.is_resting(now) => Way::Program,
            _ => Way::Scrcpy,
        };
        match (avoided_scrcpy, self.avoids_scrcpy()) {
            (false, true) => log::info!("taps had no effect, so Android's own are tried"),
            (true, false) => log::info!("scrcpy's taps are tried again, if its server runs"),
            _ => {}
        }
    }
}

/// Makes a gesture with the `input` program. `scale` is the screen's pixels to each of the frame's.
///
/// It waits for the program to end. Several at once would be quicker, but each takes its own time to start, so their
/// touches would keep no gap, and Android drops one that overlaps another.
pub(super) fn run_program(link: &Link, gesture: Gesture, press: Duration, scale: f32) -> Result<(), DeviceError> {
    let place = |at: Pixel| format!("{} {}", (at.x * scale) as u32, (at.y * scale) as u32);
    let arguments = match gesture {
        Gesture::Point(_) => return Ok(()),
        Gesture::SlideOff { from, to } => return slide_off(link, &place(from), &place(to), press),
        Gesture::Tap(at) if press.is_zero() => format!("tap {}", place(at)),
        // `input tap` lifts the finger at once, and a swipe that goes nowhere holds it.
        Gesture::Tap(at) => format!("swipe {0} {0} {1}", place(at), press.as_millis().max(1)),
        // `input` sends moves only while its time runs, so a swipe of 0 ms would have none.
        Gesture::Drag { from, to } => {
            format!("swipe {} {} {}", place(from), place(to), (2 * press).as_millis().max(1))
        }
    };
    run(link, &arguments).map(drop)
}

/// Holds a button and slides off it, an event at a time.
///
/// A swipe will not do: a hung app gets it with no move between the down and the up, which is a click. So the finger is
/// lifted only after a move has gone through. Otherwise it stays down, until the next touch cancels it without a click.
fn slide_off(link: &Link, from: &str, to: &str, hold: Duration) -> Result<(), DeviceError> {
    // `input` prints nothing unless it fails, as it does here before Android 10.
    if !run(link, &format!("motionevent DOWN {from}"))?.is_empty() {
        return Err(DeviceError::Unavailable(Trouble::CannotSlideOff));
    }
    sleep(hold);
    for action in ["MOVE", "UP"] {
        let complaint = run(link, &format!("motionevent {action} {to}"))?;
        if !complaint.is_empty() {
            return Err(DeviceError::Unconfirmed(Trouble::CannotSlideOff));
        }
    }
    Ok(())
}

/// Runs `input`, and returns what it printed.
fn run(link: &Link, arguments: &str) -> Result<String, DeviceError> {
    let output = link.run(&format!("input {arguments}"), SHORT_OUTPUT);
    let text = output.map_err(|error| DeviceError::Unconfirmed(trouble(&error)))?.text();
    if text.contains("INJECT_EVENTS") || text.contains("SecurityException") {
        return Err(DeviceError::Unavailable(Trouble::TapsRefused));
    }
    Ok(text)
}

#[test]
fn scrcpy_is_returned_to_at_once_after_a_passing_trouble_and_ever_later_after_a_lasting_one() {
    use Feedback::{BoardClaimed, NoEffect};

    let (mut route, start) = (Route::default(), Instant::now());
    let mut avoids_after = |(feedback, seconds)| {
        route.note(feedback, start + Duration::from_secs(seconds));
        route.avoids_scrcpy()
    };
    let passing = [(NoEffect, 0), (NoEffect, 5), (NoEffect, 10), (BoardClaimed, 12), (BoardClaimed, 13)];
    assert_eq!(passing.map(&mut avoids_after), [true, false, true, false, false]);
    let lasting = [
        (NoEffect, 20),
        (BoardClaimed, 22),
        (NoEffect, 28),
        (BoardClaimed, 30),
        (BoardClaimed, 59),
        (BoardClaimed, 60),
    ];
    assert_eq!(lasting.map(&mut avoids_after), [true, false, true, true, true, false]);
}
