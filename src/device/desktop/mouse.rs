//! The mouse, which the bot shares with the player.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::mpsc;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use enigo::{Button, Direction};

use super::geometry::ScreenPoint;
use super::platform::SystemPointer;
use super::system::Pointer;
use crate::device::{Activity, DeviceError, SLIDE_OFF_REST, Trouble};

/// A knock on the desk moves the pointer this far, and so does rounding on a scaled display.
const SLACK: i32 = 2;
/// macOS, and a window manager that is holding a click, move the pointer late.
const ARRIVAL_TIMEOUT: Duration = Duration::from_millis(150);
/// Far less than a tap takes, so that waiting for the pointer does not set the pace.
const POLL: Duration = Duration::from_micros(200);
/// A busy desktop can take so long to get through the bot's own moves and clicks, and shows each of them on the way.
const LONGEST_ECHO: Duration = Duration::from_secs(1);
/// The wait for the bot's last click to be over. It is short, since the picture for the next one is growing old.
const RELEASE_TIMEOUT: Duration = Duration::from_millis(50);
/// The steps in which the pointer slides off a button, and the rest after each: over one frame of an emulator.
const SLIDE_STEPS: i32 = 4;
const SLIDE_STEP_REST: Duration = Duration::from_millis(20);
/// Enough for the last event to leave.
const CLOSING_TIMEOUT: Duration = Duration::from_millis(100);

/// What a look at the mouse shows of the player.
#[derive(Clone, Copy)]
pub(super) struct PlayersHand {
    pub(super) has_moved: bool,
    pub(super) is_holding: bool,
    /// Where the pointer was at the look before, and where it is.
    pub(super) was_at: Option<ScreenPoint>,
    pub(super) at: Option<ScreenPoint>,
}

#[derive(PartialEq)]
enum Buttons {
    Up,
    /// One is down, but the bot's own last click may still be going through.
    InOwnClick,
    HeldByPlayer,
}

pub(super) struct Mouse<P: Pointer = SystemPointer> {
    /// `None` only while it is being dropped.
    pointer: Option<P>,
    /// Where the pointer was last seen at rest.
    resting: Option<ScreenPoint>,
    /// Where the bot has lately sent it, and when.
    sent_to: VecDeque<(ScreenPoint, Instant)>,
    /// Where the bot sent it last, until it has been seen there.
    awaited: Option<ScreenPoint>,
    /// The button that the bot may have down.
    held: Option<Button>,
    /// Where a slide off the game's button has yet to end.
    slide_end: Option<ScreenPoint>,
    /// When the bot let go, while that click may still be going through.
    released_at: Option<Instant>,
    /// The bot's presses that the listener has yet to hear, and when the last was made.
    unheard_presses: u32,
    pressed_at: Instant,
}

impl Mouse {
    pub(super) fn connect() -> Result<Self, Trouble> {
        SystemPointer::connect().map(Self::with)
    }
}

impl<P: Pointer> Mouse<P> {
    fn with(pointer: P) -> Self {
        let (resting, pointer) = (pointer.place(), Some(pointer));
        Self {
            pointer,
            resting,
            sent_to: VecDeque::new(),
            awaited: None,
            held: None,
            slide_end: None,
            released_at: None,
            unheard_presses: 0,
            pressed_at: Instant::now(),
        }
    }

    fn pointer(&mut self) -> &mut P {
        self.pointer.as_mut().expect("only dropping takes the pointer")
    }

    /// Where the pointer is, if that is not where the bot left it or sent it.
    fn strayed_to(&mut self, at: Option<ScreenPoint>) -> Option<ScreenPoint> {
        let now = at?;
        while self.sent_to.pop_front_if(|(_, sent_at)| sent_at.elapsed() > LONGEST_ECHO).is_some() {}
        let has_arrived = self.awaited.take_if(|target| now.is_within(SLACK, *target)).is_some();
        if has_arrived || self.sent_to.iter().any(|&(target, _)| now.is_within(SLACK, target)) {
            self.resting = Some(now);
        }
        (!self.resting.get_or_insert(now).is_within(SLACK, now)).then_some(now)
    }

