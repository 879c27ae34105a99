//! What the window says in a wait and after a stop, its limits, what it remembers, and two bots side by side.

use std::fs;

use eframe::egui::{Role, Theme, ViewportCommand};
use egui_kittest::kittest::Queryable;

use super::player::{Player, SETTINGS, game};
use crate::device::android::lock_name;
use crate::games::arrow::Difficulty;
use crate::games::{Minigame, Stars};
use crate::practice::{Glyphs, Style};
use crate::store::ledger::{self, Earnings};
use crate::store::locks;
use crate::testing::board;

fn playing(settings: &str) -> Player {
    let mut player = Player::open(game(Difficulty::Hard), settings, |_, _| {});
    player.wait_for("Found the");
    player.click("Start");
    player.wait_until("stars", |player| player.figure("Stars an hour") != "0");
    player
}

#[test]
fn a_wait_shows_since_when_with_no_rate_and_no_live_board_and_is_marked_in_the_chart() {
    let mut player = playing(SETTINGS);
    player.stand_in.phone().is_connected = false;
    player.wait_for("Waiting since");
    assert!(player.figure("Stars an hour") == "0" && player.sees("Last seen at") && !player.sees("Playing the"));
    player.stand_in.phone().is_connected = true;
    player.wait_until("play", |player| player.sees("Playing the") && !player.sees("Last seen at"));
    assert!(player.figure("Stars an hour") != "0" && player.sees("Chart of this run, with 1 wait"));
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
    player.wait_for("teach it under Calibrate");
    assert!(is_explained(&player));
}

#[test]
fn a_limit_is_changed_in_mid_run_but_not_by_a_number_that_is_half_typed_or_bad() {
    let mut player = playing(SETTINGS);
    player.type_in("Board limit", "1");
    player.wait_a_while();
    player.enter("Board limit", "100k");
    player.wait_for("of 100,000 boards");
    player.enter("Time limit", "soon");
    player.wait_for("Not changed. Time limit");
    player.enter("Time limit", "30m");
    player.wait_for(", in 29m");
    assert!(player.sees("Ends at") && player.sees("Playing the"));
    player.enter("Star limit", "1");
    player.wait_for("Star limit: the run is past that");
    player.click("Pause");
    player.wait_a_while();
    let boards = player.stand_in.phone().game.score.claimed + 2;
    player.enter("Star limit", "");
    player.enter("Board limit", &boards.to_string());
    player.click("Resume");
    player.wait_for(&format!("Your limit is reached, after {boards} boards"));
    assert!(player.sees("Finished at"));
}

#[test]
fn limits_zoom_and_theme_are_remembered_until_the_settings_bring_other_limits() {
    let mut player = Player::with(game(Difficulty::Easy));
    player.enter("Stop at", "7am");
    player.enter("Board limit", "500");
    player.window.ctx.set_zoom_factor(0.8);
    player.wait_a_while();
    player.click("Settings");
    player.window.get_by_role_and_label(Role::ComboBox, "Theme").click_accesskit();
    player.wait_for("Light");
    player.window.get_by_label("Light").click_accesskit();
    player.wait_until("the setting", |player| player.settings().contains("light"));
    player.close_and_open();
    player.wait_for("Found the");
    assert_eq!((player.window.ctx.zoom_factor(), player.window.ctx.theme()), (0.8, Theme::Light));
    assert!(player.value_of("Stop at") == "7am" && !player.settings().contains("7am"));

    fs::write(player.home.path().join("config.toml"), format!("{SETTINGS}boards = 9\ntheme = 'dark'")).unwrap();
    player.close_and_open();
    player.wait_for("Found the");
    assert_eq!(["Stop at", "Board limit"].map(|field| player.value_of(field)), ["7am", "9"]);
    assert_eq!(player.window.ctx.theme(), Theme::Dark);
}

#[test]
fn the_stars_of_another_bot_count_in_today_and_in_the_total() {
    let mut player = Player::with(game(Difficulty::Easy));
    player.wait_for("Found the");
    let earnings = Earnings { boards: 1, stars: Stars { read: 1234, ..Stars::default() }, ..Earnings::default() };
    ledger::append(
        &player.home.path().join("ledger.jsonl"),
        &[(ledger::Account { day: ledger::today(), game: Minigame::Torus, ..Default::default() }, earnings)].into(),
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
