//! What each character of a typed board stands for.

use super::TypedError;

/// Characters that stand for an arrow, by its clockwise angle from up. The first of each is the one printed.
const ARROWS: [(u16, &str); 8] = [
    (0, "↑^⬆⇧▲∧＾Uu"),
    (60, "↗⬈"),
    (90, "→>➡⮕⇨▶►＞Rr"),
    (120, "↘⬊"),
    (180, "↓vV⬇⇩▼∨Dd"),
    (240, "↙⬋"),
    (270, "←<⬅⇦◀◄＜Ll"),
    (300, "↖⬉"),
];
/// Punctuation in both widths, and what tables are ruled with.
const SEPARATORS: &str = ",;:./\\|-_()[]{}'\"“”‘’，、；：。／（）［］【】·`+=*–—";
/// The invisible marks that come with pasted text.
const INVISIBLE: &str = "\u{feff}\u{200b}\u{200e}\u{200f}\u{fe0e}\u{fe0f}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Digit(u8),
    /// Degrees clockwise from up.
    Arrow(u16),
    Separator,
}

impl Sign {
    pub(super) fn of(character: char) -> Option<Self> {
        match character {
            '0'..='9' => Some(Self::Digit(character as u8 - b'0')),
            '０'..='９' => Some(Self::Digit((character as u32 - '０' as u32) as u8)),
            '─'..='╿' => Some(Self::Separator),
            _ if is_blank(character) || SEPARATORS.contains(character) => Some(Self::Separator),
            _ => ARROWS.iter().find(|(_, forms)| forms.contains(character)).map(|&(angle, _)| Self::Arrow(angle)),
        }
    }
}

pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || INVISIBLE.contains(character)
}

/// The arrow character for an angle that the game uses.
pub(in crate::games::arrow) fn arrow_at(degrees: u16) -> char {
    ARROWS.iter().find(|(angle, _)| *angle == degrees).and_then(|(_, forms)| forms.chars().next()).unwrap_or('?')
}

/// Turns "up", "right", "down" and "left" into their first letters.
pub(super) fn abbreviated(text: &str) -> String {
    let words = text.split_inclusive(|character: char| !character.is_alphabetic());
    let short = |word: &str| {
        let letters = word.trim_end_matches(|character: char| !character.is_alphabetic());
        let is_direction = ["up", "right", "down", "left"].iter().any(|name| name.eq_ignore_ascii_case(letters));
        if is_direction { format!("{}{}", &word[..1], &word[letters.len()..]) } else { word.to_owned() }
    };
    words.map(short).collect()
}

/// The number of tiles in a text.
pub(super) fn count(text: &str) -> usize {
    text.chars().filter_map(Sign::of).filter(|&sign| sign != Sign::Separator).count()
}

/// A sign for each tile: all digits, or all arrows.
pub(super) fn tiles(text: &str) -> Result<Vec<Sign>, TypedError> {
    // A dash between tiles or groups is harmless, but dropping a value's sign would change the board.
    let is_bare = |character: char| character != '-' && Sign::of(character) == Some(Sign::Separator);
    let is_negative = |&[before, minus, digit, after]: &[char; 4]| {
        is_bare(before) && minus == '-' && digit.is_ascii_digit() && is_bare(after)
    };
    if format!(" {text} ").chars().collect::<Vec<char>>().array_windows().any(is_negative) {
        return Err(TypedError::Negative);
    }
    let sign = |character: char| Sign::of(character).ok_or(TypedError::Character(character));
    let mut tiles: Vec<Sign> = text.chars().map(sign).collect::<Result<_, _>>()?;
    tiles.retain(|&sign| sign != Sign::Separator);
    let has_digits = tiles.iter().any(|sign| matches!(sign, Sign::Digit(_)));
    let arrow = text.chars().find(|&character| matches!(Sign::of(character), Some(Sign::Arrow(_))));
    arrow.filter(|_| has_digits).map_or(Ok(tiles), |arrow| Err(TypedError::Mixed(arrow)))
}

/// Whether a character can separate two groups of tiles. Invisible ones cannot, because an arrow pasted from a chat is
/// followed by one.
pub(super) fn parts_groups(character: char) -> bool {
    Sign::of(character) == Some(Sign::Separator) && !INVISIBLE.contains(character)
}
