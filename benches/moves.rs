//! How long the plans for the 15-Puzzle and the Torus are, and how long they take, through the real binary.

use std::process::Command;
use std::time::{Duration, Instant};

const BOARDS: usize = 200;
const LEVELS: [(&str, u8); 6] =
    [("fifteen", 3), ("fifteen", 4), ("fifteen", 5), ("torus", 3), ("torus", 5), ("torus", 6)];

/// The plan's length and the whole process's time. `None` for an unsolvable board.
fn solve(game: &str, numbers: &[u8]) -> Option<(u64, Duration)> {
    let board = numbers.iter().map(u8::to_string).collect::<Vec<String>>().join(" ");
    let mut command = Command::new(env!("CARGO_BIN_EXE_arrowbot"));
    command.args(["solve", "--json", "--game", game, "--board", &board]);
    let began = Instant::now();
    let output = command.output().expect("the binary runs");
    let time = began.elapsed();
    (output.status.code() != Some(1)).then(|| {
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).expect("the answer is JSON");
        (answer["total_moves"].as_u64().expect("it has a count"), time)
    })
}

fn main() {
    println!("game     side  mean moves  most moves  process, median  process, slowest");
    for (game, side) in LEVELS {
        let first = u8::from(game == "torus");
        let (mut numbers, mut random): (Vec<u8>, _) =
            ((first..first + side * side).collect(), fastrand::Rng::with_seed(1));
        let shuffled = std::iter::repeat_with(|| {
            random.shuffle(&mut numbers);
            solve(game, &numbers)
        });
        let (moves, mut times): (Vec<u64>, Vec<Duration>) = shuffled.flatten().take(BOARDS).unzip();
        times.sort();
        let (mean, most) =
            (moves.iter().sum::<u64>() as f64 / BOARDS as f64, moves.iter().max().expect("there are boards"));
        println!("{game:8} {side:4} {mean:11.2} {most:11} {:16.0?} {:17.0?}", times[BOARDS / 2], times[BOARDS - 1]);
    }
}
