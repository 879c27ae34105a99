//! The menu's practice game. It is a process of its own, so that the menu stays free to play it, and because winit
//! opens its event loop only once in a process.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

/// A game that cannot open its window has said so by then.
const TIME_TO_OPEN: Duration = Duration::from_secs(1);

/// The game closes with the menu, however that ends, because the pipe to its input does.
#[derive(Default)]
pub(super) struct PracticeProcess(Option<Child>);

impl PracticeProcess {
    /// Returns what to tell the player.
    pub(super) fn open(&mut self) -> String {
        if self.0.as_mut().is_some_and(is_running) {
            return "The practice game is open already. Choose 1 to have it played.".to_owned();
        }
        let game = match start() {
            Ok(game) => self.0.insert(game),
            Err(error) => return format!("Cannot start the practice game ({error}); run `arrowbot practice` instead."),
        };
        thread::sleep(TIME_TO_OPEN);
        if is_running(game) {
            return "The practice game is open. Tap it yourself, or choose 1 to have it played.".to_owned();
        }
        let mut said = String::new();
        let _ = game.stderr.take().map(|mut output| output.read_to_string(&mut said));
        let failure = said.lines().find(|line| line.starts_with("arrowbot: "));
        failure.unwrap_or("The practice game has closed.").to_owned()
    }
}

fn is_running(game: &mut Child) -> bool {
    matches!(game.try_wait(), Ok(None))
}

/// In a group of its own, so that the Ctrl-C that stops the bot does not close the game too.
fn start() -> io::Result<Child> {
    let mut command = Command::new(env::current_exe()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        &mut command,
        windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP,
    );
    command
        .args(["practice", "--game=any", "--close-with-input"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
}
