//! Why a capture or a gesture did not happen, and what else the player should know of. `messages` has the words.

use std::io;
use std::path::PathBuf;

use super::Rights;
use super::description::WindowName;

/// What a trouble means for the caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DeviceError {
    /// Nothing was sent.
    Unavailable(Trouble),
    /// The gesture was on its way, so it may have landed.
    Unconfirmed(Trouble),
    /// The player is using the computer, so nothing was sent.
    PlayerActive(Activity),
}

/// How the player showed that they are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only the desktop is shared with the player"))]
pub(crate) enum Activity {
    MovingMouse,
    HoldingButton,
    Typing,
    Scrolling,
}

/// What went wrong. A `cause` is what the system said.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(all(test, feature = "gui")), allow(dead_code, reason = "each system has only some"))]
pub(crate) enum Trouble {
    NoDisplay {
        cause: String,
    },
    WaylandHidesWindows,
    WaylandMisleadsClicks,
    CannotListWindows {
        cause: String,
    },
    NoMouse {
        cause: String,
    },
    /// macOS has not been told to allow these two.
    MouseForbidden,
    ScreenForbidden,
    WindowClosed,
    /// The window has closed, and a new one that is like it may as well be another game.
    WindowUnclear,
    WindowMinimised,
    WindowMoving,
    WindowCovered {
        by: Option<WindowName>,
    },
    WindowOffScreen,
    WindowPartlyOffScreen,
    NotCaptured,
    CaptureHangs,
    /// The screen has 10 bits a channel.
    DeepColour,
    CaptureFailed {
        cause: String,
    },
    PointerStuck,
    ButtonStillDown,
    ClickFailed {
        cause: String,
    },

    BadAdbPort {
        value: String,
    },
    /// `program` was run to start one.
    NoAdbServer {
        port: u16,
        program: PathBuf,
        cause: String,
    },
    NotAdb,
    CannotConnect {
        answer: String,
    },
    Unauthorized,
    Offline,
    NotReady {
        state: String,
    },
    AdbSwitchedOff,
    NoAnswer,
    DeviceMissing {
        cause: String,
    },
    ConnectionDropped {
        cause: String,
    },
    /// Another device has the serial of the one in play.
    OtherDevice,
    /// The device has gone, and a new one that is like it may as well be its twin.
    DeviceUnclear,
    /// The device is back under another serial, and another arrowbot has taken it.
    DeviceTaken,
    TapsRefused,
    /// The device has no way to slide off a button that is sure not to click it.
    CannotSlideOff,
    NoScreenshot {
        said: String,
    },
    ScreenshotCutShort,
    ImpossibleScreen {
        width: u32,
        height: u32,
    },
    UnknownPixelFormat(u32),
    ScrcpyEnded,
    ScreenTurned,
    VideoStopped,
    /// Any other failure of adb.
    Adb {
        cause: String,
    },
}

impl std::error::Error for Trouble {}

/// For adb's calls, which all fail with an `io::Error`.
impl From<Trouble> for io::Error {
    fn from(trouble: Trouble) -> Self {
        Self::other(trouble)
    }
}

/// What the player should know of, though play goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Warning {
    SeveralDisplays,
    ScrcpyDidNotStart {
        jar: PathBuf,
        cause: String,
    },
    ScrcpyKeepsDying {
        output: Vec<String>,
    },
    NoVideo {
        cause: String,
    },
    NoLock {
        folder: PathBuf,
        cause: String,
    },
    MaySleep {
        cause: String,
    },
    #[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only a window has a program behind it"))]
    FewerRights(Rights),
    #[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only the desktop has a keyboard"))]
    NoKeyboard {
        cause: String,
    },
}
