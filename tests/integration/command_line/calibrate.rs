//! `calibrate`, from screenshots.

use std::fs;

use super::Home;

#[test]
fn a_look_is_calibrated_from_one_labelled_picture() {
    let home = Home::new();
    let label = home.screenshot("seen.png", "--tiles letters --difficulty expert --size 600x1200 --seed 1");
    home.run(&["solve", "seen.png"]).expect(1, "arrowbot calibrate");
    home.run(&["calibrate", "seen.png", "--out", "mine.toml"]).expect(1, "--board");
    home.run(&["calibrate", "seen.png", "--board", "012 301 230", "--out", "mine.toml"]).expect(2, "shows 37 tiles");
    let mistyped = format!("{}{}", if label.starts_with('0') { 1 } else { 0 }, &label[1..]);
    home.run(&["calibrate", "seen.png", "--board", &mistyped, "--out", "mine.toml"]).expect(1, "tile 1 (");
    let calibrate = ["calibrate", "seen.png", "--board", &label, "--out", "mine.toml", "--force"];
    home.run(&calibrate[..6]).expect(0, "mine.check.png");
    home.run(&calibrate[..6]).expect(2, "--force");
    home.run(&calibrate).expect(0, "Wrote mine.toml").expect(0, "--usual");
    fs::write(home.path("settings.toml"), "boards = 3").unwrap();
    home.run(&[&calibrate[..], &["--usual", "--config", "settings.toml"]].concat()).expect(0, "usual profile now");
    home.run(&["solve", "seen.png", "--config", "settings.toml"]).expect(0, "Expert");
    for size in ["300x600", "1200x2400"] {
        let board =
            home.screenshot("other.png", &format!("--tiles letters --difficulty expert --size {size} --seed 2"));
        home.run(&["solve", "other.png", "--profile", "mine.toml"]).expect(0, "Expert");
        let read = home.run(&["solve", "other.png", "--profile", "mine.toml", "--json"]).json();
        assert_eq!(read["board"], home.run(&["solve", "--board", &board, "--json"]).json()["board"]);
    }
}

#[test]
fn calibrate_refuses_labels_that_contradict_the_picture_unless_told_to_keep_them() {
    let home = Home::new();
    let label = home.screenshot("seen.png", "--difficulty medium --seed 1");
    let anticlockwise = label.replace('1', "x").replace('3', "1").replace('x', "3");
    let calibrate = ["calibrate", "seen.png", "--board", &anticlockwise, "--up", "0", "--out", "mine.toml", "--insist"];
    home.run(&calibrate[..8]).expect(1, "counted anticlockwise").expect(1, "--insist");
    assert!(!home.path("mine.toml").exists());
    home.run(&calibrate).expect(0, "Wrote mine.toml");
}

#[test]
fn calibrate_pins_places_and_needs_no_labels_for_a_known_look() {
    let home = Home::new();
    home.screenshot("seen.png", "--tiles numbers --difficulty hard --seed 1");
    home.run(&["calibrate", "seen.png", "--button", "9000,5", "--out", "mine.toml"]).expect(2, "outside the picture");
    home.run(&["calibrate", "seen.png", "--region", "0,200,420,600", "--button", "180,785", "--out", "mine.toml"])
        .expect(0, "Hard");
    let button = &home.run(&["solve", "seen.png", "--profile", "mine.toml", "--json"]).json()["button"];
    assert!(button[0].as_u64().unwrap().abs_diff(180) <= 1 && button[1].as_u64().unwrap().abs_diff(785) <= 1);
}
