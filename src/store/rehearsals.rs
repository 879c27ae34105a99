//! What the latest rehearsal or check on each device has shown. It is only for telling the player, and no press relies on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{StoreError, files};

const HEADER: &str = "# How a lost Claim could be proved, as arrowbot last found it. It is safe to delete this file.\n";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Rehearsal {
    /// `None` until a run has tried it.
    pub(crate) hold_works: Option<bool>,
    pub(crate) numbers_tick: bool,
}

impl Rehearsal {
    /// Whether a lost Claim can be pressed again without the player. `None` if that hangs on a hold that is untried.
    pub(crate) fn has_proof(self) -> Option<bool> {
        if self.numbers_tick { Some(true) } else { self.hold_works }
    }
}

fn path(state: &Path) -> PathBuf {
    state.join("rehearsals.toml")
}

/// A missing or damaged file has none.
fn read(state: &Path) -> BTreeMap<String, Rehearsal> {
    files::read_text_file(&path(state)).ok().and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
}

/// `state` is the state folder.
pub(crate) fn recall(state: &Path, device: &str) -> Rehearsal {
    read(state).remove(device).unwrap_or_default()
}

pub(crate) fn remember(state: &Path, device: &str, rehearsal: Rehearsal) -> Result<(), StoreError> {
    let mut all = read(state);
    all.insert(device.to_owned(), rehearsal);
    let table = toml::to_string(&all).expect("names and switches are TOML");
    files::write_with_folder(&path(state), format!("{HEADER}{table}").as_bytes())
}
