//! Solve, Calibrate, Check and Settings.

use std::fs;
use std::sync::Arc;

use eframe::egui::{ColorImage, Event, Key, OutputCommand, Rect};
use egui_kittest::kittest::Queryable;

use super::player::{Player, SETTINGS, TALL, fixture, game};
use crate::english::counted;
use crate::games::arrow::Difficulty;
use crate::games::{Course, Minigames};
use crate::gui::SMALLEST_SIZE;
use crate::gui::settings::fields::{COMMON, RARE};
use crate::practice::{Faults, Glyphs, PracticeGame, Style};
use crate::store::pictures;
use crate::testing::{board, ms};

#[test]
fn a_screenshot_is_opened_or_pasted_and_its_overlay_saved_but_never_over_it() {
    let mut player = Player::with(game(Difficulty::Easy));
    let (shot, overlay) = (player.home.path().join("shot.png"), player.home.path().join("taps.png"));
    fs::copy(fixture("easy-arrows-dark-palette.png"), &shot).unwrap();
    player.click("Solve");
    player.choose_file("Open…", &fixture("refused-dialog.png"));
    player.wait_for("Part of the board is hidden");
    // The live game comes back, and moves the button.
    player.wait_for("taps left");
    player.wait_a_while();
    player.choose_file("Open…", &shot);
    let taps = Course::of(board(Difficulty::Easy, "122302230").into()).moves.len();
    player.wait_for(&format!("Arrow Puzzle, Easy: {taps} taps"));
    player.choose_file("Save…", &shot);
    player.wait_for("a file of that name already");
    player.enter("File name", overlay.to_str().unwrap());
    player.wait_for("Saved as");
    assert_eq!(fs::read(&shot).unwrap(), fs::read(fixture("easy-arrows-dark-palette.png")).unwrap());
    assert_ne!(pictures::open(&overlay).unwrap().into_rgb(), pictures::open(&shot).unwrap().into_rgb());

    player.click("Play");
    let torus = pictures::open(&fixture("torus-hard-small-sideways.jpg")).unwrap().into_rgb();
    let pasted = ColorImage::from_rgb([torus.width() as usize, torus.height() as usize], &torus);
    player.window.event(Event::PasteImage(Arc::new(pasted)));
    player.wait_for("Torus, Hard");
}

#[test]
fn a_refused_save_is_forgotten_with_its_picture() {
    let (mut player, shot) = (Player::with(game(Difficulty::Easy)), fixture("easy-arrows-dark-palette.png"));
    player.click("Solve");
    player.choose_file("Open…", &shot);
    player.wait_for("Arrow Puzzle, Easy");
    player.choose_file("Save…", &shot);
    player.wait_for("a file of that name already");
    player.window.event(Event::Paste(fixture("torus-hard-small-sideways.jpg").display().to_string()));
    player.wait_for("Torus, Hard");
    assert!(!player.sees("a file of that name") && !player.sees("Type the file's name"));
}

#[test]
fn a_torus_is_followed_step_by_step_on_the_board_that_was_read() {
    let (mut player, shot) = (Player::with(game(Difficulty::Easy)), fixture("torus-hard-small-sideways.jpg"));
    let Course { board, moves } =
        Course::of(Minigames::default().read_picture(&pictures::open(&shot).unwrap().frame()).unwrap().board());
    let is_at = |player: &Player, made: usize| {
        player.sees(&format!("The board: {}", board.after(&moves[..made])))
            && player.sees(&format!("Step {} of", made + 1))
    };
    player.click("Solve");
    player.choose_file("Open…", &shot);
    player.wait_until("the board", |player| is_at(player, 0));
    ["Back", "Next", "Next", "Next", "Back"].iter().for_each(|button| player.click(button));
    ["Play", "Solve"].iter().for_each(|page| player.click(page));
    assert!(is_at(&player, 2));
    moves.iter().for_each(|_| player.press(Key::ArrowRight));
    assert!(player.sees("Solved"));
    player.press(Key::ArrowLeft);
    assert!(is_at(&player, moves.len() - 1));
}

