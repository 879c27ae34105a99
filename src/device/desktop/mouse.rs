//! The mouse, which the bot shares with the player.

use std::thread::sleep;
use std::time::{Duration, Instant};

use enigo::{Button, Direction, Enigo, NewConError, Settings};

use super::geometry::ScreenPoint;
use super::platform;
use crate::device::{DeviceError, Trouble};

/// A knock on the desk moves the pointer this far, and so does rounding on a scaled display.
const SLACK: i32 = 2;
/// macOS, and a window manager that is holding a click, move the pointer late.
const ARRIVAL_TIMEOUT: Duration = Duration::from_millis(150);
/// Far less than a tap takes, so that waiting for the pointer does not set the pace.
const ARRIVAL_POLL: Duration = Duration::from_micros(200);

/// Tests put a pointer of their own in place of enigo's.
pub(super) struct Mouse<P: enigo::Mouse = Enigo> {
    pointer: P,
    /// Where the pointer was last seen, and where the bot has sent it without yet seeing it arrive.
    resting: Option<ScreenPoint>,
    sent_to: Option<ScreenPoint>,
    is_down: bool,
}

impl Mouse {
    pub(super) fn connect() -> Result<Self, String> {
        // The pace is the bot's to set, so enigo adds no delay of its own.
        match Enigo::new(&Settings { linux_delay: 0, ..Settings::default() }) {
            Ok(enigo) => Ok(Self::with(enigo)),
            Err(NewConError::NoPermission) => Err("arrowbot may not move the mouse; allow your terminal under System \
                                                   Settings, Privacy & Security, Accessibility, and start it again"
                .to_owned()),
            Err(other) => Err(format!("cannot control the mouse ({other}); use `arrowbot play --adb` instead")),
        }
    }
}

impl<P: enigo::Mouse> Mouse<P> {
    fn with(pointer: P) -> Self {
        let mut mouse = Self { pointer, resting: None, sent_to: None, is_down: false };
        mouse.resting = mouse.location();
        mouse
    }

    fn location(&self) -> Option<ScreenPoint> {
        self.pointer.location().ok().map(|(x, y)| ScreenPoint { x, y })
    }

    /// Where the pointer is, if that is not where the bot left it or sent it.
    fn strayed_to(&mut self) -> Option<ScreenPoint> {
        let now = self.location()?;
        if self.sent_to.take_if(|target| now.is_within(SLACK, *target)).is_some() {
            self.resting = Some(now);
        }
        (!self.resting.get_or_insert(now).is_within(SLACK, now)).then_some(now)
    }

    /// Where the pointer is, if the player has moved it since the last call.
    pub(super) fn moved_by_player(&mut self) -> Option<ScreenPoint> {
        self.strayed_to().inspect(|&now| (self.resting, self.sent_to) = (Some(now), None))
    }

    /// Moves the pointer and sees it arrive, since a click sent sooner can land where it was.
    pub(super) fn move_to(&mut self, target: ScreenPoint) -> Result<(), DeviceError> {
        self.yield_to_player()?;
        platform::move_pointer(&mut self.pointer, target);
        self.sent_to = Some(target);
        let deadline = Instant::now() + ARRIVAL_TIMEOUT;
        loop {
            self.yield_to_player()?;
            if self.sent_to.is_none() {
                return Ok(());
            }
            if Instant::now() > deadline {
                return Err(DeviceError::Unavailable(Trouble::PointerStuck));
            }
            sleep(ARRIVAL_POLL);
        }
    }

    fn yield_to_player(&mut self) -> Result<(), DeviceError> {
        self.strayed_to().map_or(Ok(()), |_| Err(DeviceError::PlayerActive))
    }

    pub(super) fn click(&mut self, at: ScreenPoint, press: Duration) -> Result<(), DeviceError> {
        self.move_to(at)?;
        if press.is_zero() {
            // One call is quicker than two, and the fastest pace has no time to spare.
            return self.button(Direction::Click);
        }
        self.while_held(|_| {
            sleep(press);
            Ok(())
        })
    }

