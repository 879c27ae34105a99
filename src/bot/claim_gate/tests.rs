//! Each table is a run of pictures: the time in milliseconds, what shows, and what the gate has to decide.

use Picture::{Blocked, InOrder, PlayerCame, Scrambled};

use super::*;
use crate::device::{DeviceError, Trouble};
use crate::testing::ms;

const BUTTON: Pixel = Pixel::new(100.0, 700.0);
const LAG: Duration = Duration::from_millis(100);

const NO_SIGN: Decision = Decision::Wait(WaitReason::NoSignOfClaim);
const UNCONFIRMED: Decision = Decision::Wait(WaitReason::ClaimUnconfirmed);
const UNSETTLED: Decision = Decision::Wait(WaitReason::BoardUnsettled);
const PRESS: Decision = Decision::Press(BUTTON);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Appearance {
    strength: f32,
    caption_length: f32,
}

const GIVE_UP: Appearance = Appearance { strength: 1.0, caption_length: 0.2 };
const CLAIM: Appearance = Appearance { strength: 0.73, caption_length: 0.45 };
const ONLY_DIMMED: Appearance = Appearance { strength: 0.73, caption_length: 0.2 };
const ONLY_RELABELLED: Appearance = Appearance { strength: 1.0, caption_length: 0.45 };

#[derive(Clone, Debug, PartialEq)]
enum Picture {
    InOrder(Appearance),
    Scrambled(Appearance),
    Blocked(Obstacle),
    /// The player had the mouse, and then the tiles were in order.
    PlayerCame(Appearance),
}

fn signs(Appearance { strength: measured, caption_length: length }: Appearance) -> Signs {
    Signs { caption: Caption::stand_in(length, None), strength: Some(GlyphStrength { measured, usual: 1.0 }) }
}

fn after_clean_play() -> ClaimGate {
    ClaimGate::open(signs(GIVE_UP), Some(signs(GIVE_UP)), None)
}

fn blocked(at: u64, obstacle: Obstacle) -> (u64, Picture, Decision) {
    (at, Blocked(obstacle.clone()), wait_for(&obstacle))
}

/// Makes each press that the gate allows, as the bot would.
#[track_caller]
fn check(mut gate: ClaimGate, table: &[(u64, Picture, Decision)]) {
    let mut latency = Latency::default();
    latency.record(LAG);
    let (mut since, mut shown_before) = (ms(0), None);
    for (at, picture, expected) in table {
        let now = ms(*at);
        if let PlayerCame(_) = picture {
            gate.note_player();
        }
        // As the watcher would have it: the same tiles as in the picture before, with no break between.
        let is_unbroken = matches!(
            (shown_before.replace(picture), picture),
            (Some(InOrder(_) | PlayerCame(_)), InOrder(_)) | (Some(Scrambled(_)), Scrambled(_))
        );
        if !is_unbroken {
            since = now;
        }
        let evidence = match picture {
            InOrder(shown) | PlayerCame(shown) => Evidence::InOrder { signs: &signs(*shown), since, button: BUTTON },
            Scrambled(shown) => Evidence::Scrambled { signs: &signs(*shown), since, has_settled: true },
            Blocked(obstacle) => Evidence::Blocked(obstacle),
        };
        let decision = gate.observe(evidence, now, &latency);
        if decision == PRESS {
            gate.note_press(now);
        }
        assert_eq!(&decision, expected, "at {at} ms, on {picture:?}");
    }
}

#[test]
fn tiles_in_order_need_a_second_sign() {
    check(after_clean_play(), &[(0, InOrder(GIVE_UP), NO_SIGN), (60_000, InOrder(GIVE_UP), NO_SIGN)]);
    for sign in [CLAIM, ONLY_DIMMED, ONLY_RELABELLED] {
        check(after_clean_play(), &[(0, InOrder(GIVE_UP), NO_SIGN), (60, InOrder(sign), PRESS)]);
    }
}

#[test]
fn a_board_never_seen_unsolved_has_to_stay_dim() {
    let found = || ClaimGate::open(signs(GIVE_UP), None, None);
    check(found(), &[(0, InOrder(CLAIM), NO_SIGN), (2999, InOrder(CLAIM), NO_SIGN), (3000, InOrder(CLAIM), PRESS)]);
    check(found(), &[(0, InOrder(ONLY_RELABELLED), NO_SIGN), (60_000, InOrder(ONLY_RELABELLED), NO_SIGN)]);
    check(after_clean_play(), &[(0, PlayerCame(CLAIM), NO_SIGN), (3000, InOrder(CLAIM), PRESS)]);
}

