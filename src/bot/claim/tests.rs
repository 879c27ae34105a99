//! Each table is a run of pictures: the time in milliseconds, what shows, and what has to be decided.

use Shown::{InOrder, Scrambled};

use super::*;
use crate::bot::HoldVerdict;
use crate::bot::signs::tests::{
    Appearance, CLAIM, FOREIGN_CLAIM, GIVE_UP, ONLY_DIMMED, ONLY_RELABELLED, TOAST, TOAST_SPOT, signs,
};
use crate::device::{DeviceError, Trouble};
use crate::games::arrow::{Board, Difficulty, Reader};
use crate::games::{AnyBoard, AnyTiles};
use crate::practice::{Painter, Style, View};
use crate::testing::ms;

const BUTTON: Pixel = Pixel::new(100.0, 700.0);

const NO_SIGN: Decision = Decision::Wait(WaitReason::NoSignOfClaim);
const PROVING: Decision = Decision::Wait(WaitReason::ProvingClaim);
const UNSETTLED: Decision = Decision::Wait(WaitReason::BoardUnsettled);
const PRESS: Decision = Decision::Press(BUTTON);
const HOLD: Decision = Decision::Hold(BUTTON);
const ASK: Decision = Decision::Wait(WaitReason::ClaimNeedsPlayer);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shown {
    InOrder(Appearance),
    Scrambled(Appearance),
}

type Row = (u64, Shown, Decision);

fn after_clean_play() -> (Claim, Proof) {
    after_clean_play_where(HoldVerdict::Works)
}

fn after_clean_play_where(hold: HoldVerdict) -> (Claim, Proof) {
    let mut proof = Proof::rehearsed(hold);
    proof.on_gesture_shown(ms(0));
    (Claim::new(signs(GIVE_UP), Some(signs(GIVE_UP)), None), proof)
}

fn found() -> (Claim, Proof) {
    let mut proof = Proof::new(ms(0));
    proof.on_solved(ms(0));
    (Claim::new(signs(CLAIM), None, None), proof)
}

fn new_board(lag: Option<u64>) -> Decision {
    Decision::NewBoard { lag: lag.map(ms) }
}

/// Makes each press that is allowed, as the bot would.
#[track_caller]
fn check((mut claim, mut proof): (Claim, Proof), table: &[Row]) -> Claim {
    let board = AnyBoard::from(Board::solved(Difficulty::Easy));
    let layout = Reader::new().locate(&Painter::new(Style::default()).draw(&View::of(&board))).unwrap();
    let (tiles, mut latency) = (AnyTiles::of(board).unwrap(), Latency::default());
    latency.record(ms(100));
    let (mut since, mut was_in_order) = (ms(0), None);
    for &(at, shown, ref expected) in table {
        let (at, is_in_order, InOrder(look) | Scrambled(look)) = (ms(at), matches!(shown, InOrder(_)), shown);
        let has_changed = was_in_order.replace(is_in_order) != Some(is_in_order);
        since = if has_changed { at } else { since };
        let visible = VisibleBoard { tiles, board, layout, button: BUTTON, signs: signs(look), at, since };
        let decision = if is_in_order {
            claim.on_solved(&visible, &proof)
        } else {
            claim.on_scrambled(&visible, &mut proof, &latency)
        };
        if let Decision::Press(_) = decision {
            claim.on_press(&mut proof, at);
        }
        assert_eq!(&decision, expected, "at {at:?}, on {shown:?}");
    }
    claim
}

