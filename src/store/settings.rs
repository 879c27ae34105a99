//! The player's settings, laid over the defaults in config.toml.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{FileKind, StoreError, TomlError, files, toml_file};
use crate::device::Key;
use crate::games::Wanted;
use crate::games::arrow::Difficulty;

pub(crate) const DEFAULTS: &str = include_str!("../../config.toml");
const VERSION: u32 = 1;
/// A longer gap is likelier a slip of the unit than a wish.
const LONGEST_TAP_GAP_MS: f64 = 10_000.0;
/// Each port is tried on a thread of its own.
const MOST_PORTS: usize = 64;
/// Any limit would do that keeps sums of times from overflowing.
const LONGEST_TIME: Duration = Duration::from_secs(366 * 24 * 3600);

/// config.toml says what each one means.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    #[serde(deserialize_with = "version")]
    version: (),
    #[serde(deserialize_with = "unless_empty")]
    pub(crate) window: Option<String>,
    pub(crate) adb: bool,
    #[serde(deserialize_with = "unless_empty")]
    pub(crate) serial: Option<String>,
    #[serde(deserialize_with = "game")]
    pub(crate) game: Wanted,
    #[serde(deserialize_with = "difficulty")]
    pub(crate) difficulty: Option<Difficulty>,
    #[serde(deserialize_with = "unless_empty")]
    pub(crate) profile: Option<PathBuf>,
    #[serde(deserialize_with = "count")]
    pub(crate) boards: u64,
    #[serde(deserialize_with = "stars")]
    pub(crate) stars: u64,
    #[serde(deserialize_with = "time_or_never")]
    pub(crate) time_limit: Option<Duration>,
    #[serde(deserialize_with = "tap_gap")]
    pub(crate) tap_gap: Option<Duration>,
    pub(crate) remember_pace: bool,
    #[serde(deserialize_with = "time")]
    pub(crate) resume_after: Duration,
    #[serde(deserialize_with = "key")]
    pub(crate) pause_key: Option<Key>,
    #[serde(deserialize_with = "key")]
    pub(crate) stop_key: Option<Key>,
    pub(crate) stop_in_corner: bool,
    pub(crate) keep_awake: bool,
    pub(crate) allow_xwayland: bool,
    #[serde(deserialize_with = "time_or_never")]
    pub(crate) stall_after: Option<Duration>,
    #[serde(deserialize_with = "claim_again_after")]
    pub(crate) claim_again_after: Option<Duration>,
    #[serde(deserialize_with = "unless_empty")]
    pub(crate) report_folder: Option<PathBuf>,
    #[serde(deserialize_with = "count")]
    pub(crate) report_megabytes: u64,
    #[serde(deserialize_with = "unless_empty")]
    pub(crate) adb_program: Option<PathBuf>,
    #[serde(deserialize_with = "ports")]
    pub(crate) emulator_ports: Vec<u16>,
    #[serde(deserialize_with = "unless_empty")]
    pub(crate) scrcpy_server: Option<PathBuf>,
    pub(crate) adb_video: bool,
    /// No file sets it. A test names its own server with it, since the environment is shared by all of them.
    #[serde(skip)]
    pub(crate) adb_port: Option<u16>,
}

impl Default for Settings {
    fn default() -> Self {
        toml_file::parse(DEFAULTS).expect("config.toml is valid")
    }
}

impl Settings {
    /// The file that the player named, or else their usual one, which need not exist.
    pub(crate) fn load(named: Option<&Path>) -> Result<Self, StoreError> {
        let Some(path) = named.map(Path::to_owned).or_else(files::settings_file) else { return Ok(Self::default()) };
        match files::read_text_file(&path) {
            Ok(text) => Self::parse(&text, path.parent().unwrap_or(Path::new("")))
                .map_err(|fault| StoreError::Invalid { kind: FileKind::Settings, path, fault }),
            Err(error) if named.is_none() && matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Self::default())
            }
            Err(error) => Err(StoreError::unreadable(FileKind::Settings, &path, error)),
        }
    }

    /// Reads a file that lies in `folder`.
    pub(super) fn parse(text: &str, folder: &Path) -> Result<Self, TomlError> {
        let defaults: toml::Table = toml_file::parse(DEFAULTS)?;
        let given: toml::Table = toml_file::parse_like(text, &defaults)?;
        // The missing defaults go after the player's own lines, so that errors keep their line numbers.
        let mut missing = defaults.clone();
        missing.retain(|key, _| !given.contains_key(key));
        let mut settings: Self = toml_file::parse_like(&format!("{text}\n{missing}"), &defaults)?;
        let paths = [
            &mut settings.profile,
            &mut settings.report_folder,
            &mut settings.adb_program,
            &mut settings.scrcpy_server,
        ];
        paths.into_iter().flatten().for_each(|path| *path = folder.join(&path));
        if let Some(key) = settings.pause_key.filter(|&key| settings.stop_key == Some(key)) {
            return Err(TomlError {
                line: None,
                message: format!("pause_key and stop_key are both {key}; give one of them another key, or \"none\""),
            });
        }
        Ok(settings)
    }
}

