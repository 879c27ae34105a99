mod connecting;
mod holding;
mod returning;
#[cfg(feature = "video")]
mod video;

use std::process::{Command, Stdio};

use tempfile::NamedTempFile;

use super::stand_in::{SERIAL, StandIn};
use super::*;
use crate::app::{Controls, Options, Update, calibration::live, driver};
use crate::bot::{Ending, Pace, Pacing};
use crate::device::RealClock;
use crate::games::Minigames;
use crate::games::arrow::{Difficulty, Reader};
use crate::games::numbered::Variant;
use crate::messages::Explain;
use crate::practice::{Faults, PracticeGame, Style};
use crate::store::settings::Settings;
use crate::testing::simulation::small;
use crate::testing::starting_at;

fn stand_in() -> StandIn {
    StandIn::start(PracticeGame::new(&Difficulty::ALL, small(), Faults::default(), 1))
}

fn setup(port: u16, jar: Option<&NamedTempFile>) -> Setup {
    Setup {
        port,
        adb: "no-such-adb".into(),
        scrcpy: jar.map(|jar| jar.path().to_owned()),
        may_use_video: false,
        emulator_ports: Vec::new(),
        bluestacks_settings: Vec::new(),
        timeout: Duration::from_secs(1),
    }
}

fn open(serial: Option<&str>, setup: Setup) -> Result<Android, ChoiceError> {
    let mut adb = Adb::new(setup);
    adb.connect(serial)?;
    let [entries] = &adb.ready_devices(serial)?[..] else { panic!("there are several") };
    adb.open(&entries[0].serial, Box::new(|_| true)).map_err(ChoiceError::NotReady)
}

/// Longer than one piece of a push.
fn jar() -> NamedTempFile {
    let jar = NamedTempFile::new().unwrap();
    std::fs::write(&jar, vec![7; 90_000]).unwrap();
    jar
}

/// For what the stand-in does on its own threads.
fn comes_true(is_so: impl Fn() -> bool) -> bool {
    (0..500).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        is_so()
    })
}

fn play(stand_in: &StandIn, android: &mut Android, boards: u64) -> Ending {
    play_paced(stand_in, android, boards, starting_at(Pace::default()))
}

fn play_paced(stand_in: &StandIn, android: &mut Android, boards: u64, pacing: Pacing) -> Ending {
    let options = Options {
        stall_after: Some(Duration::from_secs(30)),
        pacing,
        ..Options::from(&Settings { boards: Some(boards), ..Settings::default() })
    };
    let ending =
        driver::play(&Minigames::default(), android, &RealClock::start(), &Controls::default(), options, &mut drop)
            .ending;
    let score = stand_in.phone().game.score;
    assert_eq!((score.gave_up, score.stray), (0, 0));
    assert!(ending != Ending::BoardLimit || score.claimed == boards);
    ending
}

#[test]
fn it_plays_with_the_input_program() {
    let stand_in = stand_in();
    let mut android = open(None, setup(stand_in.port, None)).unwrap();
    assert!(android.describe().problem().to_string().contains("slow taps. It would play several times as fast"));
    assert_eq!(play(&stand_in, &mut android, 4), Ending::BoardLimit);
}

#[test]
fn taps_by_the_input_program_keep_their_gap() {
    let (stand_in, gap) = (stand_in(), Duration::from_millis(30));
    let mut android = open(None, setup(stand_in.port, None)).unwrap();
    assert_eq!(play_paced(&stand_in, &mut android, 1, Pacing::Fixed { gap }), Ending::BoardLimit);
    let inputs = stand_in.phone().inputs.clone();
    assert!(inputs.len() > 5 && inputs.windows(2).all(|pair| pair[1].start >= pair[0].end + gap), "{inputs:?}");
}

#[test]
fn it_plays_through_scrcpy_on_old_and_new_devices_and_leaves_nothing() {
    for has_shell_v2 in [true, false] {
        let (stand_in, jar) = (stand_in(), jar());
        stand_in.phone().has_shell_v2 = has_shell_v2;
        let mut android = open(None, setup(stand_in.port, Some(&jar))).unwrap();
        assert!(android.describe().to_string().ends_with("scrcpy's server 3.2"));
        assert_eq!(play(&stand_in, &mut android, 4), Ending::BoardLimit);
        assert!(stand_in.phone().files.is_empty() && stand_in.phone().inputs.is_empty());
        drop(android);
        assert!(comes_true(|| stand_in.phone().servers.is_empty()));
    }
}

#[test]
fn an_emulators_old_server_is_played_through_with_fast_taps() {
    let (stand_in, jar) = (stand_in(), jar());
    stand_in.phone().has_old_server = true;
    let mut android = open(None, setup(stand_in.port, Some(&jar))).unwrap();
    assert_eq!(play(&stand_in, &mut android, 2), Ending::BoardLimit);
    assert!(android.describe().lasting_name().ends_with("scrcpy"));
}

