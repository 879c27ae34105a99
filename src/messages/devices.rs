//! What goes wrong with a window, the mouse or an Android device.

use std::fmt::{self, Display, Formatter};

use crate::device::{Activity, Description, DeviceError, Rights, Trouble, Warning, WhyNotScrcpy, is_own_title};
use crate::messages::Explain;
use crate::problem::{Fix, Problem};

const CHECK_CABLE: &str = "Check its cable or its emulator.";
const USE_X11: &str = "Log in with X11.";
const RUN_AS_ADMINISTRATOR: &str = "right-click arrowbot or its terminal, and choose Run as administrator";
const ALLOW_ON_MACOS: &str = "Allow your terminal under System Settings, Privacy & Security";

impl Explain for DeviceError {
    fn problem(&self) -> Problem {
        match self {
            Self::Unavailable(trouble) | Self::Unconfirmed(trouble) => trouble.problem(),
            Self::PlayerActive(activity) => activity.problem(),
        }
    }
}

impl Explain for Activity {
    fn problem(&self) -> Problem {
        let what = match self {
            Self::MovingMouse => "you moved the mouse",
            Self::HoldingButton => "a mouse button is down",
            Self::Typing => "you pressed a key",
            Self::Scrolling => "you scrolled",
        };
        Problem::new(what, "Leave the mouse and the keyboard alone for a moment.")
    }
}

