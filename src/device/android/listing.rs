//! The server's list of devices.

use std::fmt;
use std::io;

use super::adb::Server;
use super::serials;
use crate::english::printable;

/// The word that each of adb's states begins with. "no" is for "no permissions".
const STATES: [&str; 14] = [
    "device",
    "offline",
    "connecting",
    "unauthorized",
    "authorizing",
    "no",
    "bootloader",
    "recovery",
    "rescue",
    "sideload",
    "host",
    "detached",
    "unknown",
    "any",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListedDevice {
    pub(crate) serial: String,
    /// The state, and then the model and the like.
    pub(super) details: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Ready,
    Unauthorized,
    Offline,
    Other,
}

pub(super) fn list(server: &Server) -> io::Result<Vec<ListedDevice>> {
    let listed = parse(&server.ask("host:devices-l")?);
    for device in &listed {
        serials::keep_private(&device.serial, device.model().as_deref());
    }
    Ok(listed)
}

pub(super) fn parse(listing: &str) -> Vec<ListedDevice> {
    listing.lines().filter_map(ListedDevice::parse).collect()
}

impl ListedDevice {
    /// A wireless serial can hold a space, so the line is split before its last word that is a state.
    fn parse(line: &str) -> Option<Self> {
        let line = line.trim();
        let splits = || line.match_indices([' ', '\t']).map(|(at, _)| (&line[..at], &line[at + 1..]));
        let begins_with_state = |rest: &str| rest.split([' ', '\t']).next().is_some_and(|word| STATES.contains(&word));
        let (serial, details) = splits().rfind(|(_, rest)| begins_with_state(rest)).or_else(|| splits().next())?;
        Some(Self { serial: serial.trim().to_owned(), details: details.trim().to_owned() })
    }

    fn model(&self) -> Option<String> {
        let model = self.details.split_whitespace().find_map(|detail| detail.strip_prefix("model:"));
        // adb writes a space as an underscore.
        model.filter(|model| !model.is_empty()).map(|model| printable(&model.replace('_', " ")))
    }

    /// Its model and its serial, such as "Pixel 8 (R58M)". Emulators often share a model.
    pub(crate) fn name(&self) -> String {
        printable(&self.model().map_or_else(|| self.serial.clone(), |model| format!("{model} ({})", self.serial)))
    }

    pub(super) fn state(&self) -> State {
        match self.details.split_whitespace().next() {
            Some("device") => State::Ready,
            Some("unauthorized" | "authorizing") => State::Unauthorized,
            Some("offline" | "connecting") => State::Offline,
            _ => State::Other,
        }
    }
}

impl fmt::Display for ListedDevice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}  {}", printable(&self.serial), printable(&self.details))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_line_gives_its_serial_and_state() {
        let wireless = "adb-R58M-x1 (2)._adb-tls-connect._tcp";
        for (line, serial, state) in [
            ("R58M                   device usb:1-1 product:a device:b transport_id:1", "R58M", State::Ready),
            ("R58M                   device 1-1 product:a", "R58M", State::Ready),
            (&format!("{wireless} device product:a device:b"), wireless, State::Ready),
            ("my device 2\toffline", "my device 2", State::Offline),
            ("(no serial number)     unauthorized usb:1-1", "(no serial number)", State::Unauthorized),
            ("A   no permissions (are your udev rules wrong?); see [its manual] usb:1-1", "A", State::Other),
            ("A   hibernating", "A", State::Other),
        ] {
            let listed = ListedDevice::parse(line).unwrap();
            assert_eq!((&listed.serial[..], listed.state()), (serial, state), "{line}");
        }
        assert_eq!(parse("\n"), []);
    }

    #[test]
    fn a_device_is_named_by_its_model_if_adb_knows_that() {
        let names: Vec<String> =
            parse("A device product:b model:Pixel_8 device:c\nB unauthorized").iter().map(ListedDevice::name).collect();
        assert_eq!(names, ["Pixel 8 (A)", "B"]);
    }
}
