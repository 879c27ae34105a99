use super::*;
use crate::device::VirtualClock;
use crate::device::desktop::ScreenRect;
use crate::device::desktop::stand_in::{BOARD, Like, MONITORS, Shows, StandIn, Window};
use crate::messages::Explain;

fn window(id: u32, title: &'static str, x: i32, shows: Shows) -> Window {
    let rect = ScreenRect { x, y: 40, width: 160, height: 320 };
    let (kind, process) = (Kind::Ordinary, id as i32);
    Window { id, title, rect, shows, kind, takes_clicks: true, process, is_minimised: false, stays_on_top: false }
}

fn bluestacks() -> Window {
    window(1, "BlueStacks App Player", 100, Shows::Game)
}

fn keymap_overlay() -> Window {
    let rect = ScreenRect { x: 100, y: 60, width: 140, height: 300 };
    Window { rect, kind: Kind::OwnedBy(1), ..window(2, "BlueStacks Keymap Overlay", 0, Shows::WhatIsBehind) }
}

fn browser() -> Window {
    Window { rect: MONITORS[0], ..window(8, "Browser", 0, Shows::SomethingElse) }
}

fn dock() -> Window {
    Window { rect: MONITORS[0], kind: Kind::Floating, stays_on_top: true, ..window(9, "Dock", 0, Shows::WhatIsBehind) }
}

fn desktop(like: Like, stack: &[Window]) -> StandIn {
    StandIn { like, stack: stack.to_vec().into(), raised: Vec::new().into() }
}

fn find_mark(frame: &Frame) -> Result<Pixel, Miss<()>> {
    let (x, y, _) = frame.image().enumerate_pixels().find(|(.., grey)| grey.0 == [BOARD]).ok_or(Miss::NoBoard(()))?;
    Ok(Pixel::new(x as f32 + 1.0, y as f32 + 1.0))
}

fn search_again(search: &mut WindowSearch, desktop: &StandIn, text: Option<&str>) -> Result<u32, SearchError<()>> {
    search.find(desktop, &VirtualClock::default(), text, &find_mark).map(|found| {
        assert_eq!(found.len(), 1);
        found[0].name.id
    })
}

fn search(desktop: &StandIn, text: Option<&str>) -> Result<u32, SearchError<()>> {
    search_again(&mut WindowSearch::default(), desktop, text)
}

#[test]
fn bluestacks_is_one_board_whether_or_not_its_overlay_takes_clicks() {
    for (takes_clicks, text) in [(true, None), (false, None), (true, Some("bluestacks")), (false, Some("bluestacks"))] {
        let desktop = desktop(Like::Windows, &[Window { takes_clicks, ..keymap_overlay() }, bluestacks(), browser()]);
        assert_eq!(search(&desktop, text), Ok(1));
        assert_eq!(search(&desktop, Some("keymap")), Ok(2));
        assert_eq!(*desktop.raised.borrow(), [0_u32; 0]);
    }
}

#[test]
fn bluestacks_is_taken_by_name_before_it_shows_a_board_unless_one_is_waited_for() {
    let desktop = desktop(Like::Windows, &[keymap_overlay(), Window { shows: Shows::SomethingElse, ..bluestacks() }]);
    assert_eq!(search(&desktop, Some("bluestacks")), Ok(1));
    let mut patient = WindowSearch::default();
    patient.insist_on_a_board();
    let waiting = search_again(&mut patient, &desktop, Some("bluestacks"));
    assert!(matches!(waiting, Err(SearchError::NoBoard(misses)) if misses.len() == 1));
}

#[test]
fn an_overlay_of_another_program_that_lets_clicks_through_is_passed_over() {
    let overlay = Window { takes_clicks: false, rect: MONITORS[0], ..window(5, "FPS counter", 0, Shows::WhatIsBehind) };
    assert_eq!(search(&desktop(Like::Windows, &[overlay, window(1, "Pixel 8", 100, Shows::Game)]), None), Ok(1));
}

#[test]
fn on_a_mac_neither_the_dock_nor_an_overlay_is_the_game_or_covers_it() {
    let mirror = window(1, "Pixel 8", 100, Shows::Game);
    let floating = Window { kind: Kind::Floating, ..window(3, "Grammar helper", 90, Shows::WhatIsBehind) };
    let desktop = desktop(Like::MacOs, &[dock(), floating, mirror, browser()]);
    assert_eq!((search(&desktop, None), desktop.raised.take()), (Ok(1), vec![]));
}

#[test]
fn on_a_mac_the_emulator_may_float_or_have_an_ordinary_window_over_it() {
    let on_top = Window { kind: Kind::Floating, ..window(1, "scrcpy", 100, Shows::Game) };
    assert_eq!(search(&desktop(Like::MacOs, &[dock(), on_top, browser()]), None), Ok(1));
    let own_overlay = Window { process: 1, ..window(2, "", 100, Shows::WhatIsBehind) };
    assert_eq!(search(&desktop(Like::MacOs, &[dock(), own_overlay, bluestacks()]), None), Ok(1));
}

