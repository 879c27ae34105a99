//! The buttons that lead from a problem to its fix, on whichever page that is.

use eframe::egui::{Button, Context, Id, Ui};

use super::pages::Page;
use super::settings::fields;
use super::{widgets, words};
use crate::problem::{Fix, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Open(Page),
    /// Scroll to the setting with this key.
    ShowSetting(&'static str),
    KeepAwake,
    SendTest,
    TestClaim,
    Connect,
    /// Get scrcpy's server, or go over to adb, or both.
    SpeedUp,
}

/// An action with the words of its button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Offer {
    pub(super) label: &'static str,
    pub(super) action: Action,
}

pub(super) const SHOW_ME: Offer = Offer { label: "Show me where to tap", action: Action::Open(Page::WayBack) };
pub(super) const REPORT: Offer = Offer { label: "Report a bug", action: Action::Open(Page::Report) };
pub(super) const GET_SCRCPY: Offer = Offer { label: "Get scrcpy's server", action: Action::SpeedUp };

impl Offer {
    pub(super) fn of(fix: &Fix) -> Option<Self> {
        let (label, action) = match *fix {
            Fix::Set("keep_awake", "true") => ("Keep it awake", Action::KeepAwake),
            Fix::Set(key, _) | Fix::NameFile(key) => ("Open the setting", Action::ShowSetting(fields::find(key)?.key)),
            Fix::Calibrate => ("Calibrate", Action::Open(Page::Calibrate)),
            Fix::Check => ("Check", Action::Open(Page::Check)),
            Fix::TeachWay => ("Teach it", Action::Open(Page::WayBack)),
            Fix::ListSteps | Fix::Forget(_) => ("See the steps", Action::Open(Page::WayBack)),
            Fix::Report => return Some(REPORT),
            Fix::TestClaim => ("Test it", Action::TestClaim),
            Fix::SetUpPhone => ("Set it up", Action::ShowSetting("notify_url")),
            Fix::SendTest => ("Send a test", Action::SendTest),
            Fix::UseAdb => ("Use adb", Action::Connect),
            _ => return None,
        };
        Some(Self { label, action })
    }

    /// These may download a program. So they stand only where that is said, and not beside every problem.
    pub(super) fn for_speed(fix: &Fix) -> Option<Self> {
        match fix {
            Fix::GetScrcpy => Some(GET_SCRCPY),
            Fix::SwitchToAdb => Some(Self { label: "Switch to adb", action: Action::SpeedUp }),
            _ => None,
        }
    }

    pub(super) fn show(&self, ui: &mut Ui) {
        let button = if *self == SHOW_ME { widgets::main_button(self.label) } else { Button::new(self.label) };
        if ui.add(button).clicked() {
            ask(ui.ctx(), self.action);
        }
    }
}

/// Takes no room if there is none.
pub(super) fn show(ui: &mut Ui, offers: &[Offer]) {
    if offers.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for offer in offers {
            offer.show(ui);
        }
    });
}

/// The window takes it up before it draws again.
pub(super) fn ask(context: &Context, action: Action) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Some(action)));
    context.request_repaint();
}

pub(super) fn take(context: &Context) -> Option<Action> {
    context.data_mut(|data| data.remove_temp::<Option<Action>>(Id::NULL)).flatten()
}

/// The problem without the directions that a button says as well, and its buttons.
pub(super) fn split(problem: &Problem) -> (Problem, Vec<Offer>) {
    let offers = problem.fixes.iter().filter_map(|(_, fix)| Offer::of(fix)).collect();
    let mut rest = problem.clone();
    // Words that lead up to a fix, such as "If it keeps happening,", need the rest of their sentence.
    rest.fixes.retain(|(lead, fix)| !lead.is_empty() || !is_said_by_button(fix));
    (rest, offers)
}

/// Some buttons only lead to the place, and the player still has to be told what to do there.
fn is_said_by_button(fix: &Fix) -> bool {
    match Offer::of(fix) {
        Some(Offer { action: Action::ShowSetting(_), .. }) => !matches!(fix, Fix::Set(..) | Fix::NameFile(_)),
        Some(_) => !matches!(fix, Fix::Forget(_)),
        None => false,
    }
}

/// The same in whole sentences.
pub(super) fn told_with_offers(problem: &Problem) -> (String, Vec<Offer>) {
    let (rest, offers) = split(problem);
    (words::sentence(&rest), offers)
}
