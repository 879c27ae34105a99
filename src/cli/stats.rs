//! `arrowbot stats`.

use std::cmp::Reverse;
use std::time::Duration;

use clap::Args;
use indicatif::HumanCount;
use serde_json::{Value, json};

use super::failure::Outcome;
use super::show::rounded;
use super::terminal::{note, print, say};
use crate::app::history::length;
use crate::app::pay::{self, Pay, PayTable};
use crate::app::stars;
use crate::english::{counted, printable};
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
        let by_day = ledger.by(|account| account.day);
        let today = by_day.get(&ledger::today()).copied().unwrap_or_default();
        let dated = |(day, &earnings): (_, &Earnings)| {
            let mut object = as_json(earnings);
            object["day"] = json!(day);
            object
        };
        let days: Vec<Value> = by_day.iter().map(dated).collect();
        let by_game = ledger.by(|account| account.game);
        let games = Minigame::ALL.map(|game| (game.code(), as_json(by_game.get(&game).copied().unwrap_or_default())));
        let games = Value::from_iter(games);
        return print(json!({
            "today": as_json(today), "total": as_json(ledger.total()), "days": days, "games": games,
            "levels": pay::levels(&ledger), "what_pays": pay::tables(&ledger).iter().map(pay_as_json).collect::<Value>(),
        }));
    }
    if ledger.sums.is_empty() && ledger.damaged_lines.is_empty() {
        return say(
            "No stars yet. `arrowbot play` notes them here as it earns them; the practice game's do not count.",
        );
    }
    print(table(&ledger, if arguments.all { usize::MAX } else { LATEST_DAYS }))?;
    for table in pay::tables(&ledger) {
        print(format!("\n{}", pay_table(&table)))?;
    }
    stars::caveat(ledger.total().stars).map_or(Ok(()), |caveat| say(format!("\n{caveat}")))
}

fn as_json(Earnings { boards, stars, time, .. }: Earnings) -> Value {
    json!({
        "boards": boards, "stars": stars.read, "seconds": rounded(time.as_secs_f64(), 3),
        "unread_rewards": stars.unread_boards, "estimated_stars": stars.estimated,
    })
}

fn pay_as_json(table: &PayTable) -> Value {
    let as_json = |row: &Pay| {
        json!({
            "game": row.puzzle.minigame(), "difficulty": row.puzzle.difficulty(),
            "stars_per_hour": row.stars_per_hour, "is_estimate": row.played.is_none(),
        })
    };
    json!({ "device": table.device, "levels": table.rows.iter().map(as_json).collect::<Value>() })
}

/// The best comes first.
fn pay_table(table: &PayTable) -> String {
    let mut sorted: Vec<&Pay> = table.rows.iter().collect();
    sorted.sort_by_key(|row| Reverse(row.stars_per_hour));
    let mut rows = vec![["Level", "Stars an hour", "Measured over"].map(str::to_owned)];
    for row in sorted {
        let basis = row.played.map_or("estimate".to_owned(), length);
        rows.push([row.puzzle.to_string(), row.rate().to_string(), basis]);
    }
    format!("What pays on {}:\n{}", printable(&table.device), aligned(&rows))
}

fn table(ledger: &Ledger, most_days: usize) -> String {
    let row = |name: String, Earnings { boards, stars, time, playing, .. }: Earnings| {
        [
            name,
            HumanCount(boards).to_string(),
            stars::total(stars).to_string(),
            hours(time),
            stars::rate(stars, playing).to_string(),
        ]
    };
    let (by_day, by_game) = (ledger.by(|account| account.day), ledger.by(|account| account.game));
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
    aligned(&rows)
}

/// A name on the left, and figures to the right.
fn aligned<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let line = |row: &[String; COLUMNS]| {
        let figures: String = (1..row.len()).map(|column| format!("   {:>1$}", row[column], width(column))).collect();
        format!("{:1$}{figures}", row[0], width(0))
    };
    rows.iter().map(line).collect::<Vec<String>>().join("\n")
}

fn hours(time: Duration) -> String {
    let seconds = time.as_secs_f64().round() as u64;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
