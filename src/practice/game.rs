//! The practice game's rules and score.

mod history;
#[cfg(test)]
mod tests;
pub(super) mod touch;
mod way;

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::time::Duration;

use history::{History, State};
use rustc_hash::FxBuildHasher;
use serde::Serialize;
use touch::{Aim, Touch};
use way::Throws;

use super::covers::{Dialog, FrameCounter};
use super::faults::{Faults, Stall, StallKind};
use super::menus::Menu;
use super::painter::View;
use super::style::{Style, Theme};
use crate::games::{AnyBoard, Effort, Move, Puzzle};
use crate::imaging::Pixel;

/// Clicks this soon after a dialog appears are not counted as `under_dialog`, since they were already on their way.
const DIALOG_GRACE: Duration = Duration::from_millis(400);
/// How often the idle game's numbers change.
const TICK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Score {
    pub(crate) claimed: u64,
    /// The sum of the numbers on the claimed boards' buttons.
    pub(crate) stars: u64,
    /// The moves that the claimed boards took, and the fewest possible for those of them where that is known.
    pub(crate) taps: u64,
    pub(crate) fewest: u64,
    pub(crate) boards_without_fewest: u64,
    pub(crate) clicks: u64,
    /// Presses of the button while it meant Give Up, and of the Yes or No that follows.
    pub(crate) gave_up: u64,
    pub(crate) answered: u64,
    /// Clicks on neither a tile nor the button, and drags that leave the board or are not on a Torus.
    pub(crate) stray: u64,
    pub(crate) under_dialog: u64,
    /// Presses of the button that ended well away from it. They are not counted as clicks.
    pub(crate) slid_off: u64,
    /// Taps on a menu's way to the puzzle, and anywhere else on a menu.
    pub(crate) menu_taps: u64,
    pub(crate) wrong_menu_taps: u64,
}

pub(crate) struct PracticeGame {
    pub(crate) style: Style,
    pub(crate) faults: Faults,
    pub(crate) score: Score,
    /// Multiplies the base stars, as a player's progress does.
    pub(crate) reward_factor: f64,
    levels: Vec<Puzzle>,
    random: fastrand::Rng,
    history: History,
    /// Clicks that the game has not handled yet.
    waiting: VecDeque<Touch>,
    /// When it can handle the next one.
    busy_until: Duration,
    /// The latest stall, and when it began.
    stall: Option<(Stall, Duration)>,
    /// How many boards had been claimed then.
    stalled_at_claim: Option<u64>,
    throws: Throws,
    taps: u64,
    fewest: Option<u64>,
    last_taken: Option<Duration>,
    last_sent: Duration,
}

/// The length of an optimal solution, or `None` where the solver is not optimal.
fn fewest_moves(board: &AnyBoard) -> Option<u64> {
    let is_known = board.puzzle().level().plans_are_fewest;
    is_known.then(|| board.solve(Effort::Least).map_or(0, |moves| moves.len() as u64))
}

/// The tile that cannot be read in this position, if it is among the `share` of positions that have one.
fn smudged_tile(board: &AnyBoard, share: f64) -> Option<usize> {
    let mut random = fastrand::Rng::with_seed(FxBuildHasher.hash_one(board.values()));
    (random.f64() < share && !board.is_solved()).then(|| random.usize(..board.values().len()))
}

impl PracticeGame {
    /// Deals the levels in turn. There has to be one at least.
    pub(crate) fn new(levels: &[impl Into<Puzzle> + Copy], style: Style, faults: Faults, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let levels: Vec<Puzzle> = levels.iter().map(|&level| level.into()).collect();
        let board = levels[0].scrambled(&mut random);
        Self {
            style,
            faults,
            score: Score::default(),
            reward_factor: 1.0,
            levels,
            random,
            history: History::from(State::of(board)),
            waiting: VecDeque::new(),
            busy_until: Duration::ZERO,
            stall: None,
            stalled_at_claim: None,
            throws: Throws::default(),
            taps: 0,
            fewest: fewest_moves(&board),
            last_taken: None,
            last_sent: Duration::ZERO,
        }
    }

    pub(crate) fn board(&self) -> AnyBoard {
        self.history.latest.board
    }

    #[cfg(test)]
    pub(crate) fn set_board(&mut self, board: impl Into<AnyBoard>) {
        let board = board.into();
        self.history.latest.board = board;
        self.fewest = fewest_moves(&board);
    }

    pub(crate) fn move_pointer(&mut self, to: Pixel, now: Duration) {
        if self.faults.pointer.is_some() {
            self.change(now).pointer = Some(to);
        }
    }

    #[cfg(test)]
    pub(crate) fn click(&mut self, at: Pixel, press: Duration, now: Duration) {
        self.touch(at, at, press, now);
    }

