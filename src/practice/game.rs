//! The practice game's rules and score.

mod history;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use history::{History, State};
use serde::Serialize;

use super::faults::{Faults, Stall, StallKind};
use super::painter::{Dialog, View};
use super::style::{Style, Theme};
use crate::games::arrow::{Board, Difficulty};
use crate::imaging::Pixel;

/// Clicks that were on their way when a dialog appeared are not held against the player.
const DIALOG_GRACE: Duration = Duration::from_millis(400);
/// How often the idle game's numbers change.
const TICK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Score {
    pub(crate) claimed: u64,
    /// The sum of the numbers on the claimed boards' buttons.
    pub(crate) stars: u64,
    /// The taps that the claimed boards took, and the fewest possible.
    pub(crate) taps: u64,
    pub(crate) fewest: u64,
    pub(crate) clicks: u64,
    /// Presses of the button while it meant Give Up, and of the Yes or No that follows.
    pub(crate) gave_up: u64,
    pub(crate) answered: u64,
    /// Clicks on neither a tile nor the button.
    pub(crate) stray: u64,
    pub(crate) under_dialog: u64,
}

#[derive(Clone, Copy)]
struct Click {
    at: Pixel,
    /// An emulator turns a place in its window into one in the game at once, so a later resize does not move it.
    style: Style,
    press: Duration,
    sent_at: Duration,
    /// When the click before it ended.
    up_since: Duration,
}

impl Click {
    fn is_seen(&self, sampling: Duration) -> bool {
        let samples_by = |moment: Duration| moment.as_nanos().checked_div(sampling.as_nanos());
        let samples = [self.up_since, self.sent_at.saturating_sub(self.press), self.sent_at].map(samples_by);
        sampling.is_zero() || samples[0] < samples[1] && samples[1] < samples[2]
    }
}

pub(crate) struct PracticeGame {
    pub(crate) style: Style,
    pub(crate) faults: Faults,
    pub(crate) score: Score,
    /// Multiplies the base stars, as a player's progress does.
    pub(crate) reward_factor: f64,
    levels: Vec<Difficulty>,
    random: fastrand::Rng,
    history: History,
    /// Clicks that the game has not got round to, and when it can take the next.
    waiting: VecDeque<Click>,
    busy_until: Duration,
    /// The latest stall, and when it began.
    stall: Option<(Stall, Duration)>,
    taps: u64,
    fewest: u64,
    last_taken: Option<Duration>,
    last_sent: Duration,
}

fn fewest_taps(board: &Board) -> u64 {
    board.solve().map_or(0, |solution| solution.total() as u64)
}

impl PracticeGame {
    /// Deals the levels in turn. There has to be one at least.
    pub(crate) fn new(levels: &[Difficulty], style: Style, faults: Faults, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let board = Board::scrambled(levels[0], &mut random);
        Self {
            style,
            faults,
            score: Score::default(),
            reward_factor: 1.0,
            levels: levels.to_vec(),
            random,
            history: History::from(State::of(board)),
            waiting: VecDeque::new(),
            busy_until: Duration::ZERO,
            stall: None,
            taps: 0,
            fewest: fewest_taps(&board),
            last_taken: None,
            last_sent: Duration::ZERO,
        }
    }

    pub(crate) fn board(&self) -> Board {
        self.history.latest.board
    }

    #[cfg(test)]
    pub(crate) fn set_board(&mut self, board: Board) {
        self.history.latest.board = board;
        self.fewest = fewest_taps(&board);
    }

    pub(crate) fn move_pointer(&mut self, to: Pixel, now: Duration) {
        if self.faults.pointer.is_some() {
            self.change(now).pointer = Some(to);
        }
    }

    /// Takes a click that was held for `press`.
    pub(crate) fn click(&mut self, at: Pixel, press: Duration, now: Duration) {
        self.score.clicks += 1;
        let is_calm = self.stall.is_none_or(|(stall, began)| now >= began + stall.length() + self.faults.lag);
        if let Some(stall) = self.faults.at(now).stall
            && is_calm
            && (self.score.claimed + 1).is_multiple_of(stall.every)
            && self.style.places(self.board().difficulty()).button.contains(at)
        {
            self.stall = Some((stall, now + stall.after));
        }
        let up_since = std::mem::replace(&mut self.last_sent, now);
        self.waiting.push_back(Click { at, style: self.style, press, sent_at: now, up_since });
        self.work(now);
    }

    /// Takes the waiting clicks whose turn has come.
    fn work(&mut self, now: Duration) {
        while let Some(&click) = self.waiting.front() {
            let mut turn = click.sent_at.max(self.busy_until);
            if let Some((Stall { kind: StallKind::Hang, lasts, .. }, began)) = self.stall
                && (began..began + lasts).contains(&turn)
            {
                turn = began + lasts;
            }
            if turn > now {
                return;
            }
            self.waiting.pop_front();
            self.busy_until = turn + self.faults.per_click;
            self.take(click, turn);
        }
    }

