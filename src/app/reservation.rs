//! Keeps a mouse or a device for one bot.

use crate::device::Warning;
use crate::store::locks::{self, Holder, Lock, LockError};

/// Holds until it is dropped.
#[derive(Default)]
pub(super) struct Reservation {
    /// Each name, with `None` where the system could not lock it. Play then goes on without.
    locks: Vec<(String, Option<Lock>)>,
    pub(super) failure: Option<Warning>,
}

impl Reservation {
    /// Holds these names from now on, and no others. Says whether one was last held by a bot that crashed.
    pub(super) fn hold(&mut self, names: Vec<String>) -> Result<bool, Holder> {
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