/// A length of time such as `8h` or `1h 30m`.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(&text.trim().to_lowercase()).ok();
    time.filter(|time| !time.is_zero() && *time <= LONGEST_TIME).ok_or_else(|| {
        "give a time above 0 and up to a year, with its unit, such as \"30s\", \"90m\" or \"8h\"".to_owned()
    })
}

/// A gap between taps, in milliseconds.
pub(crate) fn parse_tap_gap(text: &str) -> Result<Duration, String> {
    let number = text.trim().trim_end_matches("ms").trim().parse::<f64>();
    let milliseconds = number.map_err(|_| "give a number of milliseconds, such as 20".to_owned())?;
    if !(0.0..=LONGEST_TAP_GAP_MS).contains(&milliseconds) {
        return Err(format!("the gap in milliseconds must be from 0 to {LONGEST_TAP_GAP_MS}, not {milliseconds}"));
    }
    // -0 is in that range, but is no length of time.
    Ok(Duration::from_secs_f64(milliseconds.abs() / 1000.0))
}

/// A number of stars, as players and the game write it.
pub(crate) fn parse_stars(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase().replace('k', "e3").replace('m', "e6");
    let mut groups = text.split([',', '_', ' ']);
    let first = groups.next().unwrap_or_default();
    // Anything but a group of three may be a decimal comma.
    let plain = groups.try_fold(first.to_owned(), |plain, group| (group.len() == 3).then(|| plain + group));
    let with_exponent = |plain: &str| {
        plain.parse().ok().filter(|stars| (1.0..u64::MAX as f64).contains(stars)).map(|stars: f64| stars as u64)
    };
    let stars = plain.and_then(|plain| if plain.contains('e') { with_exponent(&plain) } else { plain.parse().ok() });
    stars.ok_or_else(|| "give a whole number of stars up to 1e19, such as 50000, 50k or 2.5e6".to_owned())
}

/// Reads a value as its text, quoted or not, so that every mistake gets the message of `parse`.
fn parsed<'de, D: Deserializer<'de>, T>(source: D, parse: impl Fn(&str) -> Result<T, String>) -> Result<T, D::Error> {
    let value = toml::Value::deserialize(source)?;
    parse(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)).map_err(D::Error::custom)
}

fn unless<T>(word: &str, text: &str, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
    let is_set = !text.is_empty() && !text.eq_ignore_ascii_case(word);
    is_set.then(|| parse(text).map_err(|fix| format!("{fix}; or use \"{word}\""))).transpose()
}

fn version<'de, D: Deserializer<'de>>(source: D) -> Result<(), D::Error> {
    parsed(source, |text| match text.parse() {
        Ok(VERSION) => Ok(()),
        _ => Err(format!("this arrowbot reads settings of version {VERSION}, not {text}; update it")),
    })
}

fn unless_empty<'de, D: Deserializer<'de>, T: From<String>>(source: D) -> Result<Option<T>, D::Error> {
    let text = String::deserialize(source)?;
    if text.contains(char::is_control) {
        return Err(D::Error::custom("a backslash in double quotes changes the next letter"));
    }
    Ok((!text.is_empty()).then(|| text.into()))
}

fn count<'de, D: Deserializer<'de>>(source: D) -> Result<u64, D::Error> {
    parsed(source, |text| text.parse().map_err(|_| "give a whole number, 0 or more".to_owned()))
}

fn stars<'de, D: Deserializer<'de>>(source: D) -> Result<u64, D::Error> {
    // TOML takes 2.5e6 for a float, and writes that as 2500000.0.
    parsed(source, |text| parse_stars(text.strip_suffix(".0").unwrap_or(text)))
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

fn game<'de, D: Deserializer<'de>>(source: D) -> Result<Wanted, D::Error> {
    parsed(source, str::parse)
}

fn difficulty<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Difficulty>, D::Error> {
    parsed(source, |text| unless("auto", text, str::parse))
}

fn key<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Key>, D::Error> {
    parsed(source, |text| unless("none", text, str::parse))
}

fn time<'de, D: Deserializer<'de>>(source: D) -> Result<Duration, D::Error> {
    parsed(source, parse_time)
}

fn time_or_never<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Duration>, D::Error> {
    parsed(source, |text| unless("never", text, parse_time))
}

fn claim_again_after<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Duration>, D::Error> {
    /// Well over the lag of an ordinary mirror, within which a second press is sure to be Give Up.
    const SHORTEST: Duration = Duration::from_secs(5);
    match time_or_never(source)? {
        Some(time) if time < SHORTEST => {
            Err(serde::de::Error::custom("so quick a second press would be \"I Give Up!\"; use \"5s\" or more"))
        }
        time => Ok(time),
    }
}

fn tap_gap<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Duration>, D::Error> {
    parsed(source, |text| unless("auto", text, parse_tap_gap))
}

#[cfg(test)]
mod tests;
