//! Opens the window or the adb device that the player asked for.

#[cfg(feature = "desktop")]
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::app::{Keys, Target, TargetError, discovery};
#[cfg(feature = "desktop")]
use crate::bot::Obstacle;
#[cfg(feature = "desktop")]
use crate::device::android::is_on_this_computer;
use crate::device::android::{ChoiceError, Reserve};
#[cfg(feature = "desktop")]
use crate::device::desktop::{self, Desktop, WindowSearch};
use crate::device::{Connection, Warning};
#[cfg(feature = "desktop")]
use crate::device::{DeviceError, Trouble};
use crate::games::SceneReader;
use crate::store::locks::{self, Holder, Lock, LockError};
use crate::store::settings::Settings;

/// What a target is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Looking,
    /// No other arrowbot may tap it meanwhile.
    Tapping,
}

/// Opens a target. It can be tried again and again, while the player opens the game.
///
/// It holds the keys and the target's locks, so it has to outlive the tapping.
pub(crate) struct Opener<'a> {
    target: Target,
    settings: &'a Settings,
    keys: Keys,
    #[cfg(feature = "desktop")]
    search: WindowSearch,
    accepts_any_screen: bool,
    purpose: Purpose,
    reservation: Arc<Mutex<Reservation>>,
    #[cfg(feature = "desktop")]
    emulator_lock: Option<Lock>,
    played_by: Option<Holder>,
}

impl<'a> Opener<'a> {
    pub(crate) fn new(target: Target, settings: &'a Settings, keys: Keys, purpose: Purpose) -> Self {
        Self {
            target,
            settings,
            keys,
            #[cfg(feature = "desktop")]
            search: WindowSearch::default(),
            accepts_any_screen: false,
            purpose,
            reservation: Arc::default(),
            #[cfg(feature = "desktop")]
            emulator_lock: None,
            played_by: None,
        }
    }

    /// What came up in opening, apart from what the device itself has to say.
    pub(in crate::app) fn warnings(&self) -> Vec<Warning> {
        lock(&self.reservation).failure.iter().chain(&self.keys.failure).cloned().collect()
    }

    /// From now on a window has to show a board to be taken, since an emulator that is starting has other windows first.
    pub(super) fn insist_on_a_board(&mut self) {
        #[cfg(feature = "desktop")]
        self.search.insist_on_a_board();
    }

    /// From now on a window is known by its name alone, since it may show any screen.
    pub(in crate::app) fn accept_any_screen(&mut self) {
        self.accepts_any_screen = true;
    }

    pub(crate) fn open(&mut self, game: &dyn SceneReader) -> Result<Box<dyn Connection>, TargetError> {
        match self.target.clone() {
            Target::Adb(serial) => self.open_android(serial.as_deref()),
            Target::Window(text) => self.open_window(text.as_deref(), game),
        }
    }

    /// The bot that is playing the target, which only an opener for looking gets to learn.
    pub(crate) fn played_by(&self) -> Option<Holder> {
        self.played_by.clone()
    }

    /// Says whether it takes over from a bot that crashed.
    fn reserve(&mut self, names: Vec<String>) -> Result<bool, Holder> {
        if self.purpose == Purpose::Tapping {
            return lock(&self.reservation).hold(names);
        }
        self.played_by = locks::holder(&locks::folder(), &names);
        Ok(false)
    }

    /// Nothing tells whether an emulator's window and an emulator over adb are the same game. So the bot in a window takes a
    /// lock that those over adb share.
    #[cfg(feature = "desktop")]
    fn reserve_emulator(&mut self, hold: fn(&Path, &str) -> Result<Lock, LockError>) -> Result<(), TargetError> {
        if self.purpose == Purpose::Looking || self.emulator_lock.is_some() {
            return Ok(());
        }
        match hold(&locks::folder(), &format!("emulators at {}", desktop::mouse_name())) {
            Ok(lock) => self.emulator_lock = Some(lock),
            Err(LockError::Taken(holder)) => return Err(TargetError::EmulatorInUse(holder)),
            // The target's own lock fails in the same way, and warns of it.
            Err(LockError::CannotLock(_)) => {}
        }
        Ok(())
    }

