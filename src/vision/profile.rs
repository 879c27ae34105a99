//! Calibration profiles: looks and pinned places, and what makes them valid. docs/profiles.md describes the format.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::patch::Patch;
use crate::imaging::{Area, Frame, Pixel, Shape};

pub(crate) const VERSION: u32 = 1;
/// The profiles in `calibration/`, as `build.rs` has converted them.
const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/profiles.json"));
/// The characters of a glyph bitmap, from no ink to full ink.
const SHADES: &[u8] = b".123456789";
/// The allowed widths of a glyph bitmap, in cells. A smaller one cannot show a glyph, and a larger one only costs time.
const BITMAP_WIDTHS: RangeInclusive<usize> = 8..=128;
/// The greatest reach of a look, in pitches. A larger glyph would run into the ring where the fill is sampled.
pub(super) const WIDEST_REACH: f32 = 0.36;
/// The least reach of a look, in pitches. With less, a glyph on the smallest tile would be under four pixels wide.
const NARROWEST_REACH: f32 = 0.05;
/// The greatest `strength` of a look. It is over 1 because blur can leave a caption's thin strokes fainter than glyphs.
pub(crate) const MOST_STRENGTH: f32 = 2.0;

/// What `calibrate` has learnt about one player's game.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Profile {
    version: Version,
    /// The part of the picture to search.
    pub(crate) region: Option<Region>,
    /// The button's centre.
    pub(crate) button: Option<Point>,
    #[serde(default, rename = "look")]
    pub(crate) looks: Vec<Look>,
}

/// The one version of the format that this release reads.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "u32")]
pub(crate) struct Version;

/// A length as a share of the picture's width or height.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Share(pub(crate) f32);

/// A position, as fractions of a picture's width and height. In the file it is a list.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "[Share; 2]")]
pub(crate) struct Point {
    pub(crate) x: Share,
    pub(crate) y: Share,
}

/// A rectangle, as fractions of a picture's width and height. In the file it is a list.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "[Share; 4]")]
pub(crate) struct Region {
    pub(crate) left: Share,
    pub(crate) top: Share,
    pub(crate) width: Share,
    pub(crate) height: Share,
}

/// The positions that a profile fixes: the region to search, and the button's centre.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pins {
    pub(crate) region: Option<Region>,
    pub(crate) button: Option<Point>,
}

impl Pins {
    pub(super) fn region_in(self, frame: &Frame) -> Area {
        self.region.map_or(frame.area(), |region| region.in_frame(frame))
    }
}

