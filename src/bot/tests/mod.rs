mod claims;
mod controls;
mod looking;
mod mixed_faults;
mod night;
mod one_fault;
mod ordered_moves;
mod pace;
mod player;
mod recovery;
mod rehearsal;
mod stalls;
mod way_back;

use crate::practice::Recurring;
use crate::testing::ms;

fn recurring(after_ms: u64, lasts_ms: u64) -> Recurring {
    Recurring { after: ms(after_ms), lasts: ms(lasts_ms) }
}
