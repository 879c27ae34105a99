//! The practice game as a device in memory, with the faults of a desktop.

use std::collections::VecDeque;
use std::time::Duration;

use image::GrayImage;

use super::game::PracticeGame;
use super::painter::{Painter, View};
use super::style::Style;
use crate::device::{
    Abilities, Activity, Capture, Clock, Description, DeviceError, Input, Player, Presence, Screen, Trouble,
};
use crate::imaging::{Frame, Gesture, Pixel};

/// How long a capture and a tap take on a desktop, so that a virtual clock moves as a real one would.
const CAPTURE_TIME: Duration = Duration::from_millis(8);
const TAP_TIME: Duration = Duration::from_micros(300);

/// What a capture shows, before it is drawn. A black picture has no view.
pub(crate) type Undrawn = (Option<View>, Style);

pub(crate) struct PracticeDevice<C> {
    pub(crate) game: PracticeGame,
    /// Whether the player has clicked since the bot last asked.
    has_player_clicked: bool,
    clock: C,
    painter: Painter,
    usual_size: (u32, u32),
    in_flight: Option<InFlight>,
    /// The pictures that are under way, oldest first.
    requested: VecDeque<Requested>,
}

struct Requested {
    taken_at: Duration,
    arrives_at: Duration,
    /// What it shows, once it has been taken.
    seen: Option<Result<Undrawn, DeviceError>>,
}

/// A gesture that has been sent, and has not reached the game yet.
struct InFlight {
    down: Pixel,
    up: Pixel,
    held: Duration,
    due: Duration,
}

impl<C: Clock> PracticeDevice<C> {
    pub(crate) fn new(game: PracticeGame, clock: C) -> Self {
        Self {
            painter: Painter::new(game.style),
            usual_size: game.style.size,
            game,
            has_player_clicked: false,
            clock,
            in_flight: None,
            requested: VecDeque::new(),
        }
    }

    fn size_at(&self, now: Duration) -> (u32, u32) {
        let (width, height) = self.usual_size;
        if self.game.faults.at(now).resized.age(now).is_some() {
            (width * 5 / 4, height * 9 / 8)
        } else {
            (width, height)
        }
    }

    /// The requested capture and how long it took, if it arrives within `patience`.
    pub(crate) fn latest_undrawn(&mut self, patience: Duration) -> Option<(Result<Undrawn, DeviceError>, Duration)> {
        let &Requested { taken_at, arrives_at, .. } = self.requested.front()?;
        self.pass_time(arrives_at.saturating_sub(self.clock.now()).min(patience));
        let seen = self.requested.pop_front_if(|_| self.clock.now() >= arrives_at)?.seen?;
        let took = arrives_at - taken_at;
        // Deliver a gesture that was aimed at the previous picture first, since the size may change now.
        let is_resized = seen.as_ref().is_ok_and(|(_, style)| style.size != self.game.style.size);
        self.land_gesture(is_resized || self.size_at(self.clock.now()) != self.game.style.size);
        Some((seen.inspect(|(_, style)| self.game.style.size = style.size), took))
    }

    /// Lets time pass, and takes the pictures that were requested as their moments come.
    fn pass_time(&mut self, length: Duration) {
        let end = self.clock.now() + length;
        while let Some(next) =
            self.requested.iter().position(|picture| picture.seen.is_none() && picture.taken_at <= end)
        {
            self.clock.sleep(self.requested[next].taken_at.saturating_sub(self.clock.now()));
            self.requested[next].seen = Some(self.look());
        }
        self.clock.sleep(end.saturating_sub(self.clock.now()));
    }

    fn look(&mut self) -> Result<Undrawn, DeviceError> {
        let now = self.catch_up()?;
        let (view, style) = self.game.view(now);
        let is_black = self.game.faults.at(now).black.age(now).is_some();
        Ok(((!is_black).then_some(view), Style { size: self.size_at(now), ..style }))
    }

    fn draw(&mut self, (view, style): Undrawn) -> Frame {
        let Some(view) = view else { return Frame::new(GrayImage::new(style.size.0, style.size.1)) };
        self.painter.restyle(style);
        self.painter.draw(&view)
    }

