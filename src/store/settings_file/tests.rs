use std::fs;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::games::arrow::Difficulty;
use crate::messages::Explain;
use crate::testing::seeded;

fn file(bytes: &[u8]) -> SettingsFile {
    SettingsFile { path: "home/config.toml".into(), text: files::read_text(bytes).unwrap() }
}

fn parse(bytes: &[u8]) -> std::result::Result<Settings, String> {
    file(bytes).settings(&[]).map_err(|error| error.problem().what)
}

fn change(key: &str, text: &str) -> Change {
    Change::new(key, text).unwrap()
}

/// Serde lists them when it meets one that it does not know.
fn keys() -> Vec<String> {
    Change::new("?", "").unwrap_err().split('`').skip(3).step_by(2).map(str::to_owned).collect()
}

#[test]
fn the_template_sets_nothing_and_its_comments_give_every_default() {
    assert_eq!(toml::from_str::<toml::Table>(TEMPLATE).unwrap().keys().collect::<Vec<_>>(), ["version"]);
    let lines: Vec<&str> = keys().iter().map(|key| &default_line(key).expect(key)[2..]).collect();
    assert!(lines.len() > 20);
    assert_eq!(parse(lines.join("\n").as_bytes()), Ok(Settings::default()));
}

#[test]
fn a_change_can_undo_every_saved_setting() {
    let saved = file(
        b"window = 'a'\nadb = true\nserial = 'b'\nconnect_when_opened = true\ngame = 'torus'\ndifficulty = 'easy'\n\
          profile = 'c'\ngear_on_left = true\nboards = 1\nstars = 2\ntime_limit = '1h'\nuntil = 07:00\ntap_gap = 5\nremember_pace = false\n\
          resume_after = '9s'\nresume_after_other_window = '9m'\npause_key = 'F1'\nstop_key = 'F2'\nstop_in_corner = true\nkeep_awake = false\n\
          allow_xwayland = true\nstall_after = '2m'\nclaim_again_after = '30s'\nreport_folder = 'd'\n\
          notify_after = '1h'\nnotify_desktop = false\nnotify_url = 'ntfy.sh/g'\nnotify_command = ['h']\n\
          report_megabytes = 1\nadb_program = 'e'\nemulator_ports = []\nscrcpy_server = 'f'\nadb_video = false\ntheme = 'dark'",
    );
    let undoing: Vec<Change> = keys().iter().map(|key| change(key, default_text(key))).collect();
    assert_ne!(saved.settings(&[]), Ok(Settings::default()));
    assert_eq!(saved.settings(&undoing), Ok(Settings::default()));
}

#[test]
fn only_a_path_in_the_file_starts_at_its_folder_and_the_later_of_two_changes_counts() {
    let changes = [change("profile", "none"), change("profile", "here.toml")];
    let settings = file(b"profile = 'a'\nadb_program = 'adb'").settings(&changes).unwrap();
    assert_eq!((settings.profile, settings.adb_program), (Some("here.toml".into()), Some("home/adb".into())));
}

#[test]
fn a_file_changes_only_what_it_names() {
    assert_eq!(parse(b""), Ok(Settings::default()));
    let changed = Settings {
        tap_gap: Some(Duration::from_micros(2500)),
        time_limit: Some(Duration::from_secs(8 * 3600)),
        difficulty: Some(Difficulty::Expert),
        profile: Some(Path::new("home").join("mine.toml")),
        ..Settings::default()
    };
    assert_eq!(parse(b"tap_gap = 2.5\ntime_limit = '8h'\ndifficulty = 'Expert'\nprofile = 'mine.toml'"), Ok(changed));
}

