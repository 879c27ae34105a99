//! Keeps phones' serials out of text that others may read. A serial identifies its owner's phone.
//!
//! adb quotes serials in its own errors, so no message can be known to be free of them. Every serial that this process
//! meets is therefore noted here, and taken out wherever text leaves it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::emulators::is_on_this_computer;

/// A shorter one identifies nobody, and may be a word of the text.
const SHORTEST: usize = 4;
const UNKNOWN_MODEL: &str = "a phone";

/// Each serial, with its model if that is known.
fn known() -> MutexGuard<'static, BTreeMap<String, Option<String>>> {
    static KNOWN: Mutex<BTreeMap<String, Option<String>>> = Mutex::new(BTreeMap::new());
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An emulator's serial is only a port, and tells its instances apart, so it stays.
pub(crate) fn keep_private(serial: &str, model: Option<&str>) {
    if serial.len() < SHORTEST || is_on_this_computer(serial) {
        return;
    }
    let mut known = known();
    let entry = known.entry(serial.to_owned()).or_default();
    if let Some(model) = model {
        *entry = Some(model.to_owned());
    }
}

/// The text with each phone's model in place of its serial.
pub(crate) fn without_serials(text: &str) -> String {
    let known = known();
    let mut found: Vec<(&String, &Option<String>)> =
        known.iter().filter(|(serial, _)| text.contains(*serial)).collect();
    // A wireless serial has the cable's inside it.
    found.sort_by_key(|(serial, _)| Reverse(serial.len()));
    let mut text = text.to_owned();
    for (serial, model) in found {
        let model = model.as_deref().unwrap_or(UNKNOWN_MODEL);
        text = text.replace(&format!("{model} ({serial})"), model).replace(serial, model);
    }
    text
}

#[test]
fn a_phones_serial_gives_way_to_its_model_and_an_emulators_stays() {
    keep_private("ZY22", Some("Moto G"));
    for serial in ["adb-ZY22-x1._adb-tls-connect._tcp", "ZY22", "198.51.100.7:5555", "emulator-5554", "127.0.0.1:7555"]
    {
        keep_private(serial, None);
    }
    for (text, public) in [
        ("on Moto G (ZY22), and device 'ZY22' not found", "on Moto G, and device 'Moto G' not found"),
        ("adb-ZY22-x1._adb-tls-connect._tcp or 198.51.100.7:5555", "a phone or a phone"),
        ("emulator-5554 at 127.0.0.1:7555", "emulator-5554 at 127.0.0.1:7555"),
    ] {
        assert_eq!(without_serials(text), public);
    }
}
