//! Posts a notification again and again, since the Wi-Fi may blink just when the player is needed.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::{Channel, DeliveryError, Notification};
use crate::device::Backoff;

const FIRST_RETRY: Duration = Duration::from_secs(1);
const LATEST_RETRY: Duration = Duration::from_secs(60);

/// It tries until the notification has arrived, is refused for good, or this is dropped.
pub(super) struct Retry {
    revisions: Sender<Notification>,
    /// One for each try.
    outcomes: Receiver<Result<(), DeliveryError>>,
}

impl Retry {
    pub(super) fn start(channel: Channel, mut notification: Notification) -> Self {
        let (revisions, revised) = mpsc::channel();
        let (tell, outcomes) = mpsc::channel();
        thread::spawn(move || {
            let mut backoff = Backoff::default();
            loop {
                let outcome = channel.deliver(&notification);
                let is_final = !outcome.as_ref().is_err_and(DeliveryError::may_pass);
                if tell.send(outcome).is_err() || is_final {
                    return;
                }
                match revised.recv_timeout(backoff.delay(FIRST_RETRY, LATEST_RETRY)) {
                    Ok(revision) => notification = revised.try_iter().last().unwrap_or(revision),
                    Err(RecvTimeoutError::Timeout) => backoff.on_failure(),
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self { revisions, outcomes }
    }

    /// Replaces the notification, unless it has arrived.
    pub(super) fn revise(&self, notification: Notification) {
        let _ = self.revisions.send(notification);
    }

    /// What comes of the next try.
    pub(super) fn next_outcome(&self, patience: Duration) -> Result<(), DeliveryError> {
        self.outcomes.recv_timeout(patience).unwrap_or(Err(DeliveryError::ServerSlow))
    }

    /// What has come of all the tries within `patience`.
    pub(super) fn last_outcome(&self, patience: Duration) -> Result<(), DeliveryError> {
        let deadline = Instant::now() + patience;
        let mut last = Err(DeliveryError::ServerSlow);
        while let Ok(outcome) = self.outcomes.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            last = outcome;
        }
        last
    }
}