    /// Moves the pointer, unless the player is using it or the window is being resized. A pending tap, or the end of a
    /// pending drag, lands at the new position.
    fn move_pointer(&mut self, to: Pixel) -> Result<(), DeviceError> {
        let now = self.catch_up()?;
        if self.is_mouse_moving() || self.has_player_clicked {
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

    /// Simulates a player who looks at the game itself and presses Claim if it shows. Returns whether that claimed the
    /// board.
    #[cfg(test)]
    pub(crate) fn let_player_claim(&mut self) -> bool {
        let Ok(now) = self.catch_up() else { return false };
        let game = &mut self.game;
        // This brings the game up to date.
        game.view(now);
        let claimed_before = game.score.claimed;
        if game.board().is_solved() && game.is_playable(now) && self.in_flight.is_none() {
            game.click(game.style.places(game.board().puzzle()).button.centre(), Duration::from_millis(100), now);
            self.has_player_clicked = true;
        }
        game.score.claimed > claimed_before
    }

    /// Simulates a player who finds the game in a menu, and opens the puzzle.
    #[cfg(test)]
    pub(crate) fn let_player_return(&mut self) {
        let Ok(now) = self.catch_up() else { return };
        self.game.view(now);
        if self.game.menu().is_some() && self.in_flight.is_none() && !self.game.is_hung(now) {
            self.game.open_puzzle(now);
            self.has_player_clicked = true;
        }
    }

    fn is_mouse_moving(&self) -> bool {
        let now = self.clock.now();
        self.game.faults.at(now).mouse_moving.age(now).is_some() || self.is_mouse_in_corner()
    }

    fn is_mouse_in_corner(&self) -> bool {
        self.game.faults.mouse_in_corner_at.is_some_and(|arrival| self.clock.now() >= arrival)
    }

    /// Delivers the pending gesture to the game, if it is due or `at_once` is set.
    fn land_gesture(&mut self, at_once: bool) {
        let now = self.clock.now();
        if let Some(InFlight { down, up, held, due }) = self.in_flight.take_if(|tap| tap.due <= now || at_once) {
            self.game.touch(down, up, held, due.min(now));
        }
    }

    /// Lands a tap that is due, and checks that the window can be used.
    pub(crate) fn catch_up(&mut self) -> Result<Duration, DeviceError> {
        let now = self.clock.now();
        // A window manager delivers the click that it holds before it resizes the window.
        self.land_gesture(self.size_at(now) != self.game.style.size);
        let faults = self.game.faults.at(now);
        if faults.window_closes_at.is_some_and(|closing| now >= closing) {
            return Err(DeviceError::Unavailable(Trouble::WindowClosed));
        }
        match faults.hidden.age(now) {
            Some(_) => Err(DeviceError::Unavailable(Trouble::WindowMinimised)),
            None => Ok(now),
        }
    }
}

impl<C: Clock> Screen for PracticeDevice<C> {
    fn describe(&self) -> Description {
        Description::Practice
    }

    fn request(&mut self, delay: Duration) {
        self.requested.clear();
        self.request_another(delay);
    }

    fn can_overlap(&self) -> bool {
        true
    }

    fn request_another(&mut self, delay: Duration) {
        let (faults, taken_at) = (self.game.faults, self.clock.now() + delay);
        let sent_at = match self.requested.back() {
            Some(earlier) if faults.captures_queue => taken_at.max(earlier.arrives_at),
            _ => taken_at,
        };
        let arrives_at = sent_at + CAPTURE_TIME + faults.slow_capture;
        self.requested.push_back(Requested { taken_at, arrives_at, seen: None });
        self.pass_time(Duration::ZERO);
    }

    fn latest(&mut self, patience: Duration) -> Option<Capture> {
        let (seen, took) = self.latest_undrawn(patience)?;
        Some(Capture { frame: seen.map(|seen| self.draw(seen)), took, late_by: Duration::ZERO })
    }
}

impl<C: Clock> Input for PracticeDevice<C> {
    fn abilities(&self) -> Abilities {
        Abilities { has_pointer: true, rights: None }
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        let (down, up, held) = match gesture {
            Gesture::Point(at) => return self.move_pointer(at),
            Gesture::Tap(at) => (at, at, press),
            Gesture::Drag { from, to } => (from, to, 2 * press),
            Gesture::SlideOff { .. } if self.game.faults.cannot_slide_off => {
                return Err(DeviceError::Unavailable(Trouble::CannotSlideOff));
            }
            Gesture::SlideOff { from, to } => (from, to, press),
        };
        self.move_pointer(down)?;
        self.game.finger_down(down, self.clock.now());
        self.pass_time(held + TAP_TIME);
        if up != down {
            self.game.move_pointer(up, self.clock.now());
        }
        self.in_flight = Some(InFlight { down, up, held, due: self.clock.now() + self.game.faults.in_flight });
        Ok(())
    }
}

impl<C: Clock> Presence for PracticeDevice<C> {
    fn player(&mut self) -> Player {
        let has_clicked = std::mem::take(&mut self.has_player_clicked);
        let activity = (has_clicked || self.is_mouse_moving()).then_some(Activity::MovingMouse);
        Player { activity, has_clicked, has_pressed: has_clicked, is_in_corner: self.is_mouse_in_corner() }
    }
}
