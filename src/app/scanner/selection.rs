//! The window's current game: the one that the player clicked, or else the one that the settings lead to.

use super::{Findings, Source};
use crate::app::discovery::{Choice, choose};
use crate::app::{FoundGame, Target, TargetError};

pub(crate) struct Selection {
    /// From each source, once it has reported, with the one that the settings prefer first.
    found: Vec<(Source, Option<Findings>)>,
    /// What the player has clicked or connected.
    pub(crate) picked: Option<Target>,
    /// What the settings name.
    usual: Target,
}

impl Selection {
    pub(crate) fn new(sources: &[Source], usual: Target) -> Self {
        let mut found: Vec<(Source, Option<Findings>)> = sources.iter().map(|&source| (source, None)).collect();
        found.sort_by_key(|&(source, _)| (source == Source::Devices) != matches!(usual, Target::Adb(_)));
        Self { found, picked: None, usual }
    }

    pub(crate) fn note(&mut self, source: Source, findings: Findings) {
        // A window that is opened again has another id, so with none left there is nothing to hold out for.
        if source == Source::Windows && findings.games.is_empty() {
            self.picked.take_if(|picked| matches!(picked, Target::Window(_)));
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
        self.picked.as_ref().or(Some(&self.usual).filter(|usual| matches!(usual, Target::Adb(Some(_)))))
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
            None => self.all().find(|found| found.has_board()),
        }
    }

    /// With none found, the runner gets the one to wait for.
    pub(crate) fn target(&self) -> Target {
        self.current().map(|found| &found.target).or(self.asked_for()).unwrap_or(&self.usual).clone()
    }

    /// For a start that nobody watches. It never guesses among several, nor takes another than the settings name.
    pub(crate) fn sure_target(&self) -> Target {
        let with_boards: Vec<&FoundGame> = self.all().filter(|found| found.has_board()).collect();
        match (&self.usual, &with_boards[..]) {
            (Target::Window(None), [only]) => only.target.clone(),
            _ => self.usual.clone(),
        }
    }

    /// A runner that was asked for any game waits only for a window. This is a device to give it instead.
    pub(crate) fn device_in_place_of(&self, awaited: &Target) -> Option<Target> {
        Some(self.sure_target()).filter(|sure| *awaited == Target::Window(None) && matches!(sure, Target::Adb(_)))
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

    /// Each shows a board, and has these other names.
    fn found(targets: &[(Target, &[&str])]) -> Findings {
        let frame = Painter::new(small()).draw(&View::of(&board(Difficulty::Easy, "122302230")));
        let live = Some(live_frame::read(&Minigames::default(), frame, None, None).into());
        let found = |(target, names): &(Target, &[&str])| FoundGame {
            target: target.clone(),
            aliases: names.iter().copied().map(device).collect(),
            name: String::new(),
            description: String::new(),
            live: live.clone(),
        };
        Findings { games: targets.iter().map(found).collect(), trouble: None }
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
        list.picked = Some(second.0.clone());
        list.note(Source::Windows, found(&[first]));
        assert_eq!(list.target(), second.0);
        list.note(Source::Windows, found(&[]));
        list.note(Source::Devices, found(&[(device("phone"), &[])]));
        assert_eq!(list.target(), device("phone"));
        assert_eq!(list.device_in_place_of(&Target::Window(None)), Some(device("phone")));
        assert_eq!(list.device_in_place_of(&second.0), None);
    }
}
