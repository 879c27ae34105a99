mod controls;
mod mixed_faults;
mod one_fault;
mod other_game;
mod pace;

use crate::practice::Spell;
use crate::testing::ms;

fn spell(after_ms: u64, lasts_ms: u64) -> Spell {
    Spell { after: ms(after_ms), lasts: ms(lasts_ms) }
}
