//! When the computer is kept awake: while the bot plays or waits, and not while the player has it paused.
//!
//! A wait that has gone on for very long lets it sleep too, unless the run has a time limit that will end it anyway.

use crate::app::{PauseCause, RunState, Status};
use crate::device::{Description, Warning};

/// `A` keeps the computer awake for as long as it lives.
pub(super) struct Wakefulness<A> {
    /// Takes whether the screen is needed. `None` when it is not wanted, or has failed.
    keep: Option<fn(bool) -> Result<A, Warning>>,
    awake: Option<A>,
}

impl<A> Wakefulness<A> {
    pub(super) fn new(keep: Option<fn(bool) -> Result<A, Warning>>) -> Self {
        Self { keep, awake: None }
    }

    /// A failure is returned only once.
    pub(super) fn follow(&mut self, state: &RunState) -> Result<(), Warning> {
        let has_time_limit = state.limits.time.or(state.limits.until).is_some();
        let is_hopeless = state.wait().is_some_and(|wait| wait.is_long) && !has_time_limit;
        let is_idle = matches!(state.status, Status::Paused(PauseCause::Asked) | Status::Ended);
        if state.device.is_none() || is_idle || is_hopeless {
            self.awake = None;
        } else if let (None, Some(keep)) = (&self.awake, self.keep) {
            let needs_screen = matches!(state.device, Some(Description::Window(_)));
            self.awake = Some(keep(needs_screen).inspect_err(|_| self.keep = None)?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::app::{Target, Update};
    use crate::bot::{Event, Limits, WaitReason};
    use crate::device::Activity;
    use crate::messages::WORDS;

    fn states(time: Option<Duration>) -> [RunState; 8] {
        let mut state = RunState::new(Target::Window(None), Limits { time, ..Limits::default() }, Default::default());
        let updates = [
            Update::Device(Description::Practice),
            Update::Paused(PauseCause::PlayerActive(Activity::MovingMouse)),
            Update::Resumed,
            Update::Paused(PauseCause::Asked),
            Update::Resumed,
            Update::Play(Event::Waiting(WaitReason::NoEffect)),
            Update::Play(Event::LongWait),
            Update::Play(Event::Playing),
        ];
        updates.map(|update| {
            state.apply(update, WORDS, state.now());
            state.clone()
        })
    }

    #[test]
    fn only_a_pause_that_was_asked_for_or_a_very_long_wait_with_no_time_limit_lets_the_computer_sleep() {
        for limit in [None, Some(Duration::MAX)] {
            let mut wakefulness = Wakefulness::new(Some(Ok));
            let is_kept = states(limit).map(|state| wakefulness.follow(&state).is_ok() && wakefulness.awake.is_some());
            assert_eq!(is_kept, [true, true, true, false, true, true, limit.is_some(), true]);
        }
    }

    #[test]
    fn the_end_of_play_lets_it_sleep() {
        let (mut wakefulness, [mut state, ..]) = (Wakefulness::new(Some(Ok)), states(None));
        wakefulness.follow(&state).unwrap();
        state.end(None, state.now());
        assert!(wakefulness.follow(&state).is_ok() && wakefulness.awake.is_none());
    }

    #[test]
    fn a_failure_is_told_once() {
        let mut wakefulness = Wakefulness::<()>::new(Some(|_| Err(Warning::MaySleep { cause: String::new() })));
        assert_eq!(states(None).iter().filter(|state| wakefulness.follow(state).is_err()).count(), 1);
    }
}
