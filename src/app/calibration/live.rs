//! Labels the running game: taps one tile through its states and watches. It has no code that could press the button.

use std::time::Duration;

use crate::app::Controls;
use crate::bot::{Obstacle, Pace};
use crate::device::{Clock, Connection, DeviceError, suspension};
use crate::games::Refusal;
use crate::games::arrow::learn::{self, Example};
use crate::games::arrow::{Difficulty, Reader};
use crate::imaging::{Frame, Gesture};
use crate::vision::{Layout, TileInk};

/// A search of each frame is slow, and nothing here is in a hurry.
const POLL: Duration = Duration::from_millis(60);
/// Longer than a glyph takes to turn.
const SETTLED: Duration = Duration::from_millis(450);
/// Longer than any lag, so a tap that has not shown by then was lost.
const LOST_AFTER: Duration = Duration::from_millis(3500);
/// A tile that ignores so many taps in a row is locked, as on a solved board.
const TRIES: usize = 3;
/// Long enough for a passing dialog or toast to go.
const STEADY_WITHIN: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(crate) enum LiveError {
    Blocked(Obstacle),
    NoEffect,
    Unsteady,
    NoCycle,
    /// The other tiles cannot be labelled by what the tapped one showed.
    OtherTilesDiffer(Refusal),
    Interrupted,
}

impl From<DeviceError> for LiveError {
    fn from(error: DeviceError) -> Self {
        Self::Blocked(Obstacle::Device(error))
    }
}

impl From<Refusal> for LiveError {
    fn from(refusal: Refusal) -> Self {
        Self::Blocked(Obstacle::Refused(refusal))
    }
}

/// A tile in each of its states. The board is left as it was found.
pub(crate) struct Cycle {
    pub(crate) layout: Layout,
    pub(crate) tile: usize,
    /// The frame after 0 taps, after 1, and so on.
    pub(crate) frames: Vec<Frame>,
}

impl Cycle {
    /// Labels every frame, given the one in which the tile is up.
    pub(crate) fn into_examples(self, up: usize) -> Result<Vec<Example>, LiveError> {
        let mut next =
            learn::label_by_one_tile(&self.frames, &self.layout, self.tile, up).map_err(LiveError::OtherTilesDiffer)?;
        let example = |frame: Frame| {
            let board = next;
            next.tap(self.tile);
            Example { frame, layout: self.layout, board }
        };
        Ok(self.frames.into_iter().map(example).collect())
    }
}

struct Tapper<'a> {
    device: &'a mut dyn Connection,
    clock: &'a dyn Clock,
    reader: &'a Reader,
    controls: &'a Controls,
    layout: Layout,
    tile: usize,
}

pub(crate) fn cycle(
    device: &mut dyn Connection,
    clock: &dyn Clock,
    reader: &Reader,
    controls: &Controls,
) -> Result<Cycle, LiveError> {
    let layout = reader.locate(&device.capture()?)?;
    // A corner, because a tap there turns the fewest tiles, and the first is the farthest from the button.
    let mut tapper = Tapper { device, clock, reader, controls, layout, tile: 0 };
    let mut frames = vec![tapper.settled()?];
    let periods: Vec<usize> = Difficulty::on(layout.grid.shape).map(|level| usize::from(level.states())).collect();
    while periods.iter().any(|&period| frames.len() <= period) {
        let next = tapper.advance(&tapper.ink(&frames[frames.len() - 1]))?;
        if tapper.ink(&next).is_same(&tapper.ink(&frames[0])) {
            let cycle = Cycle { layout, tile: tapper.tile, frames };
            return if periods.contains(&cycle.frames.len()) { Ok(cycle) } else { Err(LiveError::NoCycle) };
        }
        frames.push(next);
    }
    Err(LiveError::NoCycle)
}

impl Tapper<'_> {
    fn ink(&self, frame: &Frame) -> TileInk {
        TileInk::of(frame, &self.layout, self.tile)
    }

    fn tap(&mut self) -> Result<(), DeviceError> {
        let _not_suspended = suspension::hold_off();
        self.device.perform(Gesture::Tap(self.layout.grid.tiles()[self.tile]), Pace::safe().press)
    }

    /// Taps, and returns the first settled frame in which the tile differs from `before`.
    fn advance(&mut self, before: &TileInk) -> Result<Frame, LiveError> {
        for _ in 0..TRIES {
            self.tap()?;
            let deadline = self.clock.now() + LOST_AFTER;
            while self.clock.now() < deadline {
                let frame = self.settled()?;
                if !self.ink(&frame).is_same(before) {
                    return Ok(frame);
                }
            }
        }
        Err(LiveError::NoEffect)
    }

    /// A fresh frame with the whole board in its place and the tile at rest.
    fn settled(&mut self) -> Result<Frame, LiveError> {
        let deadline = self.clock.now() + STEADY_WITHIN;
        let mut resting: Option<(TileInk, Duration)> = None;
        loop {
            // It is over in seconds, so a pause is taken as a stop.
            if self.controls.is_stopped() || self.controls.is_paused() {
                return Err(LiveError::Interrupted);
            }
            let (now, frame) = (self.clock.now(), self.device.capture()?);
            let found = self.reader.locate(&frame);
            let ink = found.as_ref().is_ok_and(|layout| layout.matches(&self.layout)).then(|| self.ink(&frame));
            resting = ink.map(|ink| resting.filter(|(earlier, _)| earlier.is_same(&ink)).unwrap_or((ink, now)));
            if resting.as_ref().is_some_and(|(_, since)| now >= *since + SETTLED) {
                return Ok(frame);
            }
            if now >= deadline {
                return Err(found.map_or_else(LiveError::from, |_| LiveError::Unsteady));
            }
            self.clock.sleep(POLL);
        }
    }
}

#[cfg(test)]
mod tests;