#[test]
fn several_servers_start_side_by_side_and_leave_no_file() {
    let (stand_in, jar) = (stand_in(), jar());
    let start = || open(None, setup(stand_in.port, Some(&jar))).unwrap();
    let all: [Android; 3] =
        std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(start)).map(|one| one.join().unwrap()));
    let phone = stand_in.phone();
    assert!(all.iter().all(|one| one.warnings.is_empty()) && phone.servers.len() == 3 && phone.files.is_empty());
}

#[test]
fn another_device_under_the_same_serial_is_not_played() {
    let stand_in = stand_in();
    let mut android = open(None, setup(stand_in.port, None)).unwrap();
    let mut capture_after_restart_as = |name| {
        stand_in.phone().is_connected = false;
        assert!(android.capture().is_err());
        stand_in.phone().system.name = name;
        android.capture().map(drop).map_err(|error| error.problem().to_string())
    };
    assert!(capture_after_restart_as("Pixel 9").unwrap_err().contains("another device has taken the place"));
    stand_in.phone().system.name = "Pixel 8";
    assert!(android.capture().is_ok());
}

#[test]
fn input_holds_a_press_where_the_game_needs_that() {
    let stand_in = stand_in();
    stand_in.phone().game.faults.least_press = Duration::from_millis(15);
    let mut android = open(None, setup(stand_in.port, None)).unwrap();
    assert_eq!(play_paced(&stand_in, &mut android, 1, starting_at(Pace::safe())), Ending::BoardLimit);
}

#[test]
fn a_phone_that_refuses_taps_is_named_as_the_cause_of_a_stall() {
    let stand_in = stand_in();
    stand_in.phone().refuses_taps = true;
    let mut android = open(None, setup(stand_in.port, None)).unwrap();
    let options = Options { stall_after: Some(Duration::from_secs(1)), ..Options::from(&Settings::default()) };
    let (reader, clock) = (Minigames::default(), RealClock::start());
    let summary = driver::play(&reader, &mut android, &clock, &Controls::default(), options, &mut drop);
    assert_eq!(summary.ending.code(), "device_failed");
}

#[test]
fn input_takes_over_while_scrcpy_has_no_effect_or_is_missing() {
    let (stand_in, jar) = (stand_in(), jar());
    stand_in.phone().ignores_scrcpy = true;
    let settings = setup(stand_in.port, Some(&jar));
    let mut android = open(None, settings.clone()).unwrap();
    assert_eq!(play(&stand_in, &mut android, 1), Ending::BoardLimit);
    assert!(!stand_in.phone().inputs.is_empty());
    stand_in.phone().ignores_scrcpy = false;
    stand_in.phone().inputs.clear();
    stand_in.phone().game.score = Default::default();
    assert_eq!(play(&stand_in, &mut android, 2), Ending::BoardLimit);
    assert!(stand_in.phone().inputs.is_empty(), "it has gone back to scrcpy");
    drop(jar);
    assert!(matches!(open(None, settings).unwrap().report_health().warnings[..], [Warning::ScrcpyDidNotStart { .. }]));
}

#[test]
fn input_takes_over_from_a_scrcpy_that_keeps_dying_and_its_last_words_are_passed_on() {
    for touches in [0, 4] {
        let (stand_in, jar) = (stand_in(), jar());
        stand_in.phone().scrcpy_lasts = touches;
        let mut android = open(None, setup(stand_in.port, Some(&jar))).unwrap();
        let options = Options::from(&Settings { boards: Some(2), ..Settings::default() });
        let mut warnings = Vec::new();
        let mut listener =
            |update| warnings.extend(if let Update::Warning(warning) = update { Some(warning) } else { None });
        let (clock, controls) = (RealClock::start(), Controls::default());
        let summary = driver::play(&Minigames::default(), &mut android, &clock, &controls, options, &mut listener);
        assert_eq!((summary.ending, stand_in.phone().game.score.gave_up), (Ending::BoardLimit, 0));
        let output = vec!["[server] ERROR: java.lang.AssertionError".to_owned()];
        assert_eq!(warnings, [Warning::ScrcpyKeepsDying { output }]);
    }
}

#[test]
fn several_displays_are_warned_of_once_even_if_they_come_later() {
    let stand_in = stand_in();
    let mut android = open(None, setup(stand_in.port, None)).unwrap();
    assert_eq!(android.report_health().warnings, []);
    stand_in.phone().is_noisy = true;
    android.capture().and_then(|_| android.capture()).unwrap();
    assert_eq!(android.report_health().warnings, [Warning::SeveralDisplays]);
    assert_eq!(open(None, setup(stand_in.port, None)).unwrap().report_health().warnings, [Warning::SeveralDisplays]);
}

#[test]
fn the_torus_and_the_15_puzzle_are_played_by_either_input() {
    for jar in [None, Some(jar())] {
        let stand_in = StandIn::start(PracticeGame::new(&Variant::ALL[2..], Style::default(), Faults::default(), 1));
        let mut android = open(None, setup(stand_in.port, jar.as_ref())).unwrap();
        assert_eq!(play(&stand_in, &mut android, 4), Ending::BoardLimit);
    }
}

