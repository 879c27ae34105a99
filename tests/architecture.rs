//! The invariants of docs/architecture.md that can be read off the source. Tests within the source are exempt.

use std::fs;
use std::path::{Path, PathBuf};

/// Each part of `src`, and the others that it may use besides `english`.
const MAY_USE: [(&str, &[&str]); 12] = [
    ("imaging", &[]),
    ("vision", &["imaging"]),
    ("games", &["imaging", "vision"]),
    ("device", &["imaging"]),
    ("bot", &["imaging", "vision", "games", "device"]),
    ("store", &["imaging", "vision", "games", "device"]),
    ("practice", &["imaging", "games", "device"]),
    ("extras", &["imaging"]),
    ("app", &["imaging", "vision", "games", "device", "bot", "store", "practice"]),
    ("gui", &["imaging", "vision", "games", "device", "bot", "store", "app"]),
    ("web", &["imaging", "games"]),
    ("cli", &["imaging", "vision", "games", "device", "bot", "store", "practice", "extras", "app", "gui"]),
];

fn is_test(path: &Path) -> bool {
    path.file_stem().is_some_and(|name| name == "tests" || name == "stand_in")
}

/// The files of a part, each up to its own tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| !is_test(path));
    let read = |path: PathBuf| {
        if path.is_dir() {
            return sources(&path);
        }
        let text = fs::read_to_string(&path).unwrap();
        let before_tests = text.split("mod tests {").next().unwrap().to_owned();
        vec![(path, before_tests)]
    };
    paths.flat_map(read).collect()
}

/// Words are split at anything but letters, digits and underscores, and compared without regard to case.
#[track_caller]
fn assert_never_says(part: &str, banned: &[&str]) {
    for (path, text) in sources(&Path::new("src").join(part)) {
        let mut words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
        let found = words.find(|word| banned.iter().any(|banned| word.eq_ignore_ascii_case(banned)));
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn each_part_uses_only_those_below_it() {
    for (part, allowed) in MAY_USE {
        for (path, text) in sources(&Path::new("src").join(part)) {
            for used in text.split("crate::").skip(1) {
                let name = used.split(|character: char| !character.is_alphanumeric()).next().unwrap();
                assert!(
                    [part, "english"].contains(&name) || allowed.contains(&name),
                    "{} uses crate::{name}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn every_part_has_its_rule() {
    let is_known = |name: &str| {
        ["lib.rs", "main.rs", "english.rs", "testing"].contains(&name) || MAY_USE.iter().any(|rule| rule.0 == name)
    };
    for entry in fs::read_dir("src").unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(is_known(&name), "give src/{name} a home, or a row here and in docs/architecture.md");
    }
}

#[test]
fn what_builds_for_the_web_uses_no_files_threads_or_time() {
    for part in ["imaging", "vision", "games", "web"] {
        assert_never_says(part, &["fs", "PathBuf", "stdin", "println", "eprintln", "thread", "Duration", "Instant"]);
    }
}

#[test]
fn the_loop_names_no_game_or_device_and_prints_nothing() {
    let games = ["arrow", "arrows", "fifteen", "torus", "hexagon", "difficulty", "easy", "medium", "hard", "expert"];
    assert_never_says("bot", &games);
    assert_never_says("bot", &["android", "adb", "scrcpy", "desktop", "println", "eprintln", "fs"]);
}

#[test]
fn the_practice_game_does_not_use_the_reader_that_it_judges() {
    assert_never_says("practice", &["Reader"]);
}
