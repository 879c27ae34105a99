//! The list of windows, and picking from it by name.

use std::fmt;

use super::platform::Platform;
use crate::device::DeviceError;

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
/// No smaller window can show a board.
const LEAST_SIDE: u32 = 120;

#[derive(Clone)]
pub(crate) struct Listed<W = xcap::Window> {
    pub(super) window: W,
    pub(crate) id: u32,
    pub(crate) title: String,
    pub(crate) program: String,
}

impl<W> Listed<W> {
    fn mentions(&self, lower_case: &str) -> bool {
        self.title.to_lowercase().contains(lower_case) || self.program.to_lowercase().contains(lower_case)
    }

    pub(crate) fn is_likely(&self) -> bool {
        LIKELY.iter().any(|name| self.mentions(name))
    }
}

impl<W> fmt::Display for Listed<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A title is another program's text, so it may not steer the terminal.
        let plain = |text: &str| text.replace(char::is_control, " ");
        write!(formatter, "\"{}\" ({}, id:{})", plain(&self.title), plain(&self.program), self.id)
    }
}

pub(super) fn list(platform: &Platform) -> Result<Vec<Listed>, DeviceError> {
    let all = xcap::Window::all().map_err(|error| {
        DeviceError::Failed(format!("cannot list the windows ({error}); is a window manager running?"))
    })?;
    let describe = |window: xcap::Window| {
        let is_tiny = platform.locate(&window).is_ok_and(|rect| rect.width.min(rect.height) < LEAST_SIDE);
        let (id, title) = (window.id().ok().filter(|_| !is_tiny)?, window.title().unwrap_or_default());
        Some(Listed { program: platform.program(&window), window, id, title })
    };
    let mut listed: Vec<Listed> = all.into_iter().filter_map(describe).collect();
    listed.sort_by_key(|window| !window.is_likely());
    Ok(listed)
}

/// The windows that `--window TEXT` means: by `id:N`, by a whole title, or else by part of a title or program name.
pub(crate) fn matching<W: Clone>(windows: &[Listed<W>], text: &str) -> Vec<Listed<W>> {
    let text = text.trim().to_lowercase();
    // A terminal often has the running command in its title, and with it the very text asked for.
    let is_own_terminal = |window: &Listed<W>| window.mentions("arrowbot") && window.mentions("--window");
    let those = |test: &dyn Fn(&Listed<W>) -> bool| -> Option<Vec<Listed<W>>> {
        Some(windows.iter().filter(|window| test(window)).cloned().collect::<Vec<_>>()).filter(|all| !all.is_empty())
    };
    those(&|window| text == format!("id:{}", window.id))
        .or_else(|| those(&|window| text == window.title.to_lowercase()))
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
            id,
            title: title.into(),
            program: program.into(),
        };
        let windows: Vec<_> = (0..).zip(names).map(listed).collect();
        let ids = |text| matching(&windows, text).iter().map(|window| window.id).collect::<Vec<_>>();
        assert_eq!(ids("bluestacks"), [1, 2]);
        assert_eq!(ids("BlueStacks App Player"), [1]);
        assert_eq!(ids("DNPlayer"), [3]);
        assert_eq!(ids("id:2"), [2]);
        assert!(ids("MuMu").is_empty());
    }
}
