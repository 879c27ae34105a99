//! Looks at the devices of an adb server that is running already. It starts nothing, here or on a device.

use super::adb::{Link, Server};
use super::choose::{self, ChoiceError};
use super::failures::trouble;
use super::installs::Setup;
use super::listing::{self, ListedDevice};
use super::screencap::Screenshots;
use crate::device::{DeviceError, Trouble};
use crate::imaging::Frame;

pub(crate) struct DeviceMonitor {
    server: Server,
    listed: Vec<ListedDevice>,
    /// Telling devices apart runs a command on each, so it is done only when the list changes.
    serials: Result<Vec<Vec<String>>, Trouble>,
}

impl DeviceMonitor {
    pub(crate) fn new(setup: &Setup) -> Self {
        let server = Server::new(setup.port, setup.adb.clone(), setup.timeout);
        Self { server, listed: Vec::new(), serials: Ok(Vec::new()) }
    }

    /// Those of each device that can be played, with the usual one first. It fails if some are listed, and none is ready.
    pub(crate) fn serials(&mut self) -> Result<Vec<Vec<String>>, Trouble> {
        let listed = listing::list(&self.server).unwrap_or_default();
        if listed != self.listed {
            let ready = choose::ready_devices(&listed, |serial| choose::identify(&self.server, serial));
            let serials_of = |entries: &Vec<&ListedDevice>| entries.iter().map(|entry| entry.serial.clone()).collect();
            self.serials = match ready.is_empty().then(|| choose::why_none(&listed, None)) {
                Some(ChoiceError::NotReady(trouble)) => Err(trouble),
                _ => Ok(ready.iter().map(serials_of).collect()),
            };
            self.listed = listed;
        }
        self.serials.clone()
    }

    pub(crate) fn capture(&self, serial: &str) -> Result<Frame, DeviceError> {
        let link = Link::open(self.server.clone(), serial.to_owned());
        link.and_then(|link| Screenshots::default().capture(&link))
            .map_err(|error| DeviceError::Unavailable(trouble(&error)))
    }
}
