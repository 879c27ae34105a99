//! The Windows console's own ways.

use std::fs::File;
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, ENABLE_EXTENDED_FLAGS, ENABLE_QUICK_EDIT_MODE, GetConsoleMode, GetConsoleProcessList, SetConsoleMode,
};

/// Whether Explorer started the program, so that its console would vanish with it.
pub(super) fn has_console_to_itself() -> bool {
    let mut processes = [0_u32; 2];
    // SAFETY: the buffer holds as many ids as the call is told.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
}

/// Closes a console that Explorer has opened just for this program.
#[cfg(feature = "gui")]
pub(super) fn close_if_own() {
    use windows_sys::Win32::System::Console::{
        FreeConsole, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };

    if has_console_to_itself() {
        // SAFETY: these take no pointer but null. The old handles' numbers could be given to files, whereas Rust drops
        // what is printed to a null one.
        unsafe {
            FreeConsole();
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}

/// A click in the console starts a selection, which blocks every print until a key is pressed. The bot prints
/// nothing itself and would play on, but it would look frozen and could not end. So while this lives, clicks select
/// nothing.
pub(super) struct IgnoringClicks {
    console: File,
    usual_mode: CONSOLE_MODE,
}

impl IgnoringClicks {
    /// `None` where there is no console, or its clicks do nothing as it is.
    pub(super) fn begin() -> Option<Self> {
        // Opened by name, since standard input may be redirected.
        let (console, mut usual_mode) = (File::options().read(true).write(true).open("CONIN$").ok()?, 0);
        // SAFETY: `usual_mode` outlives the call, and stays 0 if it fails.
        unsafe { GetConsoleMode(console.as_raw_handle(), &raw mut usual_mode) };
        let ignoring = (usual_mode & ENABLE_QUICK_EDIT_MODE != 0).then(|| Self { console, usual_mode })?;
        ignoring.set_mode(usual_mode & !ENABLE_QUICK_EDIT_MODE);
        Some(ignoring)
    }

    fn set_mode(&self, mode: CONSOLE_MODE) {
        // SAFETY: the handle is open.
        unsafe { SetConsoleMode(self.console.as_raw_handle(), mode | ENABLE_EXTENDED_FLAGS) };
    }
}

impl Drop for IgnoringClicks {
    fn drop(&mut self) {
        self.set_mode(self.usual_mode);
    }
}
