//! The mouse, which the bot shares with the player.

use std::thread::sleep;
use std::time::{Duration, Instant};

use enigo::{Button, Direction, Enigo, Mouse as _, NewConError, Settings};

use super::geometry::ScreenPoint;
use super::platform;
use crate::device::DeviceError;

/// A knock on the desk moves the pointer this far, and so does rounding on a scaled display.
const SLACK: i32 = 2;
/// macOS, and a window manager that is holding a click, move the pointer late.
const ARRIVAL_TIMEOUT: Duration = Duration::from_millis(150);
const ARRIVAL_POLL: Duration = Duration::from_micros(200);

pub(super) struct Mouse {
    enigo: Enigo,
    /// Where the pointer was last seen, and where the bot has sent it without yet seeing it arrive.
    resting: Option<ScreenPoint>,
    sent_to: Option<ScreenPoint>,
    is_down: bool,
}

impl Mouse {
    pub(super) fn new() -> Result<Self, DeviceError> {
        // The pace is the bot's to set, so enigo adds no delay of its own.
        let enigo = Enigo::new(&Settings { linux_delay: 0, ..Settings::default() }).map_err(|error| {
            DeviceError::Failed(match error {
                NewConError::NoPermission => {
                    "arrowbot may not move the mouse; allow your terminal under System Settings, \
                                              Privacy & Security, Accessibility, and start it again"
                        .to_owned()
                }
                other => format!("cannot control the mouse ({other}); use `arrowbot play --adb` instead"),
            })
        })?;
        let mut mouse = Self { enigo, resting: None, sent_to: None, is_down: false };
        mouse.resting = mouse.location();
        Ok(mouse)
    }

    fn location(&self) -> Option<ScreenPoint> {
        self.enigo.location().ok().map(|(x, y)| ScreenPoint { x, y })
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
        platform::move_pointer(&mut self.enigo, target);
        self.sent_to = Some(target);
        let deadline = Instant::now() + ARRIVAL_TIMEOUT;
        loop {
            self.yield_to_player()?;
            if self.sent_to.is_none() {
                return Ok(());
            }
            if Instant::now() > deadline {
                return Err(DeviceError::Unavailable(format!(
                    "the pointer does not go where it is sent; {}",
                    platform::POINTER_FIX
                )));
            }
            sleep(ARRIVAL_POLL);
        }
    }

    fn yield_to_player(&mut self) -> Result<(), DeviceError> {
        self.strayed_to().map_or(Ok(()), |_| Err(DeviceError::PlayerActive))
    }

    pub(super) fn click(&mut self, press: Duration) -> Result<(), DeviceError> {
        self.is_down = true;
        let clicked = if press.is_zero() { self.let_go(Direction::Click) } else { self.hold(press) };
        clicked
            .map_err(|error| DeviceError::Unconfirmed(format!("the click failed ({error}); {}", platform::POINTER_FIX)))
    }

    fn hold(&mut self, press: Duration) -> enigo::InputResult<()> {
        let pressed = self.enigo.button(Button::Left, Direction::Press);
        sleep(press);
        pressed.and(self.let_go(Direction::Release))
    }

    /// `direction` is one that ends with the button up.
    fn let_go(&mut self, direction: Direction) -> enigo::InputResult<()> {
        self.enigo.button(Button::Left, direction).inspect(|()| self.is_down = false)
    }
}

impl Drop for Mouse {
    fn drop(&mut self) {
        if self.is_down {
            let _ = self.let_go(Direction::Release);
        }
    }
}