#[test]
fn the_tiles_of_an_arrow_screenshot_are_ticked_off_and_back() {
    let mut player = Player::with(game(Difficulty::Easy));
    let moves = Course::of(board(Difficulty::Easy, "122302230").into()).moves;
    let taps = moves.iter().filter(|tap| tap.from == moves[0].from).count();
    let tile = format!("{}: {}", Difficulty::Easy.shape().describe(moves[0].from), counted(taps, "tap"));
    player.click("Solve");
    player.choose_file("Open…", &fixture("easy-arrows-dark-palette.png"));
    for left in [moves.len(), moves.len() - taps, moves.len()] {
        player.wait_for(&format!("{left} taps left"));
        player.click(&tile);
    }
    player.click("Clear ticks");
    assert!(player.sees(&format!("{} taps left", moves.len())));
}

#[test]
fn unknown_tiles_are_taught_by_clicks_and_then_played() {
    let style = Style { glyphs: Glyphs::LETTERS, ..Style::default() };
    let mut player = Player::with(PracticeGame::new(&[Difficulty::Medium], style, Faults::default(), 1));
    player.wait_for("Calibrate");
    // It has to take the board that is there now, although the first was refused in the same words.
    let board = board(Difficulty::Medium, "0313120322032120");
    player.stand_in.phone().game.set_board(board);
    let seen = player.stand_in.phone().screencaps;
    player.click("Calibrate");
    player.wait_until("a new picture", |player| player.stand_in.phone().screencaps > seen + 1);
    player.click("Use the live picture");
    player.wait_for("to go");
    for (tile, value) in board.values().iter().enumerate() {
        let name = format!("{}: ", board.difficulty().shape().describe(tile));
        while !player.sees(&format!("{name}{}", value + 1)) {
            player.window.get_by_label_contains(&name).click();
            player.window.run_steps(3);
        }
    }
    player.wait_for("It now reads every tile as marked");
    player.click("Use these tiles from now on");
    player.wait_for("Kept.");
    assert!(player.settings().starts_with(SETTINGS) && player.settings().contains("profile.toml"));

    player.click("Play");
    player.wait_for("Found the Arrow Puzzle, Medium");
    player.stop("after so many boards", "2");
    player.click("Start");
    player.wait_for("after 2 boards");
}

#[test]
fn the_check_lists_its_links_and_copies_them() {
    let mut player = Player::with(game(Difficulty::Hard));
    player.wait_for("Found the");
    player.open_tool("Check");
    player.click("Check now");
    player.wait_for("All is well for now");
    assert!(player.sees("The way back is not taught"));
    assert!(["Settings: OK", "Device: OK", "Board: OK", "Aim: OK"].iter().all(|link| player.sees(link)));
    player.window.get_by_label("Copy the results").click();
    player.window.step();
    let [OutputCommand::CopyText(report)] = &player.window.output().platform_output.commands[..] else { panic!() };
    assert!(report.starts_with("arrowbot 0.") && report.contains("ok      board: Hard"), "{report}");
    let is_provable = player.sees("It recovers from a lost Claim here");
    player.click("Play");
    assert_eq!(player.sees("It recovers from a lost Claim here"), is_provable);
    player.open_tool("Check");

    player.stand_in.phone().is_connected = false;
    player.click("Check now");
    player.wait_for("Device: Failed");
    // Which fix it names depends on whether the device has left the list by then.
    assert!(player.sees("Check its cable") || player.sees("Plug in the phone"));
    assert_eq!(player.stand_in.phone().game.score.clicks, 0);
}

#[test]
fn a_check_that_hangs_gives_way_to_start_and_the_next_knows_the_run_for_its_own() {
    let mut player = Player::with(game(Difficulty::Hard));
    player.wait_for("Found the");
    player.open_tool("Check");
    player.stand_in.phone().screencap_time = ms(3_600_000);
    player.click("Check now");
    player.wait_for("Settings: OK");
    player.wait_a_while();
    player.stand_in.phone().screencap_time = ms(0);
    player.click("Play");
    player.click("Start");
    player.wait_until("a board", |player| player.stand_in.phone().game.score.claimed > 0);
    player.click("Pause");
    player.open_tool("Check");
    player.wait_for("The check was cancelled");
    player.click("Check now");
    player.wait_for("This window's run is going on");
}

