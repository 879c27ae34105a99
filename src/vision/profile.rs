//! Calibration profiles: looks and pinned places, as versioned TOML. docs/profiles.md describes the format.

use std::fmt::Write;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::patch::Patch;
use crate::imaging::Shape;
use crate::store::toml_file::{self, Bounded, TomlError};

const VERSION: u32 = 1;
const BUILT_IN: [&str; 2] =
    [include_str!("../../calibration/arrows.toml"), include_str!("../../calibration/numbers.toml")];
/// From no ink to full ink.
const SHADES: &[u8] = b".123456789";
const ART_WIDTHS: RangeInclusive<usize> = 8..=128;
/// Beyond this a glyph would run into the ring where the fill is sampled.
pub(super) const WIDEST_REACH: f32 = 0.36;

/// What `calibrate` has learnt about one player's game.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Profile {
    version: Version,
    /// Left, top, width and height of the part to search, as shares of the picture.
    pub(crate) region: Option<[Share; 4]>,
    /// The button's centre, as shares of the picture.
    pub(crate) button: Option<[Share; 2]>,
    #[serde(default, rename = "look")]
    pub(crate) looks: Vec<Look>,
}

/// Checked before anything else, since a later version may have keys that this one lacks.
#[derive(Deserialize)]
struct Header {
    #[serde(rename = "version")]
    _version: Version,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "u32")]
struct Version;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Share(pub(crate) f32);

/// One way that the game draws its tiles' values.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "UncheckedLook")]
pub(crate) struct Look {
    pub(crate) name: String,
    pub(super) boards: Boards,
    /// Half the width of the glyph pictures, in pitches.
    pub(super) reach: f32,
    /// The glyphs' contrast on an unsolved board, as a share of the button text's.
    pub(super) strength: f32,
    /// One glyph that turns with the value, and not one glyph for each value.
    pub(super) turns: bool,
    pub(super) glyphs: Vec<Art>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UncheckedLook {
    name: String,
    boards: Boards,
    reach: f32,
    strength: f32,
    turns: bool,
    glyphs: Vec<Art>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Boards {
    Squares,
    Hexagons,
    All,
}

/// A glyph's picture: a square of shades.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Art(Vec<u8>);

impl Profile {
    pub(crate) fn parse(text: &str) -> Result<Self, TomlError> {
        toml_file::parse::<Header>(text)?;
        toml_file::parse(text)
    }

    pub(super) fn built_in_looks() -> impl Iterator<Item = Look> {
        BUILT_IN
            .into_iter()
            .flat_map(|text| toml_file::parse::<Self>(text).expect("the built-in looks are valid").looks)
    }

    pub(crate) fn to_toml(&self) -> String {
        let mut text = format!("# An arrowbot profile. Use it with --profile.\nversion = {VERSION}\n");
        let mut pin = |comment: &str, key: &str, shares: &[Share]| {
            let shares: Vec<String> = shares.iter().map(|share| format!("{:?}", share.0)).collect();
            let _ = write!(text, "\n# {comment}, as shares of the picture.\n{key} = [{}]\n", shares.join(", "));
        };
        self.region.inspect(|region| pin("Left, top, width and height of the part to search", "region", region));
        self.button.inspect(|button| pin("The button's centre", "button", button));
        self.looks.iter().fold(text, |text, look| text + &look.to_toml())
    }
}

impl Look {
    fn to_toml(&self) -> String {
        let Self { name, boards, reach, strength, turns, glyphs } = self;
        let (name, boards) = (toml::Value::from(name.as_str()), format!("{boards:?}").to_lowercase());
        let glyphs: Vec<String> = glyphs.iter().map(|art| format!("\"\"\"\n{}\"\"\"", art.to_text())).collect();
        format!(
            "\n[[look]]\nname = {name}\nboards = \"{boards}\"\nreach = {reach:?}\nstrength = {strength:?}\nturns = {turns}\n\
             # From up, clockwise. A dot is the tile's fill and 9 is full ink.\nglyphs = [{}]\n",
            glyphs.join(", ")
        )
    }
}

impl Boards {
    pub(super) fn include(self, shape: Shape) -> bool {
        self == Self::All || (self == Self::Hexagons) == shape.is_hexagon()
    }
}

impl Art {
    /// Takes a square of amounts of ink from 0 to 1.
    pub(super) fn from_ink(ink: &[f32]) -> Result<Self, String> {
        Self(ink.iter().map(|ink| (ink * 9.0).round().clamp(0.0, 9.0) as u8).collect()).checked()
    }

    /// Ink inside the inscribed disc stays inside however the glyph is turned.
    fn checked(self) -> Result<Self, String> {
        let (width, radius) = (self.width(), self.width() as f32 / 2.0);
        let from_middle = |index: usize| index as f32 + 0.5 - radius;
        let is_inner = |cell: usize| from_middle(cell % width).hypot(from_middle(cell / width)) < radius - 1.0;
        let has_ink = self.0.iter().enumerate().any(|(cell, &shade)| shade > 0 && is_inner(cell));
        if has_ink { Ok(self) } else { Err("this glyph is blank; run `arrowbot calibrate` again".to_owned()) }
    }

    pub(super) fn width(&self) -> usize {
        self.0.len().isqrt()
    }

    pub(super) fn patch(&self, reach: f32) -> Patch {
        Patch::square(self.width(), reach, self.0.iter().map(|&shade| f32::from(shade) / 9.0).collect())
    }

    fn to_text(&self) -> String {
        let line = |row: &[u8]| {
            row.iter().map(|&shade| char::from(SHADES[usize::from(shade)])).chain(['\n']).collect::<String>()
        };
        self.0.chunks(self.width()).map(line).collect()
    }
}

impl TryFrom<String> for Art {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let rows: Vec<&str> = text.split_whitespace().collect();
        let shade = |byte: u8| SHADES.iter().position(|&shade| shade == byte).map(|shade| shade as u8);
        let shades: Option<Vec<u8>> = rows.concat().bytes().map(shade).collect();
        match shades {
            Some(shades) if ART_WIDTHS.contains(&rows.len()) && rows.iter().all(|row| row.len() == rows.len()) => {
                Self(shades).checked()
            }
            _ => Err("a glyph is a square of 8 to 128 rows of dots and the digits 1 to 9".to_owned()),
        }
    }
}

impl TryFrom<UncheckedLook> for Look {
    type Error = String;

    fn try_from(UncheckedLook { name, boards, reach, strength, turns, glyphs }: UncheckedLook) -> Result<Self, String> {
        let reach = reach.within("this look's `reach`", 0.05..=WIDEST_REACH)?;
        let strength = strength.within("this look's `strength`", 0.0..=2.0)?;
        if !(if turns { 1..=1 } else { 2..=6 }).contains(&glyphs.len()) {
            return Err("a look has one glyph with `turns = true`, or else 2 to 6".to_owned());
        }
        Ok(Self { name, boards, reach, strength, turns, glyphs })
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            VERSION => Ok(Self),
            _ => Err(format!(
                "this arrowbot reads profiles of version {VERSION}, not {version}; update it, or calibrate again"
            )),
        }
    }
}

impl TryFrom<f32> for Share {
    type Error = String;

    fn try_from(share: f32) -> Result<Self, String> {
        share.within("a share of the picture", 0.0..=1.0).map(Self)
    }
}
