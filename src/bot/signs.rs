//! The signs that tell Claim from Give Up, apart from the tiles: the board dims, and the caption changes.

use crate::games::GlyphStrength;
use crate::vision::Caption;

/// Solved glyphs keep about 0.73 of their strength, and this is halfway from there to all of it.
const DIMMED: f32 = 0.86;
/// A board that is fading in is bright enough from here on for the next dimming to show against it.
const BRIGHT_AGAIN: f32 = 0.92;
/// How many strips shorter one Claim's caption can be than the one before. Give Up is shorter by far.
const LENGTH_SLACK: usize = 3;

#[derive(Clone)]
pub(super) struct Signs {
    pub(super) caption: Caption,
    pub(super) strength: Option<GlyphStrength>,
}

/// How many of the two signs say Claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Agreement {
    Neither,
    One,
    Both,
}

impl Signs {
    /// With no unsolved picture to compare with, there is never more than one sign.
    pub(super) fn agreement(&self, unsolved: Option<&Self>) -> Agreement {
        let holds_number = || self.caption.number().is_some();
        let is_dimmed =
            unsolved.map_or_else(|| self.is_dimmer_than_usual(), |unsolved| self.has_dimmed_since(unsolved));
        let caption_agrees = |unsolved: &Self| {
            if unsolved.is_covered() { holds_number() } else { self.has_other_caption_than(unsolved) }
        };
        if is_dimmed && unsolved.is_some_and(caption_agrees) {
            Agreement::Both
        } else if is_dimmed || self.caption_says_claim(unsolved) {
            Agreement::One
        } else {
            Agreement::Neither
        }
    }

    /// Whether the caption does so on its own. A mere change is not enough then: the pointer may have left it.
    pub(super) fn caption_says_claim(&self, unsolved: Option<&Self>) -> bool {
        unsolved.is_some_and(|unsolved| self.has_longer_caption_than(unsolved)) || self.caption.number().is_some()
    }

    /// Whether the caption cannot be a Claim's, given the last one's length. On a quick board the only unsolved picture
    /// has the pointer on its caption, and then "I Give Up!" too seems to have changed.
    pub(super) fn is_too_short_for_claim_of(&self, length: usize) -> bool {
        !self.is_covered() && self.caption.length() + LENGTH_SLACK < length && self.caption.number().is_none()
    }

    /// What was measured, for the log.
    pub(super) fn compared_with(&self, unsolved: Option<&Self>) -> String {
        let before = unsolved.and_then(|unsolved| unsolved.strength).map(|strength| strength.measured);
        let percent = self.strength.map(|own| format!("{:.0}%", 100.0 * own.measured / before.unwrap_or(own.usual)));
        let caption = match unsolved {
            _ if self.is_covered() => "covered",
            None => "never seen unsolved",
            Some(unsolved) if self.has_other_caption_than(unsolved) => "changed",
            Some(_) => "unchanged",
        };
        format!("glyphs at {}, caption {caption}", percent.as_deref().unwrap_or("an unknown strength"))
    }

    pub(super) fn is_covered(&self) -> bool {
        self.caption.cover.is_some()
    }

    pub(super) fn is_dimmer_than(&self, other: &Self) -> bool {
        self.is_weaker_than(DIMMED, other)
    }

    /// Whether the glyphs have dimmed both against the caption and in themselves. They also weaken against a caption that
    /// had faded under a finger, and has come back.
    fn has_dimmed_since(&self, earlier: &Self) -> bool {
        let contrast = |signs: &Self| signs.strength.map_or(0.0, |strength| strength.measured * signs.caption.contrast);
        self.is_dimmer_than(earlier) && contrast(self) < DIMMED * contrast(earlier)
    }

    pub(super) fn is_as_bright_as(&self, other: &Self) -> bool {
        !self.is_weaker_than(BRIGHT_AGAIN, other)
    }

    fn is_weaker_than(&self, share: f32, other: &Self) -> bool {
        self.strength.zip(other.strength).is_some_and(|(own, other)| own.measured < share * other.measured)
    }

    fn is_dimmer_than_usual(&self) -> bool {
        self.strength.is_some_and(|strength| strength.measured < DIMMED * strength.usual)
    }

    /// A covered caption is no evidence either way.
    pub(super) fn has_other_caption_than(&self, other: &Self) -> bool {
        !self.is_covered() && !other.is_covered() && self.caption.differs_from(&other.caption)
    }

    fn has_longer_caption_than(&self, other: &Self) -> bool {
        self.has_other_caption_than(other) && self.caption.length() > other.caption.length()
    }
}

/// The signs of the latest unsolved picture. They outlast their board, which may be played wholly under a toast.
///
/// The game can show Claim while the last tiles are still turning, so tiles out of order do not make a picture unsolved.
#[derive(Default)]
pub(super) struct UnsolvedLook {
    signs: Option<Signs>,
    /// Whether the next board has been taken up while it still shows a sign of the last one's Claim.
    is_next_fading_in: bool,
    /// The length of the caption at the last press.
    claim_length: Option<usize>,
}

impl UnsolvedLook {
    pub(super) fn signs(&self) -> Option<Signs> {
        self.signs.clone()
    }

    /// Takes the picture that a board's first plan is made from.
    pub(super) fn begin_board(&mut self, signs: &Signs) {
        if std::mem::take(&mut self.is_next_fading_in) {
            self.on_passing(signs);
        } else {
            self.take_unless(signs, |_| false);
        }
    }

    /// The next board is of the same level, and has not lost all the signs of Claim yet.
    pub(super) fn on_fading_in(&mut self) {
        self.is_next_fading_in = true;
    }

    /// Takes one that a repair is planned from, so that its tiles have been still for a while.
    pub(super) fn on_settled(&mut self, signs: &Signs) {
        self.take_unless(signs, |known| signs.is_dimmer_than(known) && signs.has_longer_caption_than(known));
    }

    /// Takes any other whose tiles are out of order.
    pub(super) fn on_passing(&mut self, signs: &Signs) {
        self.take_unless(signs, |known| signs.is_dimmer_than(known) || signs.has_longer_caption_than(known));
    }

    /// For when the player may have changed the game's look.
    pub(super) fn forget(&mut self) {
        self.signs = None;
        self.claim_length = None;
    }

    pub(super) fn on_press(&mut self, signs: &Signs) {
        if !signs.is_covered() {
            self.claim_length = Some(signs.caption.length());
        }
    }

    pub(super) fn claim_length(&self) -> Option<usize> {
        self.claim_length
    }

    fn take_unless(&mut self, signs: &Signs, may_be_claim: impl Fn(&Signs) -> bool) {
        let is_worse = |known: &Signs| may_be_claim(known) || signs.is_covered() && !known.is_covered();
        if !self.signs.as_ref().is_some_and(is_worse) {
            self.signs = Some(signs.clone());
        }
    }
}

#[cfg(test)]
pub(super) mod tests;
