//! Each table is a run of pictures: the time in milliseconds, what shows, and what the gate has to decide.

use Shown::{Blocked, InOrder, PlayerCame, Scrambled, Ticking};

use super::*;
use crate::bot::signs::tests::{
    Appearance, CLAIM, FOREIGN_CLAIM, GIVE_UP, ONLY_DIMMED, ONLY_RELABELLED, TOAST, TOAST_SPOT, signs,
};
use crate::device::{DeviceError, Trouble};
use crate::testing::ms;

const BUTTON: Pixel = Pixel::new(100.0, 700.0);
/// It makes the patience 160 ms.
const LAG: Duration = Duration::from_millis(100);

const NO_SIGN: Decision = Decision::Wait(WaitReason::NoSignOfClaim);
const UNCONFIRMED: Decision = Decision::Wait(WaitReason::ClaimUnconfirmed);
const UNSETTLED: Decision = Decision::Wait(WaitReason::BoardUnsettled);
const PRESS: Decision = Decision::Press(BUTTON);

#[derive(Clone, Debug, PartialEq)]
enum Shown {
    InOrder(Appearance),
    /// The same, and the game has been seen running ever since the picture before.
    Ticking(Appearance),
    Scrambled(Appearance),
    Blocked(Obstacle),
    /// The player had the mouse, and then the tiles were in order.
    PlayerCame(Appearance),
}

type Row = (u64, Shown, Decision);

fn after(finish: Finish) -> ClaimGate {
    ClaimGate::open(signs(GIVE_UP), Some(signs(GIVE_UP)), finish)
}

/// The last tap was at 0.
fn after_clean_play() -> ClaimGate {
    after(Finish::default())
}

fn found() -> ClaimGate {
    ClaimGate::open(signs(CLAIM), None, Finish::default())
}

fn blocked(at: u64, obstacle: Obstacle) -> Row {
    (at, Blocked(obstacle.clone()), wait_for(&obstacle))
}

fn claimed(delay: Option<u64>, hold_off_until: Option<u64>) -> Decision {
    Decision::Claimed { delay: delay.map(ms), hold_off_until: hold_off_until.map(ms) }
}

/// Makes each press that the gate allows, as the bot would.
#[track_caller]
fn check(mut gate: ClaimGate, table: &[Row]) -> ClaimGate {
    let mut latency = Latency::default();
    latency.record(LAG);
    let (mut since, mut alive_for, mut before) = (ms(0), ms(0), None);
    for (at, shown, expected) in table {
        let now = ms(*at);
        // As the watcher would have it: the same tiles as in the picture before, with no break between.
        match (before.replace((now, shown)), shown) {
            (Some((then, InOrder(_) | Ticking(_) | PlayerCame(_))), Ticking(_)) => alive_for += now - then,
            (Some((_, InOrder(_) | Ticking(_) | PlayerCame(_))), InOrder(_))
            | (Some((_, Scrambled(_))), Scrambled(_)) => {}
            _ => since = now,
        }
        if let PlayerCame(_) = shown {
            gate.note_player();
        }
        let evidence = match shown {
            InOrder(look) | Ticking(look) | PlayerCame(look) => {
                Evidence::InOrder { picture: Picture { signs: &signs(*look), since, alive_for }, button: BUTTON }
            }
            Scrambled(look) => {
                Evidence::Scrambled { picture: Picture { signs: &signs(*look), since, alive_for }, has_settled: true }
            }
            Blocked(obstacle) => Evidence::Blocked(obstacle),
        };
        let decision = gate.observe(evidence, now, &latency);
        if let Decision::Press(_) = decision {
            gate.note_press(now);
        }
        assert_eq!(&decision, expected, "at {at} ms, on {shown:?}");
    }
    gate
}

#[test]
fn both_signs_open_it_at_once_and_neither_never_does() {
    check(after_clean_play(), &[(0, InOrder(GIVE_UP), NO_SIGN), (60_000, InOrder(GIVE_UP), NO_SIGN)]);
    for (look, reward) in [(CLAIM, Some(47)), (FOREIGN_CLAIM, None)] {
        let gate = check(after_clean_play(), &[(0, InOrder(GIVE_UP), NO_SIGN), (60, InOrder(look), PRESS)]);
        assert_eq!(gate.reward(), reward);
    }
}

