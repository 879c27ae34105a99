//! Holding the button and sliding off it must never click it, whatever the device does.

use super::*;
use crate::device::Clock;
use crate::games::arrow::Board;
use crate::practice::{Stall, StallKind};

/// Holds the button of an unsolved board with the `input` program, and counts the clicks and the slides.
fn slide_off(prepare: fn(&mut stand_in::Phone)) -> (Result<(), DeviceError>, [u64; 2]) {
    let stand_in = stand_in();
    prepare(&mut stand_in.phone());
    let mut android = open(None, setup(stand_in.port, None)).unwrap();
    let reading = Reader::new().read(&android.capture().unwrap()).unwrap();
    let gesture = Gesture::SlideOff { from: reading.button().unwrap(), to: reading.tiles()[0] };
    let outcome = android.perform(gesture, Duration::ZERO);
    let score = stand_in.phone().game.score;
    (outcome, [score.clicks, score.slid_off])
}

#[test]
fn the_finger_is_lifted_only_after_a_move_has_gone_through() {
    assert_eq!(slide_off(|_| ()), (Ok(()), [0, 1]));
    let left_down = (Err(DeviceError::Unconfirmed(Trouble::NoAnswer)), [0, 0]);
    assert_eq!(slide_off(|phone| phone.input_hangs_at = Some("DOWN")), left_down);
    assert_eq!(slide_off(|phone| phone.input_hangs_at = Some("MOVE")), left_down);
}

#[test]
fn an_old_android_is_not_touched_at_all() {
    let refused = Err(DeviceError::Unavailable(Trouble::CannotSlideOff));
    assert_eq!(slide_off(|phone| phone.has_motion_events = false), (refused, [0, 0]));
}

#[test]
fn a_game_that_hangs_at_claim_is_not_given_up() {
    for has_motion_events in [true, false] {
        let stall = Stall { kind: StallKind::Hang, every: 2, after: Duration::ZERO, lasts: Duration::from_secs(5) };
        let faults =
            Faults { stall: Some(stall), no_ticker: true, pressed_look: Some(Duration::ZERO), ..Faults::default() };
        let stand_in = StandIn::start(PracticeGame::new(&[Difficulty::Easy], small(), faults, 1));
        stand_in.phone().has_motion_events = has_motion_events;
        assert_eq!(play(&stand_in, &mut open(None, setup(stand_in.port, None)).unwrap(), 3), Ending::BoardLimit);
        assert_eq!(stand_in.phone().game.score.slid_off > 0, has_motion_events);
    }
}

/// It jumps a minute ahead after its first second, which spares the test that wait.
struct Hasty(RealClock);

impl Clock for Hasty {
    fn now(&self) -> Duration {
        let now = self.0.now();
        if now < Duration::from_secs(1) { now } else { now + Duration::from_secs(60) }
    }

    fn sleep(&self, length: Duration) {
        self.0.sleep(length);
    }
}

#[test]
fn a_board_found_solved_is_claimed_once_the_button_has_glowed() {
    let faults = Faults { no_ticker: true, pressed_look: Some(Duration::ZERO), ..Faults::default() };
    let (stand_in, jar) = (StandIn::start(PracticeGame::new(&Difficulty::ALL, small(), faults, 1)), jar());
    stand_in.phone().game.set_board(Board::solved(Difficulty::Easy));
    let mut android = open(None, setup(stand_in.port, Some(&jar))).unwrap();
    let settings = Settings { boards: Some(1), stall_after: Some(Duration::from_secs(90)), ..Settings::default() };
    let (clock, controls) = (Hasty(RealClock::start()), Controls::default());
    let summary = driver::play(&Minigames::default(), &mut android, &clock, &controls, (&settings).into(), &mut drop);
    let score = stand_in.phone().game.score;
    assert_eq!((summary.ending, score.claimed, score.gave_up, score.stray), (Ending::BoardLimit, 1, 0, 0));
    assert!(score.slid_off >= 2 && score.clicks == 1, "{score:?}");
}