    /// Lights the button, if it has a pressed look and the game is free to show that.
    pub(crate) fn finger_down(&mut self, at: Pixel, now: Duration) {
        self.work(now);
        let faults = self.faults.at(now);
        let is_busy = !self.waiting.is_empty() || self.hangs_until(now).is_some();
        let is_blocked = [faults.dialog, faults.other_screen, faults.deaf].iter().any(|fault| fault.age(now).is_some());
        if faults.pressed_look.is_some()
            && !(is_busy || is_blocked || self.history.latest.asks_to_give_up || self.menu().is_some())
            && self.is_on_button(at)
        {
            self.change(now).lit_until = Duration::MAX;
        }
    }

    pub(super) fn is_on_button(&self, at: Pixel) -> bool {
        self.style.places(self.board().puzzle()).button.contains(at)
    }

    #[cfg(test)]
    pub(crate) fn is_hung(&self, now: Duration) -> bool {
        self.hangs_until(now).is_some()
    }

    /// The end of the hang that a moment lies in, if it does.
    fn hangs_until(&self, moment: Duration) -> Option<Duration> {
        let (stall, began) = self.stall.filter(|(stall, _)| stall.kind == StallKind::Hang)?;
        Some(began + stall.lasts).filter(|&end| (began..end).contains(&moment))
    }

    /// Takes a tap or a drag, now that the finger has come up.
    pub(crate) fn touch(&mut self, down: Pixel, up: Pixel, held: Duration, now: Duration) {
        let up_since = std::mem::replace(&mut self.last_sent, now);
        let up = if self.faults.slide_clicks && self.is_on_button(down) { down } else { up };
        let touch = Touch { down, up, style: self.style, held, sent_at: now, up_since };
        let aim = touch.aim(self.board().puzzle());
        *if matches!(aim, Aim::SlidOff) { &mut self.score.slid_off } else { &mut self.score.clicks } += 1;
        let is_calm = self.stall.is_none_or(|(stall, began)| now >= began + stall.length() + self.faults.lag);
        if let Some(stall) = self.faults.at(now).stall
            && is_calm
            && self.throws.hung_at_claim != Some(self.score.claimed)
            && (self.score.claimed + 1).is_multiple_of(stall.every)
            && (matches!(aim, Aim::Button) || self.menu().is_some())
        {
            self.stall = Some((self.lengthened_if_repeated(stall), now + stall.after));
            self.stalled_at_claim = Some(self.score.claimed);
        }
        self.waiting.push_back(touch);
        self.work(now);
    }

    /// A hang that comes again at the same Claim lasts up to four times as long. With one length, a recurring fault could
    /// swallow every press as it is at last handled, and nobody could finish the game.
    fn lengthened_if_repeated(&mut self, stall: Stall) -> Stall {
        if stall.kind == StallKind::Hang && self.stalled_at_claim == Some(self.score.claimed) {
            return Stall { lasts: stall.lasts.mul_f64(1.0 + 3.0 * self.random.f64()), ..stall };
        }
        stall
    }

    /// Handles the queued clicks that are due.
    fn work(&mut self, now: Duration) {
        while let Some(&click) = self.waiting.front() {
            let turn = click.sent_at.max(self.busy_until);
            let turn = self.hangs_until(turn).unwrap_or(turn);
            if turn > now {
                return;
            }
            self.waiting.pop_front();
            self.busy_until = turn + self.faults.per_click;
            self.take(click, turn);
        }
    }

    fn take(&mut self, touch: Touch, now: Duration) {
        self.crash_if_due(now);
        if self.history.latest.lit_until == Duration::MAX {
            self.change(now).lit_until = now + self.faults.pressed_look.unwrap_or_default();
        }
        let (faults, state) = (self.faults.at(now), &self.history.latest);
        if state.asks_to_give_up {
            return self.answer(touch.down, touch.style, now);
        }
        if let Some(age) = faults.dialog.age(now).or(faults.other_screen.age(now)) {
            // A finger that was down before the dialog opened has not touched it.
            self.score.under_dialog += u64::from(age > DIALOG_GRACE + faults.lag + touch.held);
            return;
        }
        let aim = touch.aim(state.board.puzzle());
        if matches!(aim, Aim::SlidOff) || faults.deaf.age(now).is_some() {
            return;
        }
        let is_too_soon = self.last_taken.is_some_and(|last| touch.sent_at < last + faults.least_gap);
        let is_felt = touch.press() >= faults.least_press && !is_too_soon && touch.is_seen(faults.mouse_sampling);
        if let Some(shown) = self.menu_view(state) {
            let is_taken = is_felt && self.random.f64() >= faults.lost;
            self.touch_menu(shown, touch, is_taken, now);
        } else if matches!(aim, Aim::Astray) {
            self.score.stray += 1;
            if touch.style.places(state.board.puzzle()).cross.contains(touch.down) {
                self.show_menu(Menu::Main, now);
            }
        } else if matches!(aim, Aim::Button) && !state.is_claimable(now, faults.settle) {
            self.score.gave_up += 1;
            self.change(now).asks_to_give_up = true;
        } else if is_felt && self.random.f64() >= faults.lost {
            self.last_taken = Some(touch.sent_at);
            let Aim::Board(next) = aim else { return self.claim(now) };
            if !state.board.is_solved() {
                let cells = state.board.values().len();
                let offset = if self.random.f64() < faults.misplaced {
                    self.random.usize(..cells) + cells - next.from
                } else {
                    0
                };
                self.make(Move { from: (next.from + offset) % cells, to: (next.to + offset) % cells }, now);
            }
        }
    }

