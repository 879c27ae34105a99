//! The window's title, which shows the state in the taskbar, and its call for attention.

use eframe::egui::{Context, UserAttentionType, ViewportCommand};

use crate::device::OWN_NAME;

#[derive(Default)]
pub(super) struct Title {
    state: Option<&'static str>,
    is_calling: bool,
}

impl Title {
    /// A call lasts until the player comes to the window, or play goes on.
    pub(super) fn show(&mut self, context: &Context, state: Option<&'static str>, wants_attention: bool) {
        if std::mem::replace(&mut self.state, state) != state {
            let title = state.map_or(OWN_NAME.to_owned(), |state| format!("{OWN_NAME}: {state}"));
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
        let is_seen = context.input(|input| input.viewport().focused == Some(true));
        let is_calling = (self.is_calling || wants_attention) && !is_seen && state != Some(PLAYING);
        if std::mem::replace(&mut self.is_calling, is_calling) != is_calling || is_calling && wants_attention {
            let call = if is_calling { UserAttentionType::Critical } else { UserAttentionType::Reset };
            context.send_viewport_cmd(ViewportCommand::RequestUserAttention(call));
        }
    }
}

pub(super) const PLAYING: &str = "playing";
