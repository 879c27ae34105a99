//! When the computer is kept awake: while the bot plays, and not while the player has it paused.

use crate::bot::{Event, PauseCause};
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
    pub(super) fn follow(&mut self, event: &Event) -> Result<(), Warning> {
        match event {
            Event::Started(device) => self.needs_screen = matches!(device, Description::Window(_)),
            Event::Playing => {}
            Event::Paused(PauseCause::Asked) => {
                self.awake = None;
                return Ok(());
            }
            _ => return Ok(()),
        }
        if let (None, Some(keep)) = (&self.awake, self.keep) {
            self.awake = Some(keep(self.needs_screen).inspect_err(|_| self.keep = None)?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::Activity;

    fn events() -> [Event; 5] {
        let by_mouse = Event::Paused(PauseCause::PlayerActive(Activity::MovingMouse));
        [
            Event::Started(Description::Practice),
            by_mouse,
            Event::Playing,
            Event::Paused(PauseCause::Asked),
            Event::Playing,
        ]
    }

    #[test]
    fn only_a_pause_that_was_asked_for_lets_the_computer_sleep() {
        let mut wakefulness = Wakefulness::new(Some(Ok));
        let kept = events().map(|event| wakefulness.follow(&event).ok().and(wakefulness.awake));
        assert_eq!(kept, [Some(false), Some(false), Some(false), None, Some(false)]);
    }

    #[test]
    fn a_failure_is_told_once() {
        let mut wakefulness = Wakefulness::<()>::new(Some(|_| Err(Warning::MaySleep { cause: String::new() })));
        assert_eq!(events().map(|event| wakefulness.follow(&event).is_err()), [true, false, false, false, false]);
    }
}
