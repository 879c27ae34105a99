use super::*;
use crate::testing::ms;

/// Makes each plan whole, at a move a second from 10 s on, and sees the board solved at 20 s.
fn after_plans(plans: &[usize], click_after_move: Option<u32>) -> Proof {
    let mut proof = Proof::new(ms(0));
    for &plan in plans {
        if proof.moves.sent == 0 {
            proof.on_gesture_shown(ms(9000));
        }
        proof.on_plan(plan);
        for _ in 0..plan {
            let began = ms(1000) * (10 + proof.moves.sent);
            proof.on_move(began);
            if click_after_move == Some(proof.moves.sent) {
                proof.on_players_click(began + ms(500));
            }
        }
    }
    proof.on_solved(ms(20_000));
    proof
}

fn seconds_of_ticking_needed(mut proof: Proof) -> u64 {
    let mut seconds = 0;
    while !proof.is_current() {
        proof.advance(ms(1000), ms(1_000_000));
        seconds += 1;
    }
    seconds
}

#[test]
fn a_board_needs_no_proof_only_if_the_bot_finished_it_and_the_player_has_not_clicked() {
    let cases = [(&[4][..], None), (&[4, 2], None), (&[], None), (&[4], Some(2)), (&[4], Some(4))];
    assert_eq!(cases.map(|(plans, click)| after_plans(plans, click).is_current()), [true, true, false, false, false]);
}

#[test]
fn after_a_press_the_numbers_must_tick_for_as_long_as_the_picture_can_be_late() {
    let pressed = |plans: &[usize]| {
        let mut proof = after_plans(plans, None);
        proof.on_own_press(ms(20_000));
        seconds_of_ticking_needed(proof)
    };
    // The board can have been solved at 13 s. Two needless moves may keep the game busy for 5 s more.
    assert_eq!([pressed(&[4]), pressed(&[4, 2])], [9, 14]);
    assert_eq!(seconds_of_ticking_needed(after_plans(&[], None)), 82);
}

#[test]
fn moves_that_were_ignored_for_minutes_are_not_taken_for_hours_of_backlog() {
    let mut proof = after_plans(&[4; 25], None);
    proof.on_own_press(ms(600_000));
    assert_eq!(seconds_of_ticking_needed(proof), 600 - 13 + 60 + 2);
}

#[test]
fn a_gesture_proves_only_the_presses_before_it() {
    let mut proof = after_plans(&[4], None);
    proof.on_players_click(ms(21_000));
    proof.on_gesture_shown(ms(20_999));
    assert!(!proof.is_current());
    proof.on_gesture_shown(ms(21_001));
    assert!(proof.is_current());
}
