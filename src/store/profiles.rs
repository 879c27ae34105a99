//! Profile files, as versioned TOML. docs/profiles.md describes the format.

use std::path::Path;

use serde::Deserialize;

use super::toml_file::{self, TomlError};
use super::{FileKind, StoreError, files};
use crate::vision::profile::{Look, Point, Profile, Region, Share, VERSION, Version};

/// Checked before anything else, since a later version may have keys that this one lacks.
#[derive(Deserialize)]
struct Header {
    #[serde(rename = "version")]
    _version: Version,
}

pub(crate) fn load(path: &Path) -> Result<Profile, StoreError> {
    let text = files::read_text_file(path).map_err(|error| StoreError::unreadable(FileKind::Profile, path, error))?;
    parse(&text).map_err(|fault| StoreError::Invalid { kind: FileKind::Profile, path: path.to_owned(), fault })
}

pub(crate) fn save(path: &Path, profile: &Profile) -> Result<(), StoreError> {
    files::write_atomically(path, to_toml(profile).as_bytes()).map_err(|error| StoreError::unwritable(path, error))
}

pub(crate) fn parse(text: &str) -> Result<Profile, TomlError> {
    let table = toml_file::table(text)?;
    toml_file::deserialize::<Header>(table.clone(), text)?;
    toml_file::deserialize(table, text)
}

/// Written by hand, so that the file has comments and its glyphs look like glyphs.
pub(crate) fn to_toml(profile: &Profile) -> String {
    let mut text = format!("# An arrowbot profile. Use it with --profile.\nversion = {VERSION}\n");
    if let Some(Region { left, top, width, height }) = profile.region {
        text += &pin("Left, top, width and height of the part to search", "region", &[left, top, width, height]);
    }
    if let Some(Point { x, y }) = profile.button {
        text += &pin("The button's centre", "button", &[x, y]);
    }
    text.extend(profile.looks.iter().map(look));
    text
}

fn pin(comment: &str, key: &str, shares: &[Share]) -> String {
    let shares: Vec<String> = shares.iter().map(|share| format!("{:?}", share.0)).collect();
    format!("\n# {comment}, as shares of the picture.\n{key} = [{}]\n", shares.join(", "))
}

fn look(Look { name, boards, reach, strength, turns, glyphs }: &Look) -> String {
    let (name, boards) = (toml::Value::from(name.as_str()), format!("{boards:?}").to_lowercase());
    let glyphs: Vec<String> = glyphs.iter().map(|art| format!("\"\"\"\n{art}\"\"\"")).collect();
    format!(
        "\n[[look]]\nname = {name}\nboards = \"{boards}\"\nreach = {reach:?}\nstrength = {strength:?}\nturns = {turns}\n\
         # From up, clockwise. A dot is the tile's fill and 9 is full ink.\nglyphs = [{}]\n",
        glyphs.join(", ")
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const ARROWS: &str = include_str!("../../calibration/arrows.toml");

    #[test]
    fn a_profile_reads_back_as_written() {
        let mut profile =
            parse(&ARROWS.replace("version = 1", "version = 1\nregion = [0, 0.25, 1, 0.5]\nbutton = [0.4, 0.9]"))
                .unwrap();
        profile.looks[0].name = "quotes \" and\nlines".to_owned();
        assert_eq!(parse(&to_toml(&profile)), Ok(profile));
    }

    #[test]
    fn faults_are_named_with_their_line() {
        for (text, expected) in [
            ("version = 2\nnew_thing = 1".to_owned(), "line 1: this arrowbot reads profiles of version 1, not 2"),
            (String::new(), "missing key `version`"),
            ("version = 1\n\nregoin = [0, 0, 1, 1]".to_owned(), "did you mean `region`?"),
            (
                "version = 1\nbutton = [400, 900]".to_owned(),
                "line 2: a share of the picture must be from 0 to 1, not 400",
            ),
            (ARROWS.replace("reach = 0.35", "reach = nan"), "`reach` must be from"),
            (ARROWS.replace("turns = true", "turns = false"), "one drawing with `turns = true`"),
            (ARROWS.replace("33", "3x"), "a drawing of a tile is a square"),
        ] {
            let TomlError { line, message } = parse(&text).unwrap_err();
            let message = format!("line {}: {message}", line.unwrap_or_default().0);
            assert!(message.contains(expected), "{message}");
        }
    }

    proptest! {
        #![proptest_config(seeded(96))]

        #[test]
        fn a_damaged_profile_reads_back_or_is_refused_with_one_of_its_lines(at in 0..ARROWS.len(), junk in ".{0,12}") {
            let text = format!("{}{junk}{}", &ARROWS[..at], &ARROWS[at + 1..]);
            match parse(&text) {
                Ok(profile) => prop_assert_eq!(parse(&to_toml(&profile)), Ok(profile)),
                Err(TomlError { line: Some((number, quoted)), .. }) => {
                    prop_assert!(text.lines().nth(number - 1).unwrap_or_default().contains(&quoted));
                }
                Err(TomlError { line: None, message }) => prop_assert_eq!(message, "missing key `version`"),
            }
        }
    }
}
