//! How a board looked while it could be claimed. Each sign may show late, or be covered for a while.

use crate::bot::signs::Signs;

/// A video's first frames after a change are blurred, so a number that is not read gets a few more pictures.
const REWARD_TRIES: u32 = 4;

pub(super) struct ClaimLook {
    dimmest: Signs,
    /// The first picture whose caption said Claim.
    relabelled: Option<Signs>,
    pub(super) reward: Option<u64>,
    reward_tries: u32,
}

impl ClaimLook {
    pub(super) fn of(signs: &Signs, unsolved: Option<&Signs>) -> Self {
        let mut look = Self { dimmest: signs.clone(), relabelled: None, reward: None, reward_tries: 0 };
        look.on_picture(signs, unsolved);
        look
    }

    pub(super) fn on_picture(&mut self, signs: &Signs, unsolved: Option<&Signs>) {
        if signs.is_dimmer_than(&self.dimmest) {
            self.dimmest = signs.clone();
        }
        if self.relabelled.is_none() && signs.caption_says_claim(unsolved) {
            self.relabelled = Some(signs.clone());
        }
        if self.relabelled.is_some() && !signs.is_covered() && self.reward.is_none() && self.reward_tries < REWARD_TRIES
        {
            self.reward_tries += 1;
            self.reward = signs.caption.number();
        }
    }

    fn has_caption_changed_back(&self, signs: &Signs) -> bool {
        self.relabelled.as_ref().is_some_and(|claim| signs.has_other_caption_than(claim))
    }

    pub(super) fn has_a_sign_changed_back(&self, signs: &Signs) -> bool {
        self.dimmest.is_dimmer_than(signs) || self.has_caption_changed_back(signs)
    }

    fn is_caption_left(&self, signs: &Signs) -> bool {
        self.relabelled.is_some() && !signs.is_covered() && !self.has_caption_changed_back(signs)
    }

    pub(super) fn is_a_sign_left(&self, signs: &Signs) -> bool {
        self.is_caption_left(signs) || !self.dimmest.is_dimmer_than(signs)
    }

    pub(super) fn have_both_changed_back(&self, signs: &Signs, unsolved: Option<&Signs>) -> bool {
        !self.is_caption_left(signs) && unsolved.is_none_or(|unsolved| signs.is_as_bright_as(unsolved))
    }
}
