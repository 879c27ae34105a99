//! The settings file, and the flags that change it for one run.

use std::fs;
use std::path::PathBuf;

use super::{EXPERT, Home, fixture};

/// What version 1 stored has to open in every later release.
#[test]
fn stored_files_of_version_1_open() {
    let home = Home::new();
    home.run(&["solve", &fixture("letters.png"), "--config", &fixture("settings-v1.toml")]).expect(0, "Expert");
}

#[test]
fn flags_beat_the_settings_file_and_its_faults_name_it() {
    let home = Home::new();
    fs::write(home.path("mine.toml"), "difficulty = 'easy'").unwrap();
    home.run(&["solve", "--board", EXPERT, "--config", "mine.toml"]).expect(2, "but Easy has 9");
    home.run(&["solve", "--board", EXPERT, "--config", "mine.toml", "--difficulty", "expert"]).expect(0, "59 taps");
    fs::write(home.path("mine.toml"), "\r\nbords = 3\r\n").unwrap();
    home.run(&["play", "--config", "mine.toml"]).expect(2, "mine.toml: line 2: unknown key `bords`");
    home.run(&["play", "--config", "missing.toml"]).expect(2, "missing.toml");
}

#[test]
#[cfg(unix)]
fn the_usual_settings_file_is_created_once_and_then_used() {
    let home = Home::new();
    let file = PathBuf::from(home.run(&["settings", "--create"]).expect(0, "Wrote").out.trim());
    assert_eq!(fs::read_to_string(&file).unwrap(), include_str!("../../../config.toml"));
    fs::write(&file, "difficulty = 'easy'").unwrap();
    home.run(&["settings", "--create"]).expect(0, "exists");
    home.run(&["solve", "--board", EXPERT]).expect(2, "but Easy has 9");
}

#[test]
fn a_flag_sets_any_saved_value_aside() {
    let home = Home::new();
    fs::write(home.path("mine.toml"), "game = 'torus'\ndifficulty = 'easy'\nprofile = 'gone.toml'").unwrap();
    let solve = |flags: &str| {
        let picture = fixture("expert-arrows-standard.png");
        home.run(&[vec!["solve", &picture, "--config", "mine.toml"], flags.split_whitespace().collect()].concat())
    };
    solve("").expect(2, "use `--profile none`");
    solve("--profile none").expect(1, "use `--game any`");
    solve("--profile none --game any").expect(1, "use `--difficulty auto`");
    solve("--profile none --game any --difficulty auto").expect(0, "Expert");
    solve("--set profile= --set game=any --set difficulty=auto").expect(0, "Expert");
}

#[test]
fn limits_can_be_lifted_and_a_saved_adb_set_aside() {
    let home = Home::new();
    fs::write(home.path("mine.toml"), "adb = true\nuntil = '7am'").unwrap();
    home.run(&["play", "--config", "mine.toml", "--window"]).expect(1, "It will stop at 07:00 at the latest, in ");
    let flags = "play --config mine.toml --window --until never --for never --boards 0 --stars 0 --tap-gap auto";
    let ran = home.run(&flags.split(' ').collect::<Vec<_>>());
    assert!(ran.status == Some(1) && !ran.err.contains("It will stop"), "{}", ran.err);
}

#[test]
fn the_menu_takes_any_minigame_whatever_is_saved() {
    let home = Home::new();
    fs::write(home.path("old.toml"), "game = 'arrow'").unwrap();
    home.run_with_input(&["menu", "--config", "old.toml"], b"3\n1 2 3 / 4 5 6 / 7 x 8\n").expect(0, "1. tap 8");
}
