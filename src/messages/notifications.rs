//! Why a notification did not arrive, and where one did.

use crate::app::notify::{Channel, DeliveryError, PATIENCE};
use crate::messages::Explain;
use crate::problem::{Fix, Problem};

impl Explain for DeliveryError {
    fn problem(&self) -> Problem {
        let unsent = |cause: &str, advice: &str| Problem::new(format!("a notification was not sent: {cause}"), advice);
        let seconds = PATIENCE.as_secs();
        match self {
            Self::NotBuiltIn => Problem::new(
                "this arrowbot was built without its `notify` feature, so it sends nothing to your address",
                "Install the full one, or have `notify_command` send it.",
            ),
            Self::Unreachable { cause } => unsent(
                &format!("its server cannot be reached ({cause})"),
                "Check the address, and that this computer is online.",
            ),
            Self::NotSecure => unsent(
                "no secure connection to its server could be made",
                "Check the address, this computer's date, and the server's certificate.",
            ),
            Self::Refused(status) => unsent(
                &format!("its server answered with status {status}"),
                match status {
                    300..=399 => "The address has moved, so give the new one. It may begin with https.",
                    401 | 403 => "The server wants a password, as in https://name:password@server/topic.",
                    429 | 500.. => "The server is busy or down, so try again later.",
                    _ => "Check the address. For ntfy it ends with your topic.",
                },
            ),
            Self::ServerSlow => Problem::new(
                format!("a notification may not have arrived: its server gave no answer in {seconds} s"),
                "Check the address, and that this computer is online.",
            ),
            Self::NoDesktop => {
                Problem::new("this desktop shows no notification", "Check the system's settings for them.")
                    .with_fix("To do without,", Fix::Set("notify_desktop", "false"))
            }
            Self::CommandDidNotStart { cause } => Problem::new(
                format!("your `notify_command` cannot be started ({cause})"),
                "Give the program's whole path first in its list, and each argument apart.",
            ),
            Self::CommandFailed { status } => Problem::new(
                format!("your `notify_command` failed ({status})"),
                "Run it in a terminal, to see what it says.",
            ),
            Self::CommandSlow => Problem::new(
                format!("your `notify_command` has not ended after {seconds} s"),
                "It is left running. If it should have ended, run it in a terminal to see why.",
            ),
        }
    }
}

/// That a test has been delivered on it.
impl Explain for Channel {
    fn problem(&self) -> Problem {
        Problem::fact(match self {
            Self::Url(_) => "the test was sent to your address",
            Self::Desktop => "the test was sent to this computer's notifications",
            Self::Command(_) => "your `notify_command` has run",
        })
    }
}