#[test]
fn settings_are_saved_among_the_players_own_lines_and_a_bad_one_is_not() {
    let mut player = Player::with(game(Difficulty::Easy));
    player.open_tool("More settings");
    player.enter("Milliseconds between taps", "soon");
    player.wait_for("Not saved");
    assert_eq!(player.settings(), SETTINGS);
    player.enter("Milliseconds between taps", "40");
    player.click("Keep the computer awake while playing");
    // Leaving the page saves it, as Enter does.
    player.type_in("Title of the game's window", "a \"b\" \\ # c");
    player.click("Play");
    let changed = SETTINGS.replace("= 2 ", "= \"40\" ").replace("keep_awake = false", "# keep_awake = true");
    assert_eq!(player.settings(), changed + "window = 'a \"b\" \\ # c'\n");
}

#[test]
fn the_settings_for_a_night_are_offered_and_every_label_fits_the_smallest_window() {
    let mut player = Player::with(game(Difficulty::Easy));
    player.open_tool("More settings");
    player.window.set_size([SMALLEST_SIZE[0], TALL].into());
    player.enter("Stop after waiting for", "30m");
    player.enter("Press a lost Claim again after", "1s");
    player.wait_for("so quick a second press");
    assert_eq!(player.settings(), format!("{SETTINGS}stall_after = \"30m\"\n"));
    assert!(!player.sees("Wayland"));
    for field in COMMON.iter().chain(RARE).flat_map(|group| group.fields).filter(|field| field.applies(false)) {
        let places: Vec<Rect> = player.window.query_all_by_label(field.label).map(|node| node.rect()).collect();
        assert!(!places.is_empty() && places.iter().all(|place| place.right() <= SMALLEST_SIZE[0]), "{}", field.label);
        assert!(places.windows(2).all(|pair| !pair[0].intersects(pair[1])), "{}", field.label);
    }
}

#[test]
fn broken_settings_start_nothing_until_they_are_mended_and_are_kept_aside() {
    let broken = SETTINGS.replace("keep_awake", "keep_awak");
    let mut player = Player::open(game(Difficulty::Easy), &broken, |_, launch| launch.starts_at_once = true);
    player.wait_for("Your settings cannot be used");
    player.wait_a_while();
    player.click("Settings");
    assert!(player.sees("did you mean `keep_awake`"));
    player.click("Start from the defaults");
    assert_eq!(fs::read_to_string(player.home.path().join("config-old.toml")).unwrap(), broken);
    player.click("Play");
    player.wait_for("Found the");
    assert_eq!(player.stand_in.phone().game.score.clicks, 0);
}

#[test]
fn mended_settings_bring_their_limits() {
    let mended = format!("{SETTINGS}boards = 1\n");
    let mut player = Player::open(game(Difficulty::Easy), &mended.replace("keep_awake", "keep_awak"), |_, _| {});
    player.click("Settings");
    fs::write(player.home.path().join("config.toml"), mended).unwrap();
    player.click("Read them again");
    player.click("Play");
    player.wait_for("Found the");
    player.click("Start");
    player.wait_for("Your limit is reached, after 1 board");
}

#[test]
fn settings_of_a_later_version_are_neither_changed_nor_offered_for_reset() {
    let mut player = Player::open(game(Difficulty::Easy), "version = 2", |_, _| {});
    player.click("Settings");
    player.click("Keep the computer awake while playing");
    player.wait_for("Update arrowbot");
    assert!(!player.sees("Start from the defaults"));
    assert_eq!(fs::read_to_string(player.home.path().join("config.toml")).unwrap(), "version = 2");
}

#[test]
fn the_names_of_the_pages_fit_one_row_at_every_width() {
    let mut player = Player::with(game(Difficulty::Easy));
    for width in SMALLEST_SIZE[0] as u16..500 {
        player.window.set_size([width.into(), SMALLEST_SIZE[1]].into());
        player.window.run_steps(2);
        assert_eq!(player.place_of("History").top(), player.place_of("Settings").top(), "{width}");
    }
}
