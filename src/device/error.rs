//! Why a capture or a gesture did not happen.

use super::description::WindowName;

const POINTER_FIX: &str = if cfg!(windows) {
    "if the emulator runs as administrator, run arrowbot as administrator too"
} else if cfg!(target_os = "macos") {
    "allow your terminal under System Settings, Privacy & Security, Accessibility"
} else {
    "Wayland does not allow it, so there use `arrowbot play --adb`"
};

/// What a trouble means for the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DeviceError {
    /// Nothing was sent.
    #[error("{0}")]
    Unavailable(Trouble),
    /// The gesture was on its way, so it may have landed.
    #[error("{0}")]
    Unconfirmed(Trouble),
    /// The player is using the computer, so nothing was sent.
    #[error("{0}")]
    PlayerActive(Activity),
}

/// How the player showed that they are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only the desktop is shared with the player"))]
pub(crate) enum Activity {
    #[error("you moved the mouse")]
    MovingMouse,
    #[error("a mouse button is down")]
    HoldingButton,
    #[error("you pressed a key")]
    Typing,
    #[error("you scrolled")]
    Scrolling,
}

/// What went wrong. The texts are for the player, and name the next step. A `cause` is what the system said.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only the desktop has windows and a mouse"))]
pub(crate) enum Trouble {
    #[error("the game's window was closed; open it again")]
    WindowClosed,
    #[error("the window is minimised or on another desktop; bring it back")]
    WindowMinimised,
    #[error("the window is moving")]
    WindowMoving,
    #[error(
        "another window covers the game{}; move it aside",
        by.as_ref().map_or_else(String::new, |name| format!(": {name}"))
    )]
    WindowCovered { by: Option<WindowName> },
    #[error("the window is off the screen; drag it back")]
    WindowOffScreen,
    #[error("the window is partly off the screen; drag it back, or make it smaller")]
    WindowPartlyOffScreen,
    #[error("the window has not been captured")]
    NotCaptured,
    #[error("cannot capture the window ({cause}); keep all of it on the screen")]
    CaptureFailed { cause: String },
    #[error("the pointer does not go where it is sent; {POINTER_FIX}")]
    PointerStuck,
    #[error("a mouse button is still down")]
    ButtonStillDown,
    #[error("the click failed ({cause}); {POINTER_FIX}")]
    ClickFailed { cause: String },

    #[error("the device is unauthorized; unlock it, and accept its question about USB debugging")]
    Unauthorized,
    #[error("the device is offline; plug it in again, or restart the emulator")]
    Offline,
    #[error("the device is not ready ({state}); start Android on it, and check that this computer may use it")]
    NotReady { state: String },
    #[error(
        "the device is listed, but takes no commands, so its adb switch is off; in BlueStacks, switch on Android Debug \
         Bridge under Settings, Advanced"
    )]
    AdbSwitchedOff,
    #[error("the device does not answer; if it has frozen, restart it")]
    NoAnswer,
    #[error("{cause}; check its cable or its emulator")]
    DeviceMissing { cause: String },
    #[error("the connection to the device dropped ({cause}); check its cable or its emulator")]
    ConnectionDropped { cause: String },
    #[error(
        "the phone refuses taps from adb; on Xiaomi phones, switch on \"USB debugging (Security settings)\" in \
         Developer options, and restart the phone"
    )]
    TapsRefused,
    #[error("scrcpy's server has ended, and is being started again")]
    ScrcpyEnded,
    #[error("the screen has turned")]
    ScreenTurned,
    #[error("the video has stopped, so screenshots take over for now")]
    VideoStopped,
    /// Any other failure of adb, whose cause has its own next step.
    #[error("{cause}")]
    Adb { cause: String },
}
