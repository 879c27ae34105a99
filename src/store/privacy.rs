//! Keeps what is private out of the files that a player posts in public.

use std::env;
use std::fmt::{self, Debug, Formatter};
use std::sync::LazyLock;

use regex_lite::{Regex, escape};

use crate::device::android::serials::without_serials;

/// A setting that is printed as `(set)`, so that the log and the report can have all the settings.
#[derive(Clone, PartialEq)]
pub(crate) struct Secret<T>(pub(crate) T);

impl<T> Debug for Secret<T> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str("(set)")
    }
}

/// The text without the player's name and their phones' serials.
pub(crate) fn public(text: &str) -> String {
    without_user_name(&without_serials(text))
}

/// The text with `USER` in place of the player's name, wherever that is part of a path.
fn without_user_name(text: &str) -> String {
    static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        let home = env::home_dir().and_then(|home| Some(home.file_name()?.to_string_lossy().into_owned()));
        patterns(["USER", "USERNAME", "LOGNAME"].into_iter().flat_map(env::var).chain(home))
    });
    replace(&PATTERNS, text)
}

/// Each has the group `before`, and may have `after`, round a name.
fn patterns(names: impl Iterator<Item = String>) -> Vec<Regex> {
    // Whatever folder is in Users or home, since Windows may spell a name there as ALICES~1.
    let any_home =
        r#"(?i)(?<before>[\\/](?:Users|home)[\\/]+)(?:[^\\/:"\n]+(?<after>[\\/])|[^\\/:"\s,;)]+)"#.to_owned();
    let in_a_path = |name: String| {
        format!(r"(?i)(?<before>[\\/](?:[^\\/\s]*[^\\/\sa-z0-9])?){}(?<after>[^a-z0-9]|$)", escape(&name))
    };
    let patterns = names.filter(|name| !name.is_empty()).map(in_a_path).chain([any_home]);
    patterns.map(|pattern| Regex::new(&pattern).expect("names are escaped")).collect()
}

fn replace(patterns: &[Regex], text: &str) -> String {
    // Two names in a row share a separator, so that a pass finds only the first.
    let passes = patterns.iter().chain(patterns).filter(|_| text.contains(['/', '\\']));
    passes.fold(text.to_owned(), |text, pattern| pattern.replace_all(&text, "${before}USER${after}").into_owned())
}

#[test]
fn a_name_goes_from_every_kind_of_path_and_from_nothing_else() {
    let patterns = patterns(["ed", "Jürgen K.", ""].into_iter().map(str::to_owned));
    for (text, public) in [
        ("cannot write /home/ed/ledger.jsonl: it is locked", "cannot write /home/USER/ledger.jsonl: it is locked"),
        (r"C:\Users\Jürgen K.\x and c:\users\JRGENK~1\y", r"C:\Users\USER\x and c:\users\USER\y"),
        (r#"Some("C:\\Users\\Ann Lee\\look.toml")"#, r#"Some("C:\\Users\\USER\\look.toml")"#),
        ("make /Users/ann writable", "make /Users/USER writable"),
        (r"/media/Ed/ed/ed-games/of_ed and D:\Jürgen K.", r"/media/USER/USER/USER-games/of_USER and D:\USER"),
        ("ed waited for /tmp/edit/shed", "ed waited for /tmp/edit/shed"),
    ] {
        assert_eq!(replace(&patterns, text), public);
    }
}