#[test]
fn one_sign_alone_has_to_stand_for_three_seconds_without_a_break() {
    for one in [ONLY_DIMMED, ONLY_RELABELLED] {
        let broken = [(0, InOrder(one), NO_SIGN), (1000, InOrder(GIVE_UP), NO_SIGN), (2000, InOrder(one), NO_SIGN)];
        check(
            after_clean_play(),
            &[&broken[..], &[(4999, InOrder(one), NO_SIGN), (5000, InOrder(one), PRESS)]].concat(),
        );
    }
}

#[test]
fn a_toast_is_no_sign_and_is_not_pressed_on() {
    let dimmed = Appearance { strength: CLAIM.strength, ..TOAST };
    let table = [
        (0, InOrder(TOAST), NO_SIGN),
        (9000, InOrder(TOAST), NO_SIGN),
        (9000, InOrder(dimmed), NO_SIGN),
        (12_000, InOrder(dimmed), Decision::Press(TOAST_SPOT)),
    ];
    assert_eq!(check(after_clean_play(), &table).reward(), None);
}

#[test]
fn a_board_never_seen_unsolved_has_to_stay_dim_or_hold_a_number() {
    for look in [CLAIM, FOREIGN_CLAIM, ONLY_RELABELLED] {
        check(found(), &[(0, InOrder(look), NO_SIGN), (2999, InOrder(look), NO_SIGN), (3000, InOrder(look), PRESS)]);
    }
    check(found(), &[(0, InOrder(GIVE_UP), NO_SIGN), (60_000, InOrder(GIVE_UP), NO_SIGN)]);
    check(after_clean_play(), &[(0, PlayerCame(CLAIM), NO_SIGN), (3000, InOrder(CLAIM), PRESS)]);
}

#[test]
fn a_tap_that_may_be_in_flight_is_let_land() {
    let gate = after(Finish { unaccounted_tap: Some(ms(1000)), ..Finish::default() });
    check(gate, &[(1030, InOrder(CLAIM), Decision::LetTapsLand(ms(70))), (1100, InOrder(CLAIM), PRESS)]);
}

#[test]
fn a_new_board_confirms_a_press_and_a_misread_one_does_not() {
    let pressed = |rest: &[Row]| check(after_clean_play(), &[&[(0, InOrder(CLAIM), PRESS)], rest].concat());
    pressed(&[(80, Scrambled(GIVE_UP), claimed(Some(80), None))]);
    pressed(&[(80, Scrambled(CLAIM), UNSETTLED), (29_000, Scrambled(CLAIM), UNSETTLED)]);
    for one in [ONLY_DIMMED, ONLY_RELABELLED] {
        pressed(&[(80, Scrambled(one), UNSETTLED), (97, Scrambled(GIVE_UP), claimed(Some(80), None))]);
        pressed(&[(80, Scrambled(one), UNSETTLED), (680, Scrambled(one), claimed(Some(80), None))]);
    }
}

#[test]
fn a_scrambled_board_before_any_press_is_the_next_one_only_if_the_last_was_solved() {
    let by_player = |at, look| (at, Scrambled(look), Decision::ClaimedByPlayer);
    check(found(), &[(0, InOrder(CLAIM), NO_SIGN), by_player(80, GIVE_UP)]);
    check(found(), &[(0, InOrder(CLAIM), NO_SIGN), (80, Scrambled(CLAIM), UNSETTLED), by_player(3080, CLAIM)]);
    let in_order = |at| (at, InOrder(GIVE_UP), NO_SIGN);
    check(after_clean_play(), &[in_order(0), (80, Scrambled(GIVE_UP), Decision::NotSolvedAfterAll)]);
    check(after_clean_play(), &[in_order(0), in_order(3000), by_player(3080, GIVE_UP)]);
}

#[test]
fn a_press_is_repeated_once_the_game_has_been_seen_running_for_longer_than_the_lag() {
    // The solved board took 4 s to show, and a freeze then puts the picture 10 s further behind.
    let table = [
        (4000, InOrder(CLAIM), PRESS),
        (14_000, InOrder(CLAIM), UNCONFIRMED),
        (19_999, Ticking(CLAIM), UNCONFIRMED),
        (20_000, Ticking(CLAIM), PRESS),
        (36_399, Ticking(CLAIM), UNCONFIRMED),
        (36_400, Ticking(CLAIM), PRESS),
        (50_000, Scrambled(GIVE_UP), claimed(None, Some(50_000 + 16_400 + 2000))),
    ];
    check(after_clean_play(), &table);
}

