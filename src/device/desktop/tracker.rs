//! Keeps hold of the game's window, and finds it again after it was closed and opened.
//!
//! The new window must be of the same program, have the same title, and not have been open beside the old one. Any other
//! may be another game, with another player's account.

use std::time::{Duration, Instant};

use super::system::{Listed, WindowSystem};
use super::view::View;
use crate::device::{DeviceError, Trouble, WindowName};

/// No program closes its window and opens it again within this. Windows are not listed for captures that follow each other
/// sooner, since that is slow.
const QUICKEST_RETURN: Duration = Duration::from_secs(1);
/// The most time between two looks at the list of windows.
const LONGEST_UNWATCHED: Duration = Duration::from_secs(2);
/// How long a program that has been opened again may show a splash window, beside which its real one then opens.
const STARTING: Duration = Duration::from_secs(120);
const CLOSED: DeviceError = DeviceError::Unavailable(Trouble::WindowClosed);

pub(super) struct Tracker<S: WindowSystem> {
    system: S,
    window: Listed<S::Handle>,
    /// A program may change its title as it runs, and starts again with the first.
    first_title: String,
    /// When the window was last looked for, and whether it was open then.
    looked_at: Instant,
    was_open: bool,
    /// When a new window was last taken for the game's.
    reopened_at: Option<Instant>,
    /// The windows that were open beside it.
    others: Vec<WindowName>,
    /// Whether a window of the same name has closed too, so that a new one could be either.
    is_ambiguous: bool,
}

impl<S: WindowSystem> Tracker<S> {
    pub(super) fn new(system: S, window: Listed<S::Handle>, now: Instant) -> Self {
        let first_title = window.name.title.clone();
        let mut tracker = Self {
            system,
            window,
            first_title,
            looked_at: now,
            was_open: true,
            reopened_at: None,
            others: Vec::new(),
            is_ambiguous: false,
        };
        tracker.note_others(&tracker.system.windows().unwrap_or_default());
        tracker
    }

    /// Notes which windows have come and gone, unless a capture has done so lately.
    pub(super) fn keep_up(&mut self, now: Instant) {
        if now >= self.looked_at + LONGEST_UNWATCHED {
            self.view(now).ok();
        }
    }

