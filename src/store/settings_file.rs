//! The player's settings file. It holds only what they chose, and a change keeps their own lines and comments.

use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use toml::Spanned;
use toml::de::DeTable;

use super::settings::{Change, Settings};
use super::{FileKind, StoreError, TomlError, files, toml_file};

/// What a new file begins as: the version, and each setting's default as a comment, `# key = value`.
const TEMPLATE: &str = include_str!("../../config.toml");
const VERSION: u32 = 1;

type Result<T> = std::result::Result<T, StoreError>;

#[cfg(feature = "gui")]
pub(crate) type Choices = std::collections::HashMap<String, String>;

#[derive(Default, PartialEq)]
pub(crate) struct SettingsFile {
    path: PathBuf,
    text: String,
}

impl SettingsFile {
    /// Reads the file that the player named, or else their usual one, which need not exist.
    pub(crate) fn open(named: Option<&Path>) -> Result<Self> {
        let Ok(path) = path(named) else { return Ok(Self::default()) };
        Self::read(path, named.is_none())
    }

    fn read(path: PathBuf, may_be_missing: bool) -> Result<Self> {
        match files::read_text_file(&path) {
            Ok(text) => Ok(Self { path, text }),
            Err(error) if may_be_missing && matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Self { path, text: TEMPLATE.to_owned() })
            }
            Err(error) => Err(StoreError::unreadable(FileKind::Settings, &path, error)),
        }
    }

    /// Its settings, with some changes laid over them for one run. Of two changes to one setting, the later counts.
    pub(crate) fn settings(&self, changes: &[Change]) -> Result<Settings> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let settings =
            Settings::read(self.table()?, &self.text, folder, changes).map_err(|fault| self.invalid(fault))?;
        match settings.pause_key.filter(|&key| settings.stop_key == Some(key)) {
            Some(key) => Err(StoreError::SameKeys(key)),
            None => Ok(settings),
        }
    }

    /// What the player has chosen in it and in the changes, by its key and as they wrote it. A file that is no TOML has none.
    #[cfg(feature = "gui")]
    pub(crate) fn choices(&self, changes: &[Change]) -> Choices {
        let entries = self.table().into_iter().flat_map(Spanned::into_inner);
        let saved =
            entries.map(|(key, value)| (key.into_inner().into(), toml_file::text_of(&value, &self.text).into()));
        saved.chain(changes.iter().map(|change| (change.key.clone(), change.text.clone()))).collect()
    }

    /// Such a file is left alone, since the arrowbot that wrote it still needs it.
    #[cfg(feature = "gui")]
    pub(crate) fn is_of_another_version(&self) -> bool {
        matches!(self.table(), Err(StoreError::OtherVersion { .. }))
    }

    /// All but the version. That is checked first, since a later version may have keys that this one lacks.
    fn table(&self) -> Result<Spanned<DeTable<'_>>> {
        let mut table = toml_file::table(&self.text).map_err(|fault| self.invalid(fault))?;
        let version = table.get_mut().remove("version");
        match version.as_ref().map(|version| toml_file::text_of(version, &self.text)) {
            Some(other) if other.parse() != Ok(VERSION) => Err(StoreError::OtherVersion {
                kind: FileKind::Settings,
                path: self.path.clone(),
                version: other.to_owned(),
            }),
            _ => Ok(table),
        }
    }

    fn invalid(&self, fault: TomlError) -> StoreError {
        StoreError::Invalid { kind: FileKind::Settings, path: self.path.clone(), fault }
    }

    /// Gives a setting a value in TOML, or leaves it to its default again.
    fn edit(&mut self, key: &str, value: Option<String>) -> Result<()> {
        let spans = self.table()?.get_ref().get_key_value(key).map(|(key, value)| (key.span(), value.span()));
        let comment = default_line(key).unwrap_or_default();
        match (spans, value) {
            (Some((_, old)), Some(value)) => self.text.replace_range(old, &value),
            (Some((key, old)), None) => self.text.replace_range(key.start..old.end, comment),
            (None, Some(value)) => {
                let (line, mut lines) = (format!("{key} = {value}"), self.text.lines().collect::<Vec<&str>>());
                match lines.iter_mut().find(|line| **line == comment) {
                    Some(commented) => *commented = &line,
                    None => lines.push(&line),
                }
                self.text = lines.join("\n") + "\n";
            }
            (None, None) => {}
        }
        Ok(())
    }

    /// Never makes a valid file invalid. One with several faults can still be mended a fault at a time.
    fn rewrite(path: &Path, key: &str, value: Option<String>) -> Result<()> {
        let mut file = Self::read(path.to_owned(), true)?;
        // It would be written back with other letters than it has.
        if file.text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(StoreError::UnknownEncoding(file.path));
        }
        let was_valid = file.settings(&[]).is_ok();
        file.edit(key, value)?;
        if was_valid {
            file.settings(&[])?;
        }
        files::write_with_folder(path, file.text.as_bytes())
    }
}

/// The file that the player named, or else their usual one.
pub(crate) fn path(named: Option<&Path>) -> Result<PathBuf> {
    named.map(Path::to_owned).or_else(files::settings_file).ok_or(StoreError::NoHome)
}

pub(crate) fn create(path: &Path) -> Result<()> {
    files::write_with_folder(path, TEMPLATE.as_bytes())
}

/// Starts afresh. A file that is there stays beside the new one, under a free name.
#[cfg(feature = "gui")]
pub(crate) fn reset(path: &Path) -> Result<()> {
    if path.exists() {
        let kept = files::free_name(&path.with_file_name(""), "config-old", "toml");
        std::fs::copy(path, &kept).map_err(|error| StoreError::unwritable(&kept, error))?;
    }
    create(path)
}

pub(crate) fn set(path: &Path, Change { key, text }: &Change) -> Result<()> {
    let is_switch = matches!(default_text(key), "true" | "false") && text.parse::<bool>().is_ok();
    let value = if is_switch { text.clone() } else { toml::Value::from(text.as_str()).to_string() };
    SettingsFile::rewrite(path, key, Some(value))
}

/// Leaves a setting to its default again.
#[cfg(any(test, feature = "gui"))]
pub(crate) fn unset(path: &Path, key: &str) -> Result<()> {
    SettingsFile::rewrite(path, key, None)
}

/// Names a file in a setting, in a way that holds from any folder.
pub(crate) fn set_path(path: &Path, key: &str, file: &Path) -> Result<()> {
    let file = path::absolute(file).map_err(|error| StoreError::unwritable(file, error))?;
    let change = file.to_str().and_then(|text| Change::new(key, text).ok());
    set(path, &change.ok_or(StoreError::UnwritableName(file))?)
}

/// A setting's default, as the template writes it.
pub(crate) fn default_text(key: &str) -> &'static str {
    let value = default_line(key).and_then(|line| line.split_once(" = "));
    value.map_or("", |(_, value)| value.trim_matches(['"', '\'']))
}

fn default_line(key: &str) -> Option<&'static str> {
    TEMPLATE.lines().find(|line| line.starts_with(&format!("# {key} = ")))
}

#[cfg(test)]
mod tests;
