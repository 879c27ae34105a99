//! The practice game's rules and score.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use super::faults::Faults;
use super::painter::View;
use super::style::{Style, Theme};
use crate::games::arrow::{Board, Difficulty};
use crate::imaging::Pixel;

/// Clicks that were on their way when a dialog appeared are not held against the player.
const DIALOG_GRACE: Duration = Duration::from_millis(400);
/// How long the question after Give Up stays. Nothing here can answer it.
const GIVE_UP_QUESTION: Duration = Duration::from_millis(1500);
/// How often the idle game's numbers change.
const TICK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Score {
    pub(crate) claimed: u64,
    /// The taps that the claimed boards took, and the fewest possible.
    pub(crate) taps: u64,
    pub(crate) fewest: u64,
    pub(crate) clicks: u64,
    /// Presses of the button on an unsolved board.
    pub(crate) gave_up: u64,
    /// Clicks on neither a tile nor the button.
    pub(crate) stray: u64,
    pub(crate) under_dialog: u64,
}

/// The game from one change to the next.
#[derive(Clone)]
struct State {
    since: Duration,
    board: Board,
    turning: Vec<Turning>,
    first_tap: Option<Duration>,
    question_until: Duration,
    popup_closed: bool,
    /// Boards dealt before this one.
    number: usize,
}

/// How many steps a tile had left to turn, and when.
#[derive(Clone, Copy, Default)]
struct Turning {
    steps: f32,
    since: Duration,
}

pub(crate) struct PracticeGame {
    pub(crate) style: Style,
    pub(crate) faults: Faults,
    pub(crate) score: Score,
    levels: Vec<Difficulty>,
    random: fastrand::Rng,
    state: State,
    /// Earlier states, oldest first, for a picture that runs behind.
    past: VecDeque<State>,
    taps: u64,
    fewest: u64,
    last_taken: Option<Duration>,
}

impl State {
    fn steps_left(&self, tile: usize, now: Duration, animation: Duration) -> f32 {
        let Turning { steps, since } = self.turning[tile];
        if now >= since + animation {
            0.0
        } else {
            steps * (1.0 - now.saturating_sub(since).div_duration_f32(animation))
        }
    }
}

fn fewest_taps(board: &Board) -> u64 {
    board.solve().map_or(0, |solution| solution.total() as u64)
}

impl PracticeGame {
    /// Deals the levels in turn. There has to be one at least.
    pub(crate) fn new(levels: &[Difficulty], style: Style, faults: Faults, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let board = Board::scrambled(levels[0], &mut random);
        let state = State {
            since: Duration::ZERO,
            board,
            turning: vec![Turning::default(); board.values().len()],
            first_tap: None,
            question_until: Duration::ZERO,
            popup_closed: false,
            number: 0,
        };
        let (levels, past, fewest) = (levels.to_vec(), VecDeque::new(), fewest_taps(&board));
        Self { style, faults, score: Score::default(), levels, random, state, past, taps: 0, fewest, last_taken: None }
    }

    pub(crate) fn board(&self) -> Board {
        self.state.board
    }

    #[cfg(test)]
    pub(crate) fn set_board(&mut self, board: Board) {
        (self.state.board, self.fewest) = (board, fewest_taps(&board));
    }

    /// Takes a click that was held for `press`.
    pub(crate) fn click(&mut self, at: Pixel, press: Duration, now: Duration) {
        self.score.clicks += 1;
        let faults = self.faults.at(now);
        if let Some(age) = faults.dialog.age(now) {
            self.score.under_dialog += u64::from(age > DIALOG_GRACE + faults.lag);
            return;
        }
        let places = self.style.places(self.state.board.difficulty());
        let tile = places.tiles.iter().position(|centre| centre.distance(at) < places.pitch / 2.0);
        let (on_button, solved) = (places.button.contains(at), self.state.board.is_solved());
        let too_fast = press < faults.least_press || self.last_taken.is_some_and(|last| now < last + faults.least_gap);
        if self.state.popup_closed || !on_button && tile.is_none() {
            self.score.stray += 1;
        } else if on_button && !solved {
            self.score.gave_up += 1;
            self.change(now).question_until = now + GIVE_UP_QUESTION;
        } else if !too_fast && now >= self.state.question_until && self.random.f64() >= faults.lost {
            self.last_taken = Some(now);
            match tile {
                None => self.claim(now),
                Some(_) if solved => {}
                Some(_) if self.random.f64() < faults.misplaced => {
                    let other = self.random.usize(..places.tiles.len());
                    self.turn(other, now);
                }
                Some(tile) => self.turn(tile, now),
            }
        }
    }

