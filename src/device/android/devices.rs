//! The devices of an adb server, before one has been opened.

use std::io;

use super::adb::{Link, Server, trouble};
use super::choose::{self, ChoiceError};
use super::finder::Reserve;
use super::installs::Setup;
use super::listing::{self, ListedDevice, State};
use super::{Android, emulators, serials};
use crate::device::Trouble;
use crate::english::printable;

pub(crate) struct Adb {
    server: Server,
    pub(super) setup: Setup,
    listed: Vec<ListedDevice>,
    /// Telling devices apart runs a command on each, so it is done only when the list changes.
    ready: Vec<Vec<ListedDevice>>,
}

/// A server that drops the connection is being replaced, as by an emulator that is starting.
fn server_failed(error: io::Error) -> ChoiceError {
    match trouble(&error) {
        lasting @ (Trouble::NoAdbServer { .. } | Trouble::NotAdb | Trouble::Adb { .. }) => {
            ChoiceError::NoServer(lasting)
        }
        passing => ChoiceError::NotReady(passing),
    }
}

/// Every user can list the locks' files, so a phone's name has only a checksum of its serial.
pub(crate) fn lock_name(port: u16, serial: &str) -> String {
    if emulators::is_on_this_computer(serial) {
        return format!("adb {port} {}", emulators::usual_serial(serial));
    }
    let mut checksum = flate2::Crc::new();
    checksum.update(serial.as_bytes());
    format!("adb {port} {:08x}", checksum.sum())
}

impl Adb {
    pub(crate) fn new(setup: Setup) -> Self {
        let server = Server::new(setup.port, setup.adb.clone(), setup.timeout);
        Self { server, setup, listed: Vec::new(), ready: Vec::new() }
    }

    /// Starts the server if need be, and has it connect to an address. With none, and no device, the emulators' ports are tried.
    pub(crate) fn connect(&self, serial: Option<&str>) -> Result<(), ChoiceError> {
        if let Some(serial) = serial {
            serials::keep_private(serial, None);
        }
        self.server.ensure_running().map_err(server_failed)?;
        if let Some(serial) = serial {
            return choose::connect_if_remote(&self.server, serial)
                .map_err(|error| ChoiceError::NotReady(trouble(&error)));
        }
        let listed = listing::list(&self.server).map_err(server_failed)?;
        if listed.iter().all(|device| device.state() == State::Offline) {
            self.connect_to_emulators();
        }
        Ok(())
    }

    /// Has the server try the emulators' ports.
    pub(crate) fn connect_to_emulators(&self) {
        let Ok(listed) = listing::list(&self.server) else { return };
        let mut ports = self.setup.emulator_ports.clone();
        // With none, the player wants no port tried.
        if !ports.is_empty() {
            ports.extend(self.setup.bluestacks_settings.iter().flat_map(|file| emulators::bluestacks_ports(file)));
        }
        emulators::connect_to_ports(&self.server, &ports, &listed);
    }

    /// Each device that can be played, with all its entries in the list. It starts nothing, here or on a device.
    ///
    /// It fails if there is none, or none with the serial that is `asked` for.
    pub(crate) fn ready_devices(&mut self, asked: Option<&str>) -> Result<Vec<Vec<ListedDevice>>, ChoiceError> {
        let listed = listing::list(&self.server).map_err(server_failed)?;
        if listed != self.listed {
            self.ready = choose::ready_devices(&listed, |serial| choose::identify(&self.server, serial));
            self.listed = listed;
        }
        choose::check_one_is_ready(&self.listed, &self.ready, asked).map(|()| self.ready.clone())
    }

    /// What `ready_devices` found last.
    pub(super) fn latest_ready(&self) -> &[Vec<ListedDevice>] {
        &self.ready
    }

    /// All the serials that the device with this one had then.
    pub(super) fn serials_of(&self, serial: &str) -> Vec<String> {
        match self.ready.iter().find(|entries| entries.iter().any(|entry| entry.serial == serial)) {
            Some(entries) => entries.iter().map(|entry| entry.serial.clone()).collect(),
            None => vec![serial.to_owned()],
        }
    }

    /// That list in one line, for the log.
    pub(super) fn summary(&self) -> String {
        format!("[{}]", self.listed.iter().map(ListedDevice::to_string).collect::<Vec<String>>().join("; "))
    }

    pub(super) fn link(&self, serial: &str) -> io::Result<Link> {
        Link::open(self.server.clone(), serial.to_owned())
    }

    /// Any other process that uses a device with these serials through the same server comes to one of these names.
    pub(crate) fn lock_names<'a>(&self, serials: impl Iterator<Item = &'a str>) -> Vec<String> {
        let mut names: Vec<String> = serials.map(|serial| lock_name(self.setup.port, serial)).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Takes one screenshot, and starts nothing on the device.
    #[cfg(feature = "gui")]
    pub(crate) fn capture(&self, serial: &str) -> io::Result<crate::imaging::Frame> {
        super::Screenshots::default().capture(&self.link(serial)?)
    }

    /// `reserve` is for when the device comes back under another serial.
    pub(crate) fn open(self, serial: &str, reserve: Reserve) -> Result<Android, Trouble> {
        let listed = self.listed.iter().find(|device| device.serial == serial);
        let name = listed.map_or_else(|| printable(serial), ListedDevice::name);
        log::info!("adb lists {}", self.summary());
        self.link(serial).and_then(|link| Android::open(self, link, name, reserve)).map_err(|error| trouble(&error))
    }
}
