//! The game's three minigames, and which of them a player asks for.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Minigame {
    #[default]
    Arrow,
    Fifteen,
    Torus,
}

impl Minigame {
    pub(crate) const ALL: [Self; 3] = [Self::Arrow, Self::Fifteen, Self::Torus];

    /// Its word in flags, settings and JSON.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Arrow => "arrow",
            Self::Fifteen => "fifteen",
            Self::Torus => "torus",
        }
    }
}

impl fmt::Display for Minigame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Arrow => "Arrow Puzzle",
            Self::Fifteen => "15-Puzzle",
            Self::Torus => "Torus",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Only(Minigame),
    Any,
}

impl Wanted {
    pub(crate) const ARROW: Self = Self::Only(Minigame::Arrow);

    pub(crate) fn includes(self, minigame: Minigame) -> bool {
        self == Self::Any || self == Self::Only(minigame)
    }
}

impl FromStr for Wanted {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let is_named = |minigame: &Minigame| {
            text.eq_ignore_ascii_case(minigame.code()) || text.eq_ignore_ascii_case(&minigame.to_string())
        };
        match Minigame::ALL.into_iter().find(is_named) {
            Some(minigame) => Ok(Self::Only(minigame)),
            None if text == "15" => Ok(Self::Only(Minigame::Fifteen)),
            None if text.eq_ignore_ascii_case("any") => Ok(Self::Any),
            None => Err("the choices are arrow, fifteen, torus and any".to_owned()),
        }
    }
}
