//! Looks learnt from labelled pictures.

use super::{draw, scrambled};
use crate::games::arrow::labels::{self, Slip};
use crate::games::arrow::learn::{self, Example, LearnError};
use crate::games::arrow::{Board, Difficulty, Reader};
use crate::imaging::Typeface;
use crate::messages::Explain;
use crate::practice::{Glyphs, Style, Theme};
use crate::store::profiles;
use crate::testing::board;
use crate::vision::Profile;

fn lettered(glyphs: Glyphs) -> Style {
    Style { size: (600, 1200), glyphs, monochrome: true, ..Style::default() }
}

fn example(style: Style, shown: Board, label: Board) -> Example {
    let frame = draw(style, &shown);
    Example { layout: Reader::new().locate(&frame).unwrap(), frame, board: label }
}

/// Learns a profile and returns a reader for it, by way of the profile's TOML text, as for a player.
fn learnt(style: Style, boards: &[Board]) -> Result<Reader, LearnError> {
    let examples: Vec<Example> = boards.iter().map(|&board| example(style, board, board)).collect();
    let profile = learn::learn(Profile::default(), &examples)?;
    Ok(Reader::with(profiles::parse(&profiles::to_toml(&profile)).unwrap(), None))
}

#[test]
fn letters_learnt_from_one_picture_are_read_at_half_and_twice_the_size() {
    let serif = |characters, height| Glyphs::Text { characters, typeface: Typeface::Serif, height };
    for glyphs in
        [Glyphs::LETTERS, serif("ABCDEF", 0.23), serif("uvwxyz", 0.3), serif("#?%&@=", 0.4), serif("654321", 0.22)]
    {
        let reader = learnt(lettered(glyphs), &[scrambled(Difficulty::Expert, 1)]).unwrap();
        for (seed, (size, theme)) in
            (2..).zip([((300, 600), Theme::STANDARD), ((1200, 2400), Theme::STANDARD), ((600, 1200), Theme::LIGHT)])
        {
            for board in Difficulty::ALL.map(|difficulty| scrambled(difficulty, seed)) {
                let read = reader.read(&draw(Style { size, theme, ..lettered(glyphs) }, &board));
                assert_eq!(read.map(|reading| reading.board()), Ok(board), "{glyphs:?} at {size:?}");
            }
        }
    }
}

#[test]
fn a_glyph_that_turns_is_learnt_from_some_of_its_values() {
    let shown = board(Difficulty::Easy, "010 101 010");
    let profile = learn::learn(Profile::default(), &[example(Style::default(), shown, shown)]).unwrap();
    assert_eq!((profile.looks.len(), profile.looks[0].turns), (1, true));
    assert!((0.6..0.8).contains(&profile.looks[0].strength));
}

#[test]
fn a_missing_value_needs_another_picture() {
    let (first, second) = (board(Difficulty::Easy, "012 012 012"), board(Difficulty::Easy, "013 013 013"));
    assert!(matches!(learnt(lettered(Glyphs::LETTERS), &[first]), Err(LearnError::MissingValue(0, 3))));
    let other = board(Difficulty::Easy, "332 211 003");
    let reader = learnt(lettered(Glyphs::LETTERS), &[first, second]).unwrap();
    assert_eq!(reader.read(&draw(lettered(Glyphs::LETTERS), &other)).unwrap().board(), other);
}

#[test]
fn a_wrong_label_is_named() {
    let (shown, label) =
        (board(Difficulty::Medium, "0123 0123 0123 0123"), board(Difficulty::Medium, "0123 0123 0323 0123"));
    let error = learn::learn(Profile::default(), &[example(lettered(Glyphs::LETTERS), shown, label)]).unwrap_err();
    assert!(error.problem().what.contains("row 3, column 2"), "{error:?}");
}

#[test]
fn labels_that_contradict_a_sure_reading_get_their_likely_slip() {
    let slip = |style: Style, shown: Board, label: Board| {
        let Example { frame, layout, .. } = example(style, shown, label);
        labels::contradiction(&frame, &layout, label).map(|contradiction| contradiction.slip)
    };
    let easy = |digits| board(Difficulty::Easy, digits);
    for (label, expected) in [
        ("012 330 201", None),
        ("032 110 203", Some(Slip::Anticlockwise)),
        ("123 001 312", Some(Slip::OtherStart)),
        ("032 130 201", Some(Slip::Mistyped(vec!["row 1, column 2".into(), "row 2, column 1".into()]))),
        ("201 330 012", Some(Slip::OtherOrder)),
        ("111 222 333", Some(Slip::OtherBoard)),
    ] {
        assert_eq!(slip(Style::default(), easy("012 330 201"), easy(label)), expected, "{label}");
    }
    assert_eq!(slip(lettered(Glyphs::LETTERS), easy("012 330 201"), easy("032 110 203")), None);
    let looks_like_hard = board(Difficulty::Expert, "3300 33000 000000 0000000 000000 00000 0000");
    assert_eq!(slip(Style::default(), looks_like_hard, looks_like_hard), None);
}
