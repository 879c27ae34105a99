//! The window's current game: the one that the player clicked, or else the one that the settings lead to.

use super::{Findings, Source};
use crate::app::discovery::{Choice, choose};
use crate::app::{FoundGame, Target, TargetError};
use crate::device::{Description, Follower, Identity};

/// An id that no window has. It stands for one that has closed, since X11 gives that one's id to the next program.
const NO_WINDOW: u32 = 0;

pub(crate) struct Selection {
    /// From each source, once it has reported, with the one that the settings prefer first.
    found: Vec<(Source, Option<Findings>)>,
    picked: Option<Pick>,
    /// What the settings name.
    usual: Target,
    /// The games that another arrowbot has played since the latest start. That run does not take one when it comes free.
    left_alone: Vec<Target>,
}

/// What the player has clicked, connected or played.
#[derive(Clone)]
struct Pick {
    target: Target,
    /// `None` for a device, and until a window has been seen.
    follower: Option<Follower>,
    /// Set once its window has closed with no other game in view. Any game may then become the current one.
    has_lapsed: bool,
}

impl Pick {
    /// Updates a picked window from the latest findings. One that is closed and opened again has another id.
    fn follow(&mut self, Findings { games, open_windows, .. }: &Findings, usual: &Target) {
        let Some(id) = self.target.window_id() else { return };
        let listed: Vec<Identity> = open_windows.iter().cloned().map(Identity::Window).collect();
        let shows_game =
            |index: usize| games.iter().any(|game| game.target.window_id() == Some(open_windows[index].id));
        let in_place = open_windows.iter().position(|window| window.id == id);
        let Some(index) = in_place.or_else(|| self.follower.as_mut()?.find(&listed, shows_game).ok()) else {
            self.target = Target::window_with_id(NO_WINDOW);
            self.has_lapsed |= games.is_empty();
            return;
        };
        let asked_for = if let Target::Window(text) = usual { text.as_deref() } else { None };
        let follower = self.follower.get_or_insert_with(|| Follower::new(listed[index].clone(), asked_for));
        follower.on_present(listed[index].clone());
        // Some systems do not list a minimised window, so one that has left the list is not forgotten.
        follower.add_neighbours(&listed);
        self.target = Target::window_with_id(open_windows[index].id);
        self.has_lapsed = false;
    }
}

impl Selection {
    pub(crate) fn new(sources: &[Source], usual: Target) -> Self {
        let mut found: Vec<(Source, Option<Findings>)> = sources.iter().map(|&source| (source, None)).collect();
        found.sort_by_key(|&(source, _)| (source == Source::Devices) != matches!(usual, Target::Adb(_)));
        Self { found, picked: None, usual, left_alone: Vec::new() }
    }

    pub(crate) fn pick(&mut self, target: Target) {
        let mut pick = Pick { target, follower: None, has_lapsed: false };
        let of_windows = self.found.iter().filter(|(source, _)| *source == Source::Windows);
        of_windows.flat_map(|(_, findings)| findings).for_each(|findings| pick.follow(findings, &self.usual));
        self.picked = Some(pick);
    }

    /// Picks the game that a run starts on, so that the next Start plays the same one. A device that is the only game is
    /// left unpicked.
    pub(crate) fn pick_played(&mut self, target: &Target) {
        self.left_alone = self.in_use().map(|found| found.target.clone()).collect();
        if self.all().any(|found| found.target == *target && !found.is_in_use)
            && (target.window_id().is_some() || self.all().count() > 1)
        {
            self.pick(target.clone());
        }
    }

    /// For a run that has followed the picked game to a new window or serial, which the resting scanner has not seen.
    pub(crate) fn move_pick_to(&mut self, played: &Description) {
        let Some(pick) = &mut self.picked else { return };
        match played {
            Description::Window(window) => pick.target = Target::window_with_id(window.id),
            Description::Android { serial, .. } => pick.target = Target::Adb(Some(serial.clone())),
            Description::Practice => {}
        }
    }

    fn picked(&self) -> Option<&Target> {
        self.picked.as_ref().filter(|pick| !pick.has_lapsed).map(|pick| &pick.target)
    }

    pub(crate) fn keep_pick_of(&mut self, earlier: &Self) {
        self.picked.clone_from(&earlier.picked);
        self.left_alone.clone_from(&earlier.left_alone);
    }

    pub(crate) fn note(&mut self, source: Source, findings: Findings) {
        if let (Some(pick), Source::Windows) = (&mut self.picked, source) {
            pick.follow(&findings, &self.usual);
        }
        for found in &findings.games {
            if found.is_in_use && !self.left_alone.contains(&found.target) {
                self.left_alone.push(found.target.clone());
            }
        }
        let slot = self.found.iter_mut().find(|(other, _)| *other == source);
        slot.expect("only its own sources report").1 = Some(findings);
    }