    /// Handles a click on the confirmation dialog after Give Up, which stays until it is answered.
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

    fn make(&mut self, next: Move, now: Duration) {
        self.taps += 1;
        let animation = self.faults.animation;
        self.change(now).make(next, now, animation);
    }

    fn reward(&self, board: &AnyBoard) -> u64 {
        (f64::from(board.puzzle().level().base_stars) * self.reward_factor) as u64
    }

    fn claim(&mut self, now: Duration) {
        self.score.claimed += 1;
        self.throws.crashes_since_claim = 0;
        self.score.stars += self.reward(&self.board());
        self.score.taps += self.taps;
        self.score.fewest += self.fewest.unwrap_or(0);
        self.score.boards_without_fewest += u64::from(self.fewest.is_none());
        self.deal(now);
        self.history.latest.menu = self.faults.popup_closes.then_some(Menu::Rewards);
    }

    fn deal(&mut self, now: Duration) {
        let level = self.levels[(self.history.latest.number + 1) % self.levels.len()];
        let board = level.scrambled(&mut self.random);
        self.taps = 0;
        self.fewest = fewest_moves(&board);
        self.change(now).deal(board, now);
    }

    /// Whether no passing fault is in the way at this moment.
    #[cfg(test)]
    pub(crate) fn is_playable(&self, now: Duration) -> bool {
        let Faults { dialog, other_screen, deaf, frozen, black, hidden, mouse_moving, .. } = self.faults.at(now);
        let is_stalled = self.stall.is_some_and(|(stall, began)| (began..began + stall.length()).contains(&now));
        !is_stalled
            && self.menu().is_none()
            && [dialog, other_screen, deaf, frozen, black, hidden, mouse_moving]
                .iter()
                .all(|fault| fault.age(now).is_none())
    }

    /// The moment of the game that the picture shows.
    fn shown_at(&self, now: Duration) -> Duration {
        let lag = self.faults.lag;
        let now = now - self.faults.at(now).frozen.age(now).unwrap_or_default();
        match self.stall {
            None => now.saturating_sub(lag),
            // A hang stops the game itself, so the picture's lag is added on top of it.
            Some((stall, began)) if stall.kind == StallKind::Hang => stall.shown(began, now.saturating_sub(lag)),
            Some((stall, began)) => stall.shown(began, now).saturating_sub(lag),
        }
    }

    /// The picture that shows at a moment, and its style.
    pub(crate) fn view(&mut self, now: Duration) -> (View, Style) {
        self.work(now);
        self.crash_if_due(now);
        let shown = self.shown_at(now);
        self.throws.on_picture(shown, now);
        let (state, faults) = (self.history.at(shown), self.faults.at(shown));
        let claimable_board = |delay: Duration| {
            let moment = shown.saturating_sub(delay);
            let state = self.history.at(moment);
            (state.is_claimable(moment, faults.settle) && !faults.no_sign_of_solving).then_some(&state.board)
        };
        let is_pressed = shown < state.lit_until;
        let ticks = |moment: Duration| (moment.as_millis() / TICK.as_millis()) as u32;
        let passing_dialog = faults.dialog.age(shown).map(|_| Dialog::Passing);
        let is_hidden = shown < state.loading_until || faults.other_screen.age(shown).is_some();
        let view = View {
            puzzle: state.board.puzzle(),
            values: state.values(shown, faults.animation),
            sliding: state.sliding(shown, faults.animation),
            is_dimmed: claimable_board(faults.dimming_delay).is_some(),
            reward: claimable_board(faults.caption_delay).map(|board| self.reward(board)),
            dialog: state.asks_to_give_up.then_some(Dialog::GiveUp).or(passing_dialog),
            has_toast: faults.toast.age(shown).is_some(),
            pointer: state.pointer.zip(faults.pointer),
            is_button_lit: is_pressed && !faults.only_text_fades,
            is_caption_faded: is_pressed && faults.only_text_fades,
            is_darkened: faults.darkened.age(shown).is_some(),
            smudged_tile: smudged_tile(&state.board, faults.unreadable),
            counter: faults.frame_counter.then(|| FrameCounter { count: ticks(now), is_on_popup: faults.no_ticker }),
            popup_closed: is_hidden || state.menu.is_some(),
            menu: if is_hidden { None } else { self.menu_view(state) },
            clock: state.clock(shown),
            tick: if faults.no_ticker || state.menu == Some(Menu::Launcher) { 0 } else { ticks(shown) },
        };
        let theme = if faults.theme_changes { Theme::ALL[state.number % Theme::ALL.len()] } else { self.style.theme };
        (view, Style { theme, ..self.style })
    }
}
