use super::*;
use crate::imaging::Pixel;
use crate::vision::Cover;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::bot) struct Appearance {
    pub(in crate::bot) strength: f32,
    pub(in crate::bot) caption_length: f32,
    pub(in crate::bot) number: Option<u64>,
    pub(in crate::bot) is_covered: bool,
}

pub(in crate::bot) const GIVE_UP: Appearance =
    Appearance { strength: 1.0, caption_length: 0.2, number: None, is_covered: false };
pub(in crate::bot) const CLAIM: Appearance =
    Appearance { strength: 0.73, caption_length: 0.45, number: Some(47), ..GIVE_UP };
/// With digits that cannot be read.
pub(in crate::bot) const FOREIGN_CLAIM: Appearance = Appearance { number: None, ..CLAIM };
pub(in crate::bot) const ONLY_DIMMED: Appearance = Appearance { strength: 0.73, ..GIVE_UP };
pub(in crate::bot) const ONLY_RELABELLED: Appearance = Appearance { strength: 1.0, ..CLAIM };
pub(in crate::bot) const TOAST: Appearance =
    Appearance { strength: 1.0, caption_length: 0.7, number: Some(12), is_covered: true };
pub(in crate::bot) const TOAST_SPOT: Pixel = Pixel::new(20.0, 700.0);

pub(in crate::bot) fn signs(look: Appearance) -> Signs {
    let mut caption = Caption::stand_in(look.caption_length, look.number);
    caption.cover = look.is_covered.then_some(Cover { clear_place: Some(TOAST_SPOT) });
    Signs { caption, strength: Some(GlyphStrength { measured: look.strength, usual: 1.0 }) }
}

#[test]
fn a_number_stands_in_for_a_caption_that_was_only_seen_covered() {
    let agreement = |look| signs(look).agreement(Some(&signs(TOAST)));
    assert_eq!([CLAIM, FOREIGN_CLAIM, GIVE_UP].map(agreement), [Agreement::Both, Agreement::One, Agreement::Neither]);
}

#[test]
fn a_caption_that_the_pointer_has_left_is_no_sign() {
    let under_pointer = signs(Appearance { caption_length: 0.4, ..GIVE_UP });
    assert_eq!(signs(GIVE_UP).agreement(Some(&under_pointer)), Agreement::Neither);
}

#[test]
fn the_unsolved_look_is_the_latest_that_is_neither_covered_nor_claim() {
    let mut unsolved = UnsolvedLook::default();
    let claim_gets = |unsolved: &UnsolvedLook| signs(FOREIGN_CLAIM).agreement(unsolved.signs().as_ref());
    unsolved.begin_board(&signs(FOREIGN_CLAIM));
    assert_eq!(claim_gets(&unsolved), Agreement::Neither);
    unsolved.on_passing(&signs(GIVE_UP));
    [CLAIM, ONLY_DIMMED, ONLY_RELABELLED, TOAST].into_iter().for_each(|look| unsolved.on_passing(&signs(look)));
    unsolved.on_settled(&signs(CLAIM));
    unsolved.begin_board(&signs(TOAST));
    assert_eq!(claim_gets(&unsolved), Agreement::Both);
    unsolved.on_settled(&signs(ONLY_DIMMED));
    assert_eq!(claim_gets(&unsolved), Agreement::One);
}

#[test]
fn a_caption_that_had_faded_under_a_finger_makes_no_board_look_dimmed() {
    let mut held = signs(Appearance { strength: 2.8, caption_length: 0.1, ..GIVE_UP });
    held.caption.contrast *= 0.2;
    assert_ne!(signs(GIVE_UP).agreement(Some(&held)), Agreement::Both);
}

#[test]
fn a_board_that_is_still_fading_in_does_not_become_the_unsolved_look() {
    let mut unsolved = UnsolvedLook::default();
    unsolved.begin_board(&signs(GIVE_UP));
    unsolved.on_fading_in();
    unsolved.begin_board(&signs(ONLY_DIMMED));
    assert_eq!(signs(CLAIM).agreement(unsolved.signs().as_ref()), Agreement::Both);
}
