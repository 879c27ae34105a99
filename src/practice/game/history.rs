//! The states that the practice game has been in lately, for a picture that runs behind.

use std::collections::VecDeque;
use std::time::Duration;

use crate::games::{AnyBoard, Move, Slide};
use crate::imaging::Pixel;
use crate::practice::menus::Menu;

/// The game from one change to the next.
#[derive(Clone)]
pub(super) struct State {
    since: Duration,
    pub(super) board: AnyBoard,
    /// Boards dealt before this one.
    pub(super) number: usize,
    turning: Vec<Turning>,
    /// The slide of the latest move. The next move ends its animation at once.
    slide: Option<Slide>,
    first_move: Option<Duration>,
    last_move: Option<Duration>,
    pub(super) asks_to_give_up: bool,
    /// What shows in place of the puzzle, and until when the screen is bare before that.
    pub(super) menu: Option<Menu>,
    pub(super) loading_until: Duration,
    pub(super) pointer: Option<Pixel>,
    /// When the button goes dark, which is `Duration::MAX` while a finger is on it.
    pub(super) lit_until: Duration,
}

/// How many steps a tile had left to turn, and when.
#[derive(Clone, Copy, Default)]
struct Turning {
    steps: f32,
    since: Duration,
}

impl Turning {
    fn steps_left(self, now: Duration, animation: Duration) -> f32 {
        if now >= self.since + animation {
            0.0
        } else {
            self.steps * (1.0 - now.saturating_sub(self.since).div_duration_f32(animation))
        }
    }
}

impl State {
    pub(super) fn of(board: AnyBoard) -> Self {
        Self {
            since: Duration::ZERO,
            board,
            number: 0,
            turning: vec![Turning::default(); board.values().len()],
            slide: None,
            first_move: None,
            last_move: None,
            asks_to_give_up: false,
            menu: None,
            loading_until: Duration::ZERO,
            pointer: None,
            lit_until: Duration::ZERO,
        }
    }

    pub(super) fn deal(&mut self, board: AnyBoard, now: Duration) {
        // The new arrows turn from up, so for a moment an unsolved board looks solved.
        let turning = board.values().iter().map(|&value| Turning { steps: f32::from(value), since: now }).collect();
        let Self { since, number, pointer, lit_until, .. } = *self;
        *self = Self { since, number: number + 1, turning, pointer, lit_until, ..Self::of(board) };
    }

    pub(super) fn make(&mut self, next: Move, now: Duration, animation: Duration) {
        let before = self.board;
        self.board.apply(next);
        if self.board == before {
            return;
        } else if let AnyBoard::Numbered(before) = before {
            self.slide = before.slide(next);
        }
        self.first_move.get_or_insert(now);
        self.last_move = Some(now);
        for ((turning, old), new) in self.turning.iter_mut().zip(before.values()).zip(self.board.values()) {
            if old != new {
                *turning = Turning { steps: turning.steps_left(now, animation) + 1.0, since: now };
            }
        }
    }

    pub(super) fn is_claimable(&self, now: Duration, settle: Duration) -> bool {
        self.board.is_solved() && self.last_move.is_none_or(|solved_at| now >= solved_at + settle)
    }

    /// The latest move's line, and the share of its way that it has yet to go.
    pub(super) fn sliding(&self, now: Duration, animation: Duration) -> Option<(Slide, f32)> {
        let left = Turning { steps: 1.0, since: self.last_move? }.steps_left(now, animation);
        self.slide.filter(|_| left > 0.0).zip(Some(left))
    }

    /// Each tile's value, fractional while an arrow turns.
    pub(super) fn values(&self, now: Duration, animation: Duration) -> Vec<f32> {
        let AnyBoard::Arrow(board) = self.board else {
            return self.board.values().iter().copied().map(f32::from).collect();
        };
        let states = f32::from(board.difficulty().states());
        let turn = |(&value, turning): (&u8, &Turning)| {
            (f32::from(value) - turning.steps_left(now, animation)).rem_euclid(states)
        };
        self.board.values().iter().zip(&self.turning).map(turn).collect()
    }

    /// The time from the first move until now, or until the board was solved.
    pub(super) fn clock(&self, now: Duration) -> Duration {
        let end = self.last_move.filter(|_| self.board.is_solved()).unwrap_or(now);
        self.first_move.map_or(Duration::ZERO, |start| end.saturating_sub(start))
    }
}

pub(super) struct History {
    pub(super) latest: State,
    /// Oldest first.
    earlier: VecDeque<State>,
}

impl From<State> for History {
    fn from(latest: State) -> Self {
        Self { latest, earlier: VecDeque::new() }
    }
}

impl History {
    /// Begins a new state as a copy of the latest, and forgets those that ended more than `kept` ago.
    pub(super) fn change(&mut self, now: Duration, kept: Duration) -> &mut State {
        self.earlier.push_back(self.latest.clone());
        while self.earlier.get(1).is_some_and(|next| next.since + kept < now) {
            self.earlier.pop_front();
        }
        self.latest.since = self.latest.since.max(now);
        &mut self.latest
    }

    pub(super) fn at(&self, moment: Duration) -> &State {
        if self.latest.since <= moment {
            return &self.latest;
        }
        let begun = self.earlier.partition_point(|state| state.since <= moment);
        self.earlier.get(begun.saturating_sub(1)).unwrap_or(&self.latest)
    }
}
