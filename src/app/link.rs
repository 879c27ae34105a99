//! A device and the way that it is played. Rates and rehearsals are kept apart by it, since both differ from one to the next.

use std::fmt::{self, Display, Formatter};

use crate::device::android::serials::without_serials;
use crate::device::{Description, WindowName};
use crate::english::printable;

/// It stays the same when the game gets a new window or serial, and has nothing private in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    /// A window's program, or a device's model.
    name: String,
    pub(crate) kind: LinkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkKind {
    Practice,
    Window,
    /// The window of an emulator that could be played over adb.
    EmulatorWindow,
    /// adb with Android's own slow taps.
    SlowAdb,
    FastAdb,
}

impl Link {
    pub(crate) fn of(device: &Description) -> Self {
        match device {
            Description::Window(window) if !device.is_practice() => Self::of_window(window),
            Description::Android { name, .. } => Self::over_adb(name, device.why_not_scrcpy().is_none()),
            _ => Self { name: "the practice game".to_owned(), kind: LinkKind::Practice },
        }
    }

    fn of_window(window: &WindowName) -> Self {
        let name = if window.program.is_empty() { "a window".to_owned() } else { printable(&window.program) };
        Self { name, kind: if window.is_emulator() { LinkKind::EmulatorWindow } else { LinkKind::Window } }
    }

    /// `name` is the device's model, and then its serial in brackets.
    pub(crate) fn over_adb(name: &str, has_scrcpy: bool) -> Self {
        let model = name.rsplit_once(" (").map_or(name, |(model, _)| model);
        Self { name: without_serials(model), kind: if has_scrcpy { LinkKind::FastAdb } else { LinkKind::SlowAdb } }
    }
}

impl Display for Link {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let way = match self.kind {
            LinkKind::Practice => "",
            LinkKind::Window | LinkKind::EmulatorWindow => " with the mouse",
            LinkKind::SlowAdb => " over adb, without scrcpy",
            LinkKind::FastAdb => " over adb",
        };
        write!(formatter, "{}{way}", self.name)
    }
}

#[test]
fn it_outlasts_a_new_serial_or_title_but_not_a_new_way_of_tapping() {
    let window = |id: u32, title: &str| {
        Link::of(&Description::Window(WindowName { id, title: title.to_owned(), program: "HD-Player".to_owned() }))
    };
    assert_eq!(window(1, "BlueStacks 5.21"), window(2, "BlueStacks 5.22"));
    let names = [("Pixel 8 (127.0.0.1:5555)", true), ("Pixel 8 (127.0.0.1:5565)", true), ("Pixel 8 (ZY9)", false)];
    let names = names.map(|(name, has_scrcpy)| Link::over_adb(name, has_scrcpy).to_string());
    assert_eq!(names, ["Pixel 8 over adb", "Pixel 8 over adb", "Pixel 8 over adb, without scrcpy"]);
}
