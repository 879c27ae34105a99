//! The settings, and how each is read from its text, whether that is in a file, a flag or a field of the window.

use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::NaiveTime;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use url::Url;

use super::privacy::Secret;
use super::{TomlError, quantities, toml_file};
use crate::device::Key;
use crate::games::Wanted;
use crate::games::arrow::Difficulty;

/// A longer gap is likelier a slip of the unit than meant.
const LONGEST_TAP_GAP_MS: u32 = 10_000;
/// Well over the lag of an ordinary mirror, within which a second press of Claim is sure to be Give Up.
const SOONEST_SECOND_CLAIM: Duration = Duration::from_secs(5);
/// Each port is tried on a thread of its own.
const MOST_PORTS: usize = 64;

/// config.toml says what each one means.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    #[serde(deserialize_with = "window")]
    pub(crate) window: Option<String>,
    #[serde(deserialize_with = "switch")]
    pub(crate) adb: bool,
    #[serde(deserialize_with = "serial")]
    pub(crate) serial: Option<String>,
    #[serde(deserialize_with = "switch")]
    pub(crate) connect_when_opened: bool,
    #[serde(deserialize_with = "game")]
    pub(crate) game: Wanted,
    #[serde(deserialize_with = "difficulty")]
    pub(crate) difficulty: Option<Difficulty>,
    #[serde(deserialize_with = "path")]
    pub(crate) profile: Option<PathBuf>,
    #[serde(deserialize_with = "switch")]
    pub(crate) gear_on_left: bool,
    #[serde(deserialize_with = "limit")]
    pub(crate) boards: Option<u64>,
    #[serde(deserialize_with = "limit")]
    pub(crate) stars: Option<u64>,
    #[serde(deserialize_with = "time_or_never")]
    pub(crate) time_limit: Option<Duration>,
    #[serde(deserialize_with = "time_of_day")]
    pub(crate) until: Option<NaiveTime>,
    #[serde(deserialize_with = "tap_gap")]
    pub(crate) tap_gap: Option<Duration>,
    #[serde(deserialize_with = "switch")]
    pub(crate) remember_pace: bool,
    #[serde(deserialize_with = "time")]
    pub(crate) resume_after: Duration,
    #[serde(deserialize_with = "time")]
    pub(crate) resume_after_other_window: Duration,
    #[serde(deserialize_with = "key")]
    pub(crate) pause_key: Option<Key>,
    #[serde(deserialize_with = "key")]
    pub(crate) stop_key: Option<Key>,
    #[serde(deserialize_with = "switch")]
    pub(crate) stop_in_corner: bool,
    #[serde(deserialize_with = "switch")]
    pub(crate) keep_awake: bool,
    #[serde(deserialize_with = "switch")]
    pub(crate) allow_xwayland: bool,
    #[serde(deserialize_with = "time_or_never")]
    pub(crate) stall_after: Option<Duration>,
    #[serde(deserialize_with = "claim_again_after")]
    pub(crate) claim_again_after: Option<Duration>,
    #[serde(deserialize_with = "time")]
    pub(crate) return_after: Duration,
    #[serde(deserialize_with = "time_or_never")]
    pub(crate) notify_after: Option<Duration>,
    #[serde(deserialize_with = "switch")]
    pub(crate) notify_desktop: bool,
    #[serde(deserialize_with = "web_address")]
    pub(crate) notify_url: Option<Secret<Url>>,
    #[serde(deserialize_with = "command")]
    pub(crate) notify_command: Option<Secret<CommandLine>>,
    #[serde(deserialize_with = "path")]
    pub(crate) report_folder: Option<PathBuf>,
    #[serde(deserialize_with = "count")]
    pub(crate) report_megabytes: u64,
    #[serde(deserialize_with = "path")]
    pub(crate) adb_program: Option<PathBuf>,
    #[serde(deserialize_with = "ports")]
    pub(crate) emulator_ports: Vec<u16>,
    #[serde(deserialize_with = "path")]
    pub(crate) scrcpy_server: Option<PathBuf>,
    #[serde(deserialize_with = "switch")]
    pub(crate) adb_video: bool,
    #[serde(deserialize_with = "theme")]
    pub(crate) theme: Theme,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Clone, PartialEq)]
