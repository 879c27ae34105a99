//! A run with a long wait, and what the player has of it afterwards.

use std::fs;

use x11rb::protocol::xproto::{ConnectionExt as _, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use super::harness::{Display, wait_until};
use crate::common::arrowbot;
use crate::web_server::WebServer;
use crate::zip_file::unzipped;

/// xdotool would give the title another type than windows do.
fn rename(display: &Display, id: &str, title: &str) {
    let (connection, _) = x11rb::connect(Some(&display.name)).unwrap();
    let [name, text] = ["_NET_WM_NAME", "UTF8_STRING"]
        .map(|name| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom);
    connection
        .change_property8(PropMode::REPLACE, id.parse().unwrap(), name, text, title.as_bytes())
        .unwrap()
        .check()
        .unwrap();
}

#[test]
fn a_wait_its_end_and_a_limit_each_arrive_once_and_the_report_holds_nothing_private() {
    let (display, server) = (Display::start(), WebServer::answering(Some(200)));
    let (game, id) = display.practice("--seed 1 --difficulty hard", "100 50");
    let (cover, cover_id) = display.practice("--size 300x300", "900 50");
    rename(&display, &cover_id, "Diary");
    let folder = display.home.path().join("Annika");
    fs::create_dir(&folder).unwrap();
    let settings = format!("notify_after = '2s'\nnotify_url = '{}'\nnotify_command = ['false', 'Hush']", server.url);
    fs::write(
        folder.join("mine.toml"),
        format!("{settings}\nreport_folder = 'frames'\ntap_gap = 10\nwindow = 'id:{id}'"),
    )
    .unwrap();
    let start = |words: &str| {
        let mut command = arrowbot(display.home.path());
        display.start_logged(
            command.env("USER", "annika").args(words.split(' ')).arg("--config").arg(folder.join("mine.toml")),
        )
    };
    let bot = start("play --json");
    bot.wait_for_more_boards();

    wait_until("the wait's notification", || {
        display.xdotool(&format!("windowmove {cover_id} 160 400 windowraise {cover_id}"));
        !server.posts().is_empty()
    });
    bot.wait_for_note("another window covers the game (\"Diary\")");
    start("report --out during.zip").finish().expect(0, "Left out");
    start("history").finish().expect(0, "still running");
    drop(cover);
    bot.wait_for_more_boards();
    let ended = bot.interrupt().expect(0, "");
    assert_eq!(ended.err.matches("`notify_command` failed").count(), 1);
    let first_line = ended.err.lines().next().unwrap();
    assert!(chrono::NaiveTime::parse_from_str(&first_line[..8], "%T").is_ok(), "{first_line}");
    start("play --boards 1").finish().expect(0, "");

    let posts = server.posts();
    let leads: Vec<&str> = posts.iter().map(|post| post.split(' ').next().unwrap()).collect();
    assert_eq!(leads, ["Waiting", "Playing", "Finished:"], "{posts:?}");
    assert!(
        posts[0].contains("another window covers the game. Move it aside.") && posts[0].ends_with("on Arrow Practice.")
    );
    let runs = &start("history --json").finish().json()["runs"];
    let events = runs[0]["events"].as_array().unwrap().iter().map(|entry| entry["event"].as_str().unwrap());
    assert_eq!(
        events.filter(|&event| event != "warning").collect::<Vec<_>>(),
        ["started", "waiting", "resumed", "interrupted"]
    );

    start("report --out after.zip --all-frames").finish().expect(0, "");
    for (name, has_others) in [("during.zip", false), ("after.zip", true)] {
        let files = unzipped(&display.home.path().join(name));
        let all = format!("{files:?}").to_lowercase();
        assert_eq!(["hush", "127.0.0.1", "diary", "annika"].map(|private| all.contains(private)), [false; 4], "{name}");
        assert!(files["settings.txt"].contains("USER/frames") && files["arrowbot.log"].contains("Claim: press: "));
        let has = |end: &str| files.keys().any(|name| name.starts_with("frames/wait-") && name.ends_with(end));
        assert_eq!([has("-game.png"), has("-other.png")], [true, has_others], "{:?}", files.keys());
    }
    game.harmless_score();
}

#[test]
fn a_taught_way_is_found_by_a_run_that_starts_on_it_and_wakes_nobody() {
    let (display, server) = (Display::start(), WebServer::answering(Some(200)));
    let (game, _) = display.practice("--seed 1 --difficulty hard --start-at main --no-restart", "100 50");
    for tap in ["210,817", "210,533", "210,375"] {
        display.run(&format!("teach --tap {tap}")).expect(0, "the game has gone on to another screen");
    }
    display.run("teach --tap 210,760").expect(2, "this screen shows a board");
    display.run("play --boards 3").expect(0, "3 boards").expect(0, "it is faster with the game's Restart on Claim");

    let alerts = format!("--set notify_after=1s --set return_after=3s --set notify_url={}", server.url);
    display.run(&format!("play --boards 1 {alerts}")).expect(0, "Found the way back, after");
    display.run("history").expect(0, "ound the way back, after");
    let posts = server.posts();
    assert!(posts.len() == 1 && posts[0].starts_with("Finished"), "{posts:?}");
    let score = game.harmless_score();
    assert_eq!([&score["claimed"], &score["menu_taps"]], [4, 9]);
}

#[test]
fn a_notification_goes_through_the_systems_proxy() {
    let (home, server, proxy) =
        (tempfile::tempdir().unwrap(), WebServer::answering(Some(200)), WebServer::answering(Some(403)));
    let mut command = arrowbot(home.path());
    command.env("ALL_PROXY", proxy.url.replace("/Hush", "")).env_remove("NO_PROXY").env_remove("no_proxy");
    command.args(["settings", "--send-test", "--set", &format!("notify_url={}", server.url)]).output().unwrap();
    assert!(proxy.requests().len() == 1 && server.requests().is_empty(), "{:?}", proxy.requests()[0].head);
}
