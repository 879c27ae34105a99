//! Works a bot's controls by the keys in the settings.

use super::{Controls, Target};
#[cfg(feature = "desktop")]
use crate::device::desktop::{Hearing, Listener};
use crate::device::{Hotkeys, Warning};
use crate::store::settings::Settings;

/// Listens until it is dropped. The default hears nothing.
#[derive(Default)]
pub(crate) struct Keys {
    #[cfg(feature = "desktop")]
    listener: Option<Listener>,
    /// Those that work.
    pub(crate) hotkeys: Hotkeys,
    /// Why none does.
    pub(super) failure: Option<Warning>,
}

#[cfg(feature = "desktop")]
impl Keys {
    pub(crate) fn listen(target: &Target, settings: &Settings, controls: &Controls) -> Self {
        // Over adb the terminal keeps Ctrl-C, and the player goes on using programs that have their own F6 and F7.
        if let Target::Adb(_) = target {
            return Self::default();
        }
        let (wanted, controls) = (Hotkeys { pause: settings.pause_key, stop: settings.stop_key }, controls.clone());
        let obey = move |key| if Some(key) == wanted.stop { controls.stop() } else { controls.toggle_pause() };
        match Listener::start(wanted, obey) {
            Ok(listener) => Self { hotkeys: listener.hotkeys, listener: Some(listener), failure: None },
            Err(cause) => Self { failure: Some(Warning::NoKeyboard { cause }), ..Self::default() },
        }
    }

    pub(super) fn hearing(&self) -> Hearing {
        self.listener.as_ref().map(|listener| listener.hearing.clone()).unwrap_or_default()
    }
}

#[cfg(not(feature = "desktop"))]
impl Keys {
    pub(crate) fn listen(_: &Target, _: &Settings, _: &Controls) -> Self {
        Self::default()
    }
}
