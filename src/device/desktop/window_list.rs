//! The list of windows, and picking from it by name.

use std::cmp::Reverse;

use super::system::{Kind, Listed, WindowSystem};
use crate::device::description::{EMULATORS, begins_word};
use crate::device::{Trouble, is_own_title};

/// As `EMULATORS`, for mirrors and the other windows that may hold the game.
const ALSO_LIKELY: [&str; 12] = [
    "scrcpy",
    "iphone mirroring",
    "phone link",
    "google play games",
    "crosvm",
    "waydroid",
    "genymotion",
    "vysor",
    "exponential idle",
    "arrow practice",
    "15-puzzle practice",
    "torus practice",
];
/// No smaller window can show three tiles of 40 pixels.
const LEAST_SIDE: u32 = 120;

/// How much speaks for a window being the game's, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    None,
    Title,
    Program,
    /// It shows part of a board, or a board that is covered.
    Picture,
}

impl<W> Listed<W> {
    pub(super) fn evidence_of_name(&self) -> Evidence {
        let is_likely = |text: &str| begins_word(text, &EMULATORS) || begins_word(text, &ALSO_LIKELY);
        if self.name.is_never_the_game() {
            Evidence::None
        } else if is_likely(&self.name.program) {
            Evidence::Program
        } else if is_likely(&self.name.title) {
            Evidence::Title
        } else {
            Evidence::None
        }
    }
}

/// The windows that could hold the game: likely emulators and mirrors first, and otherwise topmost first.
pub(super) fn list<S: WindowSystem>(system: &S) -> Result<Vec<Listed<S::Handle>>, Trouble> {
    let (mut listed, screens) = (system.windows()?, system.screens());
    listed.retain(|window| !is_own_title(&window.name.title));
    // A minimised window has no place, and stays in the list.
    listed.retain(|window| {
        !system.locate(&window.handle).is_ok_and(|rect| {
            let is_like_the_dock = window.kind == Kind::Floating && screens.iter().any(|&screen| rect.holds(screen));
            is_like_the_dock || rect.width.min(rect.height) < LEAST_SIDE
        })
    });
    listed.sort_by_key(|window| Reverse(window.evidence_of_name()));
    Ok(listed)
}

/// Takes out each window that only lies over its owner, where the owner is listed too.
pub(super) fn without_overlays<S: WindowSystem>(system: &S, windows: &[Listed<S::Handle>]) -> Vec<Listed<S::Handle>> {
    let rect = |window: &Listed<S::Handle>| system.locate(&window.handle).ok();
    let is_overlay = |window: &Listed<S::Handle>| {
        let owner = windows.iter().find(|owner| window.kind == Kind::OwnedBy(owner.name.id));
        owner.is_some_and(|owner| rect(owner).zip(rect(window)).is_none_or(|(outer, inner)| outer.holds(inner)))
    };
    windows.iter().filter(|window| !is_overlay(window)).cloned().collect()
}

/// The windows that `--window TEXT` means: by `id:N`, by a whole title, or else by part of a title or program name.
pub(super) fn matching<W: Clone>(windows: &[Listed<W>], text: &str) -> Vec<Listed<W>> {
    let text = text.trim().to_lowercase();
    // A terminal often has the running command in its title, and with it the very text asked for.
    let is_own_terminal = |window: &Listed<W>| window.name.mentions("arrowbot") && window.name.mentions("--window");
    let those = |test: &dyn Fn(&Listed<W>) -> bool| -> Option<Vec<Listed<W>>> {
        Some(windows.iter().filter(|window| test(window)).cloned().collect::<Vec<_>>()).filter(|all| !all.is_empty())
    };
    those(&|window| text == format!("id:{}", window.name.id))
        .or_else(|| those(&|window| text == window.name.title.to_lowercase()))
        .or_else(|| those(&|window| window.name.mentions(&text) && !is_own_terminal(window)))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::WindowName;

    #[test]
    fn a_name_is_evidence_only_where_it_is_an_emulators_own() {
        for (title, program, evidence) in [
            ("雷电模拟器", "dnplayer", Evidence::Program),
            ("Pixel 8", "scrcpy", Evidence::Program),
            ("网易MuMu模拟器", "", Evidence::Title),
            ("Exponential Idle guide", "msedge, Microsoft Edge", Evidence::None),
            ("scrcpy --always-on-top", "x-terminal-emulator", Evidence::None),
            ("Equinox.txt", "notepad", Evidence::None),
        ] {
            let name = WindowName { id: 1, title: title.into(), program: program.into() };
            assert_eq!(Listed { handle: (), kind: Kind::Ordinary, name }.evidence_of_name(), evidence, "{title}");
        }
    }

    #[test]
    fn windows_match_by_id_whole_title_or_part() {
        let names = [
            ("Command Prompt - arrowbot play --window BlueStacks", "cmd"),
            ("BlueStacks App Player", "HD-Player"),
            ("BlueStacks App Player 1", "HD-Player"),
            ("雷电模拟器", "dnplayer"),
        ];
        let listed = |(id, (title, program)): (u32, (&str, &str))| Listed {
            handle: (),
            kind: Kind::Ordinary,
            name: WindowName { id, title: title.into(), program: program.into() },
        };
        let windows: Vec<_> = (0..).zip(names).map(listed).collect();
        let ids = |text| matching(&windows, text).iter().map(|window| window.name.id).collect::<Vec<_>>();
        assert_eq!(ids("bluestacks"), [1, 2]);
        assert_eq!(ids("BlueStacks App Player"), [1]);
        assert_eq!(ids("DNPlayer"), [3]);
        assert_eq!(ids("id:2"), [2]);
        assert!(ids("MuMu").is_empty());
    }
}
