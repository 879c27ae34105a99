//! `arrowbot gui`.

use std::path::Path;

use clap::Args;

use super::failure::{Failure, Outcome};
use super::flags::any_setting;
use super::menu;
use super::terminal::{has_player, note};
use crate::problem::Problem;
use crate::store::settings::Change;

#[derive(Args)]
pub(super) struct Arguments {
    /// Begin to play at once, as for a shortcut
    #[arg(long)]
    start: bool,
    /// Change any setting while the window is open, as in theme=dark
    #[arg(long, value_name = "KEY=VALUE", value_parser = any_setting)]
    set: Vec<Change>,
}

/// A player who is there gets the text menu, if the window cannot open.
pub(super) fn run(arguments: &Arguments, config: Option<&Path>) -> Outcome {
    match show_window(arguments, config).inspect_err(|cause| log::warn!("the window cannot open: {cause}")) {
        Ok(()) => Ok(()),
        Err(cause) if has_player() => {
            note(format!("The window cannot open: {cause}."));
            menu::run(config)
        }
        Err(cause) => Err(Failure::no_answer(Problem::new(
            format!("the window cannot open: {cause}"),
            "`arrowbot menu` needs none.",
        ))),
    }
}

#[cfg(feature = "gui")]
fn show_window(arguments: &Arguments, config: Option<&Path>) -> Result<(), String> {
    use crate::app::Controls;
    use crate::app::download::Download;
    use crate::app::scanner::Source;
    use crate::device::desktop::Desktop;
    use crate::gui::{self, Launch};
    use crate::store::files;

    let closing = Controls::default();
    let _interrupts = super::interrupts::Interrupts::catch(&closing);
    let launch = Launch {
        config: config.map(Path::to_owned),
        overrides: arguments.set.clone(),
        ledger: files::ledger_file(),
        state: files::state_folder(),
        scrcpy_server: Download::scrcpy_server(),
        sources: &[Source::Windows, Source::Devices],
        starts_at_once: arguments.start,
        is_on_wayland: Desktop::connect().is_ok_and(|desktop| desktop.caveat().is_some()),
        closing,
    };
    gui::show(launch, || {
        // Only now, since the menu would need it.
        #[cfg(windows)]
        super::console::close_if_own();
    })
}

#[cfg(not(feature = "gui"))]
fn show_window(_arguments: &Arguments, _config: Option<&Path>) -> Result<(), String> {
    Err("this arrowbot was built without its `gui` feature".to_owned())
}
