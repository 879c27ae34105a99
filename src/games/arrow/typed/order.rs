//! The order that a board was typed in, going by the lengths of its lines and groups.
//!
//! The checksum cannot decide this: a Hard board in the wrong order passes it 1 time in 16, and a square always does.

use super::{TypedError, signs};
use crate::games::arrow::Difficulty;
use crate::games::pasted;
use crate::imaging::Shape;

const HEXAGON: Shape = Difficulty::Expert.shape();
/// The tile counts of a hexagon padded to an array of 7 by 7, or of 13 by 7, as some solvers store it.
const PADDED_COUNTS: [usize; 2] = [49, 91];
/// The lengths of lines are checked only if there are at least this many. Fewer may be one line that was wrapped.
const FEWEST_UNWRAPPED_LINES: usize = 4;
/// The most groups of wrong length that are reported as a typing mistake. A tile left out of one line and doubled in
/// another makes two.
const MOST_SLIPS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// A square's rows or a hexagon's columns, grouped as such.
    Usual,
    /// The usual order, assumed because the text's grouping does not show one.
    Unmarked,
    /// The usual order, from seven lines. Those could be meant as rows, of a hexagon on its side.
    ColumnsOnLines,
    /// A hexagon's 13 rows, as they lie on the screen.
    AsOnScreen,
}

impl Order {
    pub(super) fn of(text: &str) -> Result<Self, TypedError> {
        let groupings = pasted::groupings(text, signs::parts_groups, signs::count);
        if groupings.contains(&screen_row_lengths()) {
            return Ok(Self::AsOnScreen);
        }
        if groupings[0] == HEXAGON.lines() {
            return Ok(Self::ColumnsOnLines);
        }
        let count = signs::count(text);
        if PADDED_COUNTS.contains(&count) {
            return Err(TypedError::Padded(count));
        }
        let shape = Difficulty::shape_with(count);
        if shape.is_some_and(|shape| groupings.contains(&shape.lines())) {
            return Ok(Self::Usual);
        }
        if let Some(slip) = groupings.iter().find_map(|lengths| slip_in(lengths)) {
            return Err(slip);
        }
        let odd_lengths = match shape {
            Some(HEXAGON) => {
                let lines_or_groups =
                    groupings.into_iter().take(2).find(|lengths| lengths.len() >= FEWEST_UNWRAPPED_LINES);
                lines_or_groups.filter(|lengths| !fit_columns(lengths))
            }
            Some(_) => pasted::rows_unlike_a_square(groupings),
            None => None,
        };
        odd_lengths.map_or(Ok(Self::Unmarked), |lengths| Err(TypedError::Lengths(lengths)))
    }

    /// Puts tiles that were typed in this order into a board's own.
    pub(super) fn sorted<T: Copy>(self, typed: &[T]) -> Vec<T> {
        let mut sorted = typed.to_vec();
        if self == Self::AsOnScreen {
            HEXAGON.rows().concat().into_iter().zip(typed).for_each(|(tile, &value)| sorted[tile] = value);
        }
        sorted
    }
}

fn screen_row_lengths() -> Vec<usize> {
    HEXAGON.rows().iter().map(Vec::len).collect()
}

/// An error that names the first group with one tile too few or too many, if the others fit a known layout.
fn slip_in(lengths: &[usize]) -> Option<TypedError> {
    let forms = Difficulty::SHAPES.map(|shape| (if shape.is_hexagon() { "column" } else { "row" }, shape.lines()));
    forms.into_iter().chain([("row", screen_row_lengths())]).find_map(|(name, wanted)| {
        let wrong: Vec<usize> = (0..wanted.len()).filter(|&group| lengths.get(group) != Some(&wanted[group])).collect();
        let is_near = lengths.len() == wanted.len()
            && wrong.len() <= MOST_SLIPS
            && wrong.iter().all(|&group| lengths[group].abs_diff(wanted[group]) == 1);
        let &group = wrong.first().filter(|_| is_near)?;
        Some(TypedError::Slip { name, number: group + 1, typed: lengths[group], wanted: wanted[group] })
    })
}

/// Whether groups are evenly wrapped, or keep to the hexagon's columns, so that they suggest no other order.
fn fit_columns(lengths: &[usize]) -> bool {
    let ends =
        |lengths: &[usize]| (1..=lengths.len()).map(|count| lengths[..count].iter().sum()).collect::<Vec<usize>>();
    let (own, lines) = (ends(lengths), ends(&HEXAGON.lines()));
    let (last, others) = (lengths[lengths.len() - 1], &lengths[..lengths.len() - 1]);
    others.iter().all(|&length| length == lengths[0]) && last <= lengths[0]
        || own.iter().all(|end| lines.contains(end))
        || lines.iter().all(|end| own.contains(end))
}
