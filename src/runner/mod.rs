//! What every front end needs to run a bot.

pub(crate) mod probe;
mod wording;

use crate::bot::{Options, Pacing};
use crate::store::settings::Settings;

impl From<&Settings> for Options {
    fn from(settings: &Settings) -> Self {
        let &Settings { boards, time_limit, tap_gap, resume_after, stall_after, stop_in_corner, .. } = settings;
        Self {
            boards: (boards > 0).then_some(boards),
            time_limit,
            dry_run: false,
            pacing: tap_gap.map_or(Pacing::Adaptive { remembered: None }, |gap| Pacing::Fixed { gap }),
            resume_after,
            stall_after,
            stop_in_corner,
        }
    }
}
