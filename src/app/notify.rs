//! Sends notifications: to a web address, to the desktop and to the player's own command.

mod channel;
#[cfg(feature = "notify")]
mod desktop;
mod retry;
#[cfg(all(test, unix))]
mod tests;
#[cfg(feature = "notify")]
mod web;

use std::collections::HashSet;
use std::mem::discriminant;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

pub(crate) use channel::{Channel, DeliveryError};
use retry::Retry;
#[cfg(feature = "notify")]
pub(super) use web::system_tls;

use super::Controls;
use super::run_state::{Need, Wait};
use crate::bot::Ending;
use crate::device::inbox;
use crate::store::settings::Settings;

/// How long a delivery may hold up the next. It goes on after that, but is reported as slow.
pub(crate) const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notification {
    pub(crate) kind: Kind,
    /// Whole sentences, with nothing private in them.
    pub(crate) message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Waiting,
    NeedsPlayer,
    Resumed,
    /// A limit was reached.
    Finished,
    /// The run could not go on.
    Stopped,
    Test,
}

impl Kind {
    /// `None` where the player has ended the run, and needs no telling.
    pub(crate) fn of_ending(ending: &Ending) -> Option<Self> {
        ending.is_forced().then_some(Self::Stopped).or(ending.is_limit().then_some(Self::Finished))
    }

    pub(super) fn of_wait(wait: &Wait) -> Self {
        if wait.need == Need::Patience { Self::Waiting } else { Self::NeedsPlayer }
    }

    /// A name for programs, which stays the same from release to release.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::NeedsPlayer => "needs_player",
            Self::Resumed => "resumed",
            Self::Finished => "finished",
            Self::Stopped => "stopped",
            Self::Test => "test",
        }
    }
}

/// Delivers on a thread of its own, one after another. So a phone is told before a command puts the computer to sleep.
pub(super) struct Notifier {
    channels: Vec<Channel>,
    /// `None` once it has finished.
    queue: Option<Sender<Job>>,
    /// The first failure of each kind.
    failures: Receiver<DeliveryError>,
}

enum Job {
    Deliver(Channel, Notification),
    Revise(Notification),
}

fn deliver_in_turn(jobs: Receiver<Job>, report: &inbox::Sender<DeliveryError>, last_patience: Duration) {
    let mut failed = HashSet::new();
    // The latest post. The next one outdates it, and so does the end of the run.
    let mut post: Option<Retry> = None;
    for job in jobs {
        let (channel, notification) = match job {
            Job::Deliver(channel, notification) => (channel, notification),
            Job::Revise(notification) => {
                if let Some(post) = &post {
                    post.revise(notification);
                }
                continue;
            }
        };
        let delivered = match (&channel, notification.kind) {
            (Channel::Url(_), Kind::Finished | Kind::Stopped) => {
                post.insert(Retry::start(channel.clone(), notification)).last_outcome(last_patience)
            }
            (Channel::Url(_), _) => post.insert(Retry::start(channel.clone(), notification)).next_outcome(PATIENCE),
            _ => channel.deliver_within(PATIENCE, notification),
        };
        // Many desktops have no notifications, and the player did not ask for those. The log has it.
        if let Err(error) = delivered
            && channel != Channel::Desktop
            && failed.insert(discriminant(&error))
        {
            report.send(error);
        }
    }
}

impl Notifier {
    /// A run's last post is tried for `last_patience`. A failure wakes the thread that calls this.
    pub(super) fn start(settings: &Settings, last_patience: Duration) -> Self {
        let (queue, jobs) = mpsc::channel();
        let (report, failures) = inbox::channel();
        // Report a channel that this build lacks at the start, and not at the first notification in the night.
        let (channels, missing): (Vec<Channel>, Vec<Channel>) = Channel::all(settings).partition(Channel::is_built_in);
        if !missing.is_empty() {
            report.send(DeliveryError::NotBuiltIn);
        }
        thread::spawn(move || deliver_in_turn(jobs, &report, last_patience));
        Self { channels, queue: Some(queue), failures }
    }

    /// Has this sent in place of a post that has not got through yet, if there is one.
    pub(super) fn revise(&self, notification: Notification) {
        self.enqueue(Job::Revise(notification));
    }

    fn enqueue(&self, job: Job) {
        if let Some(queue) = &self.queue {
            // The thread listens for as long as this end is open.
            let _ = queue.send(job);
        }
    }

    /// To the desktop and the phone.
    pub(super) fn tell_player(&self, notification: &Notification) {
        self.send(notification, |channel| !matches!(channel, Channel::Command(_)));
    }

    /// For a player who is at the computer.
    pub(super) fn show_on_desktop(&self, notification: &Notification) {
        self.send(notification, |channel| matches!(channel, Channel::Desktop));
    }

    pub(super) fn run_command(&self, notification: &Notification) {
        self.send(notification, |channel| matches!(channel, Channel::Command(_)));
    }

    fn send(&self, notification: &Notification, is_wanted: fn(&&Channel) -> bool) {
        for channel in self.channels.iter().filter(is_wanted) {
            self.enqueue(Job::Deliver(channel.clone(), notification.clone()));
        }
    }

    pub(super) fn take_failures(&self) -> Vec<DeliveryError> {
        self.failures.try_iter().collect()
    }

    /// Waits for what is queued, since the process may end next, and returns its failures. Stop ends the wait.
    pub(super) fn finish(&mut self, controls: &Controls) -> Vec<DeliveryError> {
        let mut failures = self.take_failures();
        self.queue = None;
        while let Ok(failure) = controls.receive(&self.failures, Duration::MAX) {
            failures.push(failure);
        }
        failures
    }
}

/// Sends a test on each channel that the settings have, and says what came of each.
pub(crate) fn send_test(settings: &Settings) -> Vec<(Channel, Result<(), DeliveryError>)> {
    let message = "This is a test. arrowbot will tell you here when it waits, needs you or has ended.".to_owned();
    let test = Notification { kind: Kind::Test, message };
    Channel::all(settings).map(|channel| (channel.clone(), channel.deliver_within(PATIENCE, test.clone()))).collect()
}
