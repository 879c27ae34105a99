//! When the computer is kept awake: while the bot plays or waits, and not while the player has it paused.
//!
//! A wait that has gone on for very long lets it sleep too, unless the run has a time limit that will end it anyway.

use super::{PauseCause, Update};
use crate::bot::Event;
use crate::device::{Description, Warning};

/// `A` keeps the computer awake for as long as it lives.
pub(super) struct Wakefulness<A> {
    /// Takes whether the screen is needed. `None` when it is not wanted, or has failed.
    keep: Option<fn(bool) -> Result<A, Warning>>,
    needs_screen: bool,
    awake: Option<A>,
}

impl<A> Wakefulness<A> {
    pub(super) fn new(keep: Option<fn(bool) -> Result<A, Warning>>) -> Self {
        Self { keep, needs_screen: false, awake: None }
    }

    /// A failure is returned only once.
    pub(super) fn follow(&mut self, update: &Update, has_time_limit: bool) -> Result<(), Warning> {
        if let Update::Started(device) = update {
            self.needs_screen = matches!(device, Description::Window(_));
        }
        match (update, self.keep) {
            (Update::Paused(PauseCause::Asked), _) => self.awake = None,
            (Update::Play(Event::LongWait), _) if !has_time_limit => self.awake = None,
            (Update::Started(_) | Update::Resumed | Update::Play(Event::Playing), Some(keep))
                if self.awake.is_none() =>
            {
                self.awake = Some(keep(self.needs_screen).inspect_err(|_| self.keep = None)?);
            }
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::Activity;

    fn updates() -> [Update; 7] {
        [
            Update::Started(Description::Practice),
            Update::Paused(PauseCause::PlayerActive(Activity::MovingMouse)),
            Update::Resumed,
            Update::Paused(PauseCause::Asked),
            Update::Resumed,
            Update::Play(Event::LongWait),
            Update::Play(Event::Playing),
        ]
    }

    #[test]
    fn only_a_pause_that_was_asked_for_or_a_very_long_wait_with_no_time_limit_lets_the_computer_sleep() {
        for has_time_limit in [false, true] {
            let mut wakefulness = Wakefulness::new(Some(Ok));
            let is_kept = updates()
                .map(|update| wakefulness.follow(&update, has_time_limit).is_ok() && wakefulness.awake.is_some());
            assert_eq!(is_kept, [true, true, true, false, true, has_time_limit, true]);
        }
    }

    #[test]
    fn a_failure_is_told_once() {
        let mut wakefulness = Wakefulness::<()>::new(Some(|_| Err(Warning::MaySleep { cause: String::new() })));
        assert_eq!(updates().iter().filter(|update| wakefulness.follow(update, false).is_err()).count(), 1);
    }
}
