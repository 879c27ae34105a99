//! The options that give the practice game an emulator's delays.

use std::time::Duration;

use clap::Args;

use crate::practice::Faults;

/// As in the game, a finished board still means Give Up for a moment.
const SETTLE: Duration = Duration::from_millis(60);

pub(super) const DELAYS_HEADING: &str = "An emulator's delays, in milliseconds";
const LONGEST_DELAY_MS: u64 = 5000;

#[derive(Args)]
#[command(next_help_heading = DELAYS_HEADING)]
pub(super) struct DelayArguments {
    /// A tap that is held for less is lost, and a drag needs twice this; arrowbot holds a tap for 60 at most
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    min_press: Option<Duration>,
    /// A tap that comes sooner after the last one is lost
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    min_gap: Option<Duration>,
    /// The mouse is looked at only this often
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    mouse_every: Option<Duration>,
    /// The picture runs this far behind the game
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    lag: Option<Duration>,
    /// A tile takes this long to turn or to slide
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    animate: Option<Duration>,
}

pub(super) fn parse_delay(text: &str) -> Result<Duration, String> {
    let milliseconds = text.trim().parse().ok().filter(|&milliseconds| milliseconds <= LONGEST_DELAY_MS);
    milliseconds
        .map(Duration::from_millis)
        .ok_or_else(|| format!("give whole milliseconds from 0 to {LONGEST_DELAY_MS}, such as 50"))
}

impl DelayArguments {
    pub(super) fn faults(&self) -> Faults {
        Faults {
            least_press: self.min_press.unwrap_or_default(),
            least_gap: self.min_gap.unwrap_or_default(),
            mouse_sampling: self.mouse_every.unwrap_or_default(),
            lag: self.lag.unwrap_or_default(),
            animation: self.animate.unwrap_or_default(),
            settle: SETTLE,
            ..Faults::default()
        }
    }
}