impl Explain for Trouble {
    fn problem(&self) -> Problem {
        match self {
            Self::NoDisplay { cause } => {
                Problem::new(format!("there is no display ({cause})"), "Run arrowbot from a desktop session.")
                    .with_fix("Or", Fix::UseAdb)
            }
            Self::WaylandHidesWindows => {
                Problem::new("this is a Wayland session, where most windows can be neither seen nor clicked", USE_X11)
                    .with_fix("Or", Fix::UseAdb)
            }
            Self::WaylandMisleadsClicks => Problem::new(
                "this is a Wayland session, where a click can land on a window that arrowbot cannot see",
                "Log in with X11.",
            )
            .with_fix("Or", Fix::UseAdb)
            .with_fix(
                "To take the risk, keep everything else away from the game, and",
                Fix::Set("allow_xwayland", "true"),
            ),
            Self::CannotListWindows { cause } => {
                Problem::new(format!("cannot list the windows ({cause})"), "Check that a window manager is running.")
            }
            Self::NoMouse { cause } => {
                Problem::new(format!("cannot control the mouse ({cause})"), "adb needs none.").with_fix("", Fix::UseAdb)
            }
            Self::MouseForbidden => Problem::new(
                "arrowbot may not move the mouse",
                format!("{ALLOW_ON_MACOS}, Accessibility, and start it again."),
            ),
            Self::ScreenForbidden => Problem::new(
                "arrowbot may not see the screen",
                format!("{ALLOW_ON_MACOS}, Screen Recording. Then quit the terminal, and open it again."),
            ),
            Self::WindowClosed => Problem::new(
                "the game's window was closed",
                "Open it again. If play does not go on then, stop and start again.",
            ),
            Self::WindowUnclear => Problem::new(
                "the game's window was closed, and arrowbot cannot tell which new one is the same game",
                "Stop, and start again on the one that you want.",
            ),
            Self::CaptureHangs => Problem::new("the window's picture does not come", "If it has frozen, restart it."),
            Self::WindowMinimised => {
                Problem::new("the game's window is minimised or on another desktop", "Bring it back.")
            }
            Self::WindowMoving => Problem::new("the game's window is moving", "Let go of it."),
            Self::WindowCovered { by: Some(cover) } if is_own_title(&cover.title) => {
                Problem::new("arrowbot's own window covers the game", "Move it aside, or make either smaller.")
            }
            Self::WindowCovered { by } => {
                let name = by.as_ref().map(|cover| cover.for_player()).filter(|name| !name.is_empty());
                let name = name.map(|name| format!(" (\"{name}\")")).unwrap_or_default();
                Problem::new(format!("another window covers the game{name}"), "Move it aside.").with_private(name)
            }
            Self::WindowOffScreen => Problem::new("the game's window is off the screen", "Drag it back."),
            Self::WindowPartlyOffScreen => {
                Problem::new("the game's window is partly off the screen", "Drag it back, or make it smaller.")
            }
            Self::NotCaptured => Problem::new("there is no picture of the window yet", "Keep it in view."),
            Self::CaptureFailed { cause } => Problem::new(
                format!("cannot capture the window ({cause})"),
                "If this lasts, restart the emulator or the mirror.",
            )
            .with_fix("Or", Fix::UseAdb),
            Self::DeepColour => Problem::new(
                "the screen has 30-bit colour, which cannot be captured",
                "Set the display to 24-bit colour, which is 8 bits a channel.",
            )
            .with_fix("Or", Fix::UseAdb),
            Self::PointerStuck => mouse_blocked("the pointer does not go where it is sent"),
            Self::ClickFailed { cause } => mouse_blocked(&format!("the click failed ({cause})")),
            Self::ButtonStillDown => Problem::new("a mouse button is still down", "Click it once, and let go."),

            Self::BadAdbPort { value } => Problem::new(
                format!("ANDROID_ADB_SERVER_PORT is {value}, not a port from 1 to 65535"),
                "Correct or unset it.",
            ),
            Self::NoAdbServer { port, program, cause } => Problem::new(
                format!("no adb server answers on port {port}, and {} did not start one ({cause})", program.display()),
                "Install Android's platform-tools or scrcpy.",
            )
            .with_fix("To use your emulator's own adb,", Fix::NameFile("adb_program")),
            Self::NotAdb => Problem::new("something else than adb answers on its port", "Close that program."),
            Self::CannotConnect { answer } => Problem::new(
                format!("adb gets no connection ({answer})"),
                "Check the address, and that adb is switched on in the emulator's settings.",
            ),
            Self::Unauthorized => {
                Problem::new("the device is unauthorized", "Unlock it, and accept its question about USB debugging.")
            }
            Self::Offline => Problem::new("the device is offline", "Plug it in again, or restart the emulator."),
            Self::NotReady { state } => Problem::new(
                format!("the device is not ready ({state})"),
                "Start Android on it, and check that this computer may use it.",
            ),
            Self::AdbSwitchedOff => Problem::new(
                "the device is listed, but its adb switch is off",
                "In BlueStacks, switch on Android Debug Bridge under Settings, Advanced.",
            ),
            Self::NoAnswer => Problem::new("the device does not answer", "If it has frozen, restart it."),
            Self::DeviceMissing { cause } => Problem::new(format!("the device has gone ({cause})"), CHECK_CABLE),
            Self::ConnectionDropped { cause } => {
                Problem::new(format!("the connection to the device dropped ({cause})"), CHECK_CABLE)
            }
            Self::OtherDevice => Problem::new(
                "another device has taken the place of the one in play",
                "Bring that one back, or start again.",
            ),
            Self::DeviceUnclear => Problem::new(
                "the device has gone, and arrowbot cannot tell whether a new one is the same or its twin",
                "Stop, and start again on the one that you want.",
            ),
            Self::DeviceTaken => {
                Problem::new("the device is back, but another arrowbot is using it", "Stop one of the two.")
            }
            Self::TapsRefused => Problem::new(
                "the phone refuses taps from adb",
                "On Xiaomi phones, switch on \"USB debugging (Security settings)\" in Developer options, and restart the \
                 phone.",
            ),
            Self::CannotSlideOff => {
                Problem::new("this device cannot hold a button without clicking it", "scrcpy's taps can.")
                    .with_fix("To get them,", Fix::GetScrcpy)
            }
            Self::NoScreenshot { said } => {
                Problem::new(format!("the device gave no screenshot ({said})"), "Unlock it, and open the game.")
            }
            Self::ScreenshotCutShort => Problem::new("a screenshot arrived cut short", CHECK_CABLE),
            Self::ImpossibleScreen { width, height } => Problem::new(
                format!("the device claims a screen of {width}×{height}, which cannot be right"),
                "Restart it.",
            ),
            Self::UnknownPixelFormat(format) => Problem::new(
                format!("the device's screenshots have the unknown pixel format {format}"),
                "Switch off HDR, or play a mirror's window.",
            ),
            Self::ScrcpyEnded => Problem::new("scrcpy's server has ended", "It is being started again."),
            Self::ScreenTurned => Problem::new("the screen has turned", "Keep it one way up."),
            Self::VideoStopped => Problem::new("the video has stopped", "Screenshots take over for now."),
            Self::Adb { cause } => Problem::new(format!("adb failed ({cause})"), "Check the cable or the emulator."),
        }
    }
}

