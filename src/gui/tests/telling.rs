//! The title, the history, notifications and the bug report.

use std::fs;

use eframe::egui::{UserAttentionType, ViewportCommand};

use super::player::{Player, SETTINGS, game};
use crate::games::arrow::Difficulty;
use crate::testing::web_server::WebServer;

#[test]
fn a_wait_shows_in_the_title_calls_for_attention_and_stays_in_the_history() {
    let mut player = Player::open(game(Difficulty::Hard), &format!("{SETTINGS}notify_after = '1s'"), |_, _| {});
    player.click("History");
    player.wait_for("No runs yet");
    player.click("Play");
    player.wait_for("Found the");
    player.click("Start");
    player.wait_until("a board", |player| player.stand_in.phone().game.score.claimed > 0);
    player.stand_in.phone().game.faults.lost = 1.0;
    player.wait_for_command(&ViewportCommand::Title(format!(
        "arrowbot: waiting, Practice (phone-{})",
        std::process::id()
    )));
    player.wait_for_command(&ViewportCommand::RequestUserAttention(UserAttentionType::Critical));
    player.click("Stop");
    player.wait_for("Press Start");
    player.click("Start");
    player.click("History");
    ["Still running", "Stopped by you", "Waiting: "].iter().for_each(|text| player.wait_for(text));
}

#[test]
fn a_test_goes_to_the_address_that_has_just_been_typed() {
    let (mut player, server) = (Player::with(game(Difficulty::Easy)), WebServer::answering(Some(200)));
    player.click("Settings");
    player.click("Send a test");
    player.wait_for("There is nowhere to send it");
    let field = "Send them to my phone, at this ntfy address";
    player.enter(field, "my topic");
    player.wait_for("give a web address");
    player.type_in(field, &server.url);
    player.click("Send a test");
    player.wait_for("The test was sent to your address");
    assert!(matches!(&server.posts()[..], [post] if post.starts_with("This is a test")));
    assert!(player.settings().contains(&server.url));
}

#[test]
fn one_click_makes_a_bug_report() {
    let mut player = Player::with(game(Difficulty::Hard));
    player.wait_for("Found the");
    player.open_tool("Report a bug");
    player.click("Make a bug report");
    player.wait_for("Open its folder");
    let saved = fs::read_dir(player.home.path().join("state/reports")).unwrap().next().unwrap().unwrap().path();
    assert!(player.sees(saved.to_str().unwrap()));
    player.open_tool("Check");
    assert!(player.sees("Board: OK"));
    let mut zip = zip::ZipArchive::new(fs::File::open(saved).unwrap()).unwrap();
    assert!(zip.by_name("frames/check.png").is_ok());
}

#[test]
#[cfg(unix)]
fn a_command_that_is_added_to_the_file_counts_with_the_window_left_open() {
    let mut player = Player::with(game(Difficulty::Easy));
    player.click("Settings");
    fs::write(player.home.path().join("config.toml"), format!("{SETTINGS}notify_command = ['true']")).unwrap();
    player.click("Send a test");
    player.wait_for("`notify_command` has run");
}
