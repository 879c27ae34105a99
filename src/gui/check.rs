//! The Check page with `doctor`'s links as a list, and the page for the bug report that has them.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread;
use std::time::Duration;

use eframe::egui::{Button, Context, Ui};
use lucide_icons::Icon;

use super::files::FolderButton;
use super::messages::{self, Messenger};
use super::preferences::Preferences;
use super::room::Panes;
use super::theme::Tone;
use super::{actions, widgets, words};
use crate::app::bug_report::{self, Request};
use crate::app::checkup::{self, Finding, Grade, Subject, TONIGHT};
use crate::app::{Controls, Target, TargetError};
use crate::english::capitalised;
use crate::messages::WORDS;
use crate::problem::Problem;
use crate::store::privacy;

/// The check points the mouse at each tile, so the hand that clicked has to be off it.
const TIME_TO_LET_GO: Duration = Duration::from_millis(1200);

enum Message {
    Found(Finding),
    /// A bug report has been written here.
    Saved(PathBuf),
    Verdict(Result<String, String>),
}

pub(super) struct Check {
    /// The state folder.
    state: PathBuf,
    with_all_frames: bool,
    with_steps: bool,
    folder: FolderButton,
    latest: Latest,
}

/// The latest check, which may be part of a bug report.
#[derive(Default)]
struct Latest {
    /// `None` unless it is under way.
    messages: Option<Receiver<Message>>,
    /// Stopping these cancels it.
    controls: Controls,
    findings: Vec<Finding>,
    verdict: Option<Result<String, String>>,
    is_copied: bool,
    is_report: bool,
    saved: Option<PathBuf>,
}

type Work = Box<dyn FnOnce(Result<Subject, Problem>, Controls, &Messenger<Message>) -> Result<String, String> + Send>;

impl Check {
    pub(super) fn new(state: PathBuf) -> Self {
        Self {
            state,
            with_all_frames: false,
            with_steps: false,
            folder: FolderButton::default(),
            latest: Latest::default(),
        }
    }

    fn start(&mut self, context: &Context, target: Target, preferences: &Preferences, work: Work) {
        let (messenger, messages) = messages::channel(context);
        self.latest = Latest { messages: Some(messages), ..Latest::default() };
        let controls = self.latest.controls.clone();
        let delay = if matches!(target, Target::Window(_)) { TIME_TO_LET_GO } else { Duration::ZERO };
        let subject = match preferences.fault.clone() {
            Some(fault) => Err(fault),
            None => Ok(Subject {
                settings: preferences.settings.clone(),
                game: preferences.new_game(),
                target,
                state: self.state.clone(),
            }),
        };
        thread::spawn(move || {
            thread::sleep(delay);
            messenger.send(Message::Verdict(work(subject, controls, &messenger)));
        });
    }

    fn checking(preferences: &Preferences) -> Work {
        let config = preferences.config.clone();
        Box::new(move |subject, controls, messenger| {
            let verdict = checkup::run_guarded(config, subject, WORDS, &controls, &mut |found| {
                messenger.send(Message::Found(found))
            });
            let verdict = verdict.map_err(|unfinished| words::sentence(&unfinished))?;
            verdict.map(str::to_owned).map_err(|_| "Mend that, and check again.".to_owned())
        })
    }

    fn reporting(&self, preferences: &Preferences) -> Work {
        let (config, state, with_all_frames) = (preferences.config.clone(), self.state.clone(), self.with_all_frames);
        let with_steps = self.with_steps;
        let folder = preferences.settings.reports_folder(&state);
        Box::new(move |subject, controls, messenger| {
            let (path, request) = (
                bug_report::usual_path(&folder),
                Request { config, subject, state, with_all_frames, with_steps, controls, words: WORDS },
            );
            bug_report::write(&path, request, &mut |found| messenger.send(Message::Found(found)))
                .map_err(|error| words::sentence(&error))?;
            messenger.send(Message::Saved(path));
            Ok("The report is saved, and nothing has been sent. Attach it to a bug report on arrowbot's GitHub page, under Issues.".to_owned())
        })
    }

    /// For a run or another game. A check points the mouse at the tiles, which would send a bot's clicks astray.
    pub(super) fn clear(&mut self) {
        self.latest.controls.stop();
        if !self.is_under_way() {
            self.latest = Latest::default();
        }
    }

    fn is_under_way(&self) -> bool {
        self.latest.messages.is_some()
    }

