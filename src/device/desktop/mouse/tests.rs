use std::cell::Cell;
use std::sync::mpsc::Receiver;

use super::*;

const FROM: ScreenPoint = ScreenPoint { x: 100, y: 200 };
const TO: ScreenPoint = ScreenPoint { x: 300, y: 200 };
const ELSEWHERE: ScreenPoint = ScreenPoint { x: 900, y: 900 };

/// Notes where its buttons go down and up.
#[derive(Default)]
struct Fake {
    at: Option<ScreenPoint>,
    /// The player drags it here as soon as the button is down.
    snatched_to: Option<ScreenPoint>,
    /// So many moves with the button down are ignored.
    moves_to_ignore: u32,
    /// Where the pointer went with the button down.
    path: Vec<ScreenPoint>,
    is_swapped: bool,
    /// A button shows as down for so many more looks.
    down_for: Cell<u32>,
    /// Dropping it waits for this.
    closing: Option<Receiver<()>>,
    log: Vec<(Button, Direction, ScreenPoint)>,
}

impl Pointer for Fake {
    fn place(&self) -> Option<ScreenPoint> {
        self.at
    }

    fn state(&self) -> (Option<ScreenPoint>, bool) {
        (self.at, self.down_for.replace(self.down_for.get().saturating_sub(1)) > 0)
    }

    fn move_to(&mut self, target: ScreenPoint) {
        if self.log.last().is_some_and(|&(_, direction, _)| direction == Direction::Press) {
            if self.moves_to_ignore > 0 {
                self.moves_to_ignore -= 1;
                return;
            }
            self.path.push(target);
        }
        self.at = Some(target);
    }

    fn are_buttons_swapped(&mut self) -> bool {
        self.is_swapped
    }

    fn send(&mut self, button: Button, direction: Direction) -> enigo::InputResult<()> {
        self.log.push((button, direction, self.at.unwrap()));
        self.at = self.snatched_to.or(self.at);
        Ok(())
    }
}

impl Drop for Fake {
    fn drop(&mut self) {
        self.closing.as_ref().map(Receiver::recv);
    }
}

fn mouse() -> Mouse<Fake> {
    Mouse::with(Fake::default())
}

#[test]
fn a_drag_goes_down_at_one_end_and_up_at_the_other() {
    let mut mouse = mouse();
    assert_eq!(mouse.drag(FROM, TO, Duration::ZERO), Ok(()));
    assert_eq!(mouse.pointer().log, [(Button::Left, Direction::Press, FROM), (Button::Left, Direction::Release, TO)]);
}

#[test]
fn a_drag_that_the_player_breaks_off_leaves_the_button_up() {
    let mut mouse = mouse();
    mouse.pointer().snatched_to = Some(ELSEWHERE);
    assert!(matches!(mouse.drag(FROM, TO, Duration::ZERO), Err(DeviceError::Unconfirmed(_))));
    assert_eq!(mouse.pointer().log[1..], [(Button::Left, Direction::Release, ELSEWHERE)]);
    assert!(mouse.watch_player().has_moved);
}

#[test]
fn with_swapped_buttons_the_other_one_is_sent_and_the_same_one_is_let_go() {
    let mut mouse = mouse();
    mouse.pointer().is_swapped = true;
    mouse.click(FROM, Duration::ZERO).unwrap();
    let swap_back = |mouse: &mut Mouse<Fake>| {
        mouse.pointer().is_swapped = false;
        Ok(())
    };
    mouse.while_held(swap_back).unwrap();
    mouse.click(FROM, Duration::ZERO).unwrap();
    let buttons: Vec<Button> = mouse.pointer().log.iter().map(|entry| entry.0).collect();
    assert_eq!(buttons, [Button::Right, Button::Right, Button::Right, Button::Left]);
}

#[test]
fn the_pointer_is_not_moved_while_the_player_holds_a_button() {
    let mut mouse = mouse();
    mouse.pointer().down_for.set(u32::MAX);
    assert_eq!(mouse.click(FROM, Duration::ZERO), Err(DeviceError::PlayerActive(Activity::HoldingButton)));
    assert_eq!(mouse.pointer().at, None);
}

