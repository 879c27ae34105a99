//! Finds the device in play again, under its own serial or another, by the rule in `identity`.

use std::io;
use std::time::{Duration, SystemTime};

use super::adb::{Link, SHORT_OUTPUT, trouble};
use super::choose;
use super::devices::Adb;
use super::emulators::is_on_this_computer;
use super::listing::ListedDevice;
use crate::device::Trouble;
use crate::device::identity::{Fingerprint, Follower, Identity, Missing};

/// Prints a `Fingerprint`, and the id of this start of Android.
pub(super) const FINGERPRINT_COMMAND: &str = "getprop ro.serialno; getprop ro.product.model; \
    getprop ro.boot.qemu.avd_name; cat /proc/sys/kernel/random/boot_id; settings get secure android_id";
pub(super) const UPTIME_COMMAND: &str = "cat /proc/uptime";
/// How far a device's uptime may run ahead of this computer's clock.
const CLOCKS_DIFFER: Duration = Duration::from_secs(2);

/// Takes the locks with these names in place of those that it held. It is false if another bot has one, or the run is over.
pub(crate) type Reserve = Box<dyn FnMut(Vec<String>) -> bool + Send>;

pub(super) struct Finder {
    adb: Adb,
    reserve: Reserve,
    follower: Follower,
    own: Answer,
    /// What the other entries in the list have answered, so that they are not asked at each attempt.
    others: Vec<(ListedDevice, Answer)>,
    /// Since the device was last found.
    attempts: u32,
}

/// What a device says of itself.
#[derive(Clone)]
struct Answer {
    fingerprint: Fingerprint,
    boot_id: Option<String>,
}

/// A device that is ready.
struct Candidate {
    entries: Vec<ListedDevice>,
    answer: Option<Answer>,
}

fn ask(link: &Link) -> io::Result<Answer> {
    let output = link.run(FINGERPRINT_COMMAND, SHORT_OUTPUT)?;
    let text = String::from_utf8_lossy(&output.stdout);
    let mut lines = text.lines().map(|line| line.trim().to_owned());
    let [serial_number, model, virtual_device] = [(); 3].map(|()| lines.next().unwrap_or_default());
    // Either of the last two commands may fail, so their lines are known by their form.
    let rest: Vec<String> = lines.collect();
    let boot_id = rest.iter().find(|line| choose::is_boot_id(line)).cloned();
    let android_id = rest.into_iter().find(|line| u64::from_str_radix(line, 16).is_ok());
    Ok(Answer { fingerprint: Fingerprint { serial_number, model, virtual_device, android_id }, boot_id })
}

fn identity_of(link: &Link, answer: &Answer) -> Identity {
    Identity::Device { serials: vec![link.serial.clone()], fingerprint: Some(answer.fingerprint.clone()) }
}

impl Candidate {
    fn serial(&self) -> &str {
        &self.entries[0].serial
    }

    fn identity(&self) -> Identity {
        let serials = self.entries.iter().map(|entry| entry.serial.clone()).collect();
        Identity::Device { serials, fingerprint: self.answer.as_ref().map(|answer| answer.fingerprint.clone()) }
    }
}

impl Finder {
    /// `adb` has just listed its devices, and `link` leads to the one in play.
    pub(super) fn new(adb: Adb, link: &Link, reserve: Reserve) -> io::Result<Self> {
        let own = ask(link)?;
        let follower = Follower::new(identity_of(link, &own), None);
        let mut finder = Self { adb, reserve, follower, own, others: Vec::new(), attempts: 0 };
        let others = finder.candidates_besides(&finder.adb.serials_of(&link.serial));
        finder.follower.set_neighbours(&others.iter().map(Candidate::identity).collect::<Vec<Identity>>());
        Ok(finder)
    }

    /// Whether Android had not finished starting when it was last asked.
    pub(super) fn knows_too_little(&self) -> bool {
        self.own.fingerprint.android_id.is_none()
    }

    /// One attempt. `link` led to the device until `seen_at`. Returns the way to it now, and its name for the player.
    pub(super) fn find(&mut self, link: &Link, seen_at: SystemTime) -> Result<(Link, Option<String>), Trouble> {
        self.attempts += 1;
        let found = match self.check_in_place(link) {
            Ok(()) => Ok((link.clone(), None)),
            Err(in_place) => self.look_elsewhere(link, seen_at).map_err(|elsewhere| elsewhere.unwrap_or(in_place)),
        };
        let attempt = self.attempts;
        match &found {
            Ok((found, _)) => {
                // The log has a phone's model in place of either serial, so the change has to be said.
                let serial = if found.serial == link.serial { "its old serial" } else { "a new serial" };
                log::info!("attempt {attempt} to reconnect: {} answers under {serial}", found.serial);
                self.attempts = 0;
            }
            Err(trouble) => log::info!("attempt {attempt} to reconnect: {trouble:?}; adb lists {}", self.adb.summary()),
        }
        found
    }

