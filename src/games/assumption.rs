//! What a reading takes on trust, which the player is told with its moves.

use std::fmt::{self, Display, Formatter};

use crate::games::arrow::Difficulty;
use crate::vision::Layout;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Assumption {
    /// Arrows do not show which way is up, and the button is cropped away.
    Upright,
    /// Medium looks like Easy if it is cropped between its tiles.
    Easy,
    /// The built-in looks read the tiles in another way.
    ProfileIsRight,
    /// The tile at this place was read although something lies on it.
    ReadUnderMark { place: String },
}

impl Assumption {
    pub(super) fn of_marks(layout: &Layout, tiles: &[usize]) -> Vec<Self> {
        tiles.iter().map(|&tile| Self::ReadUnderMark { place: layout.grid.shape.describe(tile) }).collect()
    }

    /// Those for a board of the Arrow Puzzle whose picture lacks the button.
    pub(super) fn of_cropping(layout: &Layout, difficulty: Difficulty, shows_arrows: bool) -> Vec<Self> {
        let mut assumptions = Vec::new();
        if layout.button.is_none() && shows_arrows {
            assumptions.push(Self::Upright);
        }
        if layout.button.is_none() && difficulty == Difficulty::Easy {
            assumptions.push(Self::Easy);
        }
        assumptions
    }
}

impl Display for Assumption {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let words = match self {
            Self::Upright => "The button does not show in full, so the picture is taken as upright and not mirrored.",
            Self::Easy => "Taken as Easy. If a row and a column are cropped away, show the whole board.",
            Self::ProfileIsRight => {
                "Without your profile, the tiles read differently. If the taps do not work, calibrate again."
            }
            Self::ReadUnderMark { place } => &format!("Something lies on {place}. Compare that tile with the game."),
        };
        formatter.write_str(words)
    }
}
