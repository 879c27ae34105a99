//! Reads a bug report.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Each file of a zip by its name, with any bytes that are no text replaced.
pub fn unzipped(path: &Path) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(File::open(path).unwrap()).unwrap();
    let file = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        Some((file.enclosed_name()?.display().to_string(), String::from_utf8_lossy(&bytes).into_owned()))
    };
    (0..).map_while(file).collect()
}
