//! The taught steps: a folder with one TOML file for each, so that a damaged one loses no other.
//!
//! docs/reference.md describes the format.

use std::fmt::Write;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Deserialize;

use super::{FileKind, StoreError, TomlError, files, settings_file, toml_file};
use crate::imaging::{Area, Frame, Pixel};
use crate::vision::taught::{GreyRange, StepRecord, TaughtStep, Turn};

const VERSION: i64 = 1;
/// No screen has a longer side, in pixels.
const LONGEST_SIDE: f32 = 20_000.0;

/// The folder of one settings file's steps.
#[derive(Clone, Debug)]
pub(crate) struct StepFolder(PathBuf);

/// What that folder holds, in the order of the numbers.
#[derive(Default)]
pub(crate) struct SavedSteps {
    pub(crate) steps: Vec<TaughtStep>,
    /// The number of each file that cannot be used, and why.
    pub(crate) damaged: Vec<(u32, StoreError)>,
}

#[derive(Deserialize)]
struct Header {
    version: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepFile {
    #[serde(rename = "version")]
    _version: i64,
    screen: [f32; 2],
    screen_greys: [u8; 2],
    turn: Turn,
    landmark: [f32; 4],
    icon: Option<[f32; 4]>,
    number: Option<[f32; 2]>,
    tap: [f32; 2],
    picture: String,
}

impl StepFolder {
    /// It lies beside the settings and the usual profile. `config` is the settings file, if it is not the usual one.
    pub(crate) fn beside(config: Option<&Path>) -> Result<Self, StoreError> {
        Ok(Self(settings_file::path(config)?.with_file_name("taught-steps")))
    }

    pub(crate) fn path_of(&self, number: u32) -> PathBuf {
        self.0.join(format!("step-{number}.toml"))
    }

    pub(crate) fn numbers(&self) -> Result<Vec<u32>, StoreError> {
        let entries = match fs::read_dir(&self.0) {
            Ok(entries) => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(StoreError::unreadable(FileKind::Step, &self.0, error)),
        };
        let number_of = |entry: fs::DirEntry| {
            let number = entry.file_name().to_str()?.strip_prefix("step-")?.strip_suffix(".toml")?.parse().ok()?;
            (entry.path() == self.path_of(number)).then_some(number)
        };
        let mut numbers: Vec<u32> = entries.flatten().filter_map(number_of).collect();
        numbers.sort_unstable();
        Ok(numbers)
    }

    pub(crate) fn load(&self) -> Result<SavedSteps, StoreError> {
        let mut saved = SavedSteps::default();
        for number in self.numbers()? {
            match load(&self.path_of(number)) {
                Ok(record) => saved.steps.push(TaughtStep::new(number, record)),
                Err(error) => saved.damaged.push((number, error)),
            }
        }
        Ok(saved)
    }

    /// It changes whenever a step is added or removed.
    pub(crate) fn changed_at(&self) -> Option<SystemTime> {
        fs::metadata(&self.0).and_then(|folder| folder.modified()).ok()
    }

    /// Saves it under the next number, and returns that.
    pub(crate) fn add(&self, record: &StepRecord) -> Result<u32, StoreError> {
        let taken = self.numbers()?;
        let lowest_free = || (1..).find(|number| !taken.contains(number)).unwrap_or_default();
        let number = taken.last().and_then(|last| last.checked_add(1)).unwrap_or_else(lowest_free);
        files::write_with_folder(&self.path_of(number), to_toml(record).as_bytes())?;
        Ok(number)
    }