    fn check_in_place(&mut self, link: &Link) -> Result<(), Trouble> {
        let connected =
            link.server.ensure_running().and_then(|()| choose::connect_if_remote(&link.server, &link.serial));
        let answer = connected.and_then(|()| ask(link)).map_err(|error| trouble(&error))?;
        let (own, found) = (&self.own.fingerprint, &answer.fingerprint);
        if !own.fits(found) {
            if own.has_same_hardware(found) && found.android_id.is_none() {
                return Err(Trouble::NotReady { state: "starting".to_owned() });
            }
            // A bot that plays that one needs the serial's lock.
            (self.reserve)(Vec::new());
            return Err(Trouble::OtherDevice);
        }
        if answer.boot_id != self.own.boot_id && self.has_twin_gone(&link.serial) {
            return Err(Trouble::DeviceUnclear);
        }
        self.follower.on_present(identity_of(link, &answer));
        self.own = answer;
        let names = self.adb.lock_names(self.adb.serials_of(&link.serial).iter().map(String::as_str));
        if (self.reserve)(names) { Ok(()) } else { Err(Trouble::DeviceTaken) }
    }

    /// Such a twin may have restarted too, and taken the serial.
    fn has_twin_gone(&mut self, own_serial: &str) -> bool {
        // An empty list is no failure here.
        let _ = self.adb.ready_devices(None);
        let others = self.candidates_besides(&self.adb.serials_of(own_serial));
        self.follower.has_twin_gone(&others.iter().map(Candidate::identity).collect::<Vec<Identity>>())
    }

    /// The error is `None` if there is no sign of it.
    fn look_elsewhere(&mut self, old: &Link, seen_at: SystemTime) -> Result<(Link, Option<String>), Option<Trouble>> {
        if is_on_this_computer(&old.serial) {
            self.adb.connect_to_emulators();
        }
        // An empty list is no failure here.
        let _ = self.adb.ready_devices(None);
        let candidates = self.candidates_besides(std::slice::from_ref(&old.serial));
        let identities: Vec<Identity> = candidates.iter().map(Candidate::identity).collect();
        let is_eligible = |index: usize| !ran_beside(&self.adb, &candidates[index], &self.own, seen_at);
        let found = match self.follower.find(&identities, is_eligible) {
            Ok(index) => &candidates[index],
            Err(Missing::Gone) => return Err(None),
            Err(Missing::Unclear) => return Err(Some(Trouble::DeviceUnclear)),
        };
        let link = self.adb.link(found.serial()).map_err(|error| Some(trouble(&error)))?;
        if !(self.reserve)(self.adb.lock_names(found.entries.iter().map(|entry| entry.serial.as_str()))) {
            return Err(Some(Trouble::DeviceTaken));
        }
        self.follower.on_present(found.identity());
        self.follower.set_neighbours(&identities);
        if let Some(answer) = &found.answer {
            self.own = answer.clone();
        }
        Ok((link, Some(found.entries[0].name())))
    }

    /// The devices that were ready in the latest list, without the entries that have these serials.
    fn candidates_besides(&mut self, serials: &[String]) -> Vec<Candidate> {
        let known = std::mem::take(&mut self.others);
        let mut candidates = Vec::new();
        for mut entries in self.adb.latest_ready().to_vec() {
            entries.retain(|entry| !serials.contains(&entry.serial));
            if entries.is_empty() {
                continue;
            }
            let earlier = known.iter().find(|(entry, _)| *entry == entries[0]).map(|(_, answer)| answer.clone());
            let answer = earlier.or_else(|| self.adb.link(&entries[0].serial).and_then(|link| ask(&link)).ok());
            // One that is still starting has more to say later.
            if let Some(answer) = &answer
                && answer.fingerprint.android_id.is_some()
            {
                self.others.push((entries[0].clone(), answer.clone()));
            }
            candidates.push(Candidate { entries, answer });
        }
        candidates
    }
}

/// Whether it is another Android that was running already at `seen_at`. adb may not have listed such a twin until now.
fn ran_beside(adb: &Adb, candidate: &Candidate, own: &Answer, seen_at: SystemTime) -> bool {
    let boot_id = candidate.answer.as_ref().and_then(|answer| answer.boot_id.as_ref());
    if boot_id.is_some() && boot_id == own.boot_id.as_ref() {
        return false;
    }
    let Ok(output) = adb.link(candidate.serial()).and_then(|link| link.run(UPTIME_COMMAND, SHORT_OUTPUT)) else {
        return true;
    };
    let seconds = output.text().split_whitespace().next().and_then(|word| word.parse::<f64>().ok());
    let uptime = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    uptime.is_some_and(|uptime| uptime > seen_at.elapsed().unwrap_or_default() + CLOCKS_DIFFER)
}