    /// What the player has done with the mouse since the last call.
    pub(super) fn watch_player(&mut self) -> PlayersHand {
        // It is tried again at the next look, if it fails.
        let _ = self.finish_slide();
        let (was_at, (at, is_down)) = (self.resting, self.pointer().state());
        let moved_to = self.strayed_to(at);
        if moved_to.is_some() {
            (self.resting, self.awaited) = (moved_to, None);
        }
        let is_holding = self.buttons(is_down) == Buttons::HeldByPlayer;
        PlayersHand { has_moved: moved_to.is_some(), is_holding, was_at, at }
    }

    /// Takes the number of presses that the listener has heard since the last call, which includes the bot's own.
    pub(super) fn has_player_clicked(&mut self, heard: u32) -> bool {
        let has_clicked = heard > self.unheard_presses;
        // Not every system tells the listener of a program's presses.
        let may_echo = self.pressed_at.elapsed() <= LONGEST_ECHO;
        self.unheard_presses = if may_echo { self.unheard_presses.saturating_sub(heard) } else { 0 };
        has_clicked
    }

    fn buttons(&mut self, is_down: bool) -> Buttons {
        // On macOS a button can show as up because the bot's click has not even begun.
        let own_click_lasts = if is_down { LONGEST_ECHO } else { RELEASE_TIMEOUT };
        self.released_at.take_if(|released_at| released_at.elapsed() > own_click_lasts);
        match self.released_at {
            _ if !is_down => Buttons::Up,
            Some(_) => Buttons::InOwnClick,
            None if self.slide_end.is_some() => Buttons::InOwnClick,
            None => Buttons::HeldByPlayer,
        }
    }

    /// It may be down on the game's button, where lifting it would click. So the pointer first goes `away`.
    pub(super) fn lift_if_down(&mut self, away: ScreenPoint) {
        if let (_, true) = self.pointer().state() {
            self.send_to(away);
            sleep(SLIDE_OFF_REST);
            let _ = self.button(Direction::Release);
        }
    }

    /// Moves the pointer with every button up, or it would drag whatever is under it.
    pub(super) fn move_to(&mut self, target: ScreenPoint) -> Result<(), DeviceError> {
        self.finish_slide()?;
        let deadline = Instant::now() + RELEASE_TIMEOUT;
        loop {
            let (at, is_down) = self.pointer().state();
            match self.buttons(is_down) {
                Buttons::Up if self.strayed_to(at).is_some() => {
                    return Err(DeviceError::PlayerActive(Activity::MovingMouse));
                }
                // On Expert half of all taps are on the same tile as the one before.
                Buttons::Up if at == Some(target) && self.awaited.is_none() => return Ok(()),
                Buttons::Up => return self.travel_to(target),
                Buttons::HeldByPlayer => return Err(DeviceError::PlayerActive(Activity::HoldingButton)),
                Buttons::InOwnClick if Instant::now() < deadline => sleep(POLL),
                Buttons::InOwnClick => return Err(DeviceError::Unavailable(Trouble::ButtonStillDown)),
            }
        }
    }

    fn send_to(&mut self, target: ScreenPoint) {
        self.pointer().move_to(target);
        self.awaited = Some(target);
        self.sent_to.push_back((target, Instant::now()));
    }

    /// Moves the pointer and sees it arrive, since a click sent sooner can land where it was.
    fn travel_to(&mut self, target: ScreenPoint) -> Result<(), DeviceError> {
        self.send_to(target);
        let deadline = Instant::now() + ARRIVAL_TIMEOUT;
        loop {
            self.check_unmoved()?;
            if self.awaited.is_none() {
                return Ok(());
            }
            if Instant::now() > deadline {
                return Err(DeviceError::Unavailable(Trouble::PointerStuck));
            }
            sleep(POLL);
        }
    }

