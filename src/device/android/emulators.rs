//! What is known of emulators: they listen on ports of this computer, and one can be listed under several serials.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::adb::Server;
use super::listing::{self, ListedDevice, State};

/// Older servers answer "connected" before the device has said hello, and list it as offline until it has.
const HELLO_TIMEOUT: Duration = Duration::from_secs(1);
const HELLO_POLL: Duration = Duration::from_millis(100);
/// MuMu's first instance listens on its old port as well as on its new one.
const MUMU_PORTS: [u16; 2] = [7555, 16384];

/// Has the server try each port on this computer. `known` are the devices that it had before.
pub(super) fn connect_to_ports(server: &Server, ports: &[u16], known: &[ListedDevice]) {
    let mut addresses: Vec<String> = ports.iter().map(|port| format!("127.0.0.1:{port}")).collect();
    addresses.sort();
    addresses.dedup();
    let ready = known.iter().filter(|device| device.state() == State::Ready);
    let ready: Vec<String> = ready.map(|device| usual_serial(&device.serial)).collect();
    addresses.retain(|address| !ready.contains(&usual_serial(address)));
    // Side by side, since Windows takes two seconds to refuse each. The list tells what came of it.
    thread::scope(|scope| {
        for address in &addresses {
            scope.spawn(move || server.ask(&format!("host:connect:{address}")));
        }
    });

    let is_ours = |serial: &String| addresses.contains(serial) && !known.iter().any(|device| device.serial == *serial);
    let silent = || -> Vec<ListedDevice> {
        let listed = listing::list(server).unwrap_or_default().into_iter();
        listed.filter(|device| device.state() == State::Offline && is_ours(&device.serial)).collect()
    };
    let deadline = Instant::now() + HELLO_TIMEOUT;
    while !silent().is_empty() && Instant::now() < deadline {
        thread::sleep(HELLO_POLL);
    }
    // Some other program has that port. Left alone, it would stay in the player's list as an offline device.
    for device in silent() {
        let _ = server.ask(&format!("host:disconnect:{}", device.serial));
    }
}

/// One serial for all that are known, from their ports alone, to lead to the same emulator.
pub(super) fn usual_serial(serial: &str) -> String {
    let port_after = |prefix: &str| serial.strip_prefix(prefix)?.parse::<u16>().ok();
    // An emulator is named after its console's port, and adb has the next.
    let beside_console = port_after("emulator-").and_then(|console| console.checked_add(1));
    match beside_console.or(port_after("127.0.0.1:")).or(port_after("localhost:")) {
        Some(port) if MUMU_PORTS.contains(&port) => format!("127.0.0.1:{}", MUMU_PORTS[1]),
        Some(port) => format!("127.0.0.1:{port}"),
        None => serial.to_owned(),
    }
}

/// Whether a serial is that of an emulator on this computer, or of the phone that arrowbot itself runs on.
pub(crate) fn is_on_this_computer(serial: &str) -> bool {
    usual_serial(serial).starts_with("127.0.0.1:")
}

/// The ports that BlueStacks has noted in this file of its settings. Under Hyper-V it takes a new one at each start.
pub(super) fn bluestacks_ports(settings: &Path) -> Vec<u16> {
    let port_in = |line: &str| {
        let (key, value) = line.split_once('=')?;
        if !key.starts_with("bst.instance.") || !key.trim().ends_with(".status.adb_port") {
            return None;
        }
        value.trim().trim_matches('"').parse::<u16>().ok()
    };
    let bytes = fs::read(settings).unwrap_or_default();
    String::from_utf8_lossy(&bytes).lines().filter_map(port_in).filter(|&port| port > 0).collect()
}
