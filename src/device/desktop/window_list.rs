//! The list of windows, and picking from it by name.

use super::system::{Kind, Listed, WindowSystem};

/// Parts of the titles and program names of emulators and mirrors, in lower case.
const LIKELY: [&str; 19] = [
    "bluestacks",
    "hd-player",
    "ldplayer",
    "dnplayer",
    "mumu",
    "nox",
    "memu",
    "qemu",
    "emulator",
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
];
/// No smaller window can show three tiles of 40 pixels.
const LEAST_SIDE: u32 = 120;

impl<W> Listed<W> {
    fn mentions(&self, lower_case: &str) -> bool {
        self.name.title.to_lowercase().contains(lower_case) || self.name.program.to_lowercase().contains(lower_case)
    }

    pub(super) fn is_likely(&self) -> bool {
        LIKELY.iter().any(|name| self.mentions(name))
    }
}

/// The windows that could hold the game: likely emulators and mirrors first, and otherwise topmost first.
pub(super) fn list<S: WindowSystem>(system: &S) -> Result<Vec<Listed<S::Handle>>, String> {
    let (mut listed, screens) = (system.windows()?, system.screens());
    // A minimised window has no place, and stays in the list.
    listed.retain(|window| {
        !system.locate(&window.handle).is_ok_and(|rect| {
            let is_like_the_dock = window.kind == Kind::Floating && screens.iter().any(|&screen| rect.holds(screen));
            is_like_the_dock || rect.width.min(rect.height) < LEAST_SIDE
        })
    });
    listed.sort_by_key(|window| !window.is_likely());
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
    let is_own_terminal = |window: &Listed<W>| window.mentions("arrowbot") && window.mentions("--window");
    let those = |test: &dyn Fn(&Listed<W>) -> bool| -> Option<Vec<Listed<W>>> {
        Some(windows.iter().filter(|window| test(window)).cloned().collect::<Vec<_>>()).filter(|all| !all.is_empty())
    };
    those(&|window| text == format!("id:{}", window.name.id))
        .or_else(|| those(&|window| text == window.name.title.to_lowercase()))
        .or_else(|| those(&|window| window.mentions(&text) && !is_own_terminal(window)))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::WindowName;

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
