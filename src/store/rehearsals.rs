//! What the latest rehearsal on each device has shown. It is only for telling the player, and no press relies on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{StoreError, files};

const HEADER: &str = "# How a lost Claim could be proved, as arrowbot last found it. It is safe to delete this file.\n";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Rehearsal {
    pub(crate) hold_works: bool,
    pub(crate) numbers_tick: bool,
}

fn path(state: &Path) -> PathBuf {
    state.join("rehearsals.toml")
}

/// A missing or damaged file has none.
fn read(state: &Path) -> BTreeMap<String, Rehearsal> {
    files::read_text_file(&path(state)).ok().and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
}

/// `state` is the state folder.
pub(crate) fn recall(state: &Path, device: &str) -> Option<Rehearsal> {
    read(state).remove(device)
}

pub(crate) fn remember(state: &Path, device: &str, rehearsal: Rehearsal) -> Result<(), StoreError> {
    let mut all = read(state);
    all.insert(device.to_owned(), rehearsal);
    let table = toml::to_string(&all).expect("names and switches are TOML");
    files::write_with_folder(&path(state), format!("{HEADER}{table}").as_bytes())
}