#[test]
fn a_tap_that_may_be_in_flight_is_let_land() {
    let gate = ClaimGate::open(signs(GIVE_UP), Some(signs(GIVE_UP)), Some(ms(1000)));
    check(gate, &[(1030, InOrder(CLAIM), Decision::LetTapsLand(ms(70))), (1100, InOrder(CLAIM), PRESS)]);
}

#[test]
fn a_new_board_confirms_a_press_and_a_misread_one_does_not() {
    let claimed_after = |delay| Decision::Claimed { delay: Some(ms(delay)) };
    check(after_clean_play(), &[(0, InOrder(CLAIM), PRESS), (80, Scrambled(GIVE_UP), claimed_after(80))]);
    check(
        after_clean_play(),
        &[(0, InOrder(CLAIM), PRESS), (80, Scrambled(CLAIM), UNSETTLED), (3080, Scrambled(CLAIM), claimed_after(80))],
    );
}

#[test]
fn a_scrambled_board_before_any_press_is_the_next_one_only_if_the_last_was_solved() {
    let (by_player, not_solved) = (Decision::ClaimedByPlayer, Decision::NotSolvedAfterAll);
    let found = || ClaimGate::open(signs(CLAIM), None, None);
    check(found(), &[(0, InOrder(CLAIM), NO_SIGN), (80, Scrambled(GIVE_UP), by_player.clone())]);
    check(
        found(),
        &[(0, InOrder(CLAIM), NO_SIGN), (80, Scrambled(CLAIM), UNSETTLED), (3080, Scrambled(CLAIM), by_player.clone())],
    );
    check(after_clean_play(), &[(0, InOrder(GIVE_UP), NO_SIGN), (80, Scrambled(GIVE_UP), not_solved)]);
    check(
        after_clean_play(),
        &[(0, InOrder(GIVE_UP), NO_SIGN), (3000, InOrder(GIVE_UP), NO_SIGN), (3080, Scrambled(GIVE_UP), by_player)],
    );
}

#[test]
fn a_lost_press_is_repeated_twice_and_no_sooner_than_promised() {
    let solved = |at, decision| (at, InOrder(CLAIM), decision);
    let table = [
        solved(0, PRESS),
        solved(0, UNCONFIRMED),
        solved(3099, UNCONFIRMED),
        solved(3100, PRESS),
        solved(3100, UNCONFIRMED),
        solved(9199, UNCONFIRMED),
        solved(9200, PRESS),
        solved(9200, UNCONFIRMED),
        solved(12_299, UNCONFIRMED),
        solved(12_300, Decision::PressesIgnored),
    ];
    check(after_clean_play(), &table);
}

#[test]
fn a_new_board_whose_tiles_have_not_moved_yet_is_never_pressed() {
    check(
        after_clean_play(),
        &[(0, InOrder(CLAIM), PRESS), (10, InOrder(GIVE_UP), UNCONFIRMED), (60_000, InOrder(GIVE_UP), UNCONFIRMED)],
    );
}

#[test]
fn time_out_of_sight_or_with_the_player_does_not_count_towards_a_second_press() {
    let begun = [(0, InOrder(CLAIM), PRESS), (0, InOrder(CLAIM), UNCONFIRMED), (2000, InOrder(CLAIM), UNCONFIRMED)];
    let hidden = [
        blocked(2001, Obstacle::Frozen),
        (50_000, InOrder(CLAIM), UNCONFIRMED),
        (51_099, InOrder(CLAIM), UNCONFIRMED),
        (51_100, InOrder(CLAIM), PRESS),
        (51_200, Scrambled(GIVE_UP), Decision::Claimed { delay: None }),
    ];
    let paused = [
        (50_000, PlayerCame(CLAIM), UNCONFIRMED),
        (53_099, InOrder(CLAIM), UNCONFIRMED),
        (53_100, InOrder(CLAIM), PRESS),
    ];
    check(after_clean_play(), &[&begun[..], &hidden].concat());
    check(after_clean_play(), &[&begun[..], &paused].concat());
}

#[test]
fn presses_that_a_dialog_swallowed_are_not_counted_and_fall_out_of_step_with_it() {
    let mut table = vec![(0, InOrder(CLAIM), PRESS)];
    let mut pressed_at = 0;
    for swallowed in 0..5 {
        let (cleared_at, wait) = (pressed_at + 1000, 3100 + 600 * swallowed);
        table.extend([
            blocked(pressed_at + 50, Obstacle::DimmedByDialog),
            (cleared_at, InOrder(CLAIM), UNCONFIRMED),
            (cleared_at + wait - 1, InOrder(CLAIM), UNCONFIRMED),
            (cleared_at + wait, InOrder(CLAIM), PRESS),
        ]);
        pressed_at = cleared_at + wait;
    }
    check(after_clean_play(), &table);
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
