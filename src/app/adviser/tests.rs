//! What the bot says would earn more is held against playing it. All times here are virtual.

use super::Advice;
use crate::games::arrow::Difficulty::{self, Easy, Expert, Hard, Medium};
use crate::practice::{Faults, PracticeGame};
use crate::testing::ms;
use crate::testing::simulation::{Outcome, Simulation, small};

fn play(difficulty: Difficulty, least_gap_ms: u64) -> Outcome {
    let faults = Faults { least_gap: ms(least_gap_ms), lag: ms(100), ..Faults::default() };
    Simulation::of(PracticeGame::new(&[difficulty], small(), faults, 1), 300).without_pixels(true).run()
}

fn stars_a_second(outcome: &Outcome) -> f64 {
    outcome.score.stars as f64 / outcome.score.claimed as f64 / outcome.settled_seconds()
}

#[test]
fn advice_comes_once_and_following_it_earns_what_it_says() {
    for (playing, least_gap_ms, better) in [(Expert, 20, Hard), (Medium, 20, Hard), (Easy, 20, Hard), (Hard, 0, Expert)]
    {
        let (before, after) = (play(playing, least_gap_ms), play(better, least_gap_ms));
        let [advice] = before.advice[..] else { panic!("{:?} on {playing}", before.advice) };
        assert_eq!((advice.better.name, after.advice.len()), (better.to_string().as_str(), 0));
        let factor = stars_a_second(&after) / stars_a_second(&before);
        assert!((0.85..1.15).contains(&(advice.factor / factor)), "{advice}, but it was {factor} times");
    }
}

#[test]
fn it_comes_within_forty_boards_where_the_limit_is_gradual() {
    let faults = Faults { mouse_sampling: ms(16), ..Faults::default() };
    let mut simulation = Simulation::of(PracticeGame::new(&[Expert], small(), faults, 1), 40).without_pixels(true);
    assert_eq!(simulation.run().advice.len(), 1);
}

#[test]
fn none_comes_where_two_levels_earn_alike() {
    assert!([Hard, Expert].iter().all(|&level| play(level, 5).advice.is_empty()));
}

#[test]
fn it_is_worded_as_a_share_or_a_multiple() {
    let advice = play(Expert, 20).advice[0];
    let worded = |factor| Advice { factor, ..advice }.to_string();
    assert_eq!(worded(1.68), "at this pace, Hard would earn about 70% more stars an hour than Expert");
    assert_eq!(worded(1.97), "at this pace, Hard would earn about 2 times as many stars an hour as Expert");
}
