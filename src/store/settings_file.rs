//! Writes the player's settings file, keeping their own lines and comments.

use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use toml_edit::DocumentMut;

use super::files;
use super::settings::DEFAULTS;

/// The file that the player named, or else their usual one.
pub(crate) fn path(named: Option<&Path>) -> Result<PathBuf> {
    let path = named.map(Path::to_owned).or_else(files::settings_file);
    path.ok_or_else(|| anyhow!("you have no home folder; name a settings file with --config"))
}

pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    let folder_made = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder_made
        .and_then(|()| files::write_atomically(path, text.as_bytes()))
        .map_err(|error| files::cannot_write(path, &error))
}

/// Makes a profile the one that is used when none is named.
pub(crate) fn set_profile(path: &Path, profile: &Path) -> Result<()> {
    let text = match files::read_text_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => DEFAULTS.to_owned(),
        read => read.with_context(|| format!("cannot read the settings {}", path.display()))?,
    };
    let profile = path::absolute(profile)?;
    // Either would be written back with other letters than it has.
    let Some(profile) = profile.to_str().filter(|_| !text.contains(char::REPLACEMENT_CHARACTER)) else {
        bail!("{} or the profile's name is not in a known encoding; set `profile` in it yourself", path.display());
    };
    let mut settings: DocumentMut = text.parse().with_context(|| format!("in the settings {}", path.display()))?;
    let comment = settings.get("profile").and_then(|item| item.as_value()).map(|value| value.decor().clone());
    let mut value = toml_edit::Value::from(profile);
    *value.decor_mut() = comment.unwrap_or_default();
    settings["profile"] = value.into();
    write(path, &settings.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::settings::Settings;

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