    pub(super) fn view(&mut self, now: Instant) -> Result<View<'_, S>, DeviceError> {
        let was_just_seen = self.was_open && now < self.looked_at + QUICKEST_RETURN;
        // X11 gives a closed window's id to the next, so an id is trusted only while it has not been seen closed.
        let has_id = self.was_open && self.system.locate(&self.window.handle) != Err(CLOSED);
        let is_open = has_id && was_just_seen || self.look_through_list(has_id, was_just_seen, now);
        (self.was_open, self.looked_at) = (is_open, now);
        if is_open { Ok(View { system: &self.system, window: &self.window }) } else { Err(CLOSED) }
    }

    /// Whether the game's window has the keyboard. `None` if no window has, as in a switch from one to another.
    pub(super) fn has_focus(&self) -> Option<bool> {
        let takers = self.system.key_takers();
        (!takers.is_empty()).then(|| self.was_open && self.window.is_among(&takers))
    }

    /// Says whether the window is open, as itself or anew.
    fn look_through_list(&mut self, has_id: bool, was_just_seen: bool, now: Instant) -> bool {
        let Ok(listed) = self.system.windows() else { return has_id };
        let own = &self.window.name;
        let is_starting = self.reopened_at.is_some_and(|reopened_at| now < reopened_at + STARTING);
        // Some systems do not list a minimised window.
        let with_id = listed.iter().find(|window| window.name.id == own.id);
        if has_id && with_id.is_none_or(|window| window.name.program == own.program) {
            self.window = with_id.unwrap_or(&self.window).clone();
            if !is_starting {
                self.note_others(&listed);
            }
            return true;
        }
        let is_listed = |other: &WindowName| listed.iter().any(|window| window.name.id == other.id);
        self.is_ambiguous |= self.others.iter().any(|other| self.has_games_name(other) && !is_listed(other));
        self.others.retain(is_listed);
        if was_just_seen && !is_starting {
            self.note_others(&listed);
        }
        let is_same = |window: &&Listed<S::Handle>| {
            !self.is_ambiguous
                && self.has_games_name(&window.name)
                && !self.others.iter().any(|other| other.id == window.name.id)
        };
        let [only] = listed.iter().filter(is_same).collect::<Vec<_>>()[..] else { return false };
        (self.window, self.reopened_at) = (only.clone(), Some(now));
        true
    }

    fn has_games_name(&self, name: &WindowName) -> bool {
        let own = &self.window.name;
        name.program == own.program && [&own.title, &self.first_title].contains(&&name.title)
    }

    fn note_others(&mut self, listed: &[Listed<S::Handle>]) {
        self.others =
            listed.iter().map(|window| window.name.clone()).filter(|name| name.id != self.window.name.id).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::desktop::geometry::ScreenRect;
    use crate::device::desktop::stand_in::{Like, Shows, StandIn, Window};
    use crate::device::desktop::system::Kind;
    use crate::testing::ms;

    fn window(&(id, title): &(u32, &'static str)) -> Window {
        Window {
            id,
            title,
            rect: ScreenRect { x: 0, y: 0, width: 200, height: 300 },
            shows: Shows::Game,
            kind: Kind::Ordinary,
            takes_clicks: true,
            process: 1,
            is_minimised: false,
            stays_on_top: false,
        }
    }

    /// It follows the first of the open windows.
    fn tracker(open: &[(u32, &'static str)], now: Instant) -> Tracker<StandIn> {
        let stack = open.iter().map(window).collect::<Vec<_>>().into();
        let system = StandIn { like: Like::Windows, stack, raised: Vec::new().into() };
        let first = system.windows().unwrap().remove(0);
        Tracker::new(system, first, now)
    }

    /// Each step has the time of a capture, and the ids and titles of the open windows. Window 1 is played first.
    fn ids_played(steps: &[(u64, &[(u32, &'static str)])]) -> Vec<Option<u32>> {
        let start = Instant::now();
        let mut tracker = tracker(steps[0].1, start);
        let step = |(at, open): &(u64, &[(u32, &'static str)])| {
            tracker.system.stack.replace(open.iter().map(window).collect());
            tracker.view(start + ms(*at)).ok().map(|view| view.window.name.id)
        };
        steps[1..].iter().map(step).collect()
    }

    #[test]
    fn a_window_that_is_opened_again_is_taken_up_however_soon_that_is_noticed() {
        let game = [(1, "Game")];
        assert_eq!(ids_played(&[(0, &game), (100, &[]), (5000, &[(2, "Game")])]), [None, Some(2)]);
        assert_eq!(ids_played(&[(0, &game), (9000, &[(2, "Game")])]), [Some(2)]);
        assert_eq!(ids_played(&[(0, &game), (2000, &[(1, "Game 2")]), (9000, &[(2, "Game")])]), [Some(1), Some(2)]);
    }

    #[test]
    fn the_focus_is_known_also_in_a_window_that_was_opened_again() {
        let start = Instant::now();
        let mut tracker = tracker(&[(1, "Game"), (2, "Editor")], start);
        let steps: [&[(u32, &str)]; 4] =
            [&[(2, "Editor"), (1, "Game")], &[(2, "Editor")], &[(3, "Game"), (2, "Editor")], &[]];
        let focus = (1..).zip(steps).map(|(step, open)| {
            tracker.system.stack.replace(open.iter().map(window).collect());
            tracker.keep_up(start + step * ms(5000));
            tracker.has_focus()
        });
        assert_eq!(focus.collect::<Vec<_>>(), [Some(false), Some(false), Some(true), None]);
    }

    #[test]
    fn a_splash_window_gives_way_to_the_real_one() {
        let (splash, both, real) = ([(2, "Game")], [(2, "Game"), (3, "Game")], [(3, "Game")]);
        let steps = [(0, &[(1, "Game")][..]), (5000, &splash), (9000, &both), (9500, &real)];
        assert_eq!(ids_played(&steps), [Some(2), Some(2), Some(3)]);
    }

    #[test]
    fn no_other_game_is_taken_up() {
        let (game, both, other) = ([(1, "Game")], [(1, "Game"), (2, "Game")], [(2, "Game")]);
        assert_eq!(ids_played(&[(0, &both), (5000, &other), (9000, &[(2, "Game"), (3, "Game")])]), [None, Some(3)]);
        assert_eq!(ids_played(&[(0, &both), (5000, &other), (7000, &[]), (9000, &[(3, "Game")])]), [None; 3]);
        assert_eq!(ids_played(&[(0, &game), (100, &both), (200, &other), (9000, &other)]), [Some(1), None, None]);
        assert_eq!(ids_played(&[(0, &game), (100, &[]), (5000, &[(1, "Another")])]), [None, None]);
        assert_eq!(ids_played(&[(0, &game), (100, &[]), (5000, &[(2, "Game"), (3, "Game")])]), [None, None]);
    }
}
