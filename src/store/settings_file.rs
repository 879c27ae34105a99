//! Writes the player's settings file, keeping their own lines and comments.

#[cfg(any(test, feature = "gui"))]
use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use toml_edit::{DocumentMut, Value};

use super::settings::{DEFAULTS, Settings};
use super::{FileKind, StoreError, TomlError, files};

type Result<T> = std::result::Result<T, StoreError>;

/// The file that the player named, or else their usual one.
pub(crate) fn path(named: Option<&Path>) -> Result<PathBuf> {
    let path = named.map(Path::to_owned).or_else(files::settings_file);
    path.ok_or(StoreError::NoHome)
}

pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    files::write_with_folder(path, text.as_bytes())
}

/// Writes the defaults. A file that is there stays beside them, under a free name.
#[cfg(feature = "gui")]
pub(crate) fn reset(path: &Path) -> Result<()> {
    if path.exists() {
        let kept = files::free_name(&path.with_file_name(""), "config-old", "toml");
        fs::copy(path, &kept).map_err(|error| StoreError::unwritable(&kept, error))?;
    }
    write(path, DEFAULTS)
}

/// Makes a profile the one that is used when none is named.
pub(crate) fn set_profile(path: &Path, profile: &Path) -> Result<()> {
    set(path, "profile", path_value(profile)?)
}

pub(crate) fn path_value(file: &Path) -> Result<Value> {
    let file = path::absolute(file).map_err(|error| StoreError::unwritable(file, error))?;
    let text = file.to_str().ok_or_else(|| StoreError::UnwritableName(file.clone()));
    Ok(text?.into())
}

/// Changes one setting. It writes nothing that would make valid settings invalid.
pub(crate) fn set(path: &Path, key: &str, mut value: Value) -> Result<()> {
    let text = match files::read_text_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => DEFAULTS.to_owned(),
        read => read.map_err(|error| StoreError::unreadable(FileKind::Settings, path, error))?,
    };
    // It would be written back with other letters than it has.
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(StoreError::UnknownEncoding(path.to_owned()));
    }
    let invalid = |fault| StoreError::Invalid { kind: FileKind::Settings, path: path.to_owned(), fault };
    let mut settings = text
        .parse::<DocumentMut>()
        .map_err(|error| invalid(TomlError { line: None, message: error.message().to_owned() }))?;
    let comment = settings.get(key).and_then(|item| item.as_value()).map(|value| value.decor().clone());
    *value.decor_mut() = comment.unwrap_or_default();
    settings[key] = value.into();
    let (changed, folder) = (settings.to_string(), Path::new(""));
    if Settings::parse(&text, folder).is_ok() {
        Settings::parse(&changed, folder).map_err(invalid)?;
    }
    write(path, &changed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Explain;

    #[test]
    fn a_value_that_the_settings_would_refuse_is_not_written() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(set(file.path(), "stop_key", "F6".into()).unwrap_err().problem().what.contains("both F6"));
        assert_eq!(fs::read(&file).unwrap(), b"");
    }

    #[test]
    fn only_the_profile_changes_whatever_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let (file, profile) = (folder.path().join("new/config.toml"), folder.path().join("it's \"mine\"\\new.toml"));
        set_profile(&file, &profile).unwrap();
        assert_eq!(Settings::load(Some(&file)).unwrap().profile.as_ref(), Some(&profile));

        fs::write(&file, "# Mine\nboards = 3\n# The old one\nprofile = 'old.toml' # for Hard\n").unwrap();
        set_profile(&file, &profile).unwrap();
        let text = fs::read_to_string(&file).unwrap();
        assert!(
            text.starts_with("# Mine\nboards = 3\n# The old one\nprofile = ") && text.ends_with(" # for Hard\n"),
            "{text}"
        );

        fs::write(&file, b"# R\xe9glages").unwrap();
        assert!(set_profile(&file, &profile).is_err());
        assert_eq!(fs::read(&file).unwrap(), b"# R\xe9glages");
    }
}
