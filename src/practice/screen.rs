//! The practice game as a device in memory, with the faults of a desktop.

use std::time::Duration;

use image::GrayImage;

use super::game::PracticeGame;
use super::painter::{Painter, View};
use super::style::Style;
use crate::device::{Activity, Clock, Description, Device, DeviceError, Player, SideCapture, Trouble};
use crate::imaging::{Frame, Gesture, Pixel};

/// What these cost on a desktop, so that a virtual clock moves as a real one would.
const CAPTURE_TIME: Duration = Duration::from_millis(8);
const TAP_TIME: Duration = Duration::from_micros(300);

pub(crate) struct Screen<C> {
    pub(crate) game: PracticeGame,
    clock: C,
    painter: Painter,
    usual_size: (u32, u32),
    in_flight: Option<InFlight>,
}

/// A gesture that has been sent, and has not reached the game yet.
struct InFlight {
    down: Pixel,
    up: Pixel,
    held: Duration,
    due: Duration,
}

impl<C: Clock> Screen<C> {
    pub(crate) fn new(game: PracticeGame, clock: C) -> Self {
        Self { painter: Painter::new(game.style), usual_size: game.style.size, game, clock, in_flight: None }
    }

    fn size_at(&self, now: Duration) -> (u32, u32) {
        let (width, height) = self.usual_size;
        if self.game.faults.at(now).resized.age(now).is_some() {
            (width * 5 / 4, height * 9 / 8)
        } else {
            (width, height)
        }
    }

    pub(crate) fn capture_time(&self) -> Duration {
        CAPTURE_TIME + self.game.faults.slow_capture
    }

    /// What a capture shows, before it is drawn. A black picture has no view.
    pub(crate) fn look(&mut self) -> Result<(Option<View>, Style), DeviceError> {
        let (view, style) = self.look_aside()?;
        self.clock.sleep(self.capture_time());
        self.game.style.size = style.size;
        Ok((view, style))
    }

    /// The same at once, and with gestures still meant for the size that was captured before.
    pub(crate) fn look_aside(&mut self) -> Result<(Option<View>, Style), DeviceError> {
        let now = self.catch_up()?;
        let (view, style) = self.game.view(now);
        let is_black = self.game.faults.at(now).black.age(now).is_some();
        Ok(((!is_black).then_some(view), Style { size: self.size_at(now), ..style }))
    }

    fn draw(&mut self, (view, style): (Option<View>, Style)) -> Frame {
        let Some(view) = view else { return Frame::new(GrayImage::new(style.size.0, style.size.1)) };
        self.painter.restyle(style);
        self.painter.draw(&view)
    }

    /// Checks that the pointer is the bot's to move, and moves it. A tap in flight goes with it, and so does the end of a drag.
    fn move_pointer(&mut self, to: Pixel) -> Result<(), DeviceError> {
        let now = self.catch_up()?;
        if self.player() != Player::Idle {
            return Err(DeviceError::PlayerActive(Activity::MovingMouse));
        }
        if self.size_at(now) != self.game.style.size {
            return Err(DeviceError::Unavailable(Trouble::WindowMoving));
        }
        if let Some(InFlight { down, up, held, .. }) = self.in_flight.take() {
            self.game.touch(if down == up { to } else { down }, to, held, now);
        }
        self.game.move_pointer(to, now);
        Ok(())
    }

    /// Lands a tap that is due, and checks that the window can be used.
    fn catch_up(&mut self) -> Result<Duration, DeviceError> {
        let now = self.clock.now();
        // A window manager delivers the click that it holds before it resizes the window.
        let is_resized = self.size_at(now) != self.game.style.size;
        if let Some(InFlight { down, up, held, due }) = self.in_flight.take_if(|tap| tap.due <= now || is_resized) {
            self.game.touch(down, up, held, due.min(now));
        }
        let faults = self.game.faults.at(now);
        if faults.window_closes_at.is_some_and(|closing| now >= closing) {
            return Err(DeviceError::Failed(Trouble::WindowClosed));
        }
        match faults.hidden.age(now) {
            Some(_) => Err(DeviceError::Unavailable(Trouble::WindowMinimised)),
            None => Ok(now),
        }
    }
}

impl<C: Clock> Device for Screen<C> {
    fn describe(&self) -> Description {
        Description::Practice
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        self.look().map(|seen| self.draw(seen))
    }

    fn capture_aside(&mut self) -> SideCapture {
        SideCapture::Simulated { captured: self.look_aside().map(|seen| self.draw(seen)), takes: self.capture_time() }
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        let (down, up, held) = match gesture {
            Gesture::Tap(at) => (at, at, press),
            Gesture::Drag { from, to } => (from, to, 2 * press),
        };
        self.move_pointer(down)?;
        self.clock.sleep(held + TAP_TIME);
        if up != down {
            self.game.move_pointer(up, self.clock.now());
        }
        self.in_flight = Some(InFlight { down, up, held, due: self.clock.now() + self.game.faults.in_flight });
        Ok(())
    }

    fn aim(&mut self, place: Pixel) -> Result<bool, DeviceError> {
        self.move_pointer(place).map(|()| true)
    }

    fn player(&mut self) -> Player {
        let now = self.clock.now();
        let faults = self.game.faults.at(now);
        if faults.mouse_in_corner_at.is_some_and(|arrival| now >= arrival) {
            return Player::InCorner;
        }
        faults.mouse_moving.age(now).map_or(Player::Idle, |_| Player::Active(Activity::MovingMouse))
    }
}