fn mouse_blocked(what: &str) -> Problem {
    if cfg!(windows) {
        Problem::new(what, format!("If the emulator runs as administrator, {RUN_AS_ADMINISTRATOR}."))
    } else if cfg!(target_os = "macos") {
        Problem::new(what, format!("{ALLOW_ON_MACOS}, Accessibility."))
    } else {
        Problem::new(what, "Wayland does not allow it, so log in with X11.").with_fix("Or", Fix::UseAdb)
    }
}

/// A trouble travels inside an `io::Error`, which needs this.
impl Display for Trouble {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.problem().what)
    }
}

impl Explain for Warning {
    fn problem(&self) -> Problem {
        match self {
            Self::SeveralDisplays => Problem::new(
                "the device has several displays, and arrowbot sees only the first",
                "If it finds no board, move the game there. In MuMu, switch off the setting that keeps apps alive in the \
                 background, and restart it. On a folding phone, try the other screen.",
            ),
            Self::ScrcpyDidNotStart { jar, cause } => Problem::new(
                format!("scrcpy's server at {} cannot be used ({cause})", jar.display()),
                "Slower taps take over for now. Fast ones need scrcpy 3.1 or later.",
            )
            .with_fix("To get its server,", Fix::GetScrcpy),
            Self::ScrcpyKeepsDying { output } => Problem::new(
                format!("scrcpy's server keeps dying (it said {})", output.join("; ")),
                "Slower taps take over for now. For fast ones, try a newer scrcpy.",
            )
            .with_fix("To use its server,", Fix::NameFile("scrcpy_server")),
            Self::NoVideo { cause } => Problem::new(
                format!("the device's video does not work ({cause})"),
                "Slower screenshots take over, and the video is tried again now and then.",
            )
            .with_fix("To stop that,", Fix::Set("adb_video", "false")),
            Self::NoLock { folder, cause } => Problem::new(
                format!("cannot keep a second arrowbot out ({cause})"),
                format!("Start no other, or make {} writable.", folder.display()),
            ),
            Self::MaySleep { cause } => {
                Problem::new("cannot keep the computer awake", "For a long run, switch off its sleep yourself.")
                    .with_fix("To end this warning,", Fix::Set("keep_awake", "false"))
                    .with_details([format!("The system said: {cause}")])
            }
            Self::FewerRights(rights) => rights.problem(),
            Self::NoKeyboard { cause } => Problem::new(
                format!("the keys to pause and to stop do not work ({cause})"),
                "Move the mouse to pause, and then stop arrowbot where you started it.",
            ),
        }
    }
}

impl Explain for Rights {
    fn problem(&self) -> Problem {
        match (self.is_bot_elevated, self.is_game_elevated) {
            (true, _) => Problem::fact("arrowbot runs as administrator, so it may click any window"),
            (false, Some(false)) => Problem::fact("neither arrowbot nor the emulator runs as administrator"),
            (false, Some(true)) => Problem::new(
                "the emulator runs as administrator and arrowbot does not, so no click arrives",
                format!("To mend that, {RUN_AS_ADMINISTRATOR}."),
            ),
            (false, None) => Problem::new(
                "the emulator may run as administrator",
                format!("If taps have no effect, {RUN_AS_ADMINISTRATOR}."),
            ),
        }
    }
}

/// Names the device, and says how to make play on it faster.
impl Explain for Description {
    fn problem(&self) -> Problem {
        if let Self::Window(window) = self {
            // Until a board has been seen in it, it may be any window.
            let problem = if window.is_emulator() {
                Problem::new(self, "Over adb, Android's link to a computer, it would play several times as fast, and leave your mouse free.")
                    .with_fix("With adb switched on in the emulator,", Fix::SwitchToAdb)
            } else {
                Problem::fact(self)
            };
            return problem.with_private(format!("\"{}\" ", window.title));
        }
        match self.why_not_scrcpy() {
            Some(WhyNotScrcpy::NotInstalled) => {
                Problem::new(self, "It would play several times as fast with scrcpy's server.")
                    .with_fix("To get that,", Fix::GetScrcpy)
            }
            Some(WhyNotScrcpy::HadNoEffect) => Problem::new(self, "Fast taps had no effect, so try a newer scrcpy.")
                .with_fix("To use its server,", Fix::NameFile("scrcpy_server")),
            Some(WhyNotScrcpy::Failed) | None => Problem::fact(self),
        }
    }
}
