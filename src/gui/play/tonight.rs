//! The card "Ready for tonight?", with a button for each thing that is not.

use std::path::PathBuf;

use eframe::egui::{Context, Ui};
use lucide_icons::Icon;

use crate::app::readiness::{self, Facts, NightCheck};
use crate::app::{Link, LinkKind, RunState};
use crate::device::Warning;
use crate::english::capitalised;
use crate::gui::actions::{self, Action, Offer};
use crate::gui::messages::Job;
use crate::gui::preferences::Preferences;
use crate::gui::theme::{BODY, Tone, bold};
use crate::gui::{widgets, words};
use crate::messages::Explain;
use crate::store::rehearsals::{self, Rehearsal};

pub(super) struct Tonight {
    /// The state folder.
    state: PathBuf,
    /// The link that was looked up last, and whether its latest rehearsal found a proof.
    recalled: Option<(Link, Option<bool>)>,
    has_tried_staying_awake: bool,
    staying_awake: Job<Option<Warning>>,
    sleep: Option<Warning>,
}

/// Which of the card's buttons can be used just now.
pub(super) struct Buttons<'a> {
    /// Whether a board is in view, and nothing is being played.
    pub(super) can_test: bool,
    pub(super) can_connect: bool,
    pub(super) can_speed_up: bool,
    /// What the player should know before they speed it up.
    pub(super) about_speeding_up: &'a str,
}

impl Tonight {
    pub(super) fn new(state: PathBuf) -> Self {
        Self { state, recalled: None, has_tried_staying_awake: false, staying_awake: Job::default(), sleep: None }
    }

    /// For when a run or a check may have found something new.
    pub(super) fn look_again(&mut self) {
        self.recalled = None;
        if self.sleep.is_some() {
            self.has_tried_staying_awake = false;
        }
    }

    /// `run` is the one that is going on, if any.
    pub(super) fn checks(
        &mut self,
        context: &Context,
        link: Option<&Link>,
        run: Option<&RunState>,
        preferences: &Preferences,
    ) -> [NightCheck; 5] {
        let settings = &preferences.settings;
        if settings.keep_awake && !self.has_tried_staying_awake {
            self.has_tried_staying_awake = true;
            let settings = settings.clone();
            self.staying_awake.start(context, move || readiness::try_staying_awake(&settings, LinkKind::Window));
        }
        if let Some(sleep) = self.staying_awake.take() {
            self.sleep = sleep;
        }
        let rehearsed = run.and_then(|run| Rehearsal::from(run.rehearsed?).has_proof());
        let facts = Facts {
            can_prove_claim: rehearsed.or_else(|| self.recall(link?)),
            steps: preferences.way.steps.all().len(),
            sleep: self.sleep.clone(),
            link: link.map(|link| link.kind),
        };
        readiness::checks(facts, settings)
    }

    fn recall(&mut self, link: &Link) -> Option<bool> {
        self.recalled.take_if(|(earlier, _)| earlier != link);
        let look_up = || (link.clone(), rehearsals::recall(&self.state, &link.to_string()).has_proof());
        let (_, has_proof) = self.recalled.get_or_insert_with(look_up);
        *has_proof
    }
}

pub(super) fn show(ui: &mut Ui, checks: &[NightCheck], buttons: &Buttons<'_>) {
    widgets::card(ui, |ui| {
        let (answer, tone) = match checks.iter().filter(|check| check.is_risk()).count() {
            0 => ("Yes".to_owned(), Tone::Good),
            risks => (format!("Not yet: {risks} to do"), Tone::Warning),
        };
        widgets::title(ui, Icon::Moon, "Ready for tonight?", |ui| {
            ui.label(bold(answer, BODY).color(tone.colour(ui)));
        });
        for check in checks {
            show_check(ui, check, buttons);
        }
    });
}

fn show_check(ui: &mut Ui, check: &NightCheck, buttons: &Buttons<'_>) {
    let mut problem = check.problem();
    let own_offer = match check {
        // Its own fix only silences the warning.
        NightCheck::CannotStayAwake(_) => Some(Offer { label: "Try again", action: Action::KeepAwake }),
        _ => problem.fixes.iter().find_map(|(_, fix)| Offer::for_speed(fix)),
    };
    if own_offer.is_some() {
        problem.fixes.clear();
    }
    let (problem, mut offers) = actions::split(&problem);
    offers.extend(own_offer);
    offers.retain(|offer| match offer.action {
        Action::TestClaim => buttons.can_test,
        Action::Connect => buttons.can_connect,
        Action::SpeedUp => buttons.can_speed_up,
        _ => true,
    });
    let mut note = if check.is_met() { String::new() } else { problem.next_step(words::directions) };
    if offers.iter().any(|offer| offer.action == Action::SpeedUp) {
        note = format!("{note} {}", buttons.about_speeding_up);
    }
    let tone = match (check.is_met(), check.is_risk()) {
        (true, _) => Tone::Good,
        (false, true) => Tone::Warning,
        (false, false) => Tone::Quiet,
    };
    widgets::finding(ui, tone, &capitalised(&problem.what), note.trim(), &offers);
}
