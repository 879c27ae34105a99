//! The list of windows, and picking from it by name.

use super::platform::Platform;
use crate::device::WindowName;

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

#[derive(Clone)]
pub(crate) struct Listed<W = xcap::Window> {
    pub(super) window: W,
    pub(crate) name: WindowName,
}

impl<W> Listed<W> {
    fn mentions(&self, lower_case: &str) -> bool {
        self.name.title.to_lowercase().contains(lower_case) || self.name.program.to_lowercase().contains(lower_case)
    }

    fn is_likely(&self) -> bool {
        LIKELY.iter().any(|name| self.mentions(name))
    }
}

pub(super) fn list(platform: &Platform) -> Result<Vec<Listed>, String> {
    let all = xcap::Window::all()
        .map_err(|error| format!("cannot list the windows ({error}); is a window manager running?"))?;
    let describe = |window: xcap::Window| {
        let is_tiny = platform.locate(&window).is_ok_and(|rect| rect.width.min(rect.height) < LEAST_SIDE);
        let (id, title) = (window.id().ok().filter(|_| !is_tiny)?, window.title().unwrap_or_default());
        Some(Listed { name: WindowName { id, title, program: platform.program(&window) }, window })
    };
    let mut listed: Vec<Listed> = all.into_iter().filter_map(describe).collect();
    listed.sort_by_key(|window| !window.is_likely());
    Ok(listed)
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

    #[test]
    fn windows_match_by_id_whole_title_or_part() {
        let names = [
            ("Command Prompt - arrowbot play --window BlueStacks", "cmd"),
            ("BlueStacks App Player", "HD-Player"),
            ("BlueStacks App Player 1", "HD-Player"),
            ("雷电模拟器", "dnplayer"),
        ];
        let listed = |(id, (title, program)): (u32, (&str, &str))| Listed {
            window: (),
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
