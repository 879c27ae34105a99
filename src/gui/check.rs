//! The Check page: `doctor`'s links as a list.

use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

use eframe::egui::{Button, Context, RichText, Ui};

use super::preferences::Preferences;
use super::{messages, theme, words};
use crate::app::Target;
use crate::app::checkup::{self, Finding, Grade, Subject};
use crate::english::capitalised;

/// The check points the mouse at each tile, so the hand that clicked has to be off it.
const TIME_TO_LET_GO: Duration = Duration::from_millis(1200);

enum Message {
    Found(Finding),
    Verdict(Result<String, String>),
}

#[derive(Default)]
pub(super) struct Check {
    /// `None` unless a check is under way.
    messages: Option<Receiver<Message>>,
    findings: Vec<Finding>,
    verdict: Option<Result<String, String>>,
    is_copied: bool,
}

impl Check {
    fn start(&mut self, context: &Context, target: Target, preferences: &Preferences) {
        let (messenger, messages) = messages::channel(context);
        *self = Self { messages: Some(messages), ..Self::default() };
        let (config, settings) = (preferences.config.clone(), preferences.settings.clone());
        let delay = if matches!(target, Target::Window(_)) { TIME_TO_LET_GO } else { Duration::ZERO };
        let subject = match preferences.fault.clone() {
            Some(fault) => Err(fault),
            None => Ok(Subject { settings, game: preferences.new_game(), target }),
        };
        thread::spawn(move || {
            thread::sleep(delay);
            let verdict =
                checkup::run(config.as_deref(), subject, &|_| None, &mut |found| messenger.send(Message::Found(found)));
            let verdict = verdict.map(str::to_owned).map_err(|fault| {
                messenger.send(Message::Found(Finding::from(&fault)));
                "Mend that, and check again.".to_owned()
            });
            messenger.send(Message::Verdict(verdict));
        });
    }

    fn report(&self) -> String {
        let verdict = self.verdict.clone().and_then(Result::ok);
        let lines = [checkup::heading()]
            .into_iter()
            .chain(self.findings.iter().map(|finding| finding.line(words::directions)))
            .chain(verdict);
        lines.collect::<Vec<String>>().join("\n")
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.messages.is_some()
    }

    pub(super) fn catch_up(&mut self) {
        for message in self.messages.iter().flat_map(Receiver::try_iter) {
            match message {
                Message::Found(finding) => self.findings.push(finding),
                Message::Verdict(verdict) => self.verdict = Some(verdict),
            }
        }
        self.messages.take_if(|_| self.verdict.is_some());
    }

    pub(super) fn show(&mut self, ui: &mut Ui, target: Target, preferences: &Preferences) {
        ui.label("This tries each step that playing needs, and says what to mend. It points at the tiles, and clicks nothing.");
        ui.horizontal(|ui| {
            if ui.add_enabled(!self.is_under_way(), Button::new("Check now")).clicked() {
                self.start(ui.ctx(), target, preferences);
            }
            let label = if self.is_copied { "Copied" } else { "Copy the report" };
            if ui.add_enabled(!self.findings.is_empty(), Button::new(label)).clicked() {
                ui.ctx().copy_text(self.report());
                self.is_copied = true;
            }
        });
        self.findings.iter().for_each(|finding| show_finding(ui, finding));
        if self.is_under_way() {
            ui.label("Checking. Please let go of the mouse…");
        }
        self.verdict.iter().for_each(|verdict| theme::outcome(ui, verdict));
    }
}

fn show_finding(ui: &mut Ui, Finding { grade, link, problem }: &Finding) {
    let (word, colour) = match grade {
        Grade::Passed => ("OK", theme::good(ui)),
        Grade::Warning => ("Warning", ui.visuals().warn_fg_color),
        Grade::Skipped => ("Skipped", ui.visuals().weak_text_color()),
        Grade::Failed => ("Failed", ui.visuals().error_fg_color),
    };
    let title = if link.is_empty() { word.to_owned() } else { capitalised(&format!("{link}: {word}")) };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(RichText::new(title).color(colour));
        if *grade == Grade::Passed {
            theme::small(ui, problem.told(words::directions))
        } else {
            drop(ui.label(words::sentence(problem)))
        }
    });
}
