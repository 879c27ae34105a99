//! A problem as a player is told of it. `messages` has the words for each one.

use std::fmt::{self, Display, Formatter};

use crate::english::{capitalised, printable};

/// What is wrong, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    /// One clause, with no capital and no full stop, so that it can follow "Waiting:" or "because".
    pub(crate) what: String,
    /// Whole sentences that hold in every front end. It is empty if there is nothing to do, or only a fix.
    pub(crate) advice: String,
    /// Each fix, after the words that lead up to it, such as "If it keeps happening,".
    pub(crate) fixes: Vec<(&'static str, Fix)>,
    /// Lines for a front end that has room for them, such as the windows that were searched.
    pub(crate) details: Vec<String>,
    /// A part of `what` that only the player may see, such as a window's title.
    pub(crate) private: Option<String>,
}

/// A step that a player takes in arrowbot itself, and so in another way in each front end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "desktop"), allow(dead_code, reason = "some are about windows"))]
pub(crate) enum Fix {
    /// Give the setting with this key this value.
    Set(&'static str, &'static str),
    /// Name a file in the setting with this key.
    NameFile(&'static str),
    NameSettingsFile,
    Calibrate,
    /// Calibrate with labels that arrowbot doubts.
    Insist,
    Check,
    /// Teach a step of the way back.
    Teach,
    /// Teach the whole way, before it is needed.
    TeachWay,
    ListSteps,
    /// Remove the taught step with this number.
    Forget(u32),
    /// Make a bug report.
    Report,
    Practise,
    /// Play one board, on which the hold is rehearsed.
    TestClaim,
    /// Give an address for notifications.
    SetUpPhone,
    SendTest,
    UseAdb,
    /// Download scrcpy's server.
    GetScrcpy,
    /// Go over from an emulator's window to adb, with scrcpy's server.
    SwitchToAdb,
    GiveAddress,
    ChooseDevice,
    /// It holds a name that leads to one of the windows.
    ChooseWindow(String),
    /// Say which digit of a typed board means up.
    NameUp,
    /// Look at the tiles that one slip would explain.
    CheckSuspects,
}

/// A front end's way to each fix, as an order such as "go to Check". `None` where it has none.
pub(crate) type Directions = fn(&Fix) -> Option<String>;

impl Problem {
    pub(crate) fn new(what: impl Display, advice: impl Display) -> Self {
        Self { what: plain(what), advice: plain(advice), fixes: Vec::new(), details: Vec::new(), private: None }
    }

    /// One with nothing to do about it.
    pub(crate) fn fact(what: impl Display) -> Self {
        Self::new(what, "")
    }

    pub(crate) fn with_fix(mut self, lead: &'static str, fix: Fix) -> Self {
        self.fixes.push((lead, fix));
        self
    }

    pub(crate) fn with_details(mut self, lines: impl IntoIterator<Item = impl Display>) -> Self {
        self.details.extend(lines.into_iter().map(plain));
        self
    }

    /// Marks a part of `what` as private.
    pub(crate) fn with_private(self, part: impl Display) -> Self {
        Self { private: Some(plain(part)), ..self }
    }

    /// The problem for the log, the history or a notification, which others may read.
    ///
    /// The details go too, since they list the player's windows and quote their files.
    pub(crate) fn public(self) -> Self {
        let what = self.private.map_or_else(|| self.what.clone(), |part| self.what.replace(&part, ""));
        Self { what, details: Vec::new(), private: None, ..self }
    }

    /// The same problem with some words before it, such as the file that it is in.
    pub(crate) fn after(self, lead: impl Display) -> Self {
        Self { what: format!("{} {}", plain(lead), self.what), ..self }
    }

    /// The advice and the fixes, as sentences.
    pub(crate) fn next_step(&self, directions: Directions) -> String {
        let way = |(lead, fix): &(&str, Fix)| Some(capitalised(format!("{lead} {}.", directions(fix)?).trim_start()));
        let ways: Vec<String> = self.fixes.iter().filter_map(way).collect();
        format!("{} {}", self.advice, ways.join(" ")).trim().to_owned()
    }

    /// All but the details. It begins with no capital, and has a full stop only if it has a next step.
    pub(crate) fn told(&self, directions: Directions) -> String {
        match self.next_step(directions) {
            step if step.is_empty() => self.what.clone(),
            step if self.what.ends_with('?') => format!("{} {step}", self.what),
            step => format!("{}. {step}", self.what),
        }
    }
}

/// For a reader who is at no front end, such as a program that uses the library.
impl Display for Problem {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.told(|_| None))
    }
}

/// Messages quote other programs and the system. This drops their control characters, and Rust's " (os error 2)".
fn plain(text: impl Display) -> String {
    let text = printable(&text.to_string());
    let mut pieces = text.split(" (os error ");
    let first = pieces.next().unwrap_or_default();
    [first].into_iter().chain(pieces.map(|piece| piece.split_once(')').map_or(piece, |(_, rest)| rest))).collect()
}

#[test]
fn a_fix_is_told_only_where_there_is_a_way_to_it_and_quoted_text_is_made_plain() {
    let problem = Problem::new("no \u{1b}[2J\nfile (Denied (os error 13))", "Look.").with_fix("Or", Fix::Check);
    assert_eq!(problem.to_string(), "no  [2J file (Denied). Look.");
    assert_eq!(problem.next_step(|_| Some("go on".to_owned())), "Look. Or go on.");
    assert_eq!(Problem::fact("it is so").with_fix("", Fix::Check).told(|_| Some("go".to_owned())), "it is so. Go.");
}
