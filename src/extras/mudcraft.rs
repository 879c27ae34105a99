//! MudCraft: a click makes a territory forest and flips its neighbours. Order matters, so this is a search.

use std::str::FromStr;

use crate::imaging::Shape;

/// The map's shape. The puzzle's rows are this hexagon's columns, which is harmless, as mirroring changes no
/// neighbours.
const SHAPE: Shape = Shape::Hexagon(3);
const TERRITORIES: usize = 19;
const UNSEEN: u8 = u8::MAX;

/// The forest territories, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Map(u32);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreachable {
    #[error("no clicks lead to all mud, since the last territory clicked is always forest")]
    AllMud,
    #[error("no clicks lead from the start to that map; every map within reach was tried")]
    Exhausted,
}

pub(crate) struct Rules {
    neighbours: Vec<u32>,
}

impl Rules {
    pub(crate) fn new() -> Self {
        Self {
            neighbours: SHAPE.neighbours().iter().map(|around| around.iter().map(|other| 1 << other).sum()).collect(),
        }
    }

    /// Territories are numbered from 1.
    pub(crate) fn click(&self, map: Map, territory: usize) -> Map {
        Map(map.0 ^ self.neighbours[territory - 1] | 1 << (territory - 1))
    }

    /// Breadth-first search: each map's distance from the start, until the goal has one.
    fn distances(&self, start: Map, goal: Option<Map>) -> Vec<u8> {
        let mut distances = vec![UNSEEN; 1 << TERRITORIES];
        distances[start.0 as usize] = 0;
        let mut queue = std::collections::VecDeque::from([start]);
        while let Some(map) = queue.pop_front().filter(|_| goal.is_none_or(|goal| distances[goal.0 as usize] == UNSEEN))
        {
            for next in (1..=TERRITORIES).map(|territory| self.click(map, territory)) {
                if distances[next.0 as usize] == UNSEEN {
                    distances[next.0 as usize] = distances[map.0 as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// A shortest sequence of territories to click.
    pub(crate) fn solve(&self, start: Map, goal: Map) -> Result<Vec<usize>, Unreachable> {
        if goal == Map::default() && start != goal {
            return Err(Unreachable::AllMud);
        }
        let distances = self.distances(start, Some(goal));
        let (mut map, mut clicks) = (goal, Vec::new());
        while map != start {
            // Undo a click. The territory clicked is forest now, and may have been forest or mud before.
            let earlier = (1..=TERRITORIES).filter(|&territory| map.is_forest(territory)).flat_map(|territory| {
                let unflipped = self.click(map, territory);
                [(territory, unflipped), (territory, Map(unflipped.0 ^ 1 << (territory - 1)))]
            });
            let is_nearer = |(_, before): &(usize, Map)| distances[before.0 as usize] < distances[map.0 as usize];
            let (territory, before) = earlier.into_iter().find(is_nearer).ok_or(Unreachable::Exhausted)?;
            clicks.insert(0, territory);
            map = before;
        }
        Ok(clicks)
    }
}

impl Map {
    fn is_forest(self, territory: usize) -> bool {
        self.0 >> (territory - 1) & 1 == 1
    }

    /// Row by row, with `#` for forest and `.` for mud.
    pub(crate) fn draw(self) -> Vec<String> {
        let (rows, mut territories) = (SHAPE.lines(), 1..);
        let row = |&length: &usize| {
            let marks =
                territories.by_ref().take(length).map(|territory| if self.is_forest(territory) { "#" } else { "." });
            " ".repeat(rows.len() - length) + &marks.collect::<Vec<_>>().join(" ")
        };
        rows.iter().map(row).collect()
    }
}

impl FromStr for Map {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut words =
            list.split(|character: char| character == ',' || character.is_whitespace()).filter(|word| !word.is_empty());
        words.try_fold(Self::default(), |map, word| match word.parse::<usize>() {
            Ok(territory @ 1..=TERRITORIES) => Ok(Self(map.0 | 1 << (territory - 1))),
            _ => {
                Err(format!("{word:?} is no territory; list numbers from 1 to {TERRITORIES}, with commas between them"))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MUD: Map = Map(0);

    fn tree() -> Map {
        "2,5,6,9,10,11,13,14,15,16,18".parse().unwrap()
    }

    fn replay(start: Map, clicks: &[usize]) -> Map {
        let rules = Rules::new();
        clicks.iter().fold(start, |map, &territory| rules.click(map, territory))
    }

    #[test]
    fn a_click_makes_forest_and_flips_the_neighbours() {
        assert_eq!(replay(MUD, &[10]).draw(), ["  . . .", " . # # .", ". # # # .", " . # # .", "  . . ."]);
        assert_eq!(replay(MUD, &[1, 1]), "1".parse().unwrap());
    }

    #[test]
    fn the_tree_takes_six_clicks_not_the_quoted_nine() {
        let clicks = Rules::new().solve(MUD, tree()).unwrap();
        assert_eq!((clicks.len(), replay(MUD, &clicks)), (6, tree()));
        assert_eq!(replay(MUD, &[2, 2, 13, 13, 16, 16, 18, 18, 10]), tree());
    }

    #[test]
    fn only_all_mud_leads_to_all_mud() {
        assert_eq!(Rules::new().solve(tree(), MUD), Err(Unreachable::AllMud));
        assert_eq!(Rules::new().solve(MUD, MUD), Ok(vec![]));
    }

    #[test]
    fn the_maps_at_each_distance_from_all_mud() {
        let mut counts = [0; 9];
        Rules::new().distances(MUD, None).into_iter().for_each(|distance| counts[usize::from(distance)] += 1);
        assert_eq!(counts, [1, 19, 232, 2101, 15232, 84627, 261_383, 158_045, 2648]);
    }

    #[test]
    fn answers_from_any_start_replay_and_are_shortest() {
        let (rules, mut random) = (Rules::new(), fastrand::Rng::with_seed(1));
        for _ in 0..8 {
            let (start, goal) = (Map(random.u32(..1 << 19)), Map(random.u32(1..1 << 19)));
            let clicks = rules.solve(start, goal).unwrap();
            assert_eq!(replay(start, &clicks), goal);
            assert_eq!(clicks.len(), usize::from(rules.distances(start, None)[goal.0 as usize]));
        }
    }

    #[test]
    fn lists_are_checked() {
        assert_eq!(" 1, 3 ,".parse(), Ok(Map(0b101)));
        assert!(["0", "20", "x", "-1"].iter().all(|list| list.parse::<Map>().is_err()));
    }
}
