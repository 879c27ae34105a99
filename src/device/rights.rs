//! Windows drops the clicks that a program sends to one with more rights than its own, and reports no error.

/// Which of the two run as administrator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rights {
    pub(crate) is_bot_elevated: bool,
    /// `None` if Windows will not say, which itself suggests more rights than ours.
    pub(crate) is_game_elevated: Option<bool>,
}

impl Rights {
    pub(crate) fn may_block_clicks(self) -> bool {
        !self.is_bot_elevated && self.is_game_elevated != Some(false)
    }

    pub(crate) fn surely_block_clicks(self) -> bool {
        !self.is_bot_elevated && self.is_game_elevated == Some(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::messages::Explain;

    #[test]
    fn only_a_game_with_more_rights_than_the_bot_is_a_problem() {
        for (is_bot_elevated, is_game_elevated, verdict) in [
            (false, Some(false), (false, false)),
            (false, Some(true), (true, true)),
            (false, None, (true, false)),
            (true, Some(true), (false, false)),
            (true, None, (false, false)),
        ] {
            let rights = Rights { is_bot_elevated, is_game_elevated };
            assert_eq!((rights.may_block_clicks(), rights.surely_block_clicks()), verdict);
            assert_eq!(rights.problem().advice.contains("choose Run as administrator"), verdict.0);
        }
    }
}