#[test]
fn an_address_and_a_command_are_read_as_typed_and_never_printed() {
    let url = |text: &str| {
        parse(format!("notify_url = '{text}'").as_bytes()).map(|all| all.notify_url.unwrap().0.to_string())
    };
    for text in ["https://ntfy.sh/Hush", " ntfy.sh/Hush ", "HTTPS://ntfy.sh/Hush"] {
        assert_eq!(url(text).unwrap(), "https://ntfy.sh/Hush");
    }
    for text in ["Hush", "ftp://a.b/Hush", "ntfy.sh/my Hush", "Hush@mail.example", "https://"] {
        assert!(url(text).is_err_and(|fix| fix.contains("give a web address")), "{text}");
    }
    let settings = parse(
        br"notify_url = 'ntfy.sh/Hush'
        notify_command = ['bin/Hush', 'C:\a b', ''] ",
    )
    .unwrap();
    assert!(!format!("{settings:#?}").contains("Hush"));
    let command = settings.notify_command.unwrap().0;
    assert_eq!(
        (command.program, command.arguments),
        ("home/bin/Hush".into(), vec![r"C:\a b".to_owned(), String::new()])
    );
    let from_flag = file(b"").settings(&[change("notify_command", "['sh', \"-c\"]")]).unwrap().notify_command;
    assert_eq!(from_flag.unwrap().0.program, Path::new("sh"));
    for wrong in ["'shutdown /h'", "['sleep', 5]", "['']"] {
        assert!(parse(format!("notify_command = {wrong}").as_bytes()).is_err_and(|fix| fix.contains("give a list")));
    }
}

#[test]
fn numbers_and_switches_may_be_quoted_or_not() {
    for stars in ["2500000", "2_500_000", "2.5e6", "2500000.0", "'2,5M'"] {
        assert_eq!(parse(format!("stars = {stars}").as_bytes()).unwrap().stars, Some(2_500_000));
    }
    for switch in ["true", "'True'", "'yes'", "1"] {
        assert!(parse(format!("adb = {switch}").as_bytes()).unwrap().adb);
    }
}