    fn change(&mut self, now: Duration) -> &mut State {
        self.past.push_back(self.state.clone());
        let kept = self.faults.lag + self.faults.frozen.lasts;
        while self.past.get(1).is_some_and(|next| next.since + kept < now) {
            self.past.pop_front();
        }
        self.state.since = now;
        &mut self.state
    }

    fn turn(&mut self, tile: usize, now: Duration) {
        self.taps += 1;
        let animation = self.faults.animation;
        let state = self.change(now);
        let before = state.board;
        state.board.tap(tile);
        state.first_tap.get_or_insert(now);
        for (tile, _) in
            before.values().iter().zip(state.board.values()).enumerate().filter(|(_, (old, new))| old != new)
        {
            state.turning[tile] = Turning { steps: state.steps_left(tile, now, animation) + 1.0, since: now };
        }
    }

    fn claim(&mut self, now: Duration) {
        self.score.claimed += 1;
        self.score.taps += std::mem::take(&mut self.taps);
        self.score.fewest += self.fewest;
        let (number, popup_closed) = (self.state.number + 1, self.faults.popup_closes);
        let board = Board::scrambled(self.levels[number % self.levels.len()], &mut self.random);
        self.fewest = fewest_taps(&board);
        // The new arrows turn from up, so for a moment an unsolved board looks solved.
        let turning = board.values().iter().map(|&value| Turning { steps: f32::from(value), since: now }).collect();
        *self.change(now) =
            State { since: now, board, turning, first_tap: None, question_until: now, popup_closed, number };
    }

    /// The picture that shows at a moment, and its style.
    pub(crate) fn view(&self, now: Duration) -> (View, Style) {
        let shown = now.saturating_sub(self.faults.lag);
        let newest_first = std::iter::once(&self.state).chain(self.past.iter().rev());
        let state =
            newest_first.clone().find(|state| state.since <= shown).or(newest_first.last()).unwrap_or(&self.state);
        let mut view = View::of(&state.board);
        let states = f32::from(view.difficulty.states());
        for (tile, turn) in view.turns.iter_mut().enumerate() {
            *turn = (*turn - state.steps_left(tile, shown, self.faults.animation)).rem_euclid(states);
        }
        view.dialog = self.faults.at(shown).dialog.age(shown).is_some() || shown < state.question_until;
        view.solved &= !self.faults.no_sign_of_solving;
        view.popup_closed = state.popup_closed;
        let clock_end = if view.solved { state.since } else { shown };
        view.clock = state.first_tap.map_or(Duration::ZERO, |start| clock_end.saturating_sub(start));
        view.tick = if self.faults.no_ticker { 0 } else { (shown.as_millis() / TICK.as_millis()) as u32 };
        let theme =
            if self.faults.theme_changes { Theme::ALL[state.number % Theme::ALL.len()] } else { self.style.theme };
        (view, Style { theme, ..self.style })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::board;

    const NOW: Duration = Duration::from_secs(10);

    fn one_tap_from_solved(faults: Faults) -> PracticeGame {
        let mut game = PracticeGame::new(&[Difficulty::Easy], Style::default(), faults, 1);
        game.set_board(board(Difficulty::Easy, "330 330 000"));
        game
    }

    #[test]
    fn clicks_count_by_where_they_land() {
        let mut game = one_tap_from_solved(Faults::default());
        let places = game.style.places(Difficulty::Easy);
        for (seconds, at) in
            [Pixel::new(3.0, 3.0), places.tiles[0], places.tiles[4], places.button.centre(), places.button.centre()]
                .into_iter()
                .enumerate()
        {
            game.click(at, Duration::ZERO, NOW * seconds as u32);
        }
        assert_eq!(
            game.score,
            Score { claimed: 1, taps: 1, fewest: 1, clicks: 5, gave_up: 1, stray: 1, under_dialog: 0 }
        );
    }

    #[test]
    fn the_picture_runs_behind_and_its_arrows_turn() {
        let (lag, animation) = (Duration::from_secs(1), Duration::from_millis(200));
        let mut game = one_tap_from_solved(Faults { lag, animation, ..Faults::default() });
        game.click(game.style.places(Difficulty::Easy).tiles[0], Duration::ZERO, NOW);
        let first_tile = |after: Duration| game.view(NOW + after).0.turns[0];
        assert_eq!([lag / 2, lag + animation / 2, lag + animation].map(first_tile), [3.0, 3.5, 0.0]);
    }
}
