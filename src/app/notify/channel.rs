//! The three ways in which a notification is delivered.

use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use url::Url;

use super::Notification;
use crate::app::child::detached;
use crate::store::privacy::Secret;
use crate::store::settings::{CommandLine, Settings};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Channel {
    Url(Secret<Url>),
    Desktop,
    Command(Secret<CommandLine>),
}

/// None of these holds the address or the command, since they go into the log. A `cause` is what the system said.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "notify"), allow(dead_code, reason = "this build has only the command"))]
pub(crate) enum DeliveryError {
    NotBuiltIn,
    Unreachable {
        cause: String,
    },
    NotSecure,
    /// The server answered with this HTTP status.
    Refused(u16),
    ServerSlow,
    NoDesktop,
    CommandDidNotStart {
        cause: String,
    },
    CommandFailed {
        status: String,
    },
    CommandSlow,
}

impl DeliveryError {
    /// Whether another try of a post may succeed. A hotel's login page makes a connection insecure for a while.
    pub(super) fn may_pass(&self) -> bool {
        matches!(self, Self::Unreachable { .. } | Self::NotSecure | Self::ServerSlow | Self::Refused(408 | 429 | 500..))
    }
}

impl Channel {
    /// Those that the settings ask for.
    pub(super) fn all(settings: &Settings) -> impl Iterator<Item = Self> {
        let desktop = (settings.notify_desktop && cfg!(feature = "notify")).then_some(Self::Desktop);
        let (url, command) = (settings.notify_url.clone(), settings.notify_command.clone());
        [url.map(Self::Url), desktop, command.map(Self::Command)].into_iter().flatten()
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Url(_) => "the address",
            Self::Desktop => "the desktop",
            Self::Command(_) => "the command",
        }
    }

    pub(super) fn is_built_in(&self) -> bool {
        cfg!(feature = "notify") || matches!(self, Self::Command(_))
    }

    /// A delivery that takes longer goes on by itself. A command may well be an emulator, which has to stay.
    pub(super) fn deliver_within(&self, patience: Duration, notification: Notification) -> Result<(), DeliveryError> {
        let (channel, (done, outcome)) = (self.clone(), mpsc::channel());
        thread::spawn(move || done.send(channel.deliver(&notification)));
        outcome.recv_timeout(patience).unwrap_or(Err(match self {
            Self::Url(_) => DeliveryError::ServerSlow,
            Self::Desktop => DeliveryError::NoDesktop,
            Self::Command(_) => DeliveryError::CommandSlow,
        }))
    }

    pub(super) fn deliver(&self, notification: &Notification) -> Result<(), DeliveryError> {
        let delivered = match self {
            #[cfg(feature = "notify")]
            Self::Url(url) => super::web::post(&url.0, notification),
            #[cfg(feature = "notify")]
            Self::Desktop => super::desktop::show(notification),
            #[cfg(not(feature = "notify"))]
            Self::Url(_) | Self::Desktop => Err(DeliveryError::NotBuiltIn),
            Self::Command(command) => run(&command.0, notification),
        };
        let (kind, name) = (notification.kind.code(), self.name());
        match &delivered {
            Ok(()) => log::info!("the notification \"{kind}\" went to {name}"),
            Err(error) => log::info!("the notification \"{kind}\" did not reach {name}: {error:?}"),
        }
        delivered
    }
}

fn run(command: &CommandLine, Notification { kind, message }: &Notification) -> Result<(), DeliveryError> {
    let status = detached(&mut Command::new(&command.program))
        .args(&command.arguments)
        .envs([("ARROWBOT_EVENT", kind.code()), ("ARROWBOT_MESSAGE", message)])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .map_err(|error| DeliveryError::CommandDidNotStart { cause: error.to_string() })?;
    if status.success() { Ok(()) } else { Err(DeliveryError::CommandFailed { status: status.to_string() }) }
}
