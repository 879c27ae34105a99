//! Tells which entries in the server's list are one device, and why none can be played.

use std::io;

use super::adb::{Link, SHORT_OUTPUT, Server, trouble};
use super::emulators::usual_serial;
use super::listing::{ListedDevice, State};
use crate::device::Trouble;

/// Prints what tells a running Android from every other. Containers share a boot, so their network is named too.
pub(super) const BOOT_COMMAND: &str = "cat /proc/sys/kernel/random/boot_id; readlink /proc/self/ns/net";
const BOOT_ID_LENGTH: usize = 36;

/// Why there is no device to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ChoiceError {
    NoServer(Trouble),
    NoDevice,
    NoSuchSerial { serial: String, listed: Vec<ListedDevice> },
    NotReady(Trouble),
}

/// What a ready device answers when it is asked which running Android it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Boot {
    Known(String),
    Unknown,
    /// It takes no commands, like BlueStacks with its adb switched off.
    Closed,
}

pub(super) fn is_boot_id(word: &str) -> bool {
    word.len() == BOOT_ID_LENGTH && word.chars().all(|digit| digit.is_ascii_hexdigit() || digit == '-')
}

pub(super) fn identify(server: &Server, serial: &str) -> Boot {
    match Link::open(server.clone(), serial.to_owned()).and_then(|link| link.run(BOOT_COMMAND, SHORT_OUTPUT)) {
        Ok(output) => {
            let text = output.text();
            if text.split_whitespace().any(is_boot_id) { Boot::Known(text) } else { Boot::Unknown }
        }
        Err(error) if trouble(&error) == Trouble::AdbSwitchedOff => Boot::Closed,
        Err(_) => Boot::Unknown,
    }
}

/// The devices that can be played, each with all its entries in the list.
pub(super) fn ready_devices(listed: &[ListedDevice], identify: impl Fn(&str) -> Boot) -> Vec<Vec<ListedDevice>> {
    let mut ready: Vec<&ListedDevice> = listed.iter().filter(|device| device.state() == State::Ready).collect();
    // A name comes before an address, which is likelier to change. The pace is remembered by it.
    ready.sort_by_key(|device| (device.serial.contains(':'), &device.serial));
    let is_console = |device: &ListedDevice| device.serial.starts_with("emulator-");
    let mut devices: Vec<(Boot, Vec<&ListedDevice>)> = Vec::new();
    for &entry in &ready {
        let boot = if ready.len() > 1 { identify(&entry.serial) } else { Boot::Unknown };
        let is_same = |(other, entries): &&mut (Boot, Vec<&ListedDevice>)| match (&boot, other) {
            // Emulators that were resumed from one snapshot share a boot, but each has a console of its own.
            _ if is_console(entry) && entries.iter().any(|other| is_console(other)) => false,
            (Boot::Known(own), Boot::Known(other)) => own == other,
            _ => entries.iter().any(|other| usual_serial(&other.serial) == usual_serial(&entry.serial)),
        };
        if boot == Boot::Closed {
            continue;
        }
        match devices.iter_mut().find(is_same) {
            Some((_, entries)) => entries.push(entry),
            None => devices.push((boot, vec![entry])),
        }
    }
    devices.into_iter().map(|(_, entries)| entries.into_iter().cloned().collect()).collect()
}

pub(super) fn check_one_is_ready(
    listed: &[ListedDevice],
    ready: &[Vec<ListedDevice>],
    asked: Option<&str>,
) -> Result<(), ChoiceError> {
    let is_meant = |device: &&ListedDevice| asked.is_none_or(|serial| device.serial == serial);
    if ready.iter().flatten().any(|device| is_meant(&device)) {
        return Ok(());
    }
    // An offline entry is often only left over, so any other has more to say.
    Err(match (listed.iter().filter(is_meant).min_by_key(|device| device.state() == State::Offline), asked) {
        (Some(device), _) => ChoiceError::NotReady(why_not_ready(device)),
        (None, Some(serial)) if !listed.is_empty() => {
            ChoiceError::NoSuchSerial { serial: serial.to_owned(), listed: listed.to_vec() }
        }
        (None, _) => ChoiceError::NoDevice,
    })
}

fn why_not_ready(device: &ListedDevice) -> Trouble {
    match device.state() {
        // A ready device is passed over only when it takes no commands.
        State::Ready => Trouble::AdbSwitchedOff,
        State::Unauthorized => Trouble::Unauthorized,
        State::Offline => Trouble::Offline,
        State::Other => Trouble::NotReady { state: device.details.clone() },
    }
}