#[test]
fn frames_arrive_over_every_route_despite_warnings() {
    for route in 0..8 {
        let stand_in = stand_in();
        let mut phone = stand_in.phone();
        (phone.has_shell_v2, phone.has_gzip, phone.header_size, phone.is_noisy) =
            (route & 1 > 0, route & 2 > 0, 12 + (route & 4), true);
        drop(phone);
        let mut android = open(None, setup(stand_in.port, None)).unwrap();
        assert!(route & 2 > 0 || !android.screenshots.is_gzipped);
        android.screenshots.is_gzipped = route & 2 > 0;
        assert_eq!(
            Reader::new().read(&android.capture().unwrap()).unwrap().board().values(),
            stand_in.phone().game.board().values()
        );
    }
}

#[test]
fn every_pixel_format_gives_the_same_greys() {
    let forms: [(u32, &[u8]); 5] =
        [(1, &[255, 0, 0, 0]), (2, &[255, 0, 0, 9]), (3, &[255, 0, 0]), (4, &[0, 0xf8]), (5, &[0, 0, 255, 255])];
    for ((format, red), header_size) in forms.into_iter().flat_map(|form| [(form, 12), (form, 16)]) {
        let bytes = [&[3, 2, format, 0].map(u32::to_le_bytes).as_flattened()[..header_size], &red.repeat(6)].concat();
        assert_eq!(screencap::decode(&bytes).ok(), Frame::from_greys(3, 2, vec![64; 6]), "format {format}");
    }
    let refusal =
        |header: [u32; 3]| screencap::decode(header.map(u32::to_le_bytes).as_flattened()).unwrap_err().to_string();
    assert!(
        refusal([u32::MAX, u32::MAX, 1]).contains("cannot be right") && refusal([0, 5, 1]).contains("cannot be right")
    );
    assert!(refusal([3, 2, 22]).contains("pixel format 22"));
}

#[test]
fn a_cut_frame_and_a_frozen_device_pass() {
    let stand_in = stand_in();
    let mut android = open(None, setup(stand_in.port, None)).unwrap();
    stand_in.phone().frames_to_cut = 1;
    assert!(
        matches!(android.capture(), Err(DeviceError::Unavailable(trouble)) if trouble.to_string().contains("cut short"))
    );
    stand_in.phone().is_frozen = true;
    assert!(matches!(android.capture(), Err(DeviceError::Unavailable(Trouble::NoAnswer))));
    stand_in.phone().is_frozen = false;
    assert_eq!(play(&stand_in, &mut android, 1), Ending::BoardLimit);
}

#[test]
fn a_dropped_connection_is_picked_up_again() {
    for jar in [None, Some(jar())] {
        let stand_in = stand_in();
        stand_in.phone().drops_at_click = Some(5);
        let mut android = open(None, setup(stand_in.port, jar.as_ref())).unwrap();
        assert_eq!(play(&stand_in, &mut android, 2), Ending::BoardLimit);
        assert_eq!(
            (stand_in.phone().drops_at_click, android.describe().lasting_name().ends_with("scrcpy")),
            (None, jar.is_some())
        );
    }
}

#[test]
fn a_version_from_the_device_is_checked_before_it_goes_into_a_command() {
    let version =
        |named: &str| scrcpy::version_in(&format!("The server version ({named}) does not match the client (0)")).ok();
    assert_eq!(
        ["3.0.1", "3.1", "4.0-rc1", "3.0", "2.7", "3.1; reboot"].map(|named| version(named).is_some()),
        [true, true, true, false, false, false]
    );
}

#[test]
fn live_calibration_works_over_adb() {
    let stand_in = stand_in();
    let board = stand_in.phone().game.board();
    let mut android = open(None, setup(stand_in.port, None)).unwrap();
    let cycle = live::cycle(&mut android, &RealClock::start(), &Reader::new(), &Controls::default()).unwrap();
    assert_eq!((cycle.frames.len(), stand_in.phone().game.board()), (4, board));
}

/// Keeps the stand-in true to the protocol.
#[test]
#[cfg(target_os = "linux")]
fn the_real_adb_client_understands_the_stand_in() {
    let (stand_in, jar, home) = (stand_in(), jar(), tempfile::tempdir().unwrap());
    stand_in.phone().is_noisy = true;
    let adb = |arguments: &[&str]| {
        let mut command = Command::new("adb");
        command.args(["-P", &stand_in.port.to_string()]).args(arguments).env("HOME", home.path()).stdin(Stdio::null());
        let output = command.output().expect("adb is installed, as scripts/test sees to");
        assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        output
    };
    assert!(String::from_utf8_lossy(&adb(&["devices", "-l"]).stdout).contains(SERIAL));
    let shell = adb(&["shell", "screencap"]);
    assert!(shell.stderr.starts_with(b"[Warning]"));
    stand_in.phone().is_noisy = false;
    for bytes in [shell.stdout, adb(&["exec-out", "screencap"]).stdout] {
        assert_eq!(
            Reader::new().read(&screencap::decode(&bytes).unwrap()).unwrap().board().values(),
            stand_in.phone().game.board().values()
        );
    }
    adb(&["push", jar.path().to_str().unwrap(), "/data/local/tmp/pushed"]);
    assert!(stand_in.phone().files.contains("/data/local/tmp/pushed"));
}
