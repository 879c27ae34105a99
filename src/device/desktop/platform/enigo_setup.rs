//! Windows and macOS work the mouse through enigo.

use enigo::{Enigo, NewConError, Settings};

/// The error is for the player, and names the next step.
pub(super) fn connect() -> Result<Enigo, String> {
    Enigo::new(&Settings::default()).map_err(|error| match error {
        NewConError::NoPermission => "arrowbot may not move the mouse; allow your terminal under System Settings, \
                                      Privacy & Security, Accessibility, and start it again"
            .to_owned(),
        cause => super::no_mouse(cause),
    })
}
