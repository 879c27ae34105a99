//! Keeps the computer from going to sleep while the bot plays.

use super::Warning;

/// Holds until it is dropped, on the thread that made it.
pub(crate) struct Awake {
    #[cfg(feature = "desktop")]
    _request: keepawake::KeepAwake,
}

impl Awake {
    /// A window can be captured only while the screen is on. adb needs no screen.
    #[cfg(feature = "desktop")]
    pub(crate) fn keep(needs_screen: bool) -> Result<Self, Warning> {
        // On Linux our own clicks keep the screen on, and desktops heed only a ban on sleep itself. Elsewhere that ban
        // would overrule the player's own Sleep.
        let is_linux = cfg!(target_os = "linux");
        let mut request = keepawake::Builder::default();
        request.idle(true).sleep(is_linux).display(needs_screen && !is_linux);
        match request.app_name("arrowbot").reason("Playing Exponential Idle").create() {
            Ok(_request) => Ok(Self { _request }),
            Err(keepawake::Error::System(error)) => Err(Warning::MaySleep { cause: error.to_string() }),
            Err(other) => Err(Warning::MaySleep { cause: other.to_string() }),
        }
    }

    #[cfg(not(feature = "desktop"))]
    pub(crate) fn keep(_needs_screen: bool) -> Result<Self, Warning> {
        Err(Warning::MaySleep { cause: "this arrowbot was built without its `desktop` feature".to_owned() })
    }
}
