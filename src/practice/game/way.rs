//! How the practice game leaves its puzzle, and what touches do on the way back.

use std::time::Duration;

use super::history::State;
use super::touch::Touch;
use super::{DIALOG_GRACE, PracticeGame};
use crate::practice::menus::{Menu, MenuView};

/// How long the screen is bare while the game starts.
const LOADING: Duration = Duration::from_secs(3);

/// After so many crashes with no claim, they come at uneven times. In step with another fault, nobody could finish the game.
const MOST_EVEN_CRASHES: u32 = 20;

/// The times that the game has left its puzzle by itself.
#[derive(Default)]
pub(super) struct Throws {
    latest_at: Option<Duration>,
    /// When a picture first showed the latest.
    shown_at: Option<Duration>,
    /// From when the time until the next crash is counted.
    calm_since: Duration,
    pub(super) crashes_since_claim: u32,
    /// How many boards had been claimed when a hang last ended in a crash. That Claim does not hang again.
    pub(super) hung_at_claim: Option<u64>,
}

impl Throws {
    /// Takes a picture that shows the game as it was at `moment`.
    pub(super) fn on_picture(&mut self, moment: Duration, now: Duration) {
        if self.latest_at.is_some_and(|thrown_at| moment >= thrown_at) {
            self.shown_at.get_or_insert(now);
        }
    }
}

impl PracticeGame {
    /// As when the game crashes. Taps that are already on their way are not held against the bot.
    pub(crate) fn throw_to(&mut self, menu: Menu, now: Duration) {
        self.throws.latest_at = Some(now);
        self.throws.shown_at = None;
        self.show_menu(menu, now);
    }

    pub(crate) fn show_menu(&mut self, menu: Menu, now: Duration) {
        let state = self.change(now);
        state.menu = Some(menu);
        state.asks_to_give_up = false;
        state.loading_until = now;
    }

    pub(crate) fn menu(&self) -> Option<Menu> {
        self.history.latest.menu
    }

    pub(super) fn crash_if_due(&mut self, now: Duration) {
        let Some(crashes) = self.faults.crashes else { return };
        let due_at = self.throws.calm_since + crashes.every;
        if due_at <= now && self.faults.at(due_at).crashes.is_some() {
            self.throws.calm_since = now;
            self.throws.crashes_since_claim += 1;
            if self.throws.crashes_since_claim > MOST_EVEN_CRASHES {
                self.throws.calm_since += crashes.every.mul_f64(self.random.f64());
            }
            // The game starts afresh, so a hang is over, and its clicks are gone.
            if self.hangs_until(due_at).is_some() {
                self.stall = None;
                self.waiting.clear();
                self.throws.hung_at_claim = Some(self.score.claimed);
            }
            if self.menu() != Some(crashes.to) {
                self.throw_to(crashes.to, due_at);
            }
        }
    }

    pub(super) fn menu_view(&self, state: &State) -> Option<MenuView> {
        let is_moved = self.faults.menu_moves && state.number % 4 >= 2;
        Some(MenuView { menu: state.menu?, is_moved, reward_factor: self.reward_factor })
    }

    /// `is_taken` says whether the game has noticed the touch. One off the way is wrong either way.
    pub(super) fn touch_menu(&mut self, shown: MenuView, touch: Touch, is_taken: bool, now: Duration) {
        if let Some(thrown_at) = self.throws.latest_at {
            if touch.sent_at < thrown_at + DIALOG_GRACE + touch.held + self.faults.lag {
                return;
            }
            // No picture had shown that the puzzle is gone.
            let reaction = DIALOG_GRACE + touch.held + 2 * self.faults.slow_capture;
            if self.throws.shown_at.is_none_or(|shown_at| touch.sent_at < shown_at + reaction) {
                self.score.under_dialog += 1;
                return;
            }
        }
        if now < self.history.latest.loading_until || !shown.way_on(&touch.style).contains(touch.down) {
            self.score.wrong_menu_taps += 1;
        } else if is_taken {
            self.score.menu_taps += 1;
            self.go_on_from(shown.menu, now);
        }
    }

    fn go_on_from(&mut self, menu: Menu, now: Duration) {
        let state = self.change(now);
        state.menu = menu.next();
        match menu {
            Menu::Launcher => state.loading_until = now + LOADING,
            Menu::Difficulty => self.deal(now),
            Menu::Main | Menu::Rewards => {}
        }
    }

    /// What a player does who comes to find the game in a menu.
    #[cfg(test)]
    pub(crate) fn open_puzzle(&mut self, now: Duration) {
        self.go_on_from(Menu::Difficulty, now);
    }
}
