//! Getting scrcpy's server.

use std::fs;

use super::player::{Player, SETTINGS, game};
use crate::app::download::tests::download_from;
use crate::games::arrow::Difficulty;
use crate::testing::web_server::WebServer;

#[test]
fn it_is_fetched_only_when_asked_and_play_goes_on_whether_or_not_that_works() {
    let server = WebServer::serving(&[Some(503), Some(200)], "abc");
    let folder = tempfile::tempdir().unwrap();
    let download = download_from(&server, folder.path());
    // That keeps it off any scrcpy of this machine's.
    let settings = format!("{SETTINGS}scrcpy_server = '{}'", download.path.display());
    let mut player =
        Player::open(game(Difficulty::Easy), &settings, |_, launch| launch.scrcpy_server = download.clone());
    player.wait_for("Found the");
    player.click("Start");
    player.wait_for("by Genymobile");
    assert!(server.requests().is_empty());
    for outcome in ["GitHub answered with status 503", "scrcpy's server is ready"] {
        player.click("Get scrcpy's server");
        player.wait_for(outcome);
        player.wait_for("Playing the Arrow Puzzle");
    }
    assert_eq!(fs::read(download.path).unwrap(), b"abc");
    assert_eq!(player.stand_in.phone().game.score.gave_up, 0);
}
