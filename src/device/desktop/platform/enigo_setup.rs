//! Windows and macOS work the mouse through enigo.

use enigo::{Enigo, NewConError, Settings};

use crate::device::Trouble;

pub(super) fn connect() -> Result<Enigo, Trouble> {
    Enigo::new(&Settings::default()).map_err(|error| match error {
        NewConError::NoPermission => Trouble::MouseForbidden,
        cause => super::no_mouse(cause),
    })
}
