//! The one rule for "the same game", when a window or a device has gone and may be back under another name.
//!
//! It is the only one that is like it and was never seen beside it. Any other may be another player's account. If one
//! that is like it has gone too, a newcomer could be either.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::description::WindowName;

#[derive(Clone, Debug)]
pub(crate) enum Identity {
    #[cfg_attr(not(feature = "desktop"), allow(dead_code, reason = "only the desktop has windows"))]
    Window(WindowName),
    /// `fingerprint` is `None` if it did not answer.
    Device { serials: Vec<String>, fingerprint: Option<Fingerprint> },
}

/// What an Android device keeps over a restart. A serial will not do, since an emulator takes whichever is free.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    pub(super) serial_number: String,
    pub(super) model: String,
    /// The name of an emulator of Android Studio's.
    pub(super) virtual_device: String,
    /// It tells most emulators of one make apart. `None` until Android has started.
    pub(super) android_id: Option<String>,
}

/// Why the game is not among those that are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Missing {
    Gone,
    /// One or more are like it, but could as well be others.
    Unclear,
}

/// Follows one game through lists of all that are there.
#[derive(Clone)]
pub(crate) struct Follower {
    latest: Identity,
    /// A program may change its title as it runs, and starts again with the first.
    first: Identity,
    /// The part of a window's name that the player gave, in lower case.
    asked_for: Option<String>,
    neighbours: Vec<Identity>,
}

impl Fingerprint {
    pub(super) fn has_same_hardware(&self, other: &Self) -> bool {
        self.serial_number == other.serial_number
            && self.model == other.model
            && self.virtual_device == other.virtual_device
    }

    /// Whether a later answer fits this one.
    pub(super) fn fits(&self, later: &Self) -> bool {
        self.has_same_hardware(later) && (self.android_id.is_none() || self.android_id == later.android_id)
    }

    /// Whether it says more than the model, which any number of phones share.
    fn is_distinctive(&self) -> bool {
        !self.serial_number.is_empty() || self.android_id.is_some()
    }
}

impl Identity {
    /// Whether both are the same entry of a list. Ids and serials are given out again, so they alone do not settle it.
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Window(one), Self::Window(other)) => one.id == other.id && one.program == other.program,
            (Self::Device { serials, fingerprint }, Self::Device { serials: others, fingerprint: other }) => {
                let may_fit = fingerprint.as_ref().zip(other.as_ref()).is_none_or(|(one, other)| one.fits(other));
                may_fit && serials.iter().any(|serial| others.contains(serial))
            }
            _ => false,
        }
    }

    /// Whether `other` could be this one after a restart.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Window(one), Self::Window(other)) => {
                one.program == other.program && without_version(&one.title) == without_version(&other.title)
            }
            (Self::Device { fingerprint: Some(one), .. }, Self::Device { fingerprint: Some(other), .. }) => {
                one.is_distinctive() && one.fits(other)
            }
            _ => false,
        }
    }
}

/// A version has a dot. A bare number counts an emulator's instances, and one with a port is a phone's address.
fn without_version(title: &str) -> String {
    static VERSION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d+(\.\d+)+(:\d+)?").expect("it is a pattern"));
    let keep_address = |found: &Captures<'_>| if found.get(2).is_some() { found[0].to_owned() } else { String::new() };
    VERSION.replace_all(title, keep_address).into_owned()
}

impl Follower {
    /// `asked_for` is the text by which the player named a window, if they did.
    pub(crate) fn new(game: Identity, asked_for: Option<&str>) -> Self {
        let asked_for = asked_for.map(|text| text.trim().to_lowercase());
        // A whole title singles out one instance, whose siblings have it as a part of theirs.
        let is_whole_title =
            matches!(&game, Identity::Window(window) if asked_for == Some(window.title.to_lowercase()));
        let asked_for = if is_whole_title { None } else { asked_for };
        Self { latest: game.clone(), first: game, asked_for, neighbours: Vec::new() }
    }

    /// Takes the game as it is now.
    pub(crate) fn on_present(&mut self, game: Identity) {
        self.neighbours.retain(|neighbour| !neighbour.is(&game));
        // A device only ever comes to say more of itself.
        if let Identity::Device { .. } = game {
            self.first = game.clone();
        }
        self.latest = game;
    }

    /// Takes a list from a time when the game was there. The others in it are not the game, whatever their names.
    pub(crate) fn add_neighbours(&mut self, listed: &[Identity]) {
        self.forget_unlike_that_left(listed);
        for other in listed {
            if !self.latest.is(other) {
                self.neighbours.retain(|earlier| !earlier.is(other));
                self.neighbours.push(other.clone());
            }
        }
    }

    /// The same for a list that is sure to be whole, so that those who have left it can be forgotten.
    pub(crate) fn set_neighbours(&mut self, listed: &[Identity]) {
        self.neighbours.clear();
        self.add_neighbours(listed);
    }

