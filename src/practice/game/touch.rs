//! A tap or a drag on its way into the practice game, and what it is aimed at.

use std::time::Duration;

use crate::games::{Minigame, Move, Puzzle};
use crate::imaging::{Pixel, PixelOffset};
use crate::practice::style::Style;

/// A finger that comes up further than this many pixels from where it went down has dragged.
pub(in crate::practice) const SLOP: f32 = 8.0;
/// A finger that lifts within this many button heights of the button still clicks it, as on an iPhone.
const BUTTON_SLOP: f32 = 1.5;

#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub(super) down: Pixel,
    pub(super) up: Pixel,
    /// The style, and so the window's size, when the touch was sent. An emulator converts a position at once, so a
    /// later resize does not move it.
    pub(super) style: Style,
    pub(super) held: Duration,
    pub(super) sent_at: Duration,
    /// When the touch before it ended.
    pub(super) up_since: Duration,
}

pub(super) enum Aim {
    Button,
    /// It began on the button and ended well away from it, which clicks nothing.
    SlidOff,
    Board(Move),
    /// A touch on neither the button nor a tile, or a drag that leaves the board or that the minigame does not use.
    Astray,
}

impl Touch {
    /// The number of positions at which the game must see the finger down: 1 for a tap, and 2 for a drag.
    fn stops(&self) -> u32 {
        if self.down.distance(self.up) > SLOP { 2 } else { 1 }
    }

    pub(super) fn press(&self) -> Duration {
        self.held / self.stops()
    }

    /// Whether a game that polls the finger every `sampling` sees it up, and then down at each of its positions.
    pub(super) fn is_seen(&self, sampling: Duration) -> bool {
        let later = (0..=self.stops()).rev().map(|stops_left| self.sent_at.saturating_sub(self.press() * stops_left));
        let samples_by = |moment: Duration| moment.as_nanos() / sampling.as_nanos();
        sampling.is_zero()
            || [self.up_since].into_iter().chain(later).map(samples_by).is_sorted_by(|earlier, later| earlier < later)
    }

    pub(super) fn aim(&self, puzzle: Puzzle) -> Aim {
        let places = self.style.places(puzzle);
        let is_on = |at: Pixel, centre: Pixel| {
            let PixelOffset { x, y } = at.offset_from(centre);
            let distance = if puzzle.minigame() == Minigame::Arrow { x.hypot(y) } else { x.abs().max(y.abs()) };
            distance <= places.pitch / 2.0
        };
        let cell = |at: Pixel| places.tiles.iter().position(|&centre| is_on(at, centre));
        if places.button.contains(self.down) {
            let is_near = places.button.grown(BUTTON_SLOP * places.button.height()).contains(self.up);
            return if is_near { Aim::Button } else { Aim::SlidOff };
        }
        match (cell(self.down), cell(self.up)) {
            (Some(from), _) if self.stops() == 1 => Aim::Board(Move::tap(from)),
            (Some(from), Some(to)) if puzzle.minigame() == Minigame::Torus => {
                // A drag keeps to the axis that it mostly runs along.
                let (PixelOffset { x, y }, side) = (self.up.offset_from(self.down), places.tiles.len().isqrt());
                let (row_of, column_of) = if x.abs() > y.abs() { (from, to) } else { (to, from) };
                Aim::Board(Move { from, to: row_of / side * side + column_of % side })
            }
            _ => Aim::Astray,
        }
    }
}