/// One way that the game draws its tiles' values.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "UncheckedLook")]
pub(crate) struct Look {
    pub(crate) name: String,
    pub(crate) boards: Boards,
    /// Half the width of the glyph pictures, in pitches.
    pub(crate) reach: f32,
    /// The glyphs' contrast on an unsolved board, as a share of the button text's.
    pub(crate) strength: f32,
    /// Whether one glyph rotates to show the value, instead of each value having its own glyph.
    pub(crate) turns: bool,
    pub(crate) glyphs: Vec<GlyphBitmap>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UncheckedLook {
    name: String,
    boards: Boards,
    reach: f32,
    strength: f32,
    turns: bool,
    glyphs: Vec<GlyphBitmap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Boards {
    Squares,
    Hexagons,
    All,
}

/// A glyph as a square bitmap, with ink from 0 to 9.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct GlyphBitmap(Vec<u8>);

impl Profile {
    pub(crate) fn built_in_looks() -> impl Iterator<Item = Look> {
        let profiles: Vec<Self> = serde_json::from_str(BUILT_IN).expect("the built-in looks are valid");
        profiles.into_iter().flat_map(|profile| profile.looks)
    }

    pub(crate) fn pins(&self) -> Pins {
        Pins { region: self.region, button: self.button }
    }
}

impl Point {
    pub(super) fn in_frame(self, frame: &Frame) -> Pixel {
        Pixel::new(self.x.0 * frame.width() as f32, self.y.0 * frame.height() as f32)
    }
}

impl Region {
    pub(super) fn in_frame(self, frame: &Frame) -> Area {
        let top_left = Point { x: self.left, y: self.top };
        let bottom_right = Point { x: Share(self.left.0 + self.width.0), y: Share(self.top.0 + self.height.0) };
        Area::between(top_left.in_frame(frame), bottom_right.in_frame(frame))
    }
}

impl Look {
    /// Whether the look applies to `shape`, and can show `states` different values.
    pub(crate) fn can_show(&self, shape: Shape, states: u8) -> bool {
        self.boards.include(shape) && (self.turns || usize::from(states) <= self.glyphs.len())
    }
}

impl Boards {
    fn include(self, shape: Shape) -> bool {
        self == Self::All || (self == Self::Hexagons) == shape.is_hexagon()
    }
}

impl GlyphBitmap {
    /// Takes a square of amounts of ink from 0 to 1.
    pub(super) fn from_ink(ink: &[f32]) -> Result<Self, String> {
        Self(ink.iter().map(|ink| (ink * 9.0).round().clamp(0.0, 9.0) as u8).collect()).checked()
    }

    /// Rejects a bitmap with no ink inside its inscribed circle. Only that ink is sure to stay in the square when the
    /// glyph is rotated.
    fn checked(self) -> Result<Self, String> {
        let (width, radius) = (self.width(), self.width() as f32 / 2.0);
        let from_middle = |index: usize| index as f32 + 0.5 - radius;
        let is_inner = |cell: usize| from_middle(cell % width).hypot(from_middle(cell / width)) < radius - 1.0;
        let has_ink = self.0.iter().enumerate().any(|(cell, &shade)| shade > 0 && is_inner(cell));
        if has_ink {
            Ok(self)
        } else {
            Err("this drawing of a tile is blank; run `arrowbot calibrate` again".to_owned())
        }
    }

    pub(super) fn width(&self) -> usize {
        self.0.len().isqrt()
    }

    pub(super) fn patch(&self, reach: f32) -> Patch {
        Patch::square(self.width(), reach, self.0.iter().map(|&shade| f32::from(shade) / 9.0).collect())
    }
}

/// A line for each row, as `try_from` reads it.
impl fmt::Display for GlyphBitmap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chunks(self.width()).try_for_each(|row| {
            writeln!(
                formatter,
                "{}",
                row.iter().map(|&shade| char::from(SHADES[usize::from(shade)])).collect::<String>()
            )
        })
    }
}

impl TryFrom<String> for GlyphBitmap {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let rows: Vec<&str> = text.split_whitespace().collect();
        let shade = |byte: u8| SHADES.iter().position(|&shade| shade == byte).map(|shade| shade as u8);
        let shades: Option<Vec<u8>> = rows.concat().bytes().map(shade).collect();
        match shades {
            Some(shades) if BITMAP_WIDTHS.contains(&rows.len()) && rows.iter().all(|row| row.len() == rows.len()) => {
                Self(shades).checked()
            }
            _ => Err("a drawing of a tile is a square of 8 to 128 rows of dots and the digits 1 to 9".to_owned()),
        }
    }
}

impl TryFrom<UncheckedLook> for Look {
    type Error = String;

    fn try_from(UncheckedLook { name, boards, reach, strength, turns, glyphs }: UncheckedLook) -> Result<Self, String> {
        let reach = within(reach, "this look's `reach`", NARROWEST_REACH..=WIDEST_REACH)?;
        let strength = within(strength, "this look's `strength`", 0.0..=MOST_STRENGTH)?;
        if !(if turns { 1..=1 } else { 2..=6 }).contains(&glyphs.len()) {
            return Err("`glyphs` has one drawing with `turns = true`, or else 2 to 6".to_owned());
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
        within(share, "a share of the picture", 0.0..=1.0).map(Self)
    }
}

impl From<[Share; 2]> for Point {
    fn from([x, y]: [Share; 2]) -> Self {
        Self { x, y }
    }
}

impl From<[Share; 4]> for Region {
    fn from([left, top, width, height]: [Share; 4]) -> Self {
        Self { left, top, width, height }
    }
}

fn within(value: f32, what: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(format!("{what} must be from {} to {}, not {value}", range.start(), range.end()))
    }
}
