//! Teaching the way back in the window.

use std::time::Duration;

use eframe::egui::{Event, Modifiers, PointerButton, vec2};

use super::player::{Player, SETTINGS, game};
use crate::games::arrow::Difficulty;
use crate::practice::{Menu, Style};
use crate::testing::simulation::menu;

const PICTURE: &str = "The game's screen";

fn player_at(start: Menu) -> Player {
    let mut game = game(Difficulty::Easy);
    game.show_menu(start, Duration::ZERO);
    let mut player = Player::open(game, &format!("{SETTINGS}return_after = '1h'\n"), |_, _| {});
    // A phone that shows no board is never taken unasked.
    player.wait_for("Practice (");
    let name = player.texts().into_iter().find(|text| text.starts_with("Practice (")).unwrap();
    player.click(&name);
    player
}

/// Clicks the picture where a menu leads on.
fn click_way_on(player: &mut Player, shown: Menu) {
    player.wait_for("Click the button that leads on");
    // A second click so soon would be half of a double click.
    player.wait_a_while();
    let (picture, style) = (player.place_of(PICTURE), Style::default());
    let place = menu(shown).way_on(&style).centre();
    let pos = picture.min + vec2(place.x, place.y) * picture.width() / style.size.0 as f32;
    for pressed in [true, false] {
        player.window.event(Event::PointerMoved(pos));
        player.window.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    player.window.run_steps(3);
}

#[test]
fn the_whole_way_is_taught_tried_listed_and_removed() {
    let mut player = player_at(Menu::Rewards);
    player.wait_for("Not ready");
    player.click("Teach it");
    assert!(player.sees("Never teach a button that spends"));
    player.click("Teach the way back");
    click_way_on(&mut player, Menu::Rewards);
    player.wait_for("Saved as step 1.");
    player.wait_until("the tap", |player| player.stand_in.phone().game.menu() == Some(Menu::Difficulty));
    click_way_on(&mut player, Menu::Difficulty);
    player.wait_for("That is the whole way.");

    player.stand_in.phone().game.show_menu(Menu::Rewards, Duration::ZERO);
    player.wait_for("arrowbot knows this screen.");
    player.click("Try it");
    player.wait_for("It works: arrowbot found the way back");
    assert_eq!(player.stand_in.phone().game.score.clicks, 4);

    player.click("Remove step 1");
    assert!(player.sees("Removed step 1.") && player.sees("Step 2"));
    player.stand_in.phone().game.show_menu(Menu::Difficulty, Duration::ZERO);
    player.close_and_open();
    player.wait_for("Found a screen that you have taught.");
    assert!(player.sees("The way back is taught, in 1 step"));
}

#[test]
fn a_run_that_waits_at_an_unknown_screen_is_taught_in_two_clicks() {
    let mut player = player_at(Menu::Difficulty);
    player.wait_for("Not ready");
    player.click("Start");
    player.wait_for("Show me where to tap");
    player.click("Show me where to tap");
    click_way_on(&mut player, Menu::Difficulty);
    player.wait_until("a claim", |player| player.stand_in.phone().game.score.claimed > 0);
    player.click("History");
    player.wait_for("ound the way back, after");
}
