use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn parse(bytes: &[u8]) -> Result<Settings, String> {
    Settings::parse(&files::read_text(bytes).unwrap(), Path::new("home"))
        .map_err(|fault| format!("line {}: {}", fault.line.unwrap_or_default().0, fault.message))
}

#[test]
fn a_file_changes_only_what_it_names() {
    assert_eq!(parse(b""), Ok(Settings::default()));
    assert_eq!(parse(DEFAULTS.as_bytes()), Ok(Settings::default()));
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
fn stars_may_be_written_as_players_and_the_game_write_them() {
    for text in ["2500000", "2,500,000", "2 500 000", "2_500_000", "2.5e6", "25E5", "2.5M", "2500k"] {
        assert_eq!(
            (parse_stars(text), parse(format!("stars = '{text}'").as_bytes()).unwrap().stars),
            (Ok(2_500_000), 2_500_000)
        );
    }
    assert_eq!(parse(b"stars = 2.5e6").unwrap().stars, 2_500_000);
    for text in ["", "-5", "2,5", "2.500", "1e30", "1e-3", "5kk", "nan", "99999999999999999999"] {
        assert!(parse_stars(text).is_err(), "{text}");
    }
}

#[test]
fn every_encoding_of_notepad_works() {
    let text = "\u{feff}# Réglages\r\nwindow = \"雷电\"\r\n";
    let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    for bytes in [text.as_bytes().to_vec(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert_eq!(parse(&bytes).unwrap().window.as_deref(), Some("雷电"));
    }
    assert_eq!(parse(b"# R\xe9glages\r\nboards = 3").unwrap().boards, 3);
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
        ("adb = 'true'", "with no quotes"),
        ("adb = yes", "write `adb = true` or"),
        ("adb = \"yes\"", "write `adb = true` or"),
        ("adb = True # on", "in small letters"),
        ("adb = 1", "write `adb = true` or"),
        ("adb\u{a0}= true", "no-break"),
        ("\u{a0}boards = 3", "no-break"),
        ("window =\u{a0}'x'", "no-break"),
        ("boards = 3\u{200b}", "invisible"),
        ("window = BlueStacks", "put the text in quotes"),
        ("window = “BlueStacks”", "straight quotes"),
        (r#"profile = "C:\Users\me.toml""#, "single quotes"),
        (r#"profile = "C:\new\table.toml""#, "single quotes"),
        ("emulator_ports = [5555, 70000]", "from 1 to 65535"),
        ("emulator_ports = ['192.0.2.1:5555']", "such as [5555, 7555]"),
        ("pause_key = 'Ctrl+P'", "F1 to F12, Esc"),
        ("pause_key = F8", "put it in quotes"),
        ("pause_key = Insert", "in quotes"),
        ("pause_key = none", "in quotes"),
        ("keep_awake = 'no'", "`keep_awake = false`"),
        ("resume_after = '0s'", "above 0"),
        ("[play]", "unknown key `play`"),
        ("version = 2", "update it"),
    ] {
        let message = parse(format!("# mine\n\n{line}\n").as_bytes()).unwrap_err();
        assert!(message.starts_with("line 3: ") && message.contains(fix), "{message}");
    }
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

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_bytes_give_settings_or_a_reason(bytes: Vec<u8>, key: usize, value in "-?[0-9.e]{1,22}|'[0-9]{1,20}[a-z]{1,2}'|nan|.{0,8}") {
        let keys: toml::Table = toml::from_str(DEFAULTS).unwrap();
        for file in [bytes, format!("{} = {value}", keys.keys().nth(key % keys.len()).unwrap()).into_bytes()] {
            match parse(&file) {
                Ok(settings) => prop_assert!(settings.stall_after.is_none_or(|after| !after.is_zero() && after <= LONGEST_TIME)),
                Err(message) => prop_assert!(!message.is_empty()),
            }
        }
    }
}
