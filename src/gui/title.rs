//! The window's title, which shows the state in the taskbar, and its call for attention.

use eframe::egui::{Context, UserAttentionType, ViewportCommand};

use super::play::status::{State, Status};
use crate::app::history::length;
use crate::device::OWN_NAME;
use crate::english::printable;

#[derive(Default)]
pub(super) struct Title {
    /// What follows the name.
    shown: Vec<String>,
    is_calling: bool,
}

impl Title {
    /// A call lasts until the player comes to the window, or play goes on.
    pub(super) fn show(&mut self, context: &Context, status: &Status, device: Option<String>, wants_attention: bool) {
        let parts: Vec<String> = state_of(status).into_iter().chain(device).collect();
        if parts != self.shown {
            let title =
                if parts.is_empty() { OWN_NAME.to_owned() } else { format!("{OWN_NAME}: {}", parts.join(", ")) };
            context.send_viewport_cmd(ViewportCommand::Title(printable(&title)));
            self.shown = parts;
        }
        let is_seen = context.input(|input| input.viewport().focused == Some(true));
        let is_calling = (self.is_calling || wants_attention) && !is_seen && status.state != State::Playing;
        if std::mem::replace(&mut self.is_calling, is_calling) != is_calling || is_calling && wants_attention {
            let call = if is_calling { UserAttentionType::Critical } else { UserAttentionType::Reset };
            context.send_viewport_cmd(ViewportCommand::RequestUserAttention(call));
        }
    }
}

/// `None` before the first run.
fn state_of(status: &Status) -> Option<String> {
    let word = match (status.state, status.resumes_in) {
        (State::NotReady | State::Ready, _) => return None,
        (State::Paused, Some(left)) => return Some(format!("paused {}", length(left))),
        (State::Paused, None) => "paused",
        (State::Playing, _) => "playing",
        (State::Waiting, _) => "waiting",
        (State::NeedsPlayer, _) => "needs you",
        (State::Stopping, _) => "stopping",
        (State::Finished, _) => "finished",
        (State::StoppedByPlayer | State::Failed, _) => "stopped",
    };
    Some(word.to_owned())
}
