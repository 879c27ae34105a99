//! Getting scrcpy's server.

use std::fs;

use super::player::{Player, SETTINGS, game};
use crate::app::download::Download;
use crate::app::download::tests::download_from;
use crate::games::arrow::Difficulty;
use crate::testing::web_server::WebServer;

fn playing_with_slow_taps(download: Download) -> Player {
    // That keeps it off any scrcpy of this machine's.
    let settings = format!("{SETTINGS}scrcpy_server = '{}'", download.path.display());
    let mut player = Player::open(game(Difficulty::Easy), &settings, |_, launch| launch.scrcpy_server = download);
    player.wait_for("Found the");
    player.stop("after so many boards", "900");
    player.click("Start");
    player.wait_for("by Genymobile");
    player.wait_for("of 900 boards");
    player.wait_for("Slower taps take over");
    player.wait_a_while();
    player
}

#[test]
fn it_is_fetched_only_when_asked_and_play_goes_on_whether_or_not_that_works() {
    let server = WebServer::serving(&[Some(503), Some(200)], "abc");
    let folder = tempfile::tempdir().unwrap();
    let download = download_from(&server, folder.path());
    let mut player = playing_with_slow_taps(download.clone());
    assert!(server.requests().is_empty());
    for outcome in ["GitHub answered with status 503", "scrcpy's server is ready"] {
        player.wait_a_while();
        player.click("Get scrcpy's server");
        player.wait_for(outcome);
        player.wait_for("Playing the Arrow Puzzle");
    }
    assert_eq!(fs::read(download.path).unwrap(), b"abc");
    // Some boards have been claimed, and count against the limit.
    player.wait_for(" of 8");
    assert_eq!(player.stand_in.phone().game.score.gave_up, 0);
}

#[test]
fn stop_calls_off_the_run_that_was_to_follow() {
    let (server, folder) = (WebServer::serving(&[None], ""), tempfile::tempdir().unwrap());
    let mut player = playing_with_slow_taps(download_from(&server, folder.path()));
    player.click("Get scrcpy's server");
    player.wait_for("Changing over");
    // The bar takes a frame to find its new height.
    player.wait_a_while();
    player.click("Stop");
    player.wait_for("You stopped it");
}
