//! Picks the device from those that the server lists, and tells its troubles apart.

use std::io::{self, ErrorKind};

use super::adb::Server;
use crate::device::Trouble;

const NO_DEVICE: &str = "adb sees no device. Plug in the phone with USB debugging on, or switch on adb in the emulator's \
                         settings and give its address, as in `--adb 127.0.0.1:5555`";

/// The serial of the device asked for, or of the only one.
pub(super) fn device(server: &Server, asked: Option<&str>) -> Result<String, String> {
    let listing = || {
        server.ensure_running()?;
        asked.map_or(Ok(()), |serial| connect_if_remote(server, serial))?;
        server.ask("host:devices-l")
    };
    pick(&listing().map_err(|error| trouble(&error).to_string())?, asked)
}

fn pick(listing: &str, asked: Option<&str>) -> Result<String, String> {
    let all: Vec<(&str, &str)> = listing
        .lines()
        .filter_map(|line| line.split_once(char::is_whitespace))
        .map(|(serial, rest)| (serial, rest.trim()))
        .collect();
    let is_wanted = |serial: &str| match asked {
        Some(asked) => serial == asked,
        None => !all.iter().any(|(other, state)| state.starts_with("device") && is_second_name(serial, other)),
    };
    let wanted: Vec<&(&str, &str)> = all.iter().filter(|(serial, _)| is_wanted(serial)).collect();
    let list = || all.iter().map(|(serial, details)| format!("\n  {serial}  {details}")).collect::<String>();
    match (&wanted[..], asked) {
        ([(serial, state)], _) => match state.split_whitespace().next() {
            Some("device") => Ok((*serial).to_owned()),
            Some("unauthorized" | "authorizing") => Err(Trouble::Unauthorized.to_string()),
            Some("offline" | "connecting") => Err(Trouble::Offline.to_string()),
            _ => Err(format!(
                "the device is not ready ({state}); start Android on it, and check that this computer may use it"
            )),
        },
        _ if all.is_empty() => Err(NO_DEVICE.to_owned()),
        (_, Some(asked)) => {
            Err(format!("adb has no device {asked}; choose one of these with `--adb SERIAL`:{}", list()))
        }
        (_, None) => Err(format!("adb sees several devices; choose one with `--adb SERIAL`:{}", list())),
    }
}

/// An emulator is named after its console port, and may be listed again under the port after it.
fn is_second_name(serial: &str, first: &str) -> bool {
    let port = |text: Option<&str>| text?.parse::<u32>().ok();
    let local = port(serial.strip_prefix("127.0.0.1:").or(serial.strip_prefix("localhost:")));
    local
        .zip(port(first.strip_prefix("emulator-")))
        .is_some_and(|(local, console)| local.checked_sub(1) == Some(console))
}

/// Has the server connect to a serial of the form HOST:PORT.
pub(super) fn connect_if_remote(server: &Server, serial: &str) -> io::Result<()> {
    if serial.rsplit_once(':').is_none_or(|(_, port)| port.parse::<u16>().is_err()) {
        return Ok(());
    }
    // A failure is also OKAY, and only the text tells.
    match server.ask(&format!("host:connect:{serial}"))?.trim() {
        answer if answer.starts_with("connected to") || answer.starts_with("already connected to") => Ok(()),
        answer if answer.starts_with("failed to authenticate") => Err(io::Error::other("unauthorized")),
        answer => Err(io::Error::other(format!(
            "{answer}; check the address, and that adb is switched on in the emulator's settings"
        ))),
    }
}

/// adb's own refusals arrive as errors of the kind `Other`, and only their texts tell them apart.
pub(super) fn trouble(error: &io::Error) -> Trouble {
    let cause = error.to_string();
    match error.kind() {
        ErrorKind::TimedOut | ErrorKind::WouldBlock => Trouble::NoAnswer,
        ErrorKind::Other if cause.contains("unauthorized") => Trouble::Unauthorized,
        ErrorKind::Other if cause.contains("device offline") => Trouble::Offline,
        ErrorKind::Other if cause.starts_with("device ") && cause.ends_with("not found") => {
            Trouble::DeviceMissing { cause }
        }
        ErrorKind::Other if cause != "closed" => Trouble::Adb { cause },
        _ => Trouble::ConnectionDropped { cause },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_only_device_is_taken_even_when_listed_twice() {
        assert_eq!(pick("R58M  device usb:1-1 model:SM_G973F\n", None).unwrap(), "R58M");
        assert_eq!(pick("127.0.0.1:5555 device\nemulator-5554\tdevice\n", None).unwrap(), "emulator-5554");
        assert_eq!(
            pick("127.0.0.1:5555 device\nemulator-5554\tdevice\n", Some("127.0.0.1:5555")).unwrap(),
            "127.0.0.1:5555"
        );
    }

    #[test]
    fn each_trouble_has_its_next_step() {
        for (listing, asked, expected) in [
            ("", None, "USB debugging on"),
            ("A unauthorized", None, "accept its question"),
            ("A offline", None, "plug it in again"),
            ("A no permissions (udev)", None, "may use it"),
            ("A device\nB device", None, "`--adb SERIAL`:\n  A  device\n  B  device"),
            ("A device", Some("B"), "no device B"),
        ] {
            let message = pick(listing, asked).unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
    }
}
