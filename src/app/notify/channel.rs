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
        thread::spawn(move || {
            let delivered = channel.deliver(&notification);
            let (kind, name) = (notification.kind.code(), channel.name());
            match &delivered {
                Ok(()) => log::info!("the notification \"{kind}\" went to {name}"),
                Err(error) => log::info!("the notification \"{kind}\" did not reach {name}: {error:?}"),
            }
            done.send(delivered)
        });
        outcome.recv_timeout(patience).unwrap_or(Err(match self {
            Self::Url(_) => DeliveryError::ServerSlow,
            Self::Desktop => DeliveryError::NoDesktop,
            Self::Command(_) => DeliveryError::CommandSlow,
        }))
    }

    fn deliver(&self, notification: &Notification) -> Result<(), DeliveryError> {
        match self {
            #[cfg(feature = "notify")]
            Self::Url(url) => post(&url.0, &notification.message),
            #[cfg(feature = "notify")]
            Self::Desktop => show_on_desktop(&notification.message),
            #[cfg(not(feature = "notify"))]
            Self::Url(_) | Self::Desktop => Err(DeliveryError::NotBuiltIn),
            Self::Command(command) => run(&command.0, notification),
        }
    }
}

#[cfg(feature = "notify")]
fn post(url: &Url, message: &str) -> Result<(), DeliveryError> {
    use ureq::Error;
    use ureq::tls::{RootCerts, TlsConfig, TlsProvider};

    const TIMEOUT: Duration = Duration::from_secs(30);
    let tls = TlsConfig::builder().provider(TlsProvider::NativeTls).root_certs(RootCerts::PlatformVerifier).build();
    let request = ureq::post(url.as_str()).header("Title", "arrowbot").content_type("text/plain; charset=utf-8");
    // Following a redirect would turn the POST into a GET, which succeeds and delivers nothing.
    let request = request.config().tls_config(tls).max_redirects(0).http_status_as_error(false).proxy(None);
    match request.timeout_global(Some(TIMEOUT)).build().send(message) {
        Ok(answer) if answer.status().is_success() => Ok(()),
        Ok(answer) => Err(DeliveryError::Refused(answer.status().as_u16())),
        Err(Error::Timeout(_)) => Err(DeliveryError::ServerSlow),
        Err(Error::NativeTls(_) | Error::Tls(_)) => Err(DeliveryError::NotSecure),
        Err(error @ (Error::Io(_) | Error::HostNotFound)) => {
            Err(DeliveryError::Unreachable { cause: error.into_io().to_string() })
        }
        // The others may quote the address.
        Err(_) => Err(DeliveryError::Unreachable { cause: "no web server answers".to_owned() }),
    }
}

#[cfg(feature = "notify")]
fn show_on_desktop(message: &str) -> Result<(), DeliveryError> {
    // Linux's desktops read the text as markup.
    let body =
        if cfg!(target_os = "linux") { message.replace('&', "&amp;").replace('<', "&lt;") } else { message.to_owned() };
    let shown = notify_rust::Notification::new().appname("arrowbot").summary("arrowbot").body(&body).show();
    shown.map(drop).map_err(|_| DeliveryError::NoDesktop)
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