    pub(super) fn catch_up(&mut self) {
        let latest = &mut self.latest;
        while let Some(received) = latest.messages.as_ref().map(Receiver::try_recv).filter(|_| latest.verdict.is_none())
        {
            match received {
                Ok(Message::Found(finding)) => latest.findings.push(finding),
                Ok(Message::Saved(path)) => latest.saved = Some(path),
                Ok(Message::Verdict(verdict)) => latest.verdict = Some(verdict),
                Err(TryRecvError::Disconnected) => latest.verdict = Some(Err(words::sentence(&TargetError::Crashed))),
                Err(TryRecvError::Empty) => return,
            }
        }
        latest.messages = None;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, target: Target, preferences: &Preferences) {
        widgets::card(ui, |ui| {
            ui.label("This tries each step that playing needs, and says what to mend. It points at the tiles, and clicks nothing.");
            ui.horizontal(|ui| {
                if ui.add_enabled(!self.is_under_way(), widgets::main_button("Check now")).clicked() {
                    self.start(ui.ctx(), target, preferences, Self::checking(preferences));
                }
                let label = if self.latest.is_copied { "Copied" } else { "Copy the results" };
                if ui.add_enabled(!self.latest.findings.is_empty(), Button::new(label)).clicked() {
                    ui.ctx().copy_text(self.latest.public_text());
                    self.latest.is_copied = true;
                }
            });
        });
        self.show_progress(ui);
        let findings = &self.latest.findings;
        match &self.latest.verdict {
            _ if self.latest.saved.is_some() => {}
            Some(Ok(verdict)) => {
                let is_doubtful = findings.iter().any(|finding| matches!(finding.grade, Grade::Warning | Grade::ToDo));
                widgets::notice(ui, if is_doubtful { Tone::Warning } else { Tone::Good }, verdict, |_| {});
            }
            Some(Err(failure)) => widgets::notice(ui, Tone::Error, failure, |ui| actions::REPORT.show(ui)),
            None => {}
        }
        let (for_night, links): (Vec<&Finding>, Vec<&Finding>) =
            findings.iter().partition(|finding| finding.link == TONIGHT);
        Panes::show(ui, |panes| {
            show_findings(panes.left(), Icon::Link, "From the settings to the tap", &links);
            show_findings(panes.right(), Icon::Moon, "Ready for tonight?", &for_night);
        });
    }

    pub(super) fn show_report(&mut self, ui: &mut Ui, target: Target, preferences: &Preferences) {
        widgets::card(ui, |ui| {
            ui.label(
                "This makes one zip with a check, your settings, the history, the log and pictures of the board. It is made to \
                 be posted in public.",
            );
            ui.checkbox(&mut self.with_all_frames, "Add pictures that may show more than the game");
            if !preferences.way.numbers().is_empty() {
                ui.checkbox(&mut self.with_steps, "Add the taught steps, with their pictures");
            }
            if ui.add_enabled(!self.is_under_way(), widgets::main_button("Make a bug report")).clicked() {
                self.start(ui.ctx(), target, preferences, self.reporting(preferences));
                self.latest.is_report = true;
            }
        });
        self.show_progress(ui);
        match &self.latest {
            Latest { saved: Some(path), verdict: Some(Ok(done)), .. } => {
                widgets::notice(ui, Tone::Good, done, |ui| self.folder.show(ui, path, &path.with_file_name("")));
            }
            Latest { is_report: true, verdict: Some(Err(failure)), .. } => widgets::failure(ui, failure),
            _ => {}
        }
    }

    fn show_progress(&self, ui: &mut Ui) {
        if self.is_under_way() {
            widgets::notice(ui, Tone::Info, "Checking. Please let go of the mouse…", |ui| {
                if ui.button("Cancel").clicked() {
                    self.latest.controls.stop();
                }
            });
        }
    }
}

impl Latest {
    /// The results with nothing private in them, since they are copied to be posted.
    fn public_text(&self) -> String {
        let verdict = self.verdict.clone().and_then(Result::ok).filter(|_| self.saved.is_none());
        let lines =
            [checkup::heading()].into_iter().chain(self.findings.iter().map(Finding::public_line)).chain(verdict);
        privacy::public(&lines.collect::<Vec<String>>().join("\n"))
    }
}

fn show_findings(ui: &mut Ui, sign: Icon, title: &str, findings: &[&Finding]) {
    if findings.is_empty() {
        return;
    }
    widgets::card(ui, |ui| {
        widgets::title(ui, sign, title, |_| {});
        for finding in findings {
            show_finding(ui, finding);
        }
    });
}

fn show_finding(ui: &mut Ui, Finding { grade, link, problem, .. }: &Finding) {
    let (word, tone) = match grade {
        Grade::Passed => ("OK", Tone::Good),
        Grade::Warning | Grade::ToDo => ("Warning", Tone::Warning),
        Grade::Skipped | Grade::Tip => ("Skipped", Tone::Quiet),
        Grade::Failed => ("Failed", Tone::Error),
    };
    let (problem, offers) = actions::split(problem);
    let (title, note) = match *link {
        "" | TONIGHT => (problem.what.clone(), problem.next_step(words::directions)),
        _ if *grade == Grade::Passed => (format!("{link}: {word}"), problem.told(words::directions)),
        _ => (format!("{link}: {word}"), words::sentence(&problem)),
    };
    widgets::finding(ui, tone, &capitalised(&title), &note, &offers);
}
