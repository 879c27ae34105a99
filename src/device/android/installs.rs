//! Finds the player's own adb and scrcpy.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use directories::BaseDirs;

use crate::device::Trouble;

const DEFAULT_PORT: u16 = 5037;
/// A busy phone can take a second or two to begin a screenshot.
const READ_TIMEOUT: Duration = Duration::from_secs(5);
const SYSTEM_SCRCPY_FOLDERS: [&str; 4] = [
    "/usr/local/share/scrcpy",
    "/usr/share/scrcpy",
    "/opt/homebrew/share/scrcpy",
    "/snap/scrcpy/current/usr/local/share/scrcpy",
];

/// How to reach adb on this computer.
#[derive(Clone)]
pub(crate) struct Setup {
    pub(super) port: u16,
    pub(super) adb: PathBuf,
    pub(crate) scrcpy: Option<PathBuf>,
    pub(super) may_use_video: bool,
    /// The ports of this computer on which an emulator may listen.
    pub(super) emulator_ports: Vec<u16>,
    /// Where BlueStacks may have noted its own.
    pub(super) bluestacks_settings: Vec<PathBuf>,
    pub(super) timeout: Duration,
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

impl Setup {
    /// Takes the settings, and fills in the rest from the environment and the usual folders.
    pub(crate) fn find(
        adb: Option<PathBuf>,
        scrcpy: Option<PathBuf>,
        may_use_video: bool,
        emulator_ports: Vec<u16>,
    ) -> Result<Self, Trouble> {
        let port = variable("ANDROID_ADB_SERVER_PORT").map_or(Ok(DEFAULT_PORT), |value| {
            let port = value.to_str().and_then(|text| text.trim().parse().ok()).filter(|&port| port > 0);
            port.ok_or_else(|| Trouble::BadAdbPort { value: value.display().to_string() })
        })?;
        let folders = usual_folders();
        let search = |name: &str| folders.iter().map(|folder| folder.join(name)).find(|file| file.is_file());
        let adb = adb.or_else(|| search(&format!("adb{}", env::consts::EXE_SUFFIX))).unwrap_or_else(|| "adb".into());
        let scrcpy = variable("SCRCPY_SERVER_PATH").or(scrcpy).or_else(|| search("scrcpy-server"));
        Ok(Self {
            port,
            adb,
            scrcpy,
            may_use_video: may_use_video && cfg!(feature = "video"),
            emulator_ports,
            bluestacks_settings: bluestacks_settings(),
            timeout: READ_TIMEOUT,
        })
    }
}

/// On Windows each edition has a folder of its own. The last is for macOS.
fn bluestacks_settings() -> Vec<PathBuf> {
    let editions = ["BlueStacks_nxt", "BlueStacks_nxt_cn", "BlueStacks_msi5"];
    let mut folders: Vec<PathBuf> =
        variable("ProgramData").into_iter().flat_map(|data| editions.map(|edition| data.join(edition))).collect();
    folders.push("/Users/Shared/Library/Application Support/BlueStacks".into());
    folders.into_iter().map(|folder| folder.join("bluestacks.conf")).collect()
}

/// scrcpy's own archives keep the program, its server and an adb in one folder.
fn usual_folders() -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(|folder| folder.is_absolute()).collect();
    let program = format!("scrcpy{}", env::consts::EXE_SUFFIX);
    let behind_links =
        folders.iter().filter_map(|folder| Some(folder.join(&program).canonicalize().ok()?.parent()?.to_owned()));
    let behind_links: Vec<PathBuf> = behind_links.flat_map(|folder| [folder.join("../share/scrcpy"), folder]).collect();
    folders.extend(behind_links);
    folders.extend(env::current_exe().ok().and_then(|own| Some(own.parent()?.to_owned())));
    folders.extend(SYSTEM_SCRCPY_FOLDERS.map(PathBuf::from));
    folders.extend(
        ["ANDROID_HOME", "ANDROID_SDK_ROOT"].into_iter().filter_map(variable).map(|sdk| sdk.join("platform-tools")),
    );
    folders.extend(variable("ProgramData").map(|data| data.join("chocolatey/lib/scrcpy/tools")));
    folders.extend(variable("ProgramFiles").map(|programs| programs.join("scrcpy")));
    if let Some(user) = BaseDirs::new() {
        let in_home = ["scoop/apps/scrcpy/current", "Android/Sdk/platform-tools", "Library/Android/sdk/platform-tools"];
        folders.extend(in_home.map(|folder| user.home_dir().join(folder)));
        folders.push(user.data_local_dir().join("Android/Sdk/platform-tools"));
    }
    folders
}