    pub(super) fn drag(&mut self, from: ScreenPoint, to: ScreenPoint, press: Duration) -> Result<(), DeviceError> {
        self.move_to(from)?;
        // An emulator that samples the mouse once a frame has to see the button down at both ends.
        self.while_held(|mouse| {
            sleep(press);
            // The game has seen the button go down, so whatever goes wrong now may have moved tiles.
            mouse.move_to(to).map_err(|_| DeviceError::Unconfirmed(Trouble::PointerStuck))?;
            sleep(press);
            Ok(())
        })
    }

    /// Does something with the button down, and lifts the button whatever comes of it.
    fn while_held(&mut self, action: impl FnOnce(&mut Self) -> Result<(), DeviceError>) -> Result<(), DeviceError> {
        let done = self.button(Direction::Press).and_then(|()| action(self));
        let released = self.button(Direction::Release);
        done.and(released)
    }

    fn button(&mut self, direction: Direction) -> Result<(), DeviceError> {
        let sent = self.pointer.button(Button::Left, direction);
        // After a failure nothing is known, so the button is released once more at the end.
        self.is_down = sent.is_err() || direction == Direction::Press;
        sent.map_err(|error| DeviceError::Unconfirmed(Trouble::ClickFailed { cause: error.to_string() }))
    }
}

impl<P: enigo::Mouse> Drop for Mouse<P> {
    fn drop(&mut self) {
        if self.is_down {
            let _ = self.button(Direction::Release);
        }
    }
}

// Windows moves the pointer without enigo, so there these would move the real one.
#[cfg(all(test, not(windows)))]
mod tests {
    use enigo::{Axis, Coordinate, InputResult};

    use super::*;

    const FROM: ScreenPoint = ScreenPoint { x: 100, y: 200 };
    const TO: ScreenPoint = ScreenPoint { x: 300, y: 200 };

    /// Notes where its button goes down and up.
    #[derive(Default)]
    struct Pointer {
        at: (i32, i32),
        /// The player drags it here as soon as the button is down.
        snatched_to: Option<(i32, i32)>,
        log: Vec<(Direction, (i32, i32))>,
    }

    impl enigo::Mouse for Pointer {
        fn button(&mut self, _: Button, direction: Direction) -> InputResult<()> {
            self.log.push((direction, self.at));
            self.at = self.snatched_to.unwrap_or(self.at);
            Ok(())
        }

        fn move_mouse(&mut self, x: i32, y: i32, _: Coordinate) -> InputResult<()> {
            self.at = (x, y);
            Ok(())
        }

        fn scroll(&mut self, _: i32, _: Axis) -> InputResult<()> {
            unreachable!("the bot never scrolls")
        }

        fn main_display(&self) -> InputResult<(i32, i32)> {
            unreachable!("screens come from the platform")
        }

        fn location(&self) -> InputResult<(i32, i32)> {
            Ok(self.at)
        }
    }

    #[test]
    fn a_drag_goes_down_at_one_end_and_up_at_the_other() {
        let mut mouse = Mouse::with(Pointer::default());
        assert_eq!(mouse.drag(FROM, TO, Duration::ZERO), Ok(()));
        assert_eq!(mouse.pointer.log, [(Direction::Press, (100, 200)), (Direction::Release, (300, 200))]);
    }

    #[test]
    fn a_drag_that_the_player_breaks_off_leaves_the_button_up() {
        let mut mouse = Mouse::with(Pointer { snatched_to: Some((900, 900)), ..Pointer::default() });
        assert!(matches!(mouse.drag(FROM, TO, Duration::ZERO), Err(DeviceError::Unconfirmed(_))));
        assert_eq!(mouse.pointer.log, [(Direction::Press, (100, 200)), (Direction::Release, (900, 900))]);
        assert_eq!(mouse.moved_by_player(), Some(ScreenPoint { x: 900, y: 900 }));
    }
}