    pub(crate) fn forget(&self, number: u32) -> Result<(), StoreError> {
        let path = self.path_of(number);
        fs::remove_file(&path).map_err(|error| StoreError::unwritable(&path, error))
    }
}

fn load(path: &Path) -> Result<StepRecord, StoreError> {
    let kind = FileKind::Step;
    let invalid = |fault: TomlError| StoreError::Invalid { kind, path: path.to_owned(), fault };
    let text = files::read_text_file(path).map_err(|error| StoreError::unreadable(kind, path, error))?;
    let table = toml_file::table(&text).map_err(invalid)?;
    let Header { version } = toml_file::deserialize(table.clone(), &text).map_err(invalid)?;
    if version != VERSION {
        return Err(StoreError::OtherVersion { kind, path: path.to_owned(), version: version.to_string() });
    }
    let file: StepFile = toml_file::deserialize(table, &text).map_err(invalid)?;
    file.into_record().map_err(|message| invalid(TomlError { line: None, message: message.to_owned() }))
}

impl StepFile {
    fn into_record(self) -> Result<StepRecord, &'static str> {
        let picture =
            parse_picture(&self.picture).ok_or("`picture` is not rows of equal length, two hex digits a pixel")?;
        let area = |[left, top, right, bottom]: [f32; 4]| Area { left, top, right, bottom };
        let (landmark, icon) = (area(self.landmark), self.icon.map(area));
        let Area { left, right, bottom, .. } = landmark;
        if !(picture.area().grown(1.0).holds(landmark) && landmark.width() >= 1.0 && landmark.height() >= 1.0) {
            return Err("`landmark` does not lie in the picture");
        }
        if icon.is_some_and(|icon| !(picture.area().grown(1.0).holds(icon) && icon.holds(landmark))) {
            return Err("`icon` does not lie round the landmark");
        }
        let [width, height] = self.screen;
        if !((right..LONGEST_SIDE).contains(&width) && (bottom..LONGEST_SIDE).contains(&height)) {
            return Err("`screen` is not the size of a screen");
        }
        let tap = Pixel::new(self.tap[0], self.tap[1]);
        if !landmark.grown(width.max(height)).contains(tap) {
            return Err("`tap` does not lie on the screen");
        }
        if self.number.is_some_and(|[start, end]| ![left, start, end, right].is_sorted()) {
            return Err("`number` does not lie in the landmark");
        }
        let [darkest, brightest] = self.screen_greys;
        if darkest > brightest || picture.is_blank() {
            return Err("`picture` is blank, or `screen_greys` is in the wrong order");
        }
        Ok(StepRecord {
            picture,
            landmark,
            icon,
            tap,
            number: self.number.map(|[start, end]| start..end),
            screen_size: (width, height),
            screen_greys: GreyRange { darkest, brightest },
            turn: self.turn,
        })
    }
}

fn parse_picture(text: &str) -> Option<Frame> {
    let rows: Vec<Vec<u8>> = text.split_whitespace().map(|row| hex::decode(row).ok()).collect::<Option<_>>()?;
    let width = rows.first()?.len();
    if rows.iter().any(|row| row.len() != width) {
        return None;
    }
    Frame::from_greys(width as u32, rows.len() as u32, rows.concat())
}

fn to_toml(record: &StepRecord) -> String {
    let StepRecord { picture, landmark, icon, tap, number, screen_size, screen_greys, turn } = record;
    let edges = |area: &Area| [area.left, area.top, area.right, area.bottom];
    let mut text = format!(
        "# A step on the way back into the puzzle, as taught to arrowbot. Places are in pixels of `picture`.\n\
         version = {VERSION}\nscreen = {:?}\nscreen_greys = {:?}\nturn = \"{}\"\nlandmark = {:?}\ntap = {:?}\n",
        [screen_size.0, screen_size.1],
        [screen_greys.darkest, screen_greys.brightest],
        format!("{turn:?}").to_lowercase(),
        edges(landmark),
        [tap.x, tap.y],
    );
    if let Some(icon) = icon {
        let _ = writeln!(text, "icon = {:?}", edges(icon));
    }
    if let Some(number) = number {
        let _ = writeln!(text, "number = {:?}", [number.start, number.end]);
    }
    let rows: Vec<String> = (0..picture.height() as usize).map(|y| hex::encode(picture.row(y))).collect();
    text + &format!("picture = \"\"\"\n{}\n\"\"\"\n", rows.join("\n"))
}

#[cfg(test)]
mod tests;