#[test]
fn both_signs_allow_a_press_at_once_and_neither_never_does() {
    check(after_clean_play(), &[(0, InOrder(GIVE_UP), NO_SIGN), (60_000, InOrder(GIVE_UP), NO_SIGN)]);
    for (look, reward) in [(CLAIM, Some(47)), (FOREIGN_CLAIM, None)] {
        let claim = check(after_clean_play(), &[(0, InOrder(GIVE_UP), NO_SIGN), (60, InOrder(look), PRESS)]);
        assert_eq!(claim.reward(), reward);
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
fn an_unsolved_look_that_hides_both_signs_is_dropped() {
    let claim = Claim::new(signs(FOREIGN_CLAIM), Some(signs(FOREIGN_CLAIM)), None);
    let waiting = [0, 3000, 3100, 6099].map(|at| (at, InOrder(FOREIGN_CLAIM), NO_SIGN));
    check((claim, after_clean_play().1), &[&waiting[..], &[(6100, InOrder(FOREIGN_CLAIM), PRESS)]].concat());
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
fn a_board_found_solved_has_to_stay_dim_or_hold_a_number_and_then_needs_proof() {
    for look in [CLAIM, FOREIGN_CLAIM, ONLY_RELABELLED] {
        let signs = [(0, InOrder(look), NO_SIGN), (2999, InOrder(look), NO_SIGN), (3000, InOrder(look), PROVING)];
        // The first hold of a run may click, so the picture has to be no later than is assumed of any.
        let proof = [(59_999, InOrder(look), ASK), (60_000, InOrder(look), HOLD)];
        check(found(), &[&signs[..], &proof].concat());
    }
    check(found(), &[(0, InOrder(GIVE_UP), NO_SIGN), (60_000, InOrder(GIVE_UP), NO_SIGN)]);
}

#[test]
fn a_click_of_the_players_calls_for_proof() {
    let (mut claim, mut proof) = after_clean_play();
    claim.on_players_click();
    proof.on_players_click(ms(0));
    check((claim, proof), &[(0, InOrder(CLAIM), NO_SIGN), (600_000, InOrder(CLAIM), HOLD)]);
}

#[test]
fn a_look_that_the_player_changes_after_a_lost_press_still_leads_to_the_proof() {
    let mut claim = check(after_clean_play(), &[(0, InOrder(CLAIM), PRESS)]);
    let mut proof = after_clean_play().1;
    claim.on_players_click();
    proof.on_players_click(ms(0));
    let translated = InOrder(Appearance { caption_length: 0.8, ..CLAIM });
    check((claim, proof), &[(0, translated, NO_SIGN), (3000, translated, HOLD)]);
}

#[test]
fn a_new_board_confirms_a_press_and_a_misread_one_does_not() {
    let pressed = |rest: &[Row]| check(after_clean_play(), &[&[(0, InOrder(CLAIM), PRESS)], rest].concat());
    pressed(&[(80, Scrambled(GIVE_UP), new_board(Some(80)))]);
    pressed(&[(80, Scrambled(CLAIM), UNSETTLED), (3079, Scrambled(CLAIM), UNSETTLED)]);
    pressed(&[(80, Scrambled(CLAIM), UNSETTLED), (3080, Scrambled(CLAIM), new_board(Some(80)))]);
    for one in [ONLY_DIMMED, ONLY_RELABELLED] {
        pressed(&[(80, Scrambled(one), UNSETTLED), (97, Scrambled(GIVE_UP), new_board(Some(80)))]);
        pressed(&[(80, Scrambled(one), UNSETTLED), (680, Scrambled(one), new_board(Some(80)))]);
    }
}

#[test]
fn a_scrambled_board_before_any_press_is_the_next_one_only_if_the_last_was_solved() {
    let by_player = |at, look| (at, Scrambled(look), new_board(None));
    check(found(), &[(0, InOrder(CLAIM), NO_SIGN), by_player(80, GIVE_UP)]);
    check(found(), &[(0, InOrder(CLAIM), NO_SIGN), (80, Scrambled(CLAIM), UNSETTLED), by_player(3080, CLAIM)]);
    let in_order = |at| (at, InOrder(GIVE_UP), NO_SIGN);
    check(after_clean_play(), &[in_order(0), (80, Scrambled(GIVE_UP), Decision::NotSolvedAfterAll)]);
    check(after_clean_play(), &[in_order(0), in_order(3000), by_player(3080, GIVE_UP)]);
}

#[test]
fn time_alone_never_allows_a_second_press() {
    check(
        after_clean_play(),
        &[(0, InOrder(CLAIM), PRESS), (999, InOrder(CLAIM), PROVING), (3_600_000, InOrder(CLAIM), HOLD)],
    );
    for hold in [HoldVerdict::DoesNotShow, HoldVerdict::Clicks, HoldVerdict::Impossible] {
        let table = [(0, InOrder(CLAIM), PRESS), (2999, InOrder(CLAIM), PROVING), (3_600_000, InOrder(CLAIM), ASK)];
        check(after_clean_play_where(hold), &table);
    }
}

#[test]
fn after_a_timed_press_nothing_is_sent_for_as_long_again_unless_it_is_answered_promptly() {
    let timed = |rest: &[Row]| {
        let claim = Claim::new(signs(GIVE_UP), Some(signs(GIVE_UP)), Some(ms(25_000)));
        let presses = [(0, InOrder(CLAIM), PRESS), (25_000, InOrder(CLAIM), PRESS)];
        check((claim, after_clean_play().1), &[&presses, rest].concat());
    };
    let holding_off = |at| (at, Scrambled(GIVE_UP), Decision::Wait(WaitReason::AfterRepeatedPress));
    timed(&[(25_100, Scrambled(GIVE_UP), new_board(None))]);
    timed(&[holding_off(26_000), holding_off(52_999), (53_000, Scrambled(GIVE_UP), new_board(None))]);
}

#[test]
fn a_new_board_whose_tiles_have_not_moved_yet_is_never_touched() {
    for look in [GIVE_UP, ONLY_DIMMED, ONLY_RELABELLED] {
        check(
            after_clean_play(),
            &[(0, InOrder(CLAIM), PRESS), (10, InOrder(look), NO_SIGN), (60_000, InOrder(look), NO_SIGN)],
        );
    }
}

#[test]
fn only_ten_unbroken_seconds_with_no_board_after_a_press_mean_that_the_popup_closed() {
    let mut claim = check(after_clean_play(), &[(0, InOrder(CLAIM), PRESS)]);
    let gone = Obstacle::Refused(Refusal::NoBoard);
    let covered = Obstacle::Device(DeviceError::Unavailable(Trouble::WindowCovered { by: None }));
    let verdicts =
        [(1000, &gone), (10_000, &covered), (20_000, &gone), (29_999, &gone), (30_000, &gone)].map(|(at, obstacle)| {
            claim.on_obstacle(obstacle, ms(at));
            claim.is_popup_gone(ms(at))
        });
    assert_eq!(verdicts, [false, false, false, false, true]);
}
