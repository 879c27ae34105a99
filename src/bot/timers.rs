//! Every length of time that the loop goes by, with its reason. The pacer's limits are in `pacer`.

use std::time::Duration;

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

// Pictures.

/// The oldest that a picture may be when a gesture lands. It leaves a margin under the promised 0.25 s.
pub(super) const FRESH_FOR: Duration = ms(220);
/// How long a picture stays usable after it arrives, on a device whose captures are all too slow for `FRESH_FOR`.
pub(super) const FRESH_AFTER_SLOW_CAPTURE: Duration = ms(100);
/// How long captures are taken one by one after they have held each other up, as they do on a slow cable.
pub(super) const OVERLAP_AGAIN_AFTER: Duration = ms(300_000);
/// How late a picture can be by chance: two frames of a display.
pub(super) const JITTER: Duration = ms(35);
/// The lag to allow for when none has been measured. Mirrors are reported to lag by up to 2 s.
pub(super) const LONG_LAG: Duration = ms(2500);
/// How long a reading must stay the same to be believed: over one frame of a display.
pub(super) const SETTLED: Duration = ms(25);
/// The same with the game's animation on. A turning tile looks at rest as it passes each value, but not for this long.
pub(super) const SETTLED_WITH_ANIMATION: Duration = ms(120);
/// How long a sudden drop in brightness is taken for a dialog. If the board can still be read then, it was a dimmer.
pub(super) const DIMMED_FOR: Duration = ms(1500);
/// How long Android's dot stays where a finger has lifted.
pub(super) const TOUCH_DOT_FADES: Duration = ms(500);

// Trying again. Together with `LONGEST_REST`, these keep the promise that play goes on within 5 s of any trouble.

/// The least time between two tries of a touch that has had no effect, while the picture is known to be live.
pub(super) const RETRY_SOON: Duration = ms(1000);
/// The most, however late pictures have been. It also applies where nothing shows whether the picture is live.
pub(super) const RETRY_AT_LATEST: Duration = LONG_LAG;
/// The most while the picture is known to be frozen. A tap may then land on anything, and a thaw shows by itself.
pub(super) const RETRY_WHILE_FROZEN: Duration = ms(60_000);
/// A late picture that is still catching up with the tries never stands still for this long.
pub(super) const CAUGHT_UP: Duration = ms(2900);

// The idle game's ticking numbers.

/// How often they change, and so how often they are compared.
pub(super) const TICK: Duration = ms(100);
/// How much longer than that a tick may count for, since neither the game nor its captures keep exact time.
pub(super) const TICK_SLACK: Duration = ms(25);
/// Changes that are further apart are not ticks. This rules out clocks of seconds, and a picture in slow motion.
pub(super) const LONGEST_TICK: Duration = ms(450);
/// Numbers that stand still for this long have stopped.
pub(super) const NUMBERS_STOPPED: Duration = ms(1000);

// Claim.

/// How long one sign of Claim must stand without the other. By then a finished board no longer means Give Up.
pub(super) const LONE_SIGN: Duration = ms(3000);
/// How long a new board's second sign gets to change back, so that the next Claim can be told by both.
pub(super) const SECOND_SIGN: Duration = ms(600);
/// How long a window manager may hold a click. It then delivers it wherever the pointer has gone.
pub(super) const CLICK_IN_FLIGHT: Duration = ms(100);
/// How long the game may take to act on a press and draw the result.
pub(super) const GAME_REACTS: Duration = ms(2000);
/// How long a slow game may take to work through the moves that have queued up before a press.
pub(super) const LONGEST_BACKLOG: Duration = ms(60_000);
/// How late the picture is assumed to be at most when a run starts. Ticking numbers prove nothing without some such bound.
pub(super) const UNKNOWN_LAG: Duration = ms(60_000);
/// The longest wait for a probe to show. If the numbers would have to tick for longer, the player is asked meanwhile.
pub(super) const LONGEST_PROOF: Duration = ms(120_000);
/// How long the finger rests on the button in a hold test: long enough for a slow screenshot to catch it.
pub(super) const HOLD: Duration = ms(600);
/// The rehearsal waits for as long as the picture can be late. If that is longer than this, it is left to a later board.
pub(super) const LONGEST_REHEARSAL: Duration = ms(10_000);
/// How long a button's glow may take to fade.
pub(super) const GLOW_FADES: Duration = ms(600);
/// A new board answers a repeated press only if it comes within the usual lag, and within this at most.
pub(super) const PROMPT_ANSWER: Duration = ms(500);
/// With no board for this long after a press, the popup has closed.
pub(super) const POPUP_GONE: Duration = ms(10_000);

// The way back.

/// How long a taught screen must stay to be believed. As one popup follows another, the screen behind shows for a moment.
pub(super) const SCREEN_SETTLED: Duration = ms(250);
/// How long the screen after a step may take to load, before the player is told that it is not known.
pub(super) const SCREEN_LOADS: Duration = ms(10_000);
/// A taught screen that comes later than this after a tap is not put down to it. A game can take nearly so long to start.
pub(super) const LEADS_WITHIN: Duration = ms(60_000);

// Waiting.

/// The least time between two looks, which lets the game draw.
pub(super) const SHORTEST_REST: Duration = Duration::from_micros(500);
/// The most, which is how late the end of a long wait can be noticed.
pub(super) const LONGEST_REST: Duration = ms(2000);
/// A picture that is read but is not the expected one after this long may be misread under the pointer.
pub(super) const POINTER_MAY_MISLEAD: Duration = ms(400);
/// Shorter waits are not reported, since they are over before the player could read of them.
pub(super) const REPORT_AFTER: Duration = ms(700);
/// After this long, a wait for moves or Claim to show is reported too, and the picture or the input is suspect.
pub(super) const OVERDUE: Duration = ms(5000);
/// A shorter suspension is a busy computer. In a longer one the player may have played.
pub(super) const LONG_SUSPENSION: Duration = ms(5000);
/// After this long, a wait no longer needs quick pictures, and the device may stop its video.
pub(super) const IDLE_AFTER: Duration = ms(30_000);
/// How long a run that has not yet seen a board waits for one, unless `stall_after` is set.
pub(super) const NO_GAME_AT_START: Duration = ms(120_000);
/// After this long a wait, the computer may go to sleep.
pub(super) const LONG_WAIT: Duration = ms(1_800_000);
