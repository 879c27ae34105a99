//! Detects a mirrored picture by whether the times above the board run backwards.
//!
//! A time looks like 00:21.465 in every language, right-to-left ones too: two digits, a colon, two digits, a point and
//! three digits. Only their heights and widths are used, so the typeface does not matter.

use std::ops::Range;

use super::grid::Grid;
use super::text::{Band, Side};
use crate::imaging::Frame;

/// The ink thresholds to try, as fractions of the text's contrast. Low ones keep thin strokes whole, and high ones
/// separate blurred neighbours.
const INK_SHARES: [f32; 5] = [0.16, 0.23, 0.3, 0.4, 0.5];

// Lengths are in heights of the line.

/// Where the top of a colon lies, from the line's top. A digit's is higher, and a point's lower.
const COLON_TOP: Range<f32> = 0.22..0.58;
/// A character must reach at least this far down from the line's top. All do, even on a line with descenders.
const FOOT: f32 = 0.65;
/// The greatest width of a colon or a point. A lower-case letter is wider.
const WIDEST_STOP: f32 = 0.36;
/// The widest gap between two digits of one number, even two narrow ones.
const WIDEST_GAP: f32 = 0.45;
const TWO_DIGITS: Range<f32> = 0.9..1.8;
/// The allowed widths of the minutes and of the milliseconds, as multiples of the width of the seconds.
const MINUTES: Range<f32> = 0.8..1.25;
const MILLISECONDS: Range<f32> = 1.25..1.9;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PieceKind {
    /// One or more digits. Blur runs them together, so their width is measured instead of counting them.
    Digits,
    Colon,
    Point,
    Other,
}

#[derive(Clone, Copy)]
struct Piece {
    kind: PieceKind,
    left: f32,
    right: f32,
}

/// Whether the times read from right to left. `None` if no time can be made out, or if both directions fit.
pub(super) fn runs_backwards(frame: &Frame, grid: &Grid) -> Option<bool> {
    let band = Band::of(frame, grid, Side::Above)?;
    let (mut forwards, mut backwards) = (false, false);
    for line in band.lines().iter().take(2) {
        for share in INK_SHARES {
            for &[a, b, c, d, e] in pieces(&band, line.rows.clone(), share).array_windows() {
                forwards |= is_time([a, b, c, d, e]);
                backwards |= is_time([e, d, c, b, a]);
            }
        }
    }
    (backwards != forwards).then_some(backwards)
}

fn is_time(pieces: [Piece; 5]) -> bool {
    let [minutes, _, seconds, _, milliseconds] = pieces.map(|piece| piece.right - piece.left);
    pieces.map(|piece| piece.kind)
        == [PieceKind::Digits, PieceKind::Colon, PieceKind::Digits, PieceKind::Point, PieceKind::Digits]
        && TWO_DIGITS.contains(&seconds)
        && MINUTES.contains(&(minutes / seconds))
        && MILLISECONDS.contains(&(milliseconds / seconds))
}

/// Splits a line into pieces at its blank columns, from the left.
fn pieces(band: &Band, rows: Range<usize>, share: f32) -> Vec<Piece> {
    let inked: Vec<Vec<bool>> = rows.map(|y| band.inked(y, share).collect()).collect();
    let length = |pixels: usize| pixels as f32 / inked.len() as f32;
    let columns: Vec<usize> = (0..inked[0].len()).filter(|&x| inked.iter().any(|row| row[x])).collect();
    let mut pieces: Vec<Piece> = Vec::new();
    for columns in columns.chunk_by(|left, right| left + 1 == *right) {
        let has_ink = |row: &Vec<bool>| columns.iter().any(|&x| row[x]);
        let top = length(inked.iter().position(has_ink).unwrap_or(0));
        let bottom = length(inked.iter().rposition(has_ink).unwrap_or(0) + 1);
        let (left, right) = (length(columns[0]), length(columns[columns.len() - 1] + 1));
        let kind = match top {
            // A speck, or a broken stroke's end.
            _ if bottom < FOOT => continue,
            _ if top < COLON_TOP.start => PieceKind::Digits,
            _ if right - left > WIDEST_STOP => PieceKind::Other,
            _ if top < COLON_TOP.end => PieceKind::Colon,
            _ => PieceKind::Point,
        };
        match pieces.last_mut() {
            Some(last) if [last.kind, kind] == [PieceKind::Digits; 2] && left - last.right <= WIDEST_GAP => {
                last.right = right
            }
            _ => pieces.push(Piece { kind, left, right }),
        }
    }
    pieces
}
