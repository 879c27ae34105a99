//! What the player should know of, though play goes on.

use std::path::PathBuf;

use super::Rights;

/// The texts are for the player, and name the next step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Warning {
    #[error(
        "the device has several displays, and arrowbot sees only the first. If it finds no board, move the game there: \
         in MuMu, switch off the setting that keeps apps alive in the background, and restart it; on a folding phone, \
         try the other screen"
    )]
    SeveralDisplays,
    #[error(
        "scrcpy's server at {} cannot be used: {cause}. The slow `input tap` takes over for now; for fast taps, install \
         scrcpy 3.1 or later",
        jar.display()
    )]
    ScrcpyDidNotStart { jar: PathBuf, cause: String },
    #[error(
        "scrcpy's server keeps dying, so the slow `input tap` takes over for now; for fast taps, try a newer scrcpy. It said:{}",
        output.iter().map(|line| format!("\n  {line}")).collect::<String>()
    )]
    ScrcpyKeepsDying { output: Vec<String> },
    #[error(
        "the device's video does not work, so the slower screenshots are used. arrowbot tries the video again now and \
         then, unless you put `adb_video = false` in the settings. The cause: {cause}"
    )]
    NoVideo { cause: String },
    #[error("cannot keep a second arrowbot out ({cause}); start no other, or make {} writable", folder.display())]
    NoLock { folder: PathBuf, cause: String },
    #[error(
        "cannot keep the computer awake. For a long run, switch off its sleep yourself; `keep_awake = false` in the \
         settings ends this warning ({cause})"
    )]
    MaySleep { cause: String },
    #[error("{0}")]
    #[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only a window has a program behind it"))]
    FewerRights(Rights),
    #[error("cannot watch the keyboard ({cause}); pause by moving the mouse, and stop by putting it in a corner")]
    #[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only the desktop has a keyboard"))]
    NoKeyboard { cause: String },
}