pub(crate) struct CommandLine {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            window: None,
            adb: false,
            serial: None,
            connect_when_opened: false,
            game: Wanted::Any,
            difficulty: None,
            profile: None,
            gear_on_left: false,
            boards: None,
            stars: None,
            time_limit: None,
            until: None,
            tap_gap: None,
            remember_pace: true,
            resume_after: Duration::from_secs(3),
            resume_after_other_window: Duration::from_mins(2),
            pause_key: "F6".parse().ok(),
            stop_key: "F7".parse().ok(),
            stop_in_corner: false,
            keep_awake: true,
            allow_xwayland: false,
            stall_after: None,
            claim_again_after: None,
            return_after: Duration::from_secs(10),
            notify_after: Some(Duration::from_mins(2)),
            notify_desktop: true,
            notify_url: None,
            notify_command: None,
            report_folder: None,
            report_megabytes: 20,
            adb_program: None,
            emulator_ports: vec![
                5555, 5557, 5559, 5561, 7555, 16384, 16416, 16448, 16480, 62001, 59865, 21503, 58526, 6520,
            ],
            scrcpy_server: None,
            adb_video: true,
            theme: Theme::System,
        }
    }
}

impl Settings {
    /// Reads the table of a file whose text is `source` and that lies in `folder`, with some changes laid over it.
    pub(super) fn read<'a>(
        mut table: Spanned<DeTable<'a>>,
        source: &'a str,
        folder: &Path,
        changes: &'a [Change],
    ) -> Result<Self, TomlError> {
        for (_, value) in table.get_mut().iter_mut() {
            // As typed, since TOML takes 50.000 for 50, and 07:00 for a value of its own kind.
            if value.get_ref().is_float() || value.get_ref().is_datetime() {
                *value.get_mut() = DeValue::String(source[value.span()].into());
            }
        }
        table.get_mut().extend(changes.iter().map(Change::entry));
        let mut settings: Self = toml_file::deserialize(table, source)?;

        let paths = [
            ("profile", &mut settings.profile),
            ("report_folder", &mut settings.report_folder),
            ("adb_program", &mut settings.adb_program),
            ("scrcpy_server", &mut settings.scrcpy_server),
        ];
        // A program with no folder is looked for on the PATH.
        let program = settings.notify_command.as_mut().map(|command| &mut command.0.program);
        let program = ("notify_command", program.filter(|program| program.components().count() > 1));
        let paths = paths.into_iter().map(|(key, path)| (key, path.as_mut())).chain([program]);
        // A path in a flag starts at the working folder.
        let in_file = paths.filter(|(key, _)| changes.iter().all(|change| change.key != *key));
        in_file.flat_map(|(_, path)| path).for_each(|path| *path = folder.join(&path));
        Ok(settings)
    }

    /// Where frames are kept, given the state folder.
    pub(crate) fn reports_folder(&self, state: &Path) -> PathBuf {
        self.report_folder.clone().unwrap_or_else(|| state.join("reports"))
    }
}

/// A valid value for one setting, as it was typed.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(super) key: String,
    pub(super) text: String,
}

impl Change {
    /// The error says what to type instead.
    pub(crate) fn new(key: &str, text: &str) -> Result<Self, String> {
        let change = Self { key: key.to_owned(), text: text.to_owned() };
        let table = Spanned::new(0..0, DeTable::from_iter([change.entry()]));
        toml_file::deserialize::<Settings>(table, "").map_err(|fault| fault.message)?;
        Ok(change)
    }

    #[cfg(feature = "gui")]
    pub(crate) fn key(&self) -> &str {
        &self.key
    }

    fn entry(&self) -> (Spanned<DeString<'_>>, Spanned<DeValue<'_>>) {
        (Spanned::new(0..0, self.key.as_str().into()), Spanned::new(0..0, DeValue::String(self.text.as_str().into())))
    }
}

pub(crate) fn parse_switch(text: &str) -> Result<bool, String> {
    match &*text.trim().to_lowercase() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err("the choices are true and false".to_owned()),
    }
}

/// A number of boards or stars, where 0 is no limit.
pub(crate) fn parse_limit(text: &str) -> Result<Option<u64>, String> {
    let count = (!is_one_of(&["", "none", "never"], text)).then(|| quantities::count(text)).transpose()?;
    Ok(count.filter(|&count| count > 0))
}

fn is_one_of(words: &[&str], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
}

/// `None` for no text, or for one of the words that switch the setting off. The first of those is the usual one.
fn unless<T>(words: &[&str], text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
    let is_set = !text.is_empty() && !is_one_of(words, text);
    is_set.then(|| parse(text).map_err(|fix| format!("{fix}; or use \"{}\"", words[0]))).transpose()
}

/// Reads a value as its text, quoted or not, so that every mistake gets the message of `parse`.
fn parsed<'de, D: Deserializer<'de>, T>(source: D, parse: impl Fn(&str) -> Result<T, String>) -> Result<T, D::Error> {
    let value = toml::Value::deserialize(source)?;
    parse(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)).map_err(D::Error::custom)
}

/// Reads a name, which has to be in quotes. `None` for an empty one, or for one of the words `off`.
fn named<'de, D: Deserializer<'de>, T: From<String>>(source: D, off: &[&str]) -> Result<Option<T>, D::Error> {
    let name = String::deserialize(source)?;
    if name.contains(char::is_control) {
        return Err(D::Error::custom("a name cannot hold a control character, such as a tab"));
    }
    Ok((!name.is_empty() && !is_one_of(off, &name)).then(|| name.into()))
}

