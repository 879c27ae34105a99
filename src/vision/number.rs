//! Reads the one number in a line of text, in any ordinary sans font and among words of any script.
//!
//! Digits on a small button touch, and Chinese has no spaces, so the line is not cut into characters. A small network
//! slides along it and gives each column a chance of being each symbol. It has learnt the shapes of digits from free
//! fonts, among made-up words, so it knows no language. scripts/digits trains it.

mod line;
mod network;
#[cfg(test)]
mod tests;

use line::Line;
use network::Chances;

use crate::imaging::Frame;

/// What the network can say of a column: nothing new, words, a pointer, or a character of a number.
const SYMBOLS: &[u8; 15] = b" _?.e0123456789";
const BLANK: usize = 0;
const WORDS: usize = 1;
/// A line is read at two sizes, since the network's rare confident mistakes seldom outlast a change of size.
const ZOOMS: [f32; 2] = [0.94, 1.06];
/// The chance that each of those readings has to have. docs/figures.md has what comes of it on unseen fonts.
const SURE: f32 = 0.9;

/// `None` unless the picture holds one line with exactly one number, and that is sure.
pub(super) fn read(picture: &Frame) -> Option<u64> {
    let line = Line::find(picture)?;
    let mut readings = ZOOMS.into_iter().map(|zoom| sure_number(&network::run(&line.scaled(zoom))));
    let first = readings.next()??;
    readings.all(|other| other == Some(first)).then_some(first)
}

fn sure_number(columns: &[Chances]) -> Option<u64> {
    let symbols = likeliest_symbols(columns);
    let is_number = |&symbol: &usize| symbol != WORDS;
    let number = &symbols[symbols.iter().position(is_number)?..=symbols.iter().rposition(is_number)?];
    let text: String = number.iter().map(|&symbol| char::from(SYMBOLS[symbol])).collect();
    parse(&text).filter(|_| chance_of(number, columns) >= SURE)
}

/// Each column's likeliest symbol, where a run of one symbol counts once and a blank ends a run.
fn likeliest_symbols(columns: &[Chances]) -> Vec<usize> {
    let likeliest = |column: &Chances| (0..SYMBOLS.len()).max_by(|&a, &b| column[a].total_cmp(&column[b]));
    let mut symbols: Vec<usize> = columns.iter().filter_map(likeliest).collect();
    symbols.dedup();
    symbols.retain(|&symbol| symbol != BLANK);
    symbols
}

/// The chance that a line holds a number and otherwise only words, summed over every way to share out its columns.
fn chance_of(number: &[usize], columns: &[Chances]) -> f32 {
    let mut steps: Vec<usize> = number.iter().flat_map(|&symbol| [BLANK, symbol]).chain([WORDS]).collect();
    steps[0] = WORDS;
    // The chance that the columns so far end at each step.
    let mut reached = vec![0.0; steps.len()];
    reached[0] = 1.0;
    for column in columns {
        for (step, &symbol) in steps.iter().enumerate().rev() {
            // The blank between two symbols can be left out, unless they are the same.
            let may_skip = step >= 2 && steps[step - 1] == BLANK && symbol != steps[step - 2];
            let ways: f32 = reached[step.saturating_sub(1 + usize::from(may_skip))..=step].iter().sum();
            reached[step] = ways * (column[symbol] + if symbol == WORDS { column[BLANK] } else { 0.0 });
        }
    }
    reached[steps.len() - 1]
}

/// A whole number such as 859, or a large one such as 2.3e6.
fn parse(text: &str) -> Option<u64> {
    if text.starts_with(['0', '.']) {
        return None;
    }
    let Some((digits, exponent)) = text.split_once('e') else { return text.parse().ok() };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(zeros)?)
}
