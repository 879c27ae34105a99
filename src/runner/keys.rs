//! Works a bot's controls by the keys in the settings.

use crate::bot::Controls;
#[cfg(feature = "desktop")]
use crate::device::desktop::{Keyboard, Typing};
use crate::device::{Hotkeys, Warning};
use crate::store::settings::Settings;

/// Listens until it is dropped. The default hears nothing.
#[derive(Default)]
pub(crate) struct Keys {
    #[cfg(feature = "desktop")]
    keyboard: Option<Keyboard>,
    /// Those that work.
    pub(crate) hotkeys: Hotkeys,
    /// Why none does.
    pub(super) failure: Option<Warning>,
}

#[cfg(feature = "desktop")]
impl Keys {
    pub(crate) fn listen(settings: &Settings, controls: &Controls) -> Self {
        let (wanted, controls) = (Hotkeys { pause: settings.pause_key, stop: settings.stop_key }, controls.clone());
        let obey = move |key| if Some(key) == wanted.stop { controls.stop() } else { controls.toggle_pause() };
        match Keyboard::listen(wanted, obey) {
            Ok(keyboard) => Self { hotkeys: keyboard.hotkeys, keyboard: Some(keyboard), failure: None },
            Err(cause) => Self { failure: Some(Warning::NoKeyboard { cause }), ..Self::default() },
        }
    }

    pub(super) fn typing(&self) -> Typing {
        self.keyboard.as_ref().map(Keyboard::typing).unwrap_or_default()
    }
}

#[cfg(not(feature = "desktop"))]
impl Keys {
    pub(crate) fn listen(_: &Settings, _: &Controls) -> Self {
        Self::default()
    }
}
