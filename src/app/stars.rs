//! Stars as text. Whatever rests on an estimate says so.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use indicatif::HumanCount;

use crate::english::counted;
use crate::games::Stars;

/// A count that says if it rests on an estimate, such as "about 1,175", or with `{:#}` "≈1,175".
pub(crate) struct Figure {
    count: u64,
    basis: Stars,
}

impl Figure {
    /// What stands before it, in words and as a sign.
    fn lead(&self) -> (&'static str, &'static str) {
        match self.basis {
            Stars { unread_boards: 0, .. } => ("", ""),
            Stars { unpriced_boards: ..=0, .. } => ("about ", "≈"),
            _ => ("at least ", "≥"),
        }
    }

    /// Such as "≈54.3k", for a rate.
    #[cfg(feature = "gui")]
    pub(crate) fn short(&self) -> String {
        format!("{}{}", self.lead().1, short(self.count as f64))
    }
}

/// Such as "500", "1.5k" or "20M", for a number with few digits but zeros.
#[cfg(feature = "gui")]
pub(crate) fn short(value: f64) -> String {
    let units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    let (unit, letter) = units.into_iter().find(|&(unit, _)| value >= unit).unwrap_or((1.0, ""));
    format!("{}{letter}", value / unit)
}

impl Display for Figure {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (words, sign) = self.lead();
        write!(formatter, "{}{}", if formatter.alternate() { sign } else { words }, HumanCount(self.count))
    }
}

pub(crate) fn total(stars: Stars) -> Figure {
    Figure { count: stars.total(), basis: stars }
}

pub(crate) fn per_hour(stars: Stars, time: Duration) -> u64 {
    if time.is_zero() { 0 } else { (stars.total() as f64 * 3600.0 / time.as_secs_f64()).round() as u64 }
}

pub(crate) fn rate(stars: Stars, time: Duration) -> Figure {
    rounded_rate(per_hour(stars, time), stars)
}

/// More than three digits would only be noise.
pub(crate) fn rounded_rate(rate: u64, stars: Stars) -> Figure {
    let unit = 10_u64.pow(rate.max(1).ilog10().saturating_sub(2));
    Figure { count: rate.saturating_add(unit / 2) / unit * unit, basis: stars }
}

/// Such as "1,175 stars".
pub(crate) fn named(stars: Stars) -> String {
    format!("{} {}", total(stars), if stars.total() == 1 { "star" } else { "stars" })
}

pub(crate) fn total_and_rate(stars: Stars, time: Duration) -> String {
    format!("{}, {} an hour", named(stars), rate(stars, time))
}

/// A sentence on the part that is estimated, if there is one.
pub(crate) fn caveat(stars: Stars) -> Option<String> {
    let result = match stars.unpriced_boards {
        ..=0 => format!("{} of the stars are estimated from the other boards", HumanCount(stars.estimated)),
        unpriced => {
            format!("You probably earned more: the lowest possible reward stands for {}", counted(unpriced, "board"))
        }
    };
    let boards = counted(stars.unread_boards, "board");
    (stars.unread_boards > 0)
        .then(|| format!("The reward could not be read on {boards}. {result}. A larger, sharper window helps."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_rests_on_an_estimate_is_marked() {
        let line = |read, unread_boards, estimated, unpriced_boards| {
            total_and_rate(Stars { read, unread_boards, estimated, unpriced_boards }, Duration::from_secs(1800))
        };
        assert_eq!(line(1175, 0, 0, 0), "1,175 stars, 2,350 an hour");
        assert_eq!(line(1175, 1, 1175, 0), "about 2,350 stars, about 4,700 an hour");
        assert_eq!(line(1175, 1, 25, 1), "at least 1,200 stars, at least 2,400 an hour");
    }
}
