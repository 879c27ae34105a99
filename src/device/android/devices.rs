//! The devices of an adb server, before one has been opened.

use std::io;

use super::adb::{Link, Server, trouble};
use super::choose::{self, ChoiceError};
use super::installs::Setup;
use super::listing::{self, ListedDevice, State};
use super::{Android, emulators};
use crate::device::Trouble;
use crate::english::printable;

pub(crate) struct Adb {
    server: Server,
    setup: Setup,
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

impl Adb {
    pub(crate) fn new(setup: Setup) -> Self {
        let server = Server::new(setup.port, setup.adb.clone(), setup.timeout);
        Self { server, setup, listed: Vec::new(), ready: Vec::new() }
    }

    /// Starts the server if need be, and has it connect to an address. With none, and no device, the emulators' ports are tried.
    pub(crate) fn connect(&self, serial: Option<&str>) -> Result<(), ChoiceError> {
        self.server.ensure_running().map_err(server_failed)?;
        if let Some(serial) = serial {
            return choose::connect_if_remote(&self.server, serial)
                .map_err(|error| ChoiceError::NotReady(trouble(&error)));
        }
        let listed = listing::list(&self.server).map_err(server_failed)?;
        if listed.iter().all(|device| device.state() == State::Offline) {
            emulators::connect_to_ports(&self.server, &self.setup.emulator_ports, &listed);
        }
        Ok(())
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

    /// Any other process that uses a device with these serials through the same server comes to one of these names.
    pub(crate) fn lock_names<'a>(&self, serials: impl Iterator<Item = &'a str>) -> Vec<String> {
        let mut names: Vec<String> =
            serials.map(|serial| format!("adb {} {}", self.setup.port, emulators::usual_serial(serial))).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Takes one screenshot, and starts nothing on the device.
    #[cfg(feature = "gui")]
    pub(crate) fn capture(&self, serial: &str) -> io::Result<crate::imaging::Frame> {
        super::Screenshots::default().capture(&Link::open(self.server.clone(), serial.to_owned())?)
    }

    pub(crate) fn open(self, serial: &str) -> Result<Android, Trouble> {
        let listed = self.listed.iter().find(|device| device.serial == serial);
        let name = listed.map_or_else(|| printable(serial), ListedDevice::name);
        Link::open(self.server, serial.to_owned())
            .and_then(|link| Android::open(link, name, self.setup))
            .map_err(|error| trouble(&error))
    }
}
