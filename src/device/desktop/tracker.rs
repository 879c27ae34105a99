//! Keeps hold of the game's window, and finds it again after it was closed and opened, by the rule in `identity`.

use std::time::{Duration, Instant};

use super::system::{Listed, WindowSystem};
use crate::device::identity::{Follower, Identity, Missing};
use crate::device::{DeviceError, Trouble};

/// No program closes its window and opens it again within this. Windows are not listed for captures that follow each other
/// sooner, since that is slow.
const QUICKEST_RETURN: Duration = Duration::from_secs(1);
/// The most time between two looks at the list of windows.
const LONGEST_UNWATCHED: Duration = Duration::from_secs(2);
/// How long a program that has been opened again may show a splash window, beside which its real one then opens.
const STARTING: Duration = Duration::from_secs(120);
const CLOSED: DeviceError = DeviceError::Unavailable(Trouble::WindowClosed);

/// `H` is the system's handle of a window.
#[derive(Clone)]
pub(super) struct Tracker<H> {
    window: Listed<H>,
    follower: Follower,
    /// When the window was last looked for, and whether it was open then.
    looked_at: Instant,
    was_open: bool,
    /// When a new window was last taken for the game's.
    reopened_at: Option<Instant>,
}

fn identities<H>(listed: &[Listed<H>]) -> Vec<Identity> {
    listed.iter().map(|window| Identity::Window(window.name.clone())).collect()
}

impl<H: Clone> Tracker<H> {
    /// `asked_for` is the text by which the player named the window, if they did.
    pub(super) fn new(
        system: &impl WindowSystem<Handle = H>,
        window: Listed<H>,
        asked_for: Option<&str>,
        now: Instant,
    ) -> Self {
        let mut follower = Follower::new(Identity::Window(window.name.clone()), asked_for);
        follower.set_neighbours(&identities(&system.windows().unwrap_or_default()));
        Self { window, follower, looked_at: now, was_open: true, reopened_at: None }
    }

    /// Notes which windows have come and gone, unless a capture has done so lately.
    pub(super) fn keep_up(&mut self, system: &impl WindowSystem<Handle = H>, now: Instant) {
        if now >= self.looked_at + LONGEST_UNWATCHED {
            self.window(system, now).ok();
        }
    }

    /// The game's window as it is now.
    pub(super) fn window(
        &mut self,
        system: &impl WindowSystem<Handle = H>,
        now: Instant,
    ) -> Result<Listed<H>, DeviceError> {
        let was_just_seen = self.was_open && now < self.looked_at + QUICKEST_RETURN;
        // X11 gives a closed window's id to the next, so an id is trusted only while it has not been seen closed.
        let has_id = self.was_open && system.locate(&self.window.handle) != Err(CLOSED);
        let found =
            if has_id && was_just_seen { Ok(()) } else { self.look_through_list(system, has_id, was_just_seen, now) };
        self.was_open = found.is_ok();
        self.looked_at = now;
        match found {
            Ok(()) => Ok(self.window.clone()),
            Err(Missing::Gone) => Err(CLOSED),
            Err(Missing::Unclear) => Err(DeviceError::Unavailable(Trouble::WindowUnclear)),
        }
    }

    /// Whether the game's window has the keyboard. `None` if no window has, as in a switch from one to another.
    pub(super) fn has_focus(&self, system: &impl WindowSystem) -> Option<bool> {
        let takers = system.key_takers();
        (!takers.is_empty()).then(|| self.was_open && self.window.is_among(&takers))
    }

    /// Finds the window, as itself or anew.
    fn look_through_list(
        &mut self,
        system: &impl WindowSystem<Handle = H>,
        has_id: bool,
        was_just_seen: bool,
        now: Instant,
    ) -> Result<(), Missing> {
        let Ok(listed) = system.windows() else {
            return if has_id { Ok(()) } else { Err(Missing::Gone) };
        };
        let all = identities(&listed);
        let own = &self.window.name;
        let is_starting = self.reopened_at.is_some_and(|reopened_at| now < reopened_at + STARTING);
        // Some systems do not list a minimised window.
        let with_id = listed.iter().find(|window| window.name.id == own.id);
        if has_id && with_id.is_none_or(|window| window.name.program == own.program) {
            if let Some(window) = with_id {
                self.take_up(window);
            }
            if !is_starting {
                self.follower.set_neighbours(&all);
            }
            return Ok(());
        }
        if was_just_seen && !is_starting {
            self.follower.add_neighbours(&all);
        }
        let index = self.follower.find(&all, |_| true)?;
        log::info!("the game's window is open again");
        self.take_up(&listed[index]);
        self.reopened_at = Some(now);
        Ok(())
    }

    fn take_up(&mut self, window: &Listed<H>) {
        self.window = window.clone();
        self.follower.on_present(Identity::Window(window.name.clone()));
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
    fn tracker(open: &[(u32, &'static str)], now: Instant) -> (Tracker<<StandIn as WindowSystem>::Handle>, StandIn) {
        let stack = open.iter().map(window).collect::<Vec<_>>().into();
        let system = StandIn { like: Like::Windows, stack, raised: Vec::new().into() };
        let first = system.windows().unwrap().remove(0);
        (Tracker::new(&system, first, None, now), system)
    }

    /// Each step has the time of a capture, and the ids and titles of the open windows. Window 1 is played first.
    fn ids_played(steps: &[(u64, &[(u32, &'static str)])]) -> Vec<Option<u32>> {
        let start = Instant::now();
        let (mut tracker, system) = tracker(steps[0].1, start);
        let step = |(at, open): &(u64, &[(u32, &'static str)])| {
            system.stack.replace(open.iter().map(window).collect());
            tracker.window(&system, start + ms(*at)).ok().map(|window| window.name.id)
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
        let (mut tracker, system) = tracker(&[(1, "Game"), (2, "Editor")], start);
        let steps: [&[(u32, &str)]; 4] =
            [&[(2, "Editor"), (1, "Game")], &[(2, "Editor")], &[(3, "Game"), (2, "Editor")], &[]];
        let focus = (1..).zip(steps).map(|(step, open)| {
            system.stack.replace(open.iter().map(window).collect());
            tracker.keep_up(&system, start + step * ms(5000));
            tracker.has_focus(&system)
        });
        assert_eq!(focus.collect::<Vec<_>>(), [Some(false), Some(false), Some(true), None]);
    }

    #[test]
    fn a_window_that_could_be_either_of_two_is_named_as_unclear() {
        let start = Instant::now();
        let (mut tracker, system) = tracker(&[(1, "Game 9.1"), (2, "Game 9.1")], start);
        system.stack.replace(vec![window(&(3, "Game 9.2"))]);
        let found = tracker.window(&system, start + ms(9000)).map(|window| window.name.id);
        assert_eq!(found, Err(DeviceError::Unavailable(Trouble::WindowUnclear)));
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
