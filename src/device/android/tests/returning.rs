//! A device that has gone is found again under whatever serial, and no other is ever taken for it.

use super::stand_in::{Phone, System};
use super::*;

const FIRST: &str = "emulator-5554";
const HOUR: Duration = Duration::from_hours(1);

/// The stand-in dials nothing, so its ports are only names.
fn open_emulator(stand_in: &StandIn, adjust: impl FnOnce(&mut Setup), reserve: Reserve) -> Android {
    stand_in.phone().serials = vec![FIRST.to_owned()];
    let mut setup = Setup { emulator_ports: vec![5555, 5557], ..setup(stand_in.port, None) };
    adjust(&mut setup);
    let mut adb = Adb::new(setup);
    adb.ready_devices(None).unwrap();
    adb.open(FIRST, reserve).unwrap()
}

fn opened(stand_in: &StandIn) -> Android {
    open_emulator(stand_in, |_| (), Box::new(|_| true))
}

/// Takes the device away until it is missed, and lets `change` bring it back. Returns the serial that it is found under.
fn after(stand_in: &StandIn, android: &mut Android, change: impl FnOnce(&mut Phone)) -> Result<String, Trouble> {
    stand_in.phone().serials.clear();
    assert!(android.capture().is_err());
    change(&mut stand_in.phone());
    let captured = android.capture();
    assert_eq!(stand_in.phone().commands_to_others, 0);
    match captured {
        Ok(_) => Ok(android.link.serial.clone()),
        Err(DeviceError::Unavailable(trouble)) => Err(trouble),
        Err(other) => panic!("{other:?}"),
    }
}

/// An address is listed only once it has been dialled.
fn restart_as(phone: &mut Phone, serial: &str) {
    phone.system = System::start("Pixel 8", Duration::ZERO);
    phone.serials = vec![serial.to_owned()];
    phone.is_connected = !serial.contains(':');
}

#[test]
fn a_restarted_device_is_played_on_under_a_new_port_or_name_beside_a_stranger() {
    for serial in ["127.0.0.1:5557", "127.0.0.1:5555", "emulator-5556", "adb-R58M-x1 (2)._adb-tls-connect._tcp"] {
        let (stand_in, jar) = (stand_in(), jar());
        let mut android = open_emulator(&stand_in, |setup| setup.scrcpy = Some(jar.path().into()), Box::new(|_| true));
        stand_in.phone().others.push(("stranger".to_owned(), System::start("Galaxy", Duration::ZERO)));
        assert_eq!(after(&stand_in, &mut android, |phone| restart_as(phone, serial)).as_deref(), Ok(serial));
        assert_eq!(play(&stand_in, &mut android, 1), Ending::BoardLimit);
        assert!(android.describe().lasting_name().ends_with("scrcpy"));
    }
}

#[test]
fn a_device_that_only_changed_its_serial_is_followed_although_it_has_run_for_long() {
    let stand_in = stand_in();
    let found = after(&stand_in, &mut opened(&stand_in), |phone| phone.serials = vec!["wireless".to_owned()]);
    assert_eq!(found.as_deref(), Ok("wireless"));
}

#[test]
fn it_is_followed_when_another_emulator_has_taken_its_serial() {
    let stand_in = stand_in();
    let found = after(&stand_in, &mut opened(&stand_in), |phone| {
        restart_as(phone, "emulator-5556");
        phone.others.push((FIRST.to_owned(), System::start("Galaxy", Duration::ZERO)));
    });
    assert_eq!(found.as_deref(), Ok("emulator-5556"));
}

#[test]
fn the_port_that_bluestacks_has_noted_is_tried() {
    let (stand_in, settings) = (stand_in(), NamedTempFile::new().unwrap());
    let with_file = |setup: &mut Setup| setup.bluestacks_settings = vec!["missing".into(), settings.path().into()];
    let mut android = open_emulator(&stand_in, with_file, Box::new(|_| true));
    let text = "bst.instance.Pie64.adb_port=\"5565\"\r\nbst.instance.Pie64.status.adb_port=\"50712\"\r\n";
    std::fs::write(&settings, text).unwrap();
    let found = after(&stand_in, &mut android, |phone| restart_as(phone, "127.0.0.1:50712"));
    assert_eq!(found.as_deref(), Ok("127.0.0.1:50712"));
    assert!(!stand_in.phone().dialled.contains(&"127.0.0.1:5565".to_owned()));
}