    fn open_android(&mut self, serial: Option<&str>) -> Result<Box<dyn Connection>, TargetError> {
        let mut adb = discovery::adb(self.settings)?;
        adb.connect(serial).map_err(TargetError::NoDevice)?;
        let found = discovery::choose_one(&discovery::devices(&mut adb, serial)?, &self.target)?;
        let serial = serial.or(found.serials().next()).unwrap_or_default();
        let in_use = |holder| TargetError::InUse { serial: Some(serial.to_owned()), holder };
        self.reserve(adb.lock_names(found.serials())).map_err(in_use)?;
        #[cfg(feature = "desktop")]
        if found.serials().any(is_on_this_computer) {
            self.reserve_emulator(locks::share)?;
        }
        let opened = adb.open(serial, self.reserve_later());
        Ok(Box::new(opened.map_err(|trouble| TargetError::NoDevice(ChoiceError::NotReady(trouble)))?))
    }

    /// The device's thread may outlive the run, and must then hold no lock.
    fn reserve_later(&self) -> Reserve {
        let (reservation, purpose) = (Arc::downgrade(&self.reservation), self.purpose);
        Box::new(move |names| {
            let Some(reservation) = reservation.upgrade() else { return false };
            purpose == Purpose::Looking || lock(&reservation).hold(names).is_ok()
        })
    }

    #[cfg(feature = "desktop")]
    fn open_window(&mut self, text: Option<&str>, game: &dyn SceneReader) -> Result<Box<dyn Connection>, TargetError> {
        let desktop = Desktop::connect().map_err(TargetError::Unusable)?;
        if self.purpose == Purpose::Tapping {
            desktop.check_clicks_are_safe(self.settings.allow_xwayland).map_err(TargetError::Unusable)?;
        }
        // Before the search, which may raise a window over the other bot's game.
        let reserved = self.reserve(vec![desktop::mouse_name()]);
        if reserved.map_err(|holder| TargetError::InUse { serial: None, holder })? {
            desktop.lift_abandoned_button();
        }
        if self.played_by.is_some() {
            self.search.leave_windows_alone();
        }
        let windows = if self.accepts_any_screen {
            discovery::windows_by_name(&desktop, &mut self.search, text)?
        } else {
            discovery::windows(&desktop, &mut self.search, text, game)?
        };
        let found = discovery::choose_one(&windows, &self.target)?;
        let window = found.target.window_id().and_then(|id| desktop.window_with_id(id));
        let window =
            window.ok_or(TargetError::NoBoard(Obstacle::Device(DeviceError::Unavailable(Trouble::WindowClosed))))?;
        if window.name.is_emulator() {
            self.reserve_emulator(locks::take)?;
        }
        log::info!("the display: {}", desktop.describe());
        Ok(Box::new(
            desktop
                .open(window, self.settings.window.as_deref(), self.keys.hearing())
                .map_err(TargetError::Unusable)?,
        ))
    }

    #[cfg(not(feature = "desktop"))]
    fn open_window(
        &mut self,
        _text: Option<&str>,
        _game: &dyn SceneReader,
    ) -> Result<Box<dyn Connection>, TargetError> {
        Err(TargetError::BuiltWithoutDesktop)
    }
}

fn lock(reservation: &Mutex<Reservation>) -> MutexGuard<'_, Reservation> {
    reservation.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a mouse or a device for one bot, until it is dropped.
#[derive(Default)]
struct Reservation {
    /// Each name, with `None` where the system could not lock it. Play then goes on without.
    locks: Vec<(String, Option<Lock>)>,
    failure: Option<Warning>,
}

impl Reservation {
    /// Holds these names from now on, and no others. Says whether one was last held by a bot that crashed.
    fn hold(&mut self, names: Vec<String>) -> Result<bool, Holder> {
        self.locks.retain(|(name, _)| names.contains(name));
        let mut follows_a_crash = false;
        for name in names {
            if self.locks.iter().any(|(held, _)| *held == name) {
                continue;
            }
            let lock = match locks::take(&locks::folder(), &name) {
                Ok(lock) => Some(lock),
                Err(LockError::Taken(holder)) => return Err(holder),
                Err(LockError::CannotLock(error)) => {
                    self.failure = Some(Warning::NoLock { folder: locks::folder(), cause: error.to_string() });
                    None
                }
            };
            follows_a_crash |= lock.as_ref().is_some_and(|lock| lock.follows_a_crash);
            self.locks.push((name, lock));
        }
        Ok(follows_a_crash)
    }
}