#[test]
fn every_encoding_of_notepad_works() {
    let text = "\u{feff}# Réglages\r\nwindow = \"雷电\"\r\n";
    let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    for bytes in [text.as_bytes().to_vec(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert_eq!(parse(&bytes).unwrap().window.as_deref(), Some("雷电"));
    }
    assert_eq!(parse(b"# R\xe9glages\r\nboards = 3").unwrap().boards, Some(3));
    assert!(parse(b"window = '\xe9'").unwrap_err().contains("save the file as UTF-8"));
}

#[test]
fn mistakes_get_their_line_and_likely_fix() {
    for (line, fix) in [
        ("tap-gap = 5", "did you mean `tap_gap`?"),
        ("abd = true", "did you mean `adb`?"),
        ("Window = 'x'", "did you mean `window`?"),
        ("tap_gap = -5", "from 0 to 10000"),
        ("tap_gap = 'fast'", "or use \"auto\""),
        ("stall_after = 30", "with its unit"),
        ("claim_again_after = true", "or use \"never\""),
        ("claim_again_after = '100ms'", "use \"5s\" or more"),
        ("difficulty = 'insane'", "easy, medium, hard and expert"),
        ("boards = -1", "a whole number"),
        ("stars = 50.000", "is ambiguous"),
        ("stars = 2,5k", "as in `stars = \"2,5k\"`"),
        ("time_limit = 8h", "as in `time_limit = \"8h\"`"),
        ("time_limit = 01:30", "is ambiguous"),
        ("until = 7", "a time of day"),
        ("adb = yes", "as in `adb = \"yes\"`"),
        ("adb = True # on", "as in `adb = \"True\"`"),
        ("adb = 'perhaps'", "true and false"),
        ("window = 5", "a name in quotes"),
        ("adb\u{a0}= true", "no-break"),
        ("\u{a0}boards = 3", "no-break"),
        ("window =\u{a0}'x'", "no-break"),
        ("boards = 3\u{200b}", "invisible"),
        ("window = BlueStacks", "put it in quotes"),
        ("window = “BlueStacks”", "straight quotes"),
        (r#"profile = "C:\Users\me.toml""#, "single quotes"),
        (r#"profile = "C:\new\table.toml""#, "single quotes"),
        ("emulator_ports = [5555, 70000]", "from 1 to 65535"),
        ("emulator_ports = ['192.0.2.1:5555']", "such as [5555, 7555]"),
        ("pause_key = 'Ctrl+P'", "F1 to F12, Esc"),
        ("pause_key = F8", "put it in quotes"),
        ("pause_key = Insert", "in quotes"),
        ("pause_key = none", "in quotes"),
        ("resume_after = '0s'", "above 0"),
        ("[play]", "unknown key `play`"),
    ] {
        let message = parse(format!("# mine\n\n{line}\n").as_bytes()).unwrap_err();
        assert!(message.contains(" line 3: ") && message.contains(fix), "{message}");
    }
}

#[test]
fn a_file_that_a_power_cut_filled_with_zeros_is_named_as_such() {
    for bytes in [vec![0], vec![0; 5000], [&b"boards = 3\n# A comm"[..], &[0; 4000]].concat()] {
        let fault = parse(&bytes).unwrap_err();
        assert!(fault.contains("as after a power cut; restore it"), "{fault}");
    }
}

#[test]
fn a_key_that_is_there_twice_is_not_blamed_on_its_value() {
    assert!(
        parse(b"boards = 1\nboards = 2")
            .unwrap_err()
            .ends_with("line 2: this key is there twice; delete one of its lines")
    );
}

#[test]
fn keys_are_named_loosely_and_have_to_differ() {
    let names = |text: &str| {
        parse(text.as_bytes())
            .map(|settings| [settings.pause_key, settings.stop_key].map(|key| key.map(|key| key.to_string())))
    };
    assert_eq!(names("pause_key = 'scroll lock'\nstop_key = 'None'"), Ok([Some("ScrollLock".into()), None]));
    assert_eq!(names("pause_key = ''\nstop_key = 'Escape'"), Ok([None, Some("Esc".into())]));
    assert!(names("pause_key = 'f7'").unwrap_err().contains("both F7"));
}

#[test]
fn only_what_was_chosen_is_written_and_clearing_it_brings_the_comment_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/config.toml");
    set(&path, &change("tap_gap", "2,5")).unwrap();
    set(&path, &change("keep_awake", "false")).unwrap();
    let expected = TEMPLATE
        .replace("# tap_gap = \"auto\"", "tap_gap = \"2,5\"")
        .replace("# keep_awake = true", "keep_awake = false");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    ["tap_gap", "keep_awake", "boards"].iter().for_each(|key| unset(&path, key).unwrap());
    assert_eq!(fs::read_to_string(&path).unwrap(), TEMPLATE);
}

#[test]
fn the_players_own_lines_stay_whatever_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let (path, profile) = (folder.path().join("config.toml"), folder.path().join("it's \"mine\"\\new.toml"));
    fs::write(&path, "# Mine\n# stars = 9\nprofile = 'old.toml' # for Hard\nboards = 3").unwrap();
    set_path(&path, "profile", &profile).unwrap();
    set(&path, &change("stars", "5")).unwrap();
    let file = SettingsFile::open(Some(&path)).unwrap();
    assert_eq!(file.settings(&[]).unwrap().profile, Some(profile));
    assert!(file.text.starts_with("# Mine\n# stars = 9\nprofile = "), "{}", file.text);
    assert!(file.text.ends_with(" # for Hard\nboards = 3\nstars = \"5\"\n"), "{}", file.text);
}

#[test]
fn a_file_that_would_not_open_afterwards_or_would_lose_something_is_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (bytes, reason) in [
        (&b""[..], "both F6"),
        (b"version = 2\nnew_thing = 1", "of version 2"),
        (b"# R\xe9glages", "not in a known encoding"),
    ] {
        fs::write(&file, bytes).unwrap();
        let what = set(file.path(), &change("stop_key", "F6")).unwrap_err().problem().what;
        assert!(what.contains(reason), "{what}");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn two_faults_can_be_mended_in_turn() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "boards = 'many'\nstars = 'more'").unwrap();
    ["boards", "stars"].iter().for_each(|key| set(file.path(), &change(key, "5")).unwrap());
    assert_eq!(parse(&fs::read(&file).unwrap()).unwrap().stars, Some(5));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_bytes_give_settings_or_a_reason(bytes: Vec<u8>, key: usize, value in "-?[0-9.e]{1,22}|'[0-9]{1,20}[a-z]{1,2}'|nan|.{0,8}") {
        let keys = keys();
        for file in [bytes, format!("{} = {value}", keys[key % keys.len()]).into_bytes()] {
            match parse(&file) {
                Ok(settings) => prop_assert!(settings.stall_after.is_none_or(|after| !after.is_zero() && after <= Duration::from_hours(366 * 24))),
                Err(message) => prop_assert!(!message.is_empty()),
            }
        }
    }
}
