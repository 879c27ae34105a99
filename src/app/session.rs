//! Play on a real device, from the search for it to the end.

use super::discovery::Search;
use super::{Controls, Finished, Keys, Outcome, Purpose, Request, Target, Update, driver};
use crate::bot::{ByGesture, Ending, Pace, Pacing};
use crate::device::{Clock, Description, RealClock};
use crate::games::SceneReader;
use crate::store::pace;

pub(super) fn run(
    game: &dyn SceneReader,
    request: Request,
    controls: &Controls,
    tell: &mut dyn FnMut(Update),
) -> Outcome {
    let Request { target, patience, settings, mut options, state, .. } = request;
    log::info!("a run begins, with {settings:?}");
    let purpose = if options.dry_run { Purpose::Looking } else { Purpose::Tapping };
    let clock = RealClock::start();
    let search = Search { game, clock: &clock, controls, options, patience, tell };
    let listen = |target: &Target| Keys::listen(target, &settings, controls);
    let Some(mut found) = search.find(target, &settings, purpose, listen)? else {
        return Ok(Finished::idle(Ending::Interrupted, clock.now()));
    };
    options.waited = clock.now();
    for warning in found.opener.warnings() {
        tell(Update::Warning(warning));
    }
    if let Pacing::Adaptive { remembered } = &mut options.pacing
        && settings.remember_pace
    {
        let recall = |name: &str| pace::recall(&pace::path(&state), name).map(|(press, gap)| Pace { press, gap });
        let names = pace_names(&found.device.describe());
        *remembered = ByGesture { taps: recall(&names.taps), drags: recall(&names.drags) };
    }
    log::info!("pace: {:?}", options.pacing);
    let summary = driver::play(game, found.device.as_mut(), &RealClock::start(), controls, options, tell);
    Ok(Finished { ending: summary.ending, totals: summary.totals, report: None })
}

/// The keys of a target's paces in their file.
pub(super) fn pace_names(target: &Description) -> ByGesture<String> {
    ByGesture { taps: target.lasting_name(), drags: format!("drags on {}", target.lasting_name()) }
}