/// Has the server connect to a serial of the form HOST:PORT.
pub(super) fn connect_if_remote(server: &Server, serial: &str) -> io::Result<()> {
    if serial.rsplit_once(':').is_none_or(|(_, port)| port.parse::<u16>().is_err()) {
        return Ok(());
    }
    // A failure is also OKAY, and only the text tells.
    match server.ask(&format!("host:connect:{serial}"))?.trim() {
        answer if answer.starts_with("connected to") || answer.starts_with("already connected to") => Ok(()),
        answer if answer.starts_with("failed to authenticate") => Err(Trouble::Unauthorized.into()),
        answer => Err(Trouble::CannotConnect { answer: answer.to_owned() }.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::android::listing;

    /// The devices say who they are after `is:` in their entry, or not at all.
    fn serials(listing: &str, asked: Option<&str>) -> Result<Vec<Vec<String>>, ChoiceError> {
        let listed = listing::parse(listing);
        let identify = |serial: &str| {
            let entry = listed.iter().find(|entry| entry.serial == serial).unwrap();
            match entry.details.split_once("is:") {
                Some((_, "closed")) => Boot::Closed,
                Some((_, name)) => Boot::Known(name.to_owned()),
                None => Boot::Unknown,
            }
        };
        let ready = ready_devices(&listed, identify);
        check_one_is_ready(&listed, &ready, asked)?;
        Ok(ready.into_iter().map(|entries| entries.into_iter().map(|entry| entry.serial).collect()).collect())
    }

    #[test]
    fn one_device_is_found_however_it_is_listed() {
        for (listing, serial) in [
            ("R58M  device usb:1-1 model:SM_G973F\n", "R58M"),
            ("127.0.0.1:5555 device\nemulator-5554\tdevice\n", "emulator-5554"),
            ("emulator-5556 offline\nemulator-5554 device", "emulator-5554"),
            ("emulator-5554 offline\n127.0.0.1:5555 device", "127.0.0.1:5555"),
            ("127.0.0.1:7555 device\n127.0.0.1:16384 device", "127.0.0.1:16384"),
            ("127.0.0.1:16416 device is:a\nemulator-5556 device is:a", "emulator-5556"),
            ("adb-R58M (2)._tcp device is:a\nR58M device is:a", "R58M"),
            ("emulator-5554 device is:closed\nR58M device is:a", "R58M"),
        ] {
            let [only] = &serials(listing, None).unwrap()[..] else { panic!("{listing}") };
            assert_eq!(only[0], serial, "{listing}");
        }
    }

    #[test]
    fn a_device_that_is_asked_for_comes_with_its_other_serials() {
        let listing =
            "127.0.0.1:5555 device is:a\nemulator-5554 device is:a\n127.0.0.1:7555 device is:a\nB device is:b";
        assert_eq!(
            serials(listing, Some("127.0.0.1:7555")).unwrap()[1],
            ["emulator-5554", "127.0.0.1:5555", "127.0.0.1:7555"]
        );
    }

    #[test]
    fn devices_that_differ_are_several_whatever_their_ports() {
        for listing in [
            "A device\nB device\nC offline",
            "127.0.0.1:7555 device is:a\n127.0.0.1:16384 device is:b",
            "emulator-5554 device is:a\nemulator-5556 device is:a",
        ] {
            assert_eq!(serials(listing, None).unwrap().len(), 2);
        }
    }

    #[test]
    fn the_most_telling_trouble_is_named() {
        for (listing, asked, expected) in [
            ("A offline\nB unauthorized", None, Trouble::Unauthorized),
            ("A offline\nB device", Some("A"), Trouble::Offline),
            ("A no permissions", None, Trouble::NotReady { state: "no permissions".into() }),
            ("emulator-5554 device is:closed\n127.0.0.1:5555 device is:closed", None, Trouble::AdbSwitchedOff),
        ] {
            assert_eq!(serials(listing, asked), Err(ChoiceError::NotReady(expected)), "{listing}");
        }
        assert_eq!(serials("", Some("B")), Err(ChoiceError::NoDevice));
        assert!(matches!(serials("A device", Some("B")), Err(ChoiceError::NoSuchSerial { .. })));
    }
}