#[test]
fn no_port_is_tried_for_a_phone() {
    let stand_in = stand_in();
    stand_in.phone().serials = vec!["R58M".to_owned()];
    let mut android = open(None, Setup { emulator_ports: vec![5555], ..setup(stand_in.port, None) }).unwrap();
    assert!(after(&stand_in, &mut android, |_| ()).is_err() && stand_in.phone().dialled.is_empty());
}

#[test]
fn a_twin_that_was_there_all_along_is_never_taken_whether_or_not_it_was_listed() {
    for (was_listed, uptime) in [(true, Duration::ZERO), (false, HOUR)] {
        let stand_in = stand_in();
        let twin = || vec![("emulator-5556".to_owned(), System::start("Pixel 8", uptime))];
        if was_listed {
            stand_in.phone().others = twin();
        }
        let mut android = opened(&stand_in);
        assert!(after(&stand_in, &mut android, |phone| phone.others = twin()).is_err());
        let found = after(&stand_in, &mut android, |phone| restart_as(phone, "emulator-5558"));
        assert_eq!(found.as_deref(), Ok("emulator-5558"));
    }
}

#[test]
fn it_is_unclear_when_a_twin_has_gone_too() {
    for serial in [FIRST, "emulator-5558"] {
        let stand_in = stand_in();
        stand_in.phone().others.push(("emulator-5556".to_owned(), System::start("Pixel 8", HOUR)));
        let found = after(&stand_in, &mut opened(&stand_in), |phone| {
            phone.others.clear();
            restart_as(phone, serial);
        });
        assert_eq!(found, Err(Trouble::DeviceUnclear));
    }
}

#[test]
fn one_that_was_opened_while_it_started_is_known_by_what_it_says_once_it_is_played() {
    let stand_in = stand_in();
    stand_in.phone().system.has_booted = false;
    let mut android = opened(&stand_in);
    stand_in.phone().system.has_booted = true;
    assert_eq!(play(&stand_in, &mut android, 1), Ending::BoardLimit);
    let found = after(&stand_in, &mut android, |phone| restart_as(phone, "emulator-5556"));
    assert_eq!(found.as_deref(), Ok("emulator-5556"));
}

#[test]
fn one_that_another_bot_holds_is_left_alone() {
    let stand_in = stand_in();
    let mut android = open_emulator(&stand_in, |_| (), Box::new(|names| !names.concat().contains("5557")));
    assert_eq!(after(&stand_in, &mut android, |phone| restart_as(phone, "emulator-5556")), Err(Trouble::DeviceTaken));
    let tap = android.perform(Gesture::Tap(crate::imaging::Pixel::new(1.0, 1.0)), Duration::ZERO);
    assert_eq!(tap, Err(DeviceError::Unavailable(Trouble::DeviceTaken)));
}

#[test]
fn one_that_is_still_starting_is_waited_for() {
    for serial in [FIRST, "emulator-5556"] {
        let stand_in = stand_in();
        let mut android = opened(&stand_in);
        let starting = after(&stand_in, &mut android, |phone| {
            restart_as(phone, serial);
            phone.system.has_booted = false;
        });
        assert!(starting.is_err_and(|trouble| trouble != Trouble::OtherDevice));
        stand_in.phone().system.has_booted = true;
        assert!(android.capture().is_ok());
    }
}

#[test]
fn a_repair_that_hangs_holds_up_no_request_and_its_cause_is_told() {
    let stand_in = stand_in();
    let mut android = open_emulator(&stand_in, |setup| setup.timeout = HOUR, Box::new(|_| true));
    stand_in.phone().frames_to_cut = 1;
    assert!(android.capture().is_err());
    stand_in.phone().is_frozen = true;
    android.request(Duration::ZERO);
    let capture = std::iter::repeat_with(|| android.latest(Duration::from_millis(50))).flatten().next().unwrap();
    assert!(capture.frame.is_err() && android.repair.is_some());
}
