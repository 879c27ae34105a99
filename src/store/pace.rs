//! The pace that each window or device took last time, in milliseconds from tap to tap.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;

use super::files;

const HEADER: &str = "# Milliseconds from tap to tap, as arrowbot last found them. It is safe to delete this file.\n";

/// A missing or damaged file only costs a few slow boards.
fn read(path: &Path) -> BTreeMap<String, f64> {
    files::read_text_file(path).ok().and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
}

pub(crate) fn recall(path: &Path, target: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(read(path).get(target)? / 1000.0).ok()
}

pub(crate) fn remember(path: &Path, target: &str, period: Duration) -> anyhow::Result<()> {
    let mut paces = read(path);
    paces.insert(target.to_owned(), period.as_micros() as f64 / 1000.0);
    let text = format!("{HEADER}{}", toml::to_string(&paces)?);
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| files::write_atomically(path, text.as_bytes()));
    written.with_context(|| format!("The pace could not be noted in {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_target_keeps_its_own_pace_whatever_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("state/pace.toml");
        let awkward = "window \"x\" = 1\n[y]";
        remember(&path, awkward, Duration::from_millis(12)).unwrap();
        remember(&path, "adb A", Duration::ZERO).unwrap();
        assert_eq!(
            [awkward, "adb A", "adb B"].map(|target| recall(&path, target)),
            [Some(Duration::from_millis(12)), Some(Duration::ZERO), None]
        );
        fs::write(&path, "\"adb A\" = -1").unwrap();
        assert_eq!(recall(&path, "adb A"), None);
    }
}