#[test]
fn boards_at_different_places_are_listed_with_their_whereabouts() {
    let others = [window(3, "BlueStacks 2", 400, Shows::Game), window(4, "BlueStacks 3", -300, Shows::Game)];
    let desktop = desktop(Like::Windows, &[others[0], keymap_overlay(), bluestacks(), others[1], browser()]);
    let boards = WindowSearch::default().find(&desktop, &VirtualClock::default(), None, &find_mark).unwrap();
    let places: Vec<String> = boards.iter().map(|found| format!("{} {}", found.name.id, found.whereabouts)).collect();
    assert_eq!(places, ["4 monitor 2", "1 monitor 1, left", "3 monitor 1, right"]);
}

#[test]
fn a_covered_or_minimised_game_is_raised() {
    let over_the_button = ScreenRect { x: 0, y: 280, width: 300, height: 120 };
    for like in [Like::Windows, Like::MacOs] {
        for cover in [browser(), Window { rect: over_the_button, ..browser() }] {
            let desktop = desktop(like, &[cover, bluestacks()]);
            assert_eq!((search(&desktop, None), desktop.raised.take()), (Ok(1), vec![1]), "{like:?}");
        }
    }
    let desktop = desktop(Like::Windows, &[Window { is_minimised: true, ..bluestacks() }, browser()]);
    assert_eq!((search(&desktop, None), desktop.raised.take()), (Ok(1), vec![1]));
}

#[test]
fn no_guess_is_raised_over_an_emulator_that_has_yet_to_open_the_puzzle() {
    let emulator = Window { shows: Shows::SomethingElse, ..bluestacks() };
    let manager = window(3, "BlueStacks Multi Instance Manager", 120, Shows::SomethingElse);
    for (stack, raised) in [([emulator, manager, browser()], vec![]), ([browser(), emulator, manager], vec![1])] {
        let desktop = desktop(Like::Windows, &stack);
        assert!(search(&desktop, None).is_err());
        assert_eq!(desktop.raised.take(), raised);
    }
}

#[test]
fn a_cover_that_stays_is_named_and_the_game_is_raised_only_once() {
    for like in [Like::Windows, Like::MacOs] {
        let desktop = desktop(like, &[Window { stays_on_top: true, ..browser() }, bluestacks()]);
        let mut search = WindowSearch::default();
        search_again(&mut search, &desktop, None).unwrap_err();
        let Err(SearchError::NoBoard(misses)) = search_again(&mut search, &desktop, None) else {
            panic!("it is covered")
        };
        let advice = misses[0].obstruction.as_ref().unwrap().problem().to_string();
        assert!(advice.contains("covers the game (\"Browser\")"), "{advice}");
        assert_eq!((desktop.raised.take(), &misses[1].obstruction), (vec![1], &None));
    }
}

#[test]
fn a_margin_may_hang_off_the_screen_and_places_keep_their_meaning() {
    let rect = ScreenRect { x: 520, y: -30, width: 160, height: 320 };
    let desktop = desktop(Like::Windows, &[Window { rect, ..bluestacks() }]);
    assert_eq!(search(&desktop, None), Ok(1));
    let view = View { system: &desktop, window: &desktop.windows().unwrap()[0] };
    let (frame, captured_at) = view.capture().unwrap();
    assert_eq!((frame.width(), frame.height()), (320, 640));
    assert_eq!(view.reach(captured_at, &[find_mark(&frame).unwrap()]), Ok(vec![ScreenPoint { x: 600, y: 130 }]));
    let off_screen = view.reach(captured_at, &[Pixel::new(300.0, 300.0)]);
    assert_eq!(off_screen, Err(DeviceError::Unavailable(Trouble::WindowPartlyOffScreen)));
}

#[test]
fn arrowbots_own_preview_is_no_board_beside_the_game_or_over_a_part_of_it() {
    for like in [Like::Windows, Like::MacOs] {
        let preview = window(5, "arrowbot", 10, Shows::Game);
        assert!(matches!(search(&desktop(like, &[preview, browser()]), None), Err(SearchError::NoBoard(_))));

        let maximised = Window { rect: MONITORS[0], ..bluestacks() };
        for stack in [[preview, maximised], [maximised, Window { rect: MONITORS[0], ..preview }]] {
            let desktop = desktop(like, &stack);
            let id = search(&desktop, None).unwrap();
            let listed = desktop.windows().unwrap().into_iter().find(|window| window.name.id == id).unwrap();
            let (frame, _) = View { system: &desktop, window: &listed }.capture().unwrap();
            assert_eq!((listed.name.id, find_mark(&frame)), (1, Ok(Pixel::new(641.0, 401.0))));
        }
    }
}