#[test]
fn the_bots_own_late_click_is_waited_for_and_is_not_the_player() {
    let mut mouse = mouse();
    mouse.click(FROM, Duration::ZERO).unwrap();
    mouse.pointer().down_for.set(2);
    assert!(!mouse.watch_player().is_holding);
    assert_eq!(mouse.click(TO, Duration::ZERO), Ok(()));

    mouse.pointer().down_for.set(u32::MAX);
    assert_eq!(mouse.click(FROM, Duration::ZERO), Err(DeviceError::Unavailable(Trouble::ButtonStillDown)));
    mouse.released_at = Instant::now().checked_sub(2 * LONGEST_ECHO);
    assert!(mouse.watch_player().is_holding, "no click of the bot's lasts so long");
}

#[test]
fn the_echo_of_an_earlier_move_is_not_the_player() {
    let mut mouse = mouse();
    mouse.click(FROM, Duration::ZERO).and_then(|()| mouse.click(TO, Duration::ZERO)).unwrap();
    for (place, is_player) in [(FROM, false), (TO, false), (ELSEWHERE, true)] {
        mouse.pointer().at = Some(place);
        assert_eq!(mouse.watch_player().has_moved, is_player, "{place:?}");
    }
}

#[test]
fn dropping_the_mouse_does_not_wait_for_a_pointer_that_sleeps() {
    let (mut mouse, (let_go, closing)) = (mouse(), mpsc::channel());
    mouse.pointer().closing = Some(closing);
    drop(mouse);
    assert_eq!(let_go.send(()), Ok(()), "it is still being dropped");
}

#[test]
fn a_slide_off_comes_up_far_from_the_button_even_if_the_player_nudges_the_mouse() {
    let mut mouse = mouse();
    mouse.pointer().snatched_to = Some(ScreenPoint { x: FROM.x + 5, ..FROM });
    assert_eq!(mouse.slide_off(FROM, TO, Duration::ZERO), Ok(()));
    assert_eq!(mouse.pointer().log, [(Button::Left, Direction::Press, FROM), (Button::Left, Direction::Release, TO)]);
}

#[test]
fn a_slide_off_goes_in_steps_and_sends_a_lost_one_again() {
    let mut mouse = mouse();
    mouse.pointer().moves_to_ignore = 2;
    assert_eq!(mouse.slide_off(FROM, TO, Duration::ZERO), Ok(()));
    mouse.pointer().path.dedup();
    assert_eq!(mouse.pointer().path, [150, 200, 250, 300].map(|x| ScreenPoint { x, ..FROM }));
}

#[test]
fn a_pointer_that_is_stuck_on_the_button_keeps_it_down_until_it_can_slide_off() {
    let mut mouse = mouse();
    mouse.pointer().moves_to_ignore = u32::MAX;
    assert_eq!(mouse.slide_off(FROM, TO, Duration::ZERO), Err(DeviceError::Unconfirmed(Trouble::PointerStuck)));
    assert_eq!(mouse.click(ELSEWHERE, Duration::ZERO), Err(DeviceError::Unavailable(Trouble::PointerStuck)));
    assert_eq!(mouse.pointer().log, [(Button::Left, Direction::Press, FROM)]);
    mouse.pointer().moves_to_ignore = 0;
    mouse.watch_player();
    assert_eq!(mouse.pointer().log[1..], [(Button::Left, Direction::Release, TO)]);
}

#[test]
fn a_button_that_a_killed_bot_left_down_is_lifted_elsewhere() {
    let mut mouse = mouse();
    mouse.pointer().at = Some(FROM);
    mouse.pointer().down_for.set(1);
    mouse.lift_if_down(ELSEWHERE);
    assert_eq!(mouse.pointer().log, [(Button::Left, Direction::Release, ELSEWHERE)]);
}

#[test]
fn only_clicks_beyond_the_bots_own_are_the_players() {
    let mut mouse = mouse();
    mouse.click(FROM, Duration::ZERO).and_then(|()| mouse.click(TO, Duration::ZERO)).unwrap();
    assert_eq!([1, 0, 1, 1].map(|heard| mouse.has_player_clicked(heard)), [false, false, false, true]);

    mouse.click(FROM, Duration::ZERO).unwrap();
    mouse.pressed_at -= 2 * LONGEST_ECHO;
    assert_eq!([0, 1].map(|heard| mouse.has_player_clicked(heard)), [false, true], "on a system with no echo");
}