fn window<'de, D: Deserializer<'de>>(source: D) -> Result<Option<String>, D::Error> {
    named(source, &[])
}

fn serial<'de, D: Deserializer<'de>>(source: D) -> Result<Option<String>, D::Error> {
    named(source, &["any"])
}

fn path<'de, D: Deserializer<'de>>(source: D) -> Result<Option<PathBuf>, D::Error> {
    named(source, &["none"])
}

fn switch<'de, D: Deserializer<'de>>(source: D) -> Result<bool, D::Error> {
    parsed(source, parse_switch)
}

fn count<'de, D: Deserializer<'de>>(source: D) -> Result<u64, D::Error> {
    parsed(source, quantities::count)
}

fn limit<'de, D: Deserializer<'de>>(source: D) -> Result<Option<u64>, D::Error> {
    parsed(source, parse_limit)
}

fn ports<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<u16>, D::Error> {
    parsed(source, |text| {
        let words = text.split(['[', ']', ',', ' ', '"']).filter(|word| !word.is_empty());
        let ports: Option<Vec<u16>> = words.map(|word| word.parse::<u16>().ok().filter(|&port| port > 0)).collect();
        ports
            .filter(|ports| ports.len() <= MOST_PORTS)
            .ok_or_else(|| format!("give up to {MOST_PORTS} ports from 1 to 65535, such as [5555, 7555]"))
    })
}

fn web_address<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Secret<Url>>, D::Error> {
    let parse = |text: &str| {
        // ntfy shows its addresses with no scheme. A single word is likelier a topic than a computer's name.
        let has_scheme = text.contains("://");
        let url = Url::parse(&if has_scheme { text.to_owned() } else { format!("https://{text}") }).ok();
        url.filter(|url| matches!(url.scheme(), "http" | "https") && !text.contains(char::is_whitespace))
            .filter(|url| {
                has_scheme || url.username().is_empty() && url.domain().is_some_and(|name| name.contains('.'))
            })
            .map(Secret)
            .ok_or_else(|| "give a web address that begins with https:// or http:// and has no spaces, such as https://ntfy.sh/your-topic".to_owned())
    };
    parsed(source, |text| unless(&["none"], text.trim(), parse))
}

fn command<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Secret<CommandLine>>, D::Error> {
    parsed(source, |text| {
        let list = if is_one_of(&["", "none"], text) { "[]" } else { text.trim() };
        let words: Option<Vec<String>> = list.parse::<toml::Value>().ok().and_then(|list| list.try_into().ok());
        let words = words.filter(|words| words.first().is_none_or(|program| !program.trim().is_empty())).ok_or(
            "give a list in brackets, with the program and each argument in quotes, such as ['shutdown', '/h']",
        )?;
        Ok(words
            .split_first()
            .map(|(program, rest)| Secret(CommandLine { program: program.into(), arguments: rest.into() })))
    })
}

fn game<'de, D: Deserializer<'de>>(source: D) -> Result<Wanted, D::Error> {
    parsed(source, str::parse)
}

fn difficulty<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Difficulty>, D::Error> {
    parsed(source, |text| unless(&["auto", "any"], text, str::parse))
}

fn theme<'de, D: Deserializer<'de>>(source: D) -> Result<Theme, D::Error> {
    parsed(source, |text| match &*text.trim().to_lowercase() {
        "system" | "auto" => Ok(Theme::System),
        "light" => Ok(Theme::Light),
        "dark" => Ok(Theme::Dark),
        _ => Err("the choices are system, light and dark".to_owned()),
    })
}

fn key<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Key>, D::Error> {
    parsed(source, |text| unless(&["none"], text, str::parse))
}

fn time<'de, D: Deserializer<'de>>(source: D) -> Result<Duration, D::Error> {
    parsed(source, quantities::duration)
}

fn time_or_never<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Duration>, D::Error> {
    parsed(source, |text| unless(&["never", "none"], text, quantities::duration))
}

fn time_of_day<'de, D: Deserializer<'de>>(source: D) -> Result<Option<NaiveTime>, D::Error> {
    parsed(source, |text| unless(&["never", "none"], text, quantities::time_of_day))
}

fn claim_again_after<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Duration>, D::Error> {
    match time_or_never(source)? {
        Some(time) if time < SOONEST_SECOND_CLAIM => {
            Err(D::Error::custom("so quick a second press would be \"I Give Up!\"; use \"5s\" or more"))
        }
        time => Ok(time),
    }
}

fn tap_gap<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Duration>, D::Error> {
    parsed(source, |text| unless(&["auto"], text, |text| quantities::milliseconds(text, LONGEST_TAP_GAP_MS)))
}