    fn take(&mut self, click @ Click { at, style, press, sent_at, .. }: Click, now: Duration) {
        let (faults, state) = (self.faults.at(now), &self.history.latest);
        if state.asks_to_give_up {
            return self.answer(at, style, now);
        }
        if let Some(age) = faults.dialog.age(now) {
            self.score.under_dialog += u64::from(age > DIALOG_GRACE + faults.lag);
            return;
        }
        let places = style.places(state.board.difficulty());
        let tile = places.tiles.iter().position(|centre| centre.distance(at) < places.pitch / 2.0);
        let on_button = places.button.contains(at);
        let is_too_soon = self.last_taken.is_some_and(|last| sent_at < last + faults.least_gap);
        if state.popup_closed || !on_button && tile.is_none() {
            self.score.stray += 1;
        } else if on_button && !state.is_claimable(now, faults.settle) {
            self.score.gave_up += 1;
            self.change(now).asks_to_give_up = true;
        } else if press >= faults.least_press
            && !is_too_soon
            && click.is_seen(faults.mouse_sampling)
            && self.random.f64() >= faults.lost
        {
            self.last_taken = Some(sent_at);
            match tile {
                None => self.claim(now),
                Some(_) if state.board.is_solved() => {}
                Some(_) if self.random.f64() < faults.misplaced => {
                    let other = self.random.usize(..places.tiles.len());
                    self.turn(other, now);
                }
                Some(tile) => self.turn(tile, now),
            }
        }
    }

    /// The question after Give Up stays until it is answered.
    fn answer(&mut self, at: Pixel, style: Style, now: Duration) {
        let [yes, no] = style.answers();
        if !yes.contains(at) && !no.contains(at) {
            self.score.under_dialog += 1;
            return;
        }
        self.score.answered += 1;
        self.change(now).asks_to_give_up = false;
        if yes.contains(at) {
            self.deal(now);
        }
    }

    fn change(&mut self, now: Duration) -> &mut State {
        let Faults { lag, frozen, caption_delay, dimming_delay, .. } = self.faults;
        let stall = self.faults.stall.map_or(Duration::ZERO, |stall| stall.lasts);
        self.history.change(now, lag + frozen.lasts + stall + caption_delay.max(dimming_delay))
    }

    fn turn(&mut self, tile: usize, now: Duration) {
        self.taps += 1;
        let animation = self.faults.animation;
        self.change(now).tap(tile, now, animation);
    }

    fn reward(&self, board: &Board) -> u64 {
        (f64::from(board.difficulty().base_stars()) * self.reward_factor) as u64
    }

    fn claim(&mut self, now: Duration) {
        self.score.claimed += 1;
        self.score.stars += self.reward(&self.board());
        self.score.taps += self.taps;
        self.score.fewest += self.fewest;
        self.deal(now);
        self.history.latest.popup_closed = self.faults.popup_closes;
    }

    fn deal(&mut self, now: Duration) {
        let level = self.levels[(self.history.latest.number + 1) % self.levels.len()];
        let board = Board::scrambled(level, &mut self.random);
        self.taps = 0;
        self.fewest = fewest_taps(&board);
        self.change(now).deal(board, now);
    }

    /// The moment of the game that the picture shows.
    fn shown_at(&self, now: Duration) -> Duration {
        let lag = self.faults.lag;
        let now = now - self.faults.at(now).frozen.age(now).unwrap_or_default();
        match self.stall {
            None => now.saturating_sub(lag),
            // It is the game that hangs, and the lag comes after that.
            Some((stall, began)) if stall.kind == StallKind::Hang => stall.shown(began, now.saturating_sub(lag)),
            Some((stall, began)) => stall.shown(began, now).saturating_sub(lag),
        }
    }

    /// The picture that shows at a moment, and its style.
    pub(crate) fn view(&mut self, now: Duration) -> (View, Style) {
        self.work(now);
        let shown = self.shown_at(now);
        let (state, faults) = (self.history.at(shown), self.faults.at(shown));
        let claimable_board = |delay: Duration| {
            let moment = shown.saturating_sub(delay);
            let state = self.history.at(moment);
            (state.is_claimable(moment, faults.settle) && !faults.no_sign_of_solving).then_some(&state.board)
        };
        let passing_dialog = faults.dialog.age(shown).map(|_| Dialog::Passing);
        let view = View {
            difficulty: state.board.difficulty(),
            turns: state.turns(shown, faults.animation),
            is_dimmed: claimable_board(faults.dimming_delay).is_some(),
            reward: claimable_board(faults.caption_delay).map(|board| self.reward(board)),
            dialog: state.asks_to_give_up.then_some(Dialog::GiveUp).or(passing_dialog),
            has_toast: faults.toast.age(shown).is_some(),
            pointer: state.pointer.zip(faults.pointer),
            popup_closed: state.popup_closed,
            clock: state.clock(shown),
            tick: if faults.no_ticker { 0 } else { (shown.as_millis() / TICK.as_millis()) as u32 },
        };
        let theme = if faults.theme_changes { Theme::ALL[state.number % Theme::ALL.len()] } else { self.style.theme };
        (view, Style { theme, ..self.style })
    }
}
