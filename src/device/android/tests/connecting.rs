//! Finding a device and connecting to it, before any play.

use super::*;

#[test]
fn an_address_is_connected_first_and_each_failure_has_its_next_step() {
    let stand_in = stand_in();
    let failure = |serial, port| match open(serial, setup(port, None)).err().unwrap() {
        ChoiceError::NotReady(trouble) | ChoiceError::NoServer(trouble) => trouble.problem().to_string(),
        other => format!("{other:?}"),
    };
    stand_in.phone().is_connected = false;
    assert_eq!(failure(None, stand_in.port), "NoDevice");
    assert!(failure(Some("192.0.2.1:1"), stand_in.port).contains("Connection refused). Check the address"));
    let mut android = open(Some(SERIAL), setup(stand_in.port, None)).unwrap();
    stand_in.phone().refuses_taps = true;
    let refusal = android.perform(Gesture::Tap(crate::imaging::Pixel::new(1.0, 1.0)), Duration::ZERO).unwrap_err();
    assert!(refusal.problem().to_string().contains("USB debugging (Security settings)"));

    // The port of a live connection's own end is this test's, and nothing listens on it.
    let held = std::net::TcpStream::connect(("127.0.0.1", stand_in.port)).unwrap();
    assert!(failure(None, held.local_addr().unwrap().port()).contains("Install Android's platform-tools"));
}

#[test]
fn with_no_device_the_emulators_ports_are_tried_and_one_on_two_ports_is_taken() {
    let stand_in = stand_in();
    let listeners = [(); 4].map(|()| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let ports = listeners.each_ref().map(|listener| listener.local_addr().unwrap().port());
    let mut addresses = ports.map(|port| format!("127.0.0.1:{port}"));
    let mut phone = stand_in.phone();
    phone.is_connected = false;
    phone.serials = addresses[..2].to_vec();
    phone.silent_address = Some(addresses[2].clone());
    phone.offline = vec!["emulator-5556".to_owned()];
    drop(phone);

    let with_ports = Setup { emulator_ports: ports.to_vec(), ..setup(stand_in.port, None) };
    assert_eq!(play(&stand_in, &mut open(None, with_ports.clone()).unwrap(), 1), Ending::BoardLimit);
    assert_eq!(stand_in.phone().offline, ["emulator-5556"], "only the entry that arrowbot caused is taken out");
    open(None, with_ports).unwrap();
    let mut dialled = stand_in.phone().dialled.clone();
    dialled.sort();
    addresses.sort();
    assert_eq!(dialled, addresses, "each is tried once, and none while there is a device");
}

#[test]
fn a_device_reached_by_a_second_serial_shares_a_name_with_its_first_user() {
    let stand_in = stand_in();
    stand_in.phone().serials = vec!["R58M".to_owned()];
    let names = || {
        let mut adb = Adb::new(setup(stand_in.port, None));
        let entries = adb.ready_devices(None).unwrap().remove(0);
        adb.lock_names(entries.iter().map(|entry| entry.serial.as_str()))
    };
    let first = names();
    stand_in.phone().serials.push(SERIAL.to_owned());
    let second = names();
    assert!(first.len() == 1 && second.contains(&first[0]), "{first:?} and {second:?}");
    assert!(!first[0].contains("R58M"), "other users can read the name");
}

#[test]
fn a_serial_with_a_space_is_played() {
    let stand_in = stand_in();
    stand_in.phone().serials = vec!["adb-R58M-x1 (2)._adb-tls-connect._tcp".to_owned()];
    assert_eq!(play(&stand_in, &mut open(None, setup(stand_in.port, None)).unwrap(), 1), Ending::BoardLimit);
}

#[test]
fn a_device_that_refuses_every_service_has_its_switch_off() {
    let stand_in = stand_in();
    stand_in.phone().is_closed = true;
    assert_eq!(open(None, setup(stand_in.port, None)).err(), Some(ChoiceError::NotReady(Trouble::AdbSwitchedOff)));
}
