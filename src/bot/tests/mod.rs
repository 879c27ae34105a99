mod mixed_faults;
mod one_fault;
mod pace;
mod probe;

use std::time::Duration;

use crate::practice::Spell;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn spell(after_ms: u64, lasts_ms: u64) -> Spell {
    Spell { after: ms(after_ms), lasts: ms(lasts_ms) }
}
