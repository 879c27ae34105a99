//! What counts as progress, and what does not count as time.

use std::time::Duration;

use super::{ms, recurring};
use crate::app::{Controls, driver};
use crate::bot::{Ending, Obstacle, Pacing, WaitReason};
use crate::device::{Clock, VirtualClock};
use crate::games::Minigames;
use crate::games::Refusal;
use crate::practice::Faults;
use crate::testing::simulation::Simulation;

/// It stalls after 3 s.
fn with_gap(gap_ms: u64, faults: Faults) -> Simulation {
    let mut simulation = Simulation::with(faults).boards(2);
    simulation.options.pacing = Pacing::Fixed { gap: ms(gap_ms) };
    simulation.options.stall_after = Some(ms(3000));
    simulation
}

#[test]
fn slow_taps_that_work_are_no_stall() {
    for (gap_ms, faults) in [
        (300, Faults::default()),
        (5000, Faults::default()),
        (300, Faults { lag: ms(1500), ..Faults::default() }),
        (300, Faults { lost: 0.1, ..Faults::default() }),
        (300, Faults { dialog: recurring(9000, 2000), ..Faults::default() }),
    ] {
        println!("a gap of {gap_ms} ms with {faults:?}");
        with_gap(gap_ms, faults).run().assert_clean();
    }
}

#[test]
fn slow_taps_that_only_scramble_the_board_are_a_stall() {
    let mut simulation = with_gap(300, Faults { misplaced: 1.0, ..Faults::default() });
    assert!(matches!(simulation.run().summary.ending, Ending::Stalled { waiting_for: WaitReason::MovesNotShown, .. }));
    // A run of about 58 taps takes 19 s. By chance, one or two may come a little nearer.
    assert!(simulation.seconds() < 100.0, "{} s", simulation.seconds());
}

#[test]
fn the_last_taps_get_the_time_to_show_however_short_the_stall_time() {
    let mut simulation = with_gap(10, Faults { lag: ms(1500), ..Faults::default() }).boards(1);
    simulation.options.stall_after = Some(ms(1000));
    assert_eq!(simulation.run().score.claimed, 1);
}

#[test]
fn a_stall_is_timed_from_the_last_tap_and_names_what_was_waited_for() {
    let mut simulation = with_gap(300, Faults { dialog: recurring(9000, 500_000), ..Faults::default() });
    let waiting_for = WaitReason::Obstacle(Obstacle::Refused(Refusal::Covered));
    assert_eq!(simulation.run().summary.ending, Ending::Stalled { after: ms(3000), waiting_for });
    assert!((11.5..13.0).contains(&simulation.seconds()), "{} s", simulation.seconds());
}

/// It is suspended every 5 ms, and so during each capture.
struct AlwaysSuspended(VirtualClock);

impl Clock for AlwaysSuspended {
    fn now(&self) -> Duration {
        self.0.now()
    }

    fn sleep(&self, length: Duration) {
        self.0.sleep(length);
    }

    fn suspended(&self) -> Duration {
        ms(self.now().as_millis() as u64 / 5)
    }
}

#[test]
fn a_picture_from_before_a_suspension_is_never_tapped_on() {
    let Simulation { clock, mut device, mut options, .. } = Simulation::with(Faults::default());
    options.limits.time = Some(ms(1000));
    let clock = AlwaysSuspended(clock);
    let summary = driver::play(&Minigames::default(), &mut device, &clock, &Controls::default(), options, &mut drop);
    assert_eq!((summary.ending, device.game.score.clicks), (Ending::TimeLimit, 0));
}

/// It wakes at a set moment from a sleep of a set length.
struct Sleeps(VirtualClock, Duration, Duration);

impl Clock for Sleeps {
    fn now(&self) -> Duration {
        self.0.now()
    }

    fn sleep(&self, length: Duration) {
        self.0.sleep(length);
    }

    fn suspended(&self) -> Duration {
        if self.now() >= self.1 { self.2 } else { Duration::ZERO }
    }
}

#[test]
fn after_a_long_suspension_claim_needs_proof_since_the_player_may_have_pressed_it() {
    let claimed_after = |length: u64| {
        // The board is solved after about 3 s, and its caption changes 2.5 s later.
        let faults = Faults { no_ticker: true, caption_delay: ms(2500), ..Faults::default() };
        let Simulation { clock, mut device, mut options, .. } = Simulation::with(faults).boards(1);
        options.limits.time = Some(ms(20_000));
        let clock = Sleeps(clock, ms(4000), ms(length));
        driver::play(&Minigames::default(), &mut device, &clock, &Controls::default(), options, &mut drop).totals.boards
    };
    assert_eq!([1000, 60_000].map(claimed_after), [1, 0]);
}

#[test]
fn a_time_of_day_ends_play_even_if_it_passed_while_the_computer_slept() {
    let ended = |slept: u64| {
        let Simulation { clock, mut device, mut options, .. } = Simulation::with(Faults::default()).boards(1000);
        let clock = Sleeps(clock, ms(4000), ms(slept));
        options.limits.until = Some(clock.unix_time() + ms(10_000));
        let summary =
            driver::play(&Minigames::default(), &mut device, &clock, &Controls::default(), options, &mut drop);
        (summary.ending, summary.totals.time.as_secs())
    };
    assert_eq!([0, 60_000].map(ended), [(Ending::TimeLimit, 10), (Ending::TimeLimit, 4)]);
}
