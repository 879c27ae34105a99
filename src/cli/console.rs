//! The Windows console's own ways.

use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, ENABLE_EXTENDED_FLAGS, ENABLE_QUICK_EDIT_MODE, GetConsoleMode, GetConsoleProcessList, GetStdHandle,
    STD_INPUT_HANDLE, SetConsoleMode,
};

/// Whether Explorer started the program, so that its console would vanish with it.
pub(super) fn has_console_to_itself() -> bool {
    let mut processes = [0_u32; 2];
    // SAFETY: the buffer holds as many ids as the call is told.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
}

/// A click in the console starts a selection, which blocks every print until a key is pressed. The bot prints
/// nothing itself and would play on, but it would look frozen and could not end. So while this lives, clicks select
/// nothing.
pub(super) struct IgnoringClicks {
    usual_mode: Option<CONSOLE_MODE>,
}

fn set_mode(mode: CONSOLE_MODE) {
    // SAFETY: these take no pointers, and fail harmlessly where there is no console.
    unsafe { SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), mode | ENABLE_EXTENDED_FLAGS) };
}

impl IgnoringClicks {
    pub(super) fn begin() -> Self {
        let mut mode = 0;
        // SAFETY: `mode` outlives the call.
        let is_console = unsafe { GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &raw mut mode) != 0 };
        let usual_mode = Some(mode).filter(|mode| is_console && mode & ENABLE_QUICK_EDIT_MODE != 0);
        usual_mode.into_iter().for_each(|mode| set_mode(mode & !ENABLE_QUICK_EDIT_MODE));
        Self { usual_mode }
    }
}

impl Drop for IgnoringClicks {
    fn drop(&mut self) {
        self.usual_mode.into_iter().for_each(set_mode);
    }
}