    pub(crate) fn has_looked_everywhere(&self) -> bool {
        self.found.iter().all(|(_, findings)| findings.is_some())
    }

    fn findings(&self) -> impl Iterator<Item = &Findings> {
        self.found.iter().filter_map(|(_, findings)| findings.as_ref())
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &FoundGame> {
        self.findings().flat_map(|findings| &findings.games)
    }

    /// The one that has been asked for by name, whether or not it is there.
    pub(crate) fn asked_for(&self) -> Option<&Target> {
        self.picked().or(Some(&self.usual).filter(|usual| matches!(usual, Target::Adb(Some(_)))))
    }

    /// The one to show and to play. No other stands in for one that has been asked for.
    pub(crate) fn current(&self) -> Option<&FoundGame> {
        match self.asked_for() {
            Some(target) => {
                if let Choice::One(only) = choose(self.all(), target) {
                    Some(only)
                } else {
                    None
                }
            }
            None => self.playable().next(),
        }
    }

    fn playable(&self) -> impl Iterator<Item = &FoundGame> {
        self.all().filter(|found| (found.has_board() || found.shows_step) && !found.is_in_use)
    }

    fn in_use(&self) -> impl Iterator<Item = &FoundGame> {
        self.all().filter(|found| found.is_in_use)
    }

    /// With none found, the runner gets the one to wait for.
    pub(crate) fn target(&self) -> Target {
        let chosen = self.current().map(|found| &found.target).or(self.asked_for());
        chosen.cloned().unwrap_or_else(|| self.sure_target())
    }

    /// For a start that nobody watches. It never guesses among several, nor takes another than the settings name.
    ///
    /// If the only games are in use, it gives one of those, so that the run says so.
    pub(crate) fn sure_target(&self) -> Target {
        match (&self.usual, &self.playable().collect::<Vec<&FoundGame>>()[..], self.in_use().next()) {
            (Target::Window(None), [only], _) => only.target.clone(),
            (Target::Window(None), [], Some(busy)) => busy.target.clone(),
            _ => self.usual.clone(),
        }
    }

    /// The game to give a runner that is still waiting for `awaited`: the picked one, if that is now another.
    ///
    /// A runner that was asked for any game waits only for a window, so it is also given the only device.
    pub(crate) fn in_place_of(&self, awaited: &Target) -> Option<Target> {
        if self.picked().is_some() {
            return Some(self.current()?.target.clone()).filter(|picked| picked != awaited);
        }
        let sure = self.sure_target();
        let is_free_device = matches!(sure, Target::Adb(_)) && !self.left_alone.contains(&sure);
        (*awaited == Target::Window(None) && is_free_device).then_some(sure)
    }

    /// Why nothing at all has been found. Somebody who has plugged in a phone wants to hear of that first.
    pub(crate) fn trouble(&self) -> Option<&TargetError> {
        let troubles = self.findings().filter_map(|findings| findings.trouble.as_ref());
        troubles.min_by_key(|trouble| !matches!(trouble, TargetError::NoDevice(_))).filter(|_| self.all().count() == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::live_frame;
    use crate::games::Minigames;
    use crate::games::arrow::Difficulty;
    use crate::practice::{Painter, View};
    use crate::testing::board;
    use crate::testing::simulation::small;

    fn device(serial: &str) -> Target {
        Target::Adb(Some(serial.to_owned()))
    }

    fn window(id: u32) -> crate::device::WindowName {
        crate::device::WindowName { id, title: format!("Player 9.{id}"), program: "player".to_owned() }
    }

    /// Each shows a board, and has these other names.
    fn found(targets: &[(Target, &[&str])]) -> Findings {
        let frame = Painter::new(small()).draw(&View::of(&board(Difficulty::Easy, "122302230")));
        let live = Some(live_frame::read(&Minigames::default(), frame, None, None).into());
        let found = |(target, names): &(Target, &[&str])| FoundGame {
            window: None,
            shows_step: false,
            target: target.clone(),
            aliases: names.iter().copied().map(device).collect(),
            name: String::new(),
            description: String::new(),
            live: live.clone(),
            is_in_use: false,
        };
        let open_windows = targets.iter().filter_map(|(target, _)| target.window_id()).map(window).collect();
        Findings { games: targets.iter().map(found).collect(), trouble: None, open_windows }
    }

    #[test]
    fn a_named_device_is_known_by_any_of_its_names_and_nothing_stands_in_for_it() {
        let mut list = Selection::new(&[Source::Windows, Source::Devices], device("127.0.0.1:5557"));
        list.note(Source::Windows, found(&[(Target::window_with_id(1), &[])]));
        list.note(Source::Devices, found(&[(device("emulator-5554"), &[])]));
        assert!(list.current().is_none());
        assert_eq!([list.target(), list.sure_target()], [device("127.0.0.1:5557"), device("127.0.0.1:5557")]);
        let both = [(device("emulator-5554"), &[][..]), (device("emulator-5556"), &["127.0.0.1:5557"])];
        list.note(Source::Devices, found(&both));
        assert_eq!(list.target(), device("emulator-5556"));
    }

    #[test]
    fn a_picked_window_is_held_to_until_no_window_is_left_and_several_are_never_guessed_among() {
        let mut list = Selection::new(&[Source::Windows, Source::Devices], Target::Window(None));
        let [first, second] = [1, 2].map(|id| (Target::window_with_id(id), &[][..]));
        list.note(Source::Windows, found(&[first.clone(), second.clone()]));
        assert_eq!([list.target(), list.sure_target()], [first.0.clone(), Target::Window(None)]);
        list.pick(second.0.clone());
        list.note(Source::Windows, found(std::slice::from_ref(&first)));
        let mut other_program = found(&[first, second.clone()]);
        other_program.open_windows[1].title = "Another".to_owned();
        list.note(Source::Windows, other_program);
        assert_eq!(list.target(), Target::window_with_id(NO_WINDOW));
        list.note(Source::Windows, found(&[]));
        list.note(Source::Devices, found(&[(device("phone"), &[])]));
        assert_eq!(list.target(), device("phone"));
        assert_eq!(list.in_place_of(&Target::Window(None)), Some(device("phone")));
        assert_eq!(list.in_place_of(&second.0), None);
    }

    #[test]
    fn a_picked_window_that_is_opened_again_is_picked_again_but_not_one_that_was_only_covered() {
        let mut list = Selection::new(&[Source::Windows], Target::Window(None));
        let [first, second, third] = [1, 2, 3].map(|id| (Target::window_with_id(id), &[][..]));
        list.note(Source::Windows, found(&[first.clone(), second.clone()]));
        list.pick(second.0.clone());
        list.note(Source::Windows, found(std::slice::from_ref(&first)));
        assert_eq!(list.in_place_of(&second.0), None);
        list.note(Source::Windows, found(&[first.clone(), third.clone()]));
        assert_eq!((list.target(), list.in_place_of(&second.0)), (third.0.clone(), Some(third.0.clone())));
        let fourth = (Target::window_with_id(4), &[][..]);
        list.note(Source::Windows, Findings { open_windows: [1, 3, 4].map(window).into(), ..found(&[first, fourth]) });
        assert_eq!((list.target(), list.current().is_none()), (third.0, true));
    }

    #[test]
    fn a_played_window_is_awaited_through_a_time_with_no_game_and_a_neighbour_never_passes_for_it() {
        let mut list = Selection::new(&[Source::Windows], Target::Window(None));
        let [played, neighbour, reopened] = [1, 2, 3].map(|id| (Target::window_with_id(id), &[][..]));
        list.note(Source::Windows, found(&[played.clone(), neighbour.clone()]));
        list.pick_played(&played.0);
        // Some systems do not list a minimised window.
        for open in [vec![played.clone()], vec![], vec![neighbour.clone()]] {
            list.note(Source::Windows, found(&open));
            assert_eq!(list.in_place_of(&played.0), None);
        }
        list.note(Source::Windows, found(&[neighbour, reopened.clone()]));
        assert_eq!(list.in_place_of(&played.0), Some(reopened.0));
    }

    #[test]
    fn the_only_device_is_named_while_it_is_in_use_and_a_search_does_not_take_it_when_it_comes_free() {
        let mut list = Selection::new(&[Source::Devices], Target::Window(None));
        let free = found(&[(device("phone"), &[])]);
        let mut busy = free.clone();
        busy.games[0].is_in_use = true;
        list.pick_played(&Target::Window(None));
        for findings in [busy, free] {
            list.note(Source::Devices, findings);
            assert_eq!([list.target(), list.sure_target()], [device("phone"), device("phone")]);
            assert_eq!(list.in_place_of(&Target::Window(None)), None);
        }
    }

    #[test]
    fn a_game_that_another_arrowbot_plays_is_passed_over() {
        let mut list = Selection::new(&[Source::Devices], Target::Window(None));
        let mut findings = found(&[(device("busy"), &[]), (device("free"), &[])]);
        findings.games[0].is_in_use = true;
        list.note(Source::Devices, findings);
        assert_eq!([list.target(), list.sure_target()], [device("free"), device("free")]);
    }
}
