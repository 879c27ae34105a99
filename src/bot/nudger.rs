//! Gets past a position that cannot be read. A move on clear tiles is harmless, and brings another picture.

use std::time::Duration;

use super::context::Context;
use super::proof::Pulse;
use super::sight::PartialBoard;
use super::timers::RETRY_SOON;
use crate::device::Backoff;
use crate::games::{KnownTiles, Minigame, Move, Refusal};
use crate::vision::Caption;

/// If so many positions in a row cannot be read, the cause is not the position, and more moves would not help.
const MOST_POSITIONS: u32 = 4;

/// A few moves take turns while a position stays, so that a screen which a frozen picture hides is touched in few places.
const MOVES_PER_POSITION: u32 = 3;

/// So many nudges take a minute or more. Until then, a late picture is likelier than a change of minigame.
const TAPS_BEYOND_ANY_LAG: u32 = 60;

/// It starts afresh whenever a whole board is read.
#[derive(Default)]
pub(super) struct Nudger {
    /// It differs each time, or a nudge that undoes a plan's move would do so for ever.
    seed: Option<u64>,
    made: u32,
    /// The positions that have been nudged, and the latest of them.
    positions: u32,
    latest: Option<KnownTiles>,
    /// The nudges that have left that position as it was.
    made_here: u32,
    tries: Backoff,
    nudged_at: Duration,
}

impl Nudger {
    /// The move to make now, if any. The board has to be at rest, and its button has to say Give Up.
    ///
    /// `in_play` is its minigame, if this very board has been read whole before.
    pub(super) fn next_move(context: &mut Context, partial: &PartialBoard, in_play: Option<Minigame>) -> Option<Move> {
        let nudger = &context.nudger;
        let is_new_position = nudger.latest.as_ref() != Some(&partial.known);
        let tries = if is_new_position { Backoff::default() } else { nudger.tries };
        let is_first_try = is_new_position && context.proof.pulse() != Pulse::Stopped;
        let delay = if is_first_try {
            RETRY_SOON
        } else if nudger.made_here == 1 && context.proof.pulse() != Pulse::Stopped {
            // One nudge can be lost by chance.
            context.prompt_retry_delay()
        } else {
            context.retry_delay(tries)
        };
        // A retry is timed from the last nudge, or every passing dialog would put it off afresh.
        let waiting_since = if is_new_position { partial.since } else { nudger.nudged_at };
        let is_due = partial.at >= waiting_since + delay;
        let is_at_rest = partial.refusal != Refusal::Sliding && partial.at >= partial.since + RETRY_SOON;
        let has_given_up = is_new_position && nudger.positions == MOST_POSITIONS;
        if context.options.dry_run || !is_due || !is_at_rest || has_given_up || !says_give_up(&partial.caption) {
            return None;
        }
        let made_here = if is_new_position { 0 } else { nudger.made_here };
        let likely = in_play.unwrap_or_else(|| likely_minigame(context, made_here));
        let seed = nudger.seed.unwrap_or(partial.at.as_nanos() as u64);
        let turn = nudger.made % MOVES_PER_POSITION;
        let random = &mut fastrand::Rng::with_seed(seed + u64::from(turn));
        let next = partial.known.nudge(&partial.layout.grid, likely, turn as usize, random)?;
        log::debug!("the board is at rest and cannot be read, so a move is made to bring another picture");

        let nudger = &mut context.nudger;
        nudger.seed = Some(seed);
        nudger.made += 1;
        nudger.made_here = made_here + 1;
        nudger.positions += u32::from(is_new_position);
        nudger.latest = Some(partial.known.clone());
        nudger.tries = tries;
        nudger.tries.on_failure();
        nudger.nudged_at = partial.at;
        Some(next)
    }
}

/// A Torus with its highest number hidden looks like a 15-Puzzle with its gap hidden. Taps come first, since a Torus ignores
/// them. If they do not show, drags take turns with them.
fn likely_minigame(context: &Context, made_in_vain: u32) -> Minigame {
    let pulse = context.proof.pulse();
    let may_drag = match context.interpreter.expected_level.map(|level| level.minigame) {
        Some(Minigame::Torus) => true,
        // With no numbers to go by, a frozen picture looks the same for as long as it lasts.
        Some(Minigame::Fifteen) if !context.interpreter.has_played_torus => false,
        Some(Minigame::Arrow) | None if pulse == Pulse::Ticking => true,
        _ => pulse != Pulse::Stopped && made_in_vain >= TAPS_BEYOND_ANY_LAG,
    };
    let is_turn_of_drags = made_in_vain / MOVES_PER_POSITION % 2 == 1;
    if may_drag && is_turn_of_drags { Minigame::Torus } else { Minigame::Fifteen }
}

/// Claim holds a number in every language, and Give Up none. A number that is missed does no harm, since a solved board
/// takes no moves.
fn says_give_up(caption: &Caption) -> bool {
    caption.cover.is_none() && caption.number().is_none()
}