    fn check_unmoved(&mut self) -> Result<(), DeviceError> {
        let at = self.pointer().place();
        self.strayed_to(at).map_or(Ok(()), |_| Err(DeviceError::PlayerActive(Activity::MovingMouse)))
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
            mouse
                .check_unmoved()
                .and_then(|()| mouse.travel_to(to))
                .map_err(|_| DeviceError::Unconfirmed(Trouble::PointerStuck))?;
            sleep(press);
            Ok(())
        })
    }

    /// Holds the button at `from`, and lifts it at `to`.
    ///
    /// An emulator may pass a single jump on as no move at all, which would be a click. So the pointer goes in several
    /// steps, each seen to arrive, whatever the player does meanwhile.
    pub(super) fn slide_off(&mut self, from: ScreenPoint, to: ScreenPoint, hold: Duration) -> Result<(), DeviceError> {
        self.move_to(from)?;
        self.button(Direction::Press)?;
        self.slide_end = Some(to);
        sleep(hold);
        for step in 1..=SLIDE_STEPS {
            let along = |from: i32, to: i32| from + (to - from) * step / SLIDE_STEPS;
            self.insist_on(ScreenPoint { x: along(from.x, to.x), y: along(from.y, to.y) })?;
            sleep(SLIDE_STEP_REST);
        }
        self.finish_slide().map_err(|_| DeviceError::Unconfirmed(Trouble::PointerStuck))
    }

    /// Lifts the button of a slide, if the pointer is seen at its end. Until then it stays down, since that clicks nothing.
    fn finish_slide(&mut self) -> Result<(), DeviceError> {
        let Some(end) = self.slide_end else { return Ok(()) };
        self.travel_to(end).map_err(|_| DeviceError::Unavailable(Trouble::PointerStuck))?;
        sleep(SLIDE_OFF_REST);
        self.slide_end = None;
        self.button(Direction::Release)
    }

    /// Sends the pointer to a place until it is seen there. It is for use with the button down.
    fn insist_on(&mut self, target: ScreenPoint) -> Result<(), DeviceError> {
        let deadline = Instant::now() + LONGEST_ECHO;
        while self.travel_to(target).is_err() {
            if Instant::now() > deadline {
                return Err(DeviceError::Unconfirmed(Trouble::PointerStuck));
            }
            sleep(SLIDE_STEP_REST);
        }
        Ok(())
    }

    /// Does something with the button down, and lifts the button whatever comes of it.
    fn while_held(&mut self, action: impl FnOnce(&mut Self) -> Result<(), DeviceError>) -> Result<(), DeviceError> {
        let done = self.button(Direction::Press).and_then(|()| action(self));
        let released = self.button(Direction::Release);
        done.and(released)
    }

    /// The button that means a tap. In scrcpy's window the other one means Back.
    fn tap_button(&mut self) -> Button {
        self.held.unwrap_or_else(|| if self.pointer().are_buttons_swapped() { Button::Right } else { Button::Left })
    }

    fn button(&mut self, direction: Direction) -> Result<(), DeviceError> {
        let button = self.tap_button();
        let sent = self.pointer().send(button, direction);
        // After a failure nothing is known, so the button is released once more at the end.
        self.held = (sent.is_err() || direction == Direction::Press).then_some(button);
        self.released_at = Some(Instant::now());
        if direction != Direction::Release {
            (self.unheard_presses, self.pressed_at) = (self.unheard_presses + 1, Instant::now());
        }
        sent.map_err(click_failed)
    }
}

fn click_failed(error: enigo::InputError) -> DeviceError {
    DeviceError::Unconfirmed(Trouble::ClickFailed { cause: error.to_string() })
}

impl<P: Pointer> Drop for Mouse<P> {
    fn drop(&mut self) {
        let _ = self.finish_slide();
        if self.held.is_some() {
            let _ = self.button(Direction::Release);
        }
        // On macOS, dropping enigo sleeps up to 20 ms for each event that it ever sent: hours after a night's play.
        let (pointer, (closed, wait)) = (self.pointer.take(), mpsc::channel::<()>());
        thread::spawn(move || drop((pointer, closed)));
        let _ = wait.recv_timeout(CLOSING_TIMEOUT);
    }
}
