//! Says where each of several boards is, so that a player can tell windows of one name apart.

use std::fmt;

use super::geometry::{ScreenPoint, ScreenRect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Whereabouts {
    /// From 1, in the system's own order. `None` where all the boards are on one.
    monitor: Option<usize>,
    /// `None` for a board that is alone on its monitor.
    rank: Option<Rank>,
}

/// A place in a row or a column of boards, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Rank {
    is_in_row: bool,
    index: usize,
    count: usize,
}

/// The whereabouts of the board at `point`, among those at `all`.
pub(super) fn among(point: ScreenPoint, all: &[ScreenPoint], monitors: &[ScreenRect]) -> Whereabouts {
    let monitor_of = |point: ScreenPoint| monitors.iter().position(|monitor| monitor.contains(point));
    let monitor = monitor_of(point);
    let mut neighbours: Vec<ScreenPoint> = all.iter().copied().filter(|&other| monitor_of(other) == monitor).collect();
    let spread = |along: fn(&ScreenPoint) -> i32| {
        let places = neighbours.iter().map(along);
        places.clone().max().zip(places.min()).map_or(0, |(most, least)| most.abs_diff(least))
    };
    let is_in_row = spread(|point| point.x) >= spread(|point| point.y);
    neighbours.sort_by_key(|other| if is_in_row { (other.x, other.y) } else { (other.y, other.x) });
    let (count, index) = (neighbours.len(), neighbours.iter().position(|&other| other == point));
    Whereabouts {
        monitor: monitor.filter(|_| count < all.len()).map(|index| index + 1),
        rank: index.filter(|_| count > 1).map(|index| Rank { is_in_row, index, count }),
    }
}

impl fmt::Display for Whereabouts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = self.rank.map(|Rank { is_in_row, index, count }| {
            let (first, last) = if is_in_row { ("left", "right") } else { ("top", "bottom") };
            match index {
                0 => first.to_owned(),
                _ if index + 1 == count => last.to_owned(),
                _ if count == 3 => "middle".to_owned(),
                _ => format!("number {} from the {first}", index + 1),
            }
        });
        let parts: Vec<String> =
            self.monitor.map(|number| format!("monitor {number}")).into_iter().chain(rank).collect();
        formatter.write_str(&parts.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_are_told_apart_in_the_fewest_words() {
        let monitors = [0, -1920].map(|x| ScreenRect { x, y: 0, width: 1920, height: 1080 });
        let words = |places: &[(i32, i32)]| {
            let all: Vec<ScreenPoint> = places.iter().map(|&(x, y)| ScreenPoint { x, y }).collect();
            all.iter().map(|&point| among(point, &all, &monitors).to_string()).collect::<Vec<_>>()
        };
        assert_eq!(words(&[(900, 500), (300, 520)]), ["right", "left"]);
        assert_eq!(words(&[(900, 200), (880, 800), (900, 500)]), ["top", "bottom", "middle"]);
        assert_eq!(words(&[(900, 500), (-300, 500)]), ["monitor 1", "monitor 2"]);
        assert_eq!(
            words(&[(900, 500), (-300, 500), (-900, 500)]),
            ["monitor 1", "monitor 2, right", "monitor 2, left"]
        );
        assert_eq!(words(&[(1, 1), (200, 1), (400, 1), (600, 1)])[2], "number 3 from the left");
    }
}
