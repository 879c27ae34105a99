//! The pace that each window or device took last time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{StoreError, files};

const HEADER: &str = "# The pace in milliseconds, as arrowbot last found it. It is safe to delete this file.\n";

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Milliseconds {
    press: f64,
    gap: f64,
}

/// In the state folder.
pub(crate) fn path(state: &Path) -> PathBuf {
    state.join("pace.toml")
}

/// A missing or damaged file only costs a few slow boards.
fn read(path: &Path) -> BTreeMap<String, Milliseconds> {
    files::read_text_file(path).ok().and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
}

/// The serials of the devices that it has a pace for.
pub(crate) fn serials(path: &Path) -> Vec<String> {
    let serial_in = |name: String| {
        let (serial, _way) = name.trim_start_matches("drags on ").strip_prefix("adb ")?.rsplit_once(' ')?;
        Some(serial.to_owned())
    };
    read(path).into_keys().filter_map(serial_in).collect()
}

/// The press and the gap.
pub(crate) fn recall(path: &Path, target: &str) -> Option<(Duration, Duration)> {
    let Milliseconds { press, gap } = *read(path).get(target)?;
    let length = |milliseconds: f64| Duration::try_from_secs_f64(milliseconds / 1000.0).ok();
    length(press).zip(length(gap))
}

pub(crate) fn remember(path: &Path, target: &str, press: Duration, gap: Duration) -> Result<(), StoreError> {
    let mut paces = read(path);
    let [press, gap] = [press, gap].map(|length| length.as_micros() as f64 / 1000.0);
    paces.insert(target.to_owned(), Milliseconds { press, gap });
    let table = toml::to_string(&paces).expect("names and numbers are TOML");
    files::write_with_folder(path, format!("{HEADER}{table}").as_bytes())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::testing::ms;

    #[test]
    fn each_target_keeps_its_own_pace_whatever_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("state/pace.toml");
        let awkward = "window \"x\" = 1\n[y]";
        remember(&path, awkward, ms(17), ms(3)).unwrap();
        remember(&path, "adb A", ms(0), ms(0)).unwrap();
        assert_eq!(
            [awkward, "adb A", "adb B"].map(|target| recall(&path, target)),
            [Some((ms(17), ms(3))), Some((ms(0), ms(0))), None]
        );
        fs::write(&path, "\"adb A\" = { press = -1, gap = 0 }").unwrap();
        assert_eq!(recall(&path, "adb A"), None);
    }
}
