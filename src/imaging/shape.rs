//! Where tiles lie and which of them touch.

use super::Pitches;

/// The distance between a hexagon's columns, in pitches: √3 / 2, as for tightly packed circles.
pub(crate) const COLUMN_SPACING: f32 = 0.866_025_4;
/// Tiles are neighbours if their centres are closer than this, in pitches. A square's diagonal neighbour is at 1.41,
/// and the nearest tile that is not a neighbour at 1.73.
const NEIGHBOUR_REACH: f32 = 1.5;

/// An arrangement of touching tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A square with this many tiles a side, numbered row by row.
    Square(usize),
    /// A hexagon with this many tiles a side, standing on a corner, numbered column by column from the top left.
    Hexagon(usize),
}

impl Shape {
    pub(crate) fn is_hexagon(self) -> bool {
        matches!(self, Self::Hexagon(_))
    }

    /// The number of sides that the board has, which is also the number of tiles that an inner tile touches.
    pub(crate) fn sides(self) -> usize {
        if self.is_hexagon() { 6 } else { 4 }
    }

    /// The lengths of a square's rows or a hexagon's columns, in tile order.
    pub(crate) fn lines(self) -> Vec<usize> {
        match self {
            Self::Square(side) => vec![side; side],
            Self::Hexagon(side) => (side..2 * side).chain((side..2 * side - 1).rev()).collect(),
        }
    }

    pub(crate) fn tile_count(self) -> usize {
        match self {
            Self::Square(side) => side * side,
            Self::Hexagon(side) => 3 * side * (side - 1) + 1,
        }
    }

    /// Each tile's centre, from the middle of the board.
    pub(crate) fn centres(self) -> Vec<Pitches> {
        let lines = self.lines();
        let from_middle = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
        let mut centres = Vec::with_capacity(self.tile_count());
        for (line, &length) in lines.iter().enumerate() {
            let across = from_middle(line, lines.len());
            centres.extend((0..length).map(|place| match self {
                Self::Square(_) => Pitches::new(from_middle(place, length), across),
                Self::Hexagon(_) => Pitches::new(across * COLUMN_SPACING, from_middle(place, length)),
            }));
        }
        centres
    }

    /// The board's width and height.
    pub(crate) fn size(self) -> Pitches {
        match self {
            Self::Square(side) => Pitches::new(side as f32, side as f32),
            Self::Hexagon(side) => {
                let steps = (2 * side - 2) as f32;
                Pitches::new(steps * COLUMN_SPACING + 1.0, steps + 1.0)
            }
        }
    }

    /// For each tile, the others around it. A square's diagonals count.
    pub(crate) fn neighbours(self) -> Vec<Vec<usize>> {
        let centres = self.centres();
        let near = |a: usize, b: usize| (centres[a] - centres[b]).length() < NEIGHBOUR_REACH;
        (0..centres.len())
            .map(|tile| (0..centres.len()).filter(|&other| other != tile && near(tile, other)).collect())
            .collect()
    }

    /// The tiles at each height from the top, each from the left. A hexagon's rows are half a tile apart.
    pub(crate) fn rows(self) -> Vec<Vec<usize>> {
        let centres = self.centres();
        let mut tiles: Vec<usize> = (0..centres.len()).collect();
        tiles.sort_by(|&a, &b| centres[a].y.total_cmp(&centres[b].y));
        tiles.chunk_by(|&a, &b| centres[a].y == centres[b].y).map(<[usize]>::to_vec).collect()
    }

    /// A tile's place in words, counted from 1.
    pub(crate) fn describe(self, tile: usize) -> String {
        let (mut line, mut place) = (0, tile);
        for length in self.lines() {
            if place < length {
                break;
            }
            (line, place) = (line + 1, place - length);
        }
        match self {
            Self::Square(_) => format!("row {}, column {}", line + 1, place + 1),
            Self::Hexagon(_) => format!("column {}, tile {} from the top", line + 1, place + 1),
        }
    }

    /// Text lines that show a label of one or two characters for each tile, where the game shows the tile.
    pub(crate) fn lay_out(self, label: impl Fn(usize) -> String) -> Vec<String> {
        // A hexagon's columns are staggered by half a tile, so each tile gets two lines.
        let (column_step, row_step) = if self.is_hexagon() { (COLUMN_SPACING, 0.5) } else { (1.0, 1.0) };
        let Pitches { x: width, y: height } = self.size();
        let column = |x: f32| ((x + (width - 1.0) / 2.0) / column_step).round() as usize;
        let row = |y: f32| ((y + (height - 1.0) / 2.0) / row_step).round() as usize;
        let mut cells = vec![vec![String::new(); column((width - 1.0) / 2.0) + 1]; row((height - 1.0) / 2.0) + 1];
        for (tile, Pitches { x, y }) in self.centres().into_iter().enumerate() {
            cells[row(y)][column(x)] = label(tile);
        }
        let join = |cells: &Vec<String>| cells.iter().map(|cell| format!("{cell:>4}")).collect::<String>();
        cells.iter().map(|cells| join(cells).trim_end().to_owned()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hexagon_goes_column_by_column() {
        let shape = Shape::Hexagon(4);
        assert_eq!(shape.lines(), [4, 5, 6, 7, 6, 5, 4]);
        assert_eq!(shape.neighbours()[0], [1, 4, 5]);
        assert_eq!(shape.neighbours()[18], [11, 12, 17, 19, 24, 25]);
        assert_eq!(shape.rows()[..4], [vec![15], vec![9, 22], vec![4, 16, 28], vec![0, 10, 23, 33]]);
        assert_eq!(shape.describe(18), "column 4, tile 4 from the top");
    }

    #[test]
    fn a_square_counts_diagonals_and_does_not_wrap() {
        assert_eq!(Shape::Square(3).neighbours()[2], [1, 4, 5]);
        assert_eq!(Shape::Square(3).neighbours()[4].len(), 8);
    }

    #[test]
    fn labels_are_laid_out_in_the_boards_shape() {
        let lines = Shape::Hexagon(2).lay_out(|tile| tile.to_string());
        assert_eq!(lines, ["       2", "   0       5", "       3", "   1       6", "       4"]);
    }
}
