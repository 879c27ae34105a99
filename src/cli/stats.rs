//! `arrowbot stats`.

use std::time::Duration;

use clap::Args;
use indicatif::HumanCount;
use serde_json::{Value, json};

use super::failure::Outcome;
use super::show::rounded;
use super::terminal::{note, print, say};
use crate::app::stars;
use crate::english::counted;
use crate::games::Minigame;
use crate::store::ledger::{self, Earnings, Ledger};
use crate::store::{StoreError, files};

/// A screenful, with the headings and the total.
const LATEST_DAYS: usize = 14;

#[derive(Args)]
#[command(after_help = "Examples:\n  arrowbot stats\n  arrowbot stats --all")]
pub(super) struct Arguments {
    /// List every day, and not only the latest 14
    #[arg(long)]
    all: bool,
    /// Print one JSON object, with every day
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let path = files::ledger_file().ok_or(StoreError::NoHome)?;
    let ledger = Ledger::read(&path)?;
    if let Some(first) = ledger.damaged_lines.keys().next() {
        let (lines, path) = (counted(ledger.damaged_lines.len(), "line"), path.display());
        note(format!(
            "Left out {lines} that cannot be read, beginning with line {first} of {path}. Mend what you have edited, so that \
             it looks like the other lines. One that a crash cut short can be taken out."
        ));
    }
    if arguments.json {
        let by_day = ledger.by(|(day, _)| day);
        let today = by_day.get(&ledger::today()).copied().unwrap_or_default();
        let dated = |(day, &earnings): (_, &Earnings)| {
            let mut object = as_json(earnings);
            object["day"] = json!(day);
            object
        };
        let days: Vec<Value> = by_day.iter().map(dated).collect();
        let by_game = ledger.by(|(_, game)| game);
        let games = Minigame::ALL.map(|game| (game.code(), as_json(by_game.get(&game).copied().unwrap_or_default())));
        let games = Value::from_iter(games);
        return print(
            json!({ "today": as_json(today), "total": as_json(ledger.total()), "days": days, "games": games }),
        );
    }
    if ledger.sums.is_empty() && ledger.damaged_lines.is_empty() {
        return say(
            "No stars yet. `arrowbot play` notes them here as it earns them; the practice game's do not count.",
        );
    }
    print(table(&ledger, if arguments.all { usize::MAX } else { LATEST_DAYS }))?;
    stars::caveat(ledger.total().stars).map_or(Ok(()), |caveat| say(format!("\n{caveat}")))
}

fn as_json(Earnings { boards, stars, time }: Earnings) -> Value {
    json!({
        "boards": boards, "stars": stars.read, "seconds": rounded(time.as_secs_f64(), 3),
        "unread_rewards": stars.unread_boards, "estimated_stars": stars.estimated,
    })
}

fn table(ledger: &Ledger, most_days: usize) -> String {
    let row = |name: String, Earnings { boards, stars, time }: Earnings| {
        [
            name,
            HumanCount(boards).to_string(),
            stars::total(stars).to_string(),
            hours(time),
            stars::rate(stars, time).to_string(),
        ]
    };
    let (by_day, by_game) = (ledger.by(|(day, _)| day), ledger.by(|(_, game)| game));
    let (today, left_out) = (ledger::today(), by_day.len().saturating_sub(most_days));
    let mut rows = vec![["Day", "Boards", "Stars", "Time", "Stars an hour"].map(str::to_owned)];
    if left_out > 0 {
        let earlier = by_day.values().take(left_out).copied().sum();
        rows.push(row("Earlier (--all)".to_owned(), earlier));
    }
    for (&day, &earnings) in by_day.iter().skip(left_out) {
        rows.push(row(if day == today { "Today".to_owned() } else { day.to_string() }, earnings));
    }
    rows.push(row("Total".to_owned(), ledger.total()));
    if by_game.keys().any(|&game| game != Minigame::Arrow) {
        rows.extend(by_game.into_iter().map(|(game, earnings)| row(format!("  {game}"), earnings)));
    }

    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let line = |row: &[String; 5]| {
        let figures: String = (1..row.len()).map(|column| format!("   {:>1$}", row[column], width(column))).collect();
        format!("{:1$}{figures}", row[0], width(0))
    };
    rows.iter().map(line).collect::<Vec<String>>().join("\n")
}

fn hours(time: Duration) -> String {
    let seconds = time.as_secs_f64().round() as u64;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
