//! Reads the one number in a line of text, in any ordinary sans font and among words of any script.
//!
//! Digits on a small button touch, and Chinese has no spaces, so the line is not cut into characters. A small
//! convolutional network gives each column a probability for each symbol, and these are decoded as in CTC
//! (connectionist temporal classification). It was trained on digits from free fonts among made-up words, so it depends
//! on no language. scripts/digits trains it.

mod line;
mod network;
#[cfg(test)]
mod tests;

use std::ops::Range;

use line::CaptionLine;
use network::Probabilities;

use crate::imaging::Frame;

/// The network's output classes: the CTC blank, words, a mouse pointer, and the characters of a number.
const SYMBOLS: &[u8; 15] = b" _?.e0123456789";
const BLANK: usize = 0;
const WORDS: usize = 1;
/// The two scales at which a line is read. Both readings must agree, since the network's rare confident mistakes seldom
/// repeat at another scale.
const ZOOMS: [f32; 2] = [0.94, 1.06];
/// The least probability that each reading must have. docs/figures.md has the resulting accuracy on unseen fonts.
const SURE: f32 = 0.9;

/// Reads the number. `None` unless the picture holds one line with exactly one number, which is read with confidence.
pub(super) fn read(picture: &Frame) -> Option<u64> {
    let line = CaptionLine::find(picture)?;
    let mut readings = ZOOMS.into_iter().map(|zoom| sure_number(&network::run(&line.scaled(zoom))));
    let first = readings.next()??;
    readings.all(|other| other == Some(first)).then_some(first)
}

/// The columns of the picture that its one number takes up. It need not be clear which digits they are.
pub(super) fn locate(picture: &Frame) -> Option<Range<f32>> {
    let line = CaptionLine::find(picture)?;
    let symbols: Vec<usize> = network::run(&line.scaled(1.0)).iter().filter_map(likeliest).collect();
    let is_digit = |&symbol: &usize| SYMBOLS[symbol].is_ascii_digit();
    let (first, last) = (symbols.iter().position(is_digit)?, symbols.iter().rposition(is_digit)?);
    if symbols[first..last].contains(&WORDS) {
        return None;
    }
    Some(line.columns_of_digits(first, last))
}

fn likeliest(column: &Probabilities) -> Option<usize> {
    (0..SYMBOLS.len()).max_by(|&a, &b| column[a].total_cmp(&column[b]))
}

fn sure_number(columns: &[Probabilities]) -> Option<u64> {
    let symbols = likeliest_symbols(columns);
    let is_number = |&symbol: &usize| symbol != WORDS;
    let number = &symbols[symbols.iter().position(is_number)?..=symbols.iter().rposition(is_number)?];
    let text: String = number.iter().map(|&symbol| char::from(SYMBOLS[symbol])).collect();
    parse(&text).filter(|_| probability_of(number, columns) >= SURE)
}

/// Greedy CTC decoding: takes each column's likeliest symbol, merges repeats, and drops blanks.
fn likeliest_symbols(columns: &[Probabilities]) -> Vec<usize> {
    let mut symbols: Vec<usize> = columns.iter().filter_map(likeliest).collect();
    symbols.dedup();
    symbols.retain(|&symbol| symbol != BLANK);
    symbols
}

/// The probability that a line holds `number` and otherwise only words, summed over all alignments of symbols to
/// columns (the CTC forward algorithm).
fn probability_of(number: &[usize], columns: &[Probabilities]) -> f32 {
    let mut steps: Vec<usize> = number.iter().flat_map(|&symbol| [BLANK, symbol]).chain([WORDS]).collect();
    steps[0] = WORDS;
    // For each step, the probability that the columns so far end at it.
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
