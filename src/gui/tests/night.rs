//! What the window says in a wait and after a stop, its limits, what it remembers, and two bots side by side.

use std::fs;

use eframe::egui::{Event, Key, Theme, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;

use super::player::{Player, SETTINGS, game};
use crate::device::android::lock_name;
use crate::games::arrow::Difficulty;
use crate::games::{Minigame, Stars};
use crate::practice::{Glyphs, Style};
use crate::store::ledger::{self, Account, Earnings};
use crate::store::locks;
use crate::store::settings::Change;
use crate::testing::{board, ms};

fn playing(settings: &str) -> Player {
    let mut player = Player::open(game(Difficulty::Hard), settings, |_, _| {});
    player.wait_for("Found the");
    player.click("Start");
    player.wait_until("stars", |player| player.figure("Stars an hour") != "–");
    player
}

#[test]
fn a_wait_shows_since_when_with_no_rate_and_no_live_board_and_is_marked_in_the_chart() {
    let mut player = playing(SETTINGS);
    player.stand_in.phone().is_connected = false;
    player.wait_for("Waiting since");
    assert!(player.figure("Stars an hour") == "–" && player.sees("Last seen at") && !player.sees("Playing the"));
    player.stand_in.phone().is_connected = true;
    player.wait_until("play", |player| player.sees("Playing the") && !player.sees("Last seen at"));
    assert!(player.figure("Stars an hour") != "–" && player.sees("Chart of the run, with 1 wait"));
}

#[test]
fn the_reason_for_a_stop_and_its_pictures_stay_and_hide_no_new_problem() {
    let mut player = playing(&(SETTINGS.replace("report_megabytes = 0", "") + "stall_after = '3s'"));
    player.click("History");
    player.stand_in.phone().is_connected = false;
    player.wait_for("Stopped at");
    player.click("Play");
    let (reason, reports) = (
        player.texts().into_iter().find(|text| text.starts_with("It stopped because")).unwrap(),
        player.home.path().join("state/reports"),
    );
    let is_explained = |player: &Player| player.sees(&reason) && player.sees(reports.to_str().unwrap());
    player.wait_for("Now: No puzzle is in view");
    assert!(is_explained(&player));
    player.stand_in.phone().is_connected = true;
    player.wait_for("Now: Found the");
    assert!(is_explained(&player));
    player.stand_in.phone().game.style = Style { glyphs: Glyphs::LETTERS, ..Style::default() };
    player.stand_in.phone().game.set_board(board(Difficulty::Medium, "0313120322032120"));
    player.wait_for("Calibrate");
    assert!(is_explained(&player));
}

#[test]
fn a_limit_is_changed_in_mid_run_but_not_by_a_number_that_is_half_typed_or_bad() {
    let mut player = playing(SETTINGS);
    player.choose("When to stop", "Stop: after so many boards");
    player.type_in("Limit", "1");
    player.wait_a_while();
    player.enter("Limit", "100k");
    player.wait_for("of 100,000 boards");
    player.stop("after so long", "soon");
    player.wait_for("Not changed. To stop after so long");
    player.stop("after so long", "30m");
    player.wait_for(", in 29m");
    assert!(player.sees("Ends at") && player.sees("Playing the"));
    player.stop("after so many stars", "1");
    player.wait_for("Not changed. The run is past that");
    assert!(player.sees("Ends at"));
    player.click("Pause");
    player.wait_a_while();
    let boards = player.stand_in.phone().game.score.claimed + 2;
    player.stop("after so many boards", &boards.to_string());
    player.click("Resume");
    player.wait_for(&format!("Your limit is reached, after {boards} boards"));
    assert!(player.sees("Finished at"));
}

#[test]
fn limits_zoom_and_theme_are_remembered_until_the_settings_bring_other_limits() {
    let mut player = Player::with(game(Difficulty::Easy));
    player.stop("after so many boards", "500");
    player.stop("at a time", "7am");
    player.window.ctx.set_zoom_factor(0.8);
    player.wait_a_while();
    player.click("Settings");
    player.choose("Theme", "Light");
    player.wait_until("the setting", |player| player.settings().contains("light"));
    player.close_and_open();
    player.wait_for("Found the");
    assert_eq!((player.window.ctx.zoom_factor(), player.window.ctx.theme()), (0.8, Theme::Light));
    assert!(
        player.value_of("Limit") == "7am" && player.sees("It ends at 07:00.") && !player.settings().contains("7am")
    );

    fs::write(player.home.path().join("config.toml"), format!("{SETTINGS}boards = 9\ntheme = 'dark'")).unwrap();
    player.close_and_open();
    player.wait_for("Found the");
    assert!(player.sees("It ends at 07:00, or after 9 boards."));
    assert_eq!(player.window.ctx.theme(), Theme::Dark);
    player.choose("When to stop", "Stop: never");
    player.wait_for("It plays until you press Stop.");
}

#[test]
fn settings_that_it_is_opened_with_count_until_they_are_changed_and_are_never_saved() {
    let overrides = [("theme", "dark"), ("boards", "2")].map(|(key, text)| Change::new(key, text).unwrap());
    let mut player = Player::open(game(Difficulty::Easy), SETTINGS, |_, launch| launch.overrides = overrides.into());
    player.wait_for("Found the");
    player.click("Start");
    player.wait_for("Your limit is reached, after 2 boards");
    assert_eq!((player.window.ctx.theme(), player.settings()), (Theme::Dark, SETTINGS.to_owned()));
    player.click("Settings");
    player.choose("Theme", "Light");
    assert_eq!(player.window.ctx.theme(), Theme::Light);
    player.close_and_open();
    player.wait_for("It plays until you press Stop.");
}

#[test]
fn closing_in_mid_run_asks_first() {
    let mut player = playing(SETTINGS);
    let close = |player: &mut Player| {
        player.window.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        player.wait_for_command(&ViewportCommand::CancelClose);
        player.wait_a_while();
    };
    close(&mut player);
    player.click("Keep playing");
    assert!(player.sees("Playing the") && !player.sees("Stop playing?"));
    close(&mut player);
    player.window.get_by_label("Stop and close").click();
    player.wait_for_command(&ViewportCommand::Close);
}

#[test]
fn nothing_of_the_last_game_stays_once_another_is_picked() {
    let names = ["first", "second"].map(|name| format!("{name}-{}", std::process::id()));
    let mut player = Player::open(game(Difficulty::Hard), &format!("{SETTINGS}boards = 1"), |phone, _| {
        (phone.is_anonymous, phone.serials) = (true, names.to_vec());
    });
    player.wait_for(&names[1]);
    player.click(&format!("Practice ({})", names[0]));
    player.click("Start");
    player.wait_for("Your limit is reached");
    player.wait_for(&names[1]);
    player.click(&format!("Practice ({})", names[0]));
    assert!(player.sees("Your limit is reached") && player.figure("Stars this run") == "14");
    player.click(&format!("Practice ({})", names[1]));
    assert!(
        !player.sees("Your limit is reached") && !player.sees("Chart of") && player.figure("Stars this run") == "0"
    );
}

#[test]
fn a_lost_claim_is_tested_on_one_board_which_is_remembered_and_runs_no_command() {
    let mut game = game(Difficulty::Easy);
    game.faults.pressed_look = Some(ms(100));
    let folder = tempfile::tempdir().unwrap();
    let touched = folder.path().join("touched");
    let mut player =
        Player::open(game, &format!("{SETTINGS}notify_command = ['touch', '{}']", touched.display()), |_, _| {});
    player.wait_for("Found the");
    assert!(
        player.sees("Recovery from a lost Claim is untested")
            && player.figure("Ready for tonight?") == "Not yet: 3 to do"
    );
    player.click("Test it");
    player.wait_for("The test is over");
    assert!(player.stand_in.phone().game.score.claimed == 1 && !touched.exists());
    player.close_and_open();
    player.wait_for("It recovers from a lost Claim here");
}

#[test]
fn each_thing_that_a_night_lacks_has_a_button_that_leads_to_it() {
    let mut player = Player::with(game(Difficulty::Easy));
    player.wait_for("Found the");
    assert!(player.sees("The computer may go to sleep") && player.sees("Keep it awake"));
    player.click("Teach it");
    assert!(player.sees("Teach the way back"));
    player.click("Back to Play");
    if cfg!(feature = "notify") {
        player.click("Set it up");
        player.window.event(Event::Text("http://127.0.0.1:9/topic".to_owned()));
        player.press(Key::Enter);
        player.click("Play");
        assert!(player.sees("Notifications go to your phone") && player.sees("Send a test"));
    }
}

#[test]
fn the_morning_has_the_stars_the_time_lost_a_picture_of_the_wait_and_what_pays() {
    let mut player = playing(&(SETTINGS.replace("report_megabytes = 0", "") + "notify_after = '1s'"));
    player.click("History");
    player.stand_in.phone().game.faults.lost = 1.0;
    player.wait_for("What it saw");
    player.stand_in.phone().game.faults.lost = 0.0;
    player.wait_for("Playing again");
    player.click("Stop");
    player.wait_for("Stopped by you");
    player.click("Play");
    let (stars, rate) = (player.figure("Stars this run"), player.figure("Stars an hour"));
    player.click("History");
    player.wait_for(&format!("Arrow Puzzle, Hard: {rate}"));
    assert!(player.sees(&format!("{stars} stars")) && player.figure("Stars an hour") == rate);
    assert!(player.figure("Time lost") != "0s" && player.sees("Chart of the run, with") && player.sees("estimate"));
}

#[test]
fn the_stars_of_another_bot_count_in_today_and_in_the_total() {
    let mut player = Player::with(game(Difficulty::Easy));
    player.wait_for("Found the");
    let earnings = Earnings { boards: 1, stars: Stars { read: 1234, ..Stars::default() }, ..Earnings::default() };
    ledger::append(
        &player.home.path().join("ledger.jsonl"),
        &[(Account { day: ledger::today(), game: Minigame::Torus, ..Account::default() }, earnings)].into(),
    )
    .unwrap();
    player.wait_until("its stars", |player| ["Today", "In total"].iter().all(|name| player.figure(name) == "1,234"));
}

#[test]
fn a_device_that_another_bot_plays_is_not_chosen_and_the_title_names_the_one_that_is() {
    let [busy, free] = ["busy", "free"].map(|name| format!("{name}-{}", std::process::id()));
    let mut player = Player::open(game(Difficulty::Easy), SETTINGS, |phone, _| {
        (phone.is_anonymous, phone.serials) = (true, vec![busy.clone()]);
    });
    let lock = locks::take(&locks::folder(), &lock_name(player.stand_in.port, &busy)).unwrap();
    lock.pass_for_another_process();
    player.wait_for("Another arrowbot is playing there");
    assert!(player.sees(&format!("In use: Practice ({busy})")) && !player.sees("Open a puzzle"));
    player.stand_in.phone().serials.push(free.clone());
    player.wait_for_command(&ViewportCommand::Title(format!("arrowbot: Practice ({free})")));
    player.click(&format!("In use: Practice ({busy})"));
    assert!(player.sees("Another arrowbot is playing there") && !player.sees("Press Start"));
    player.click(&format!("Practice ({free})"));
    player.click("Start");
    player.wait_for("Playing the");
    assert!(player.sees(&free) && !player.sees(&busy));
}

#[test]
fn start_says_that_the_only_device_is_in_use_and_leaves_it_alone_when_it_comes_free() {
    let mut player = Player::with(game(Difficulty::Easy));
    let name = lock_name(player.stand_in.port, &player.stand_in.phone().serials[0]);
    let lock = locks::take(&locks::folder(), &name).unwrap();
    lock.pass_for_another_process();
    player.wait_for("Another arrowbot is playing there");
    player.click("Start");
    player.wait_for("It stopped because another arrowbot is using the device");
    drop(lock);
    player.wait_for("Now: Found the");
    assert_eq!(player.stand_in.phone().game.score.clicks, 0);
}

#[test]
fn a_search_and_the_run_that_follows_are_one_run_in_the_history() {
    let serials = ["first", "second"].map(|name| format!("{name}-{}", std::process::id()));
    let settings = format!("{SETTINGS}adb = true\nserial = '{}'\nboards = 1", serials[0]);
    let mut player = Player::open(game(Difficulty::Easy), &settings, |phone, _| phone.serials = serials[1..].to_vec());
    player.wait_for(&serials[1]);
    player.click("Start");
    player.wait_for("Waiting since");
    player.click(&format!("Practice ({})", serials[1]));
    player.wait_for("Your limit is reached");
    let runs = crate::store::history::History::read(&player.home.path().join("state")).runs;
    assert!(matches!(&runs[..], [run] if run.boards == 1 && run.serial.as_ref() == Some(&serials[1])), "{runs:?}");
}