    /// The index of the game in a list that lacks its old entry. `is_eligible` can rule an index out for other reasons.
    pub(crate) fn find(
        &mut self,
        listed: &[Identity],
        mut is_eligible: impl FnMut(usize) -> bool,
    ) -> Result<usize, Missing> {
        self.forget_unlike_that_left(listed);
        let is_new = |one: &Identity| !self.neighbours.iter().any(|neighbour| neighbour.is(one));
        let mut those = |fits: &dyn Fn(&Identity) -> bool| -> Vec<usize> {
            (0..listed.len())
                .filter(|&index| fits(&listed[index]) && is_new(&listed[index]) && is_eligible(index))
                .collect()
        };
        let mut candidates = those(&|one| self.is_like(one));
        if candidates.is_empty() {
            // A neighbour that has restarted has the player's text too, and is known by its own title.
            let was_neighbour = |one: &Identity| self.neighbours.iter().any(|neighbour| neighbour.is_like(one));
            candidates = those(&|one| self.is_asked_for(one) && !was_neighbour(one));
        }
        match candidates[..] {
            [] => Err(Missing::Gone),
            [only] if !self.has_twin_gone(listed) => Ok(only),
            _ => Err(Missing::Unclear),
        }
    }

    /// Whether a neighbour that is like the game is missing from a list.
    pub(super) fn has_twin_gone(&self, listed: &[Identity]) -> bool {
        self.neighbours.iter().any(|neighbour| self.is_like(neighbour) && !is_among(neighbour, listed))
    }

    fn forget_unlike_that_left(&mut self, listed: &[Identity]) {
        let mut neighbours = std::mem::take(&mut self.neighbours);
        neighbours.retain(|other| self.is_like(other) || self.is_asked_for(other) || is_among(other, listed));
        self.neighbours = neighbours;
    }

    fn is_like(&self, other: &Identity) -> bool {
        self.latest.is_like(other) || self.first.is_like(other)
    }

    fn is_asked_for(&self, other: &Identity) -> bool {
        match (&self.latest, other, &self.asked_for) {
            (Identity::Window(own), Identity::Window(other), Some(text)) => {
                own.program == other.program && other.mentions(text)
            }
            _ => false,
        }
    }
}

fn is_among(one: &Identity, listed: &[Identity]) -> bool {
    listed.iter().any(|other| one.is(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn window(id: u32, title: &str, program: &str) -> Identity {
        Identity::Window(WindowName { id, title: title.to_owned(), program: program.to_owned() })
    }

    #[test]
    fn a_window_is_followed_through_a_new_version_or_any_title_that_the_player_asked_for() {
        for (before, after, asked_for, is_followed) in [
            ("LDPlayer 9.1.20", "LDPlayer 9.1.21", None, true),
            ("App Player 1 5.21.580.1017 P64", "App Player 1 5.22.0.1102 P64", None, true),
            ("App Player 1", "App Player 2", None, false),
            ("192.0.2.1:5555", "192.0.2.2:5555", None, false),
            ("MuMu - Exponential Idle", "MuMu - Home", None, false),
            ("MuMu - Exponential Idle", "MuMu - Home", Some("mumu "), true),
            ("App Player", "App Player 1", Some("App Player"), false),
        ] {
            let mut follower = Follower::new(window(1, before, "emulator"), asked_for);
            assert_eq!(follower.find(&[window(2, after, "browser")], |_| true), Err(Missing::Gone));
            assert_eq!(follower.find(&[window(2, after, "emulator")], |_| true).is_ok(), is_followed, "{after}");
        }
    }

    #[test]
    fn other_windows_with_the_players_text_neither_pass_for_the_game_nor_make_it_unclear() {
        let all = |first_id: u32| {
            let titles = ["BlueStacks Keymap Overlay", "BlueStacks App Player 1", "BlueStacks App Player"];
            (first_id..).zip(titles).map(|(id, title)| window(id, title, "HD-Player")).collect::<Vec<Identity>>()
        };
        let mut follower = Follower::new(all(1).remove(2), Some("BlueStacks"));
        follower.set_neighbours(&all(1));
        assert_eq!(follower.find(&[], |_| true), Err(Missing::Gone));
        assert_eq!(follower.find(&all(11)[..2], |_| true), Err(Missing::Gone));
        assert_eq!(follower.find(&all(11), |_| true), Ok(2));
    }

    #[test]
    fn a_device_that_tells_only_its_model_is_known_under_no_other_serial() {
        let device = |serial: &str, android_id: Option<&str>| Identity::Device {
            serials: vec![serial.to_owned()],
            fingerprint: Some(Fingerprint {
                serial_number: String::new(),
                model: "Pixel 8".to_owned(),
                virtual_device: String::new(),
                android_id: android_id.map(str::to_owned),
            }),
        };
        let find = |own, other| Follower::new(device("old", own), None).find(&[device("new", other)], |_| true);
        assert_eq!(find(Some("3f"), Some("3f")), Ok(0));
        assert_eq!([find(None, None), find(Some("3f"), None), find(Some("3f"), Some("77"))], [Err(Missing::Gone); 3]);
    }
}
