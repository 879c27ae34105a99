//! `arrowbot report`, `arrowbot history` and the log, where there is no game.

use std::fs;

use super::Home;
use crate::zip_file::unzipped;

const STATE: &str = ".local/state/arrowbot";

#[test]
fn a_run_that_finds_no_game_is_in_the_history_the_log_and_the_report() {
    let home = Home::new();
    home.run(&["history"]).expect(0, "No runs yet");
    home.run(&["demo", "--boards", "1", "--verbose"]).expect(0, "DEBUG Claim: press: glyphs at");
    assert!(!home.path(STATE).exists(), "simulated play is not kept");
    home.run(&["play"]).expect(1, "");
    home.run(&["history"]).expect(0, "  stopped: ");
    assert_eq!(home.run(&["history", "--json"]).json()["runs"][0]["ending"], "no_game");

    let files = unzipped(home.run(&["report"]).expect(0, "Nothing has been sent").out.trim().as_ref());
    assert!(files["check.txt"].contains("FAILED") && files["history.txt"].contains("stopped: "));
    assert!(files["arrowbot.log"].contains(" on linux ") && files["arrowbot.log"].contains("ended as no_game"));
}

#[test]
fn settings_that_cannot_be_read_are_reported_and_not_quoted() {
    let home = Home::new();
    fs::write(home.path("bad.toml"), "\nnotify_url = https://ntfy.sh/Hush\n").unwrap();
    home.run(&["play", "--config", "bad.toml"]).expect(2, "Hush");
    home.run(&["report", "--config", "bad.toml", "--out", "bug.zip"]).expect(0, "bug.zip");
    let files = unzipped(&home.path("bug.zip"));
    assert!(files["check.txt"].contains("bad.toml: line 2") && files["arrowbot.log"].contains("bad.toml: line 2"));
    assert!(!format!("{files:?}").contains("Hush"));
}

#[test]
fn a_report_replaces_only_a_report_and_leaves_out_the_frames_of_earlier_releases() {
    let home = Home::new();
    let old = home.path(STATE).join("reports/stop-2026-12-01");
    fs::create_dir_all(&old).unwrap();
    ["report.txt", "frame-1.png"].iter().for_each(|name| fs::write(old.join(name), "Diary").unwrap());
    for _ in 0..2 {
        home.run(&["report", "--all-frames", "--out", "new/bug.zip"]).expect(0, "bug.zip");
    }
    assert!(!format!("{:?}", unzipped(&home.path("new/bug.zip"))).contains("Diary"));
    fs::write(home.path("photos.zip"), "mine").unwrap();
    home.run(&["report", "--out", "photos.zip"]).expect(2, "is no earlier report");
    assert_eq!(fs::read_to_string(home.path("photos.zip")).unwrap(), "mine");
}

#[test]
fn a_full_disk_costs_the_log_and_the_report_and_nothing_else() {
    let home = Home::new();
    home.run(&["report", "--out", "/dev/full"]).expect(2, "No space left on device");
    fs::create_dir_all(home.path(STATE)).unwrap();
    std::os::unix::fs::symlink("/dev/full", home.path(STATE).join("arrowbot.log")).unwrap();
    assert!(!home.run(&["doctor"]).expect(1, "FAILED").err.contains("panicked"));
    home.run(&["report", "--out", "bug"]).expect(0, "bug.zip");
}

#[test]
fn a_test_notification_says_what_came_of_it() {
    let home = Home::new();
    home.run(&["settings", "--send-test", "--set", "notify_desktop=false"]).expect(1, "the test was sent nowhere");
    for (program, status, said) in
        [("true", 0, "ok      your `notify_command` has run"), ("false", 1, "failed (exit status: 1)")]
    {
        fs::write(home.path("mine.toml"), format!("notify_command = ['{program}']")).unwrap();
        home.run(&["settings", "--send-test", "--config", "mine.toml"]).expect(status, said);
    }
}

#[test]
fn a_report_has_the_system_and_the_profile_and_no_serial_from_the_files_of_earlier_runs() {
    let home = Home::new();
    let run = r#"{"version":1,"target":"Pixel 8 (R58M1234)","serial":"R58M1234","ending":"interrupted"}"#;
    for (name, text) in [
        ("history/1.json", run),
        ("pace.toml", "'adb ZY22ABCD scrcpy' = { press = 1, gap = 1 }"),
        ("arrowbot.log", "device 'R58M1234' not found, nor ZY22ABCD\n"),
        ("reports/wait-1/report.txt", "Target: Pixel 8 (R58M1234)\n"),
        ("reports/wait-1/frame-1-other.png", ""),
    ] {
        let path = home.path(STATE).join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    fs::write(home.path("look.toml"), "version = 1\n").unwrap();
    fs::write(home.path("mine.toml"), "profile = 'look.toml'").unwrap();
    home.run(&["report", "--config", "mine.toml", "--out", "bug.zip"]).expect(0, "bug.zip");
    let files = unzipped(&home.path("bug.zip"));
    let all = format!("{files:?}");
    assert!(!all.contains("R58M1234") && !all.contains("ZY22ABCD"), "{all}");
    assert!(files["history.txt"].contains("on Pixel 8") && files["profile.toml"] == "version = 1\n");
    assert!(files["README.txt"].contains("\nSystem: ") && files["README.txt"].contains("report --all-frames"));
}