#[test]
fn needless_taps_that_may_be_queued_hold_a_repeat_back() {
    let gate = after(Finish { backlog: ms(5000), ..Finish::default() });
    check(gate, &[(0, InOrder(CLAIM), PRESS), (6999, Ticking(CLAIM), UNCONFIRMED), (7000, Ticking(CLAIM), PRESS)]);
}

#[test]
fn eight_presses_that_were_seen_to_be_lost_are_the_last() {
    let presses = (0..8).map(|count| (5000 * count, Ticking(CLAIM), PRESS));
    check(
        after_clean_play(),
        &presses.chain([(40_000, Ticking(CLAIM), Decision::PressesIgnored)]).collect::<Vec<Row>>(),
    );
}

fn pressed_blind() -> Vec<Row> {
    let still = |at, decision| (at, InOrder(CLAIM), decision);
    vec![
        still(0, PRESS),
        still(0, UNCONFIRMED),
        still(30_159, UNCONFIRMED),
        still(30_160, PRESS),
        still(30_160, UNCONFIRMED),
    ]
}

#[test]
fn a_still_picture_gets_one_blind_press_and_no_more() {
    let rest = vec![(60_319, InOrder(CLAIM), UNCONFIRMED), (60_320, InOrder(CLAIM), Decision::PressesIgnored)];
    check(after_clean_play(), &[pressed_blind(), rest].concat());
}

#[test]
fn after_a_blind_press_nothing_is_sent_for_as_long_again_unless_it_is_answered_promptly() {
    for (at, hold_off_until) in [(30_300, None), (30_400, Some(30_400 + 30_160 + 2000))] {
        check(
            after_clean_play(),
            &[pressed_blind(), vec![(at, Scrambled(GIVE_UP), claimed(None, hold_off_until))]].concat(),
        );
    }
}

#[test]
fn a_lost_press_is_repeated_though_the_caption_changed_after_it() {
    for before in [ONLY_DIMMED, Appearance { strength: CLAIM.strength, ..TOAST }] {
        let place = if before.is_covered { TOAST_SPOT } else { BUTTON };
        let table = [
            (0, InOrder(before), NO_SIGN),
            (3000, InOrder(before), Decision::Press(place)),
            (4000, Ticking(CLAIM), UNCONFIRMED),
            (8000, Ticking(CLAIM), PRESS),
        ];
        assert_eq!(check(after_clean_play(), &table).reward(), Some(47));
    }
}

#[test]
fn a_new_board_whose_tiles_have_not_moved_yet_is_never_pressed() {
    for look in [GIVE_UP, ONLY_DIMMED, ONLY_RELABELLED] {
        check(
            after_clean_play(),
            &[(0, InOrder(CLAIM), PRESS), (10, Ticking(look), UNCONFIRMED), (60_000, Ticking(look), UNCONFIRMED)],
        );
    }
}

#[test]
fn time_out_of_sight_or_with_the_player_does_not_count_towards_a_second_press() {
    let begun = [(0, InOrder(CLAIM), PRESS), (0, InOrder(CLAIM), UNCONFIRMED), (2000, InOrder(CLAIM), UNCONFIRMED)];
    let hidden = [
        blocked(2001, Obstacle::Frozen),
        (50_000, InOrder(CLAIM), UNCONFIRMED),
        (78_159, InOrder(CLAIM), UNCONFIRMED),
        (78_160, InOrder(CLAIM), PRESS),
    ];
    // The picture may have fallen behind by all the time that was not watched.
    let paused = [
        (5000, PlayerCame(CLAIM), UNCONFIRMED),
        (11_999, Ticking(CLAIM), UNCONFIRMED),
        (12_000, Ticking(CLAIM), PRESS),
    ];
    check(after_clean_play(), &[&begun[..], &hidden].concat());
    check(after_clean_play(), &[&begun[..], &paused].concat());
}

#[test]
fn only_ten_unbroken_seconds_with_no_board_after_a_press_mean_that_the_popup_closed() {
    let gone = || Obstacle::Refused(Refusal::NoBoard);
    let table = [
        blocked(0, gone()),
        blocked(20_000, gone()),
        (20_001, InOrder(CLAIM), PRESS),
        blocked(21_000, gone()),
        blocked(30_000, Obstacle::Device(DeviceError::Unavailable(Trouble::WindowCovered { by: None }))),
        blocked(40_000, gone()),
        blocked(49_999, gone()),
        (50_000, Blocked(gone()), Decision::ClaimedAndClosed),
    ];
    check(after_clean_play(), &table);
}
