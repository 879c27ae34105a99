//! Pause, resume and stop, asked for at chosen moments of virtual time.

use std::time::Duration;

use super::ms;
use crate::app::{Controls, PauseCause, Update, driver};
use crate::bot::{Ending, Event, Limits};
use crate::device::{Clock, VirtualClock};
use crate::games::Minigames;
use crate::practice::Faults;
use crate::testing::simulation::Simulation;

/// A clock that works the controls as time passes.
struct Operator {
    clock: VirtualClock,
    controls: Controls,
    act: fn(Duration, &Controls),
}

impl Clock for Operator {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn sleep(&self, length: Duration) {
        self.clock.sleep(length);
        (self.act)(self.now(), &self.controls);
    }
}

/// Returns the ending, and when each pause began or ended.
fn operate(simulation: &mut Simulation, act: fn(Duration, &Controls)) -> (Ending, Vec<(Option<PauseCause>, f64)>) {
    let operator = Operator { clock: simulation.clock.clone(), controls: Controls::default(), act };
    let mut changes = Vec::new();
    let mut listener = |update: Update| match update {
        Update::Paused(cause) => changes.push((Some(cause), operator.now().as_secs_f64())),
        Update::Resumed => changes.push((None, operator.now().as_secs_f64())),
        _ => {}
    };
    let Simulation { device, options, .. } = simulation;
    let summary = driver::play(&Minigames::default(), device, &operator, &operator.controls, *options, &mut listener);
    (summary.ending, changes)
}

fn pause_from_1_s_to_200_s(now: Duration, controls: &Controls) {
    if (ms(1000)..ms(200_000)).contains(&now) != controls.is_paused() {
        controls.toggle_pause()
    }
}

#[test]
fn a_pause_in_mid_board_outlasts_the_stall_time_and_costs_no_tap() {
    let mut simulation = Simulation::with(Faults::default());
    simulation.options.stall_after = Some(ms(120_000));
    let (ending, changes) = operate(&mut simulation, pause_from_1_s_to_200_s);
    let score = simulation.device.game.score;
    assert_eq!((ending, score.claimed, score.clicks), (Ending::BoardLimit, 5, score.fewest + 5));
    let [(Some(PauseCause::Asked), paused_at), (None, resumed_at)] = changes[..] else { panic!("{changes:?}") };
    assert!((1.0..1.1).contains(&paused_at) && (200.0..200.1).contains(&resumed_at));
}

#[test]
fn resuming_waits_for_the_mouse_to_be_still() {
    let faults = Faults { mouse_moving: super::recurring(199_000, 2000), ..Faults::default() };
    let (_, changes) = operate(&mut Simulation::with(faults), pause_from_1_s_to_200_s);
    let [_, (Some(PauseCause::PlayerActive(_)), _), (None, resumed_at)] = changes[..] else { panic!("{changes:?}") };
    assert!((203.9..204.1).contains(&resumed_at));
}

#[test]
fn a_stop_ends_a_pause_and_nothing_is_clicked_in_it() {
    let mut simulation = Simulation::with(Faults::default());
    let (ending, _) = operate(&mut simulation, |now, controls| {
        if !controls.is_paused() {
            controls.toggle_pause()
        }
        if now >= ms(5000) {
            controls.stop();
        }
    });
    assert_eq!((ending, simulation.device.game.score.clicks), (Ending::Interrupted, 0));
    assert!(simulation.seconds() < 5.1);
}

#[test]
fn limits_are_raised_and_lowered_in_mid_run() {
    // The run begins with a limit of three boards, and gets the new limits with its second.
    let ends = |limits: Limits| {
        let (mut simulation, controls) = (Simulation::with(Faults::default()).boards(3), Controls::default());
        let mut listener = |update: Update| {
            if matches!(update, Update::Play(Event::Claimed { totals, .. }) if totals.boards == 2) {
                controls.set_limits(limits);
            }
        };
        let Simulation { device, options, clock, .. } = &mut simulation;
        let summary = driver::play(&Minigames::default(), device, clock, &controls, *options, &mut listener);
        (summary.ending, device.game.score.claimed)
    };
    assert_eq!(ends(Limits { boards: Some(5), ..Limits::default() }), (Ending::BoardLimit, 5));
    assert_eq!(ends(Limits { boards: Some(5), stars: Some(1), ..Limits::default() }), (Ending::StarLimit, 2));
    assert_eq!(ends(Limits { boards: Some(5), time: Some(ms(1)), ..Limits::default() }), (Ending::TimeLimit, 2));
}
