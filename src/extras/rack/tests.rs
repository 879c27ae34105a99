use std::collections::{HashMap, HashSet, VecDeque};

use super::*;

fn rack(text: &str) -> Rack {
    text.parse().unwrap()
}

fn neighbours(balls: &[u8]) -> Vec<Vec<u8>> {
    let pairs = (0..balls.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| balls[a] != balls[b]);
    let swap = |(a, b)| {
        let mut next = balls.to_vec();
        next.swap(a, b);
        next
    };
    pairs.map(swap).collect()
}

/// Every rack with the goal's balls, in a fixed order, and its distance by breadth-first search.
fn distances(goal: &Rack) -> Vec<(Rack, usize)> {
    let (mut known, mut queue, mut found) =
        (HashMap::from([(goal.0.clone(), 0)]), VecDeque::from([goal.0.clone()]), Vec::new());
    while let Some(balls) = queue.pop_front() {
        let distance = known[&balls];
        for next in neighbours(&balls) {
            known.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                distance + 1
            });
        }
        found.push((Rack(balls), distance));
    }
    found
}

/// Checks that each swap is legal, that no state repeats and that the goal is reached. Returns the length.
fn replay(start: &Rack, goal: &Rack, swaps: &[Swap]) -> usize {
    let (mut balls, mut seen) = (start.0.clone(), HashSet::from([start.0.clone()]));
    for &(a, b) in swaps {
        assert!(a < b && balls[a] != balls[b]);
        balls.swap(a, b);
        assert!(seen.insert(balls.clone()), "a state repeats");
    }
    assert_eq!(balls, goal.0);
    swaps.len()
}

fn longest(start: &Rack, goal: &Rack) -> usize {
    replay(start, goal, &start.longest_swaps(goal).unwrap())
}

#[test]
fn the_fewest_swaps_match_breadth_first_search_on_every_rack() {
    let goal = rack(USUAL_GOAL);
    assert_eq!(rack("YYYYYYYBRRRRRRR").fewest_swaps(&goal).unwrap().len(), 5);
    assert_eq!(distances(&goal).len(), 51_480);
    for goal in [goal, rack("RRRYYYBBB")] {
        for (start, distance) in distances(&goal) {
            assert_eq!(replay(&start, &goal, &start.fewest_swaps(&goal).unwrap()), distance);
        }
    }
}

#[test]
fn the_longest_path_on_small_racks_matches_exhaustive_search() {
    fn exhaustive(path: &mut Vec<Vec<u8>>, goal: &[u8]) -> usize {
        let last = path.last().unwrap().clone();
        if last == goal {
            return path.len() - 1;
        }
        let unseen: Vec<_> = neighbours(&last).into_iter().filter(|next| !path.contains(next)).collect();
        let lengths = unseen.into_iter().map(|next| {
            path.push(next);
            (exhaustive(path, goal), path.pop()).0
        });
        lengths.max().unwrap_or(0)
    }
    assert_eq!(rack("RYY").longest_swaps(&rack("YRY")), Ok(vec![(0, 2), (1, 2)]));
    assert_eq!((longest(&rack("YRB"), &rack("RYB")), longest(&rack("YBR"), &rack("RYB"))), (5, 4));
    for goal in ["R", "RY", "RYY", "RYB", "RRYY", "RRYB", "RRRYY"].map(rack) {
        for (start, _) in distances(&goal) {
            assert_eq!(longest(&start, &goal), exhaustive(&mut vec![start.0.clone()], &goal.0), "{start:?}");
        }
    }
}

#[test]
fn every_pair_of_middling_racks_has_a_path_through_all_states() {
    for sorted in ["RRYB", "RYYB", "RYBB", "RRRYB", "RRYYB", "RRRYYY", "RRYYBB", "RRRRRYY", "RRRRRRRRRRRRRRY"] {
        let all = distances(&rack(sorted));
        for ((start, _), (goal, _)) in all.iter().flat_map(|start| all.iter().map(move |goal| (start, goal))) {
            assert_eq!(longest(start, goal), if start == goal { 0 } else { all.len() - 1 });
        }
    }
}

#[test]
fn the_full_rack_has_a_path_through_all_states() {
    let goal = rack(USUAL_GOAL);
    for (start, _) in distances(&goal).iter().skip(1).step_by(5000) {
        assert_eq!(longest(start, &goal), 51_479);
    }
}

#[test]
fn a_long_rack_of_nearly_one_colour_has_a_path_through_all_states() {
    let reds = "R".repeat(98);
    assert_eq!(longest(&rack(&format!("{reds}YB")), &rack(&format!("BY{reds}"))), 100 * 99 - 1);
}

#[test]
fn input_is_checked() {
    assert_eq!(rack(" r y\nB "), rack("RYB"));
    assert_eq!("RXY".parse::<Rack>(), Err("'X' is no ball; use R, Y and B".to_owned()));
    assert_eq!(rack("RRY").fewest_swaps(&rack("RYY")), Err(RackError::OtherBalls([2, 1, 0], [1, 2, 0])));
    assert_eq!(rack(&"RYB".repeat(40)).longest_swaps(&rack(&"BYR".repeat(40))), Err(RackError::TooLarge));
}
