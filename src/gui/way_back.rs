//! The page on which the player teaches the way back into the puzzle, tries it, and removes its steps.

mod walk;

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Align, Button, Context, CursorIcon, Layout, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use image::DynamicImage;
use lucide_icons::Icon;
use walk::Walk;

use super::picture::{Canvas, PictureView, Shown};
use super::preferences::Preferences;
use super::room::{Panes, Room};
use super::run::{BETWEEN_PICTURES, Run};
use super::targets::Targets;
use super::theme::{self, Tone};
use super::{widgets, words};
use crate::app::history::length;
use crate::app::teaching::Taught;
use crate::app::{self, LiveFrame, Options, Outcome, Patience, Request, RunState, Target};
use crate::bot::{Ending, Limits};
use crate::imaging::Pixel;
use crate::messages::TEACH_NOTHING_COSTLY;
use crate::vision::taught::{Recognition, TaughtStep};

const LOWEST_PICTURE: f32 = 360.0;
/// Two lines above the picture, and room below it for a note.
const INSTRUCTION_HEIGHT: f32 = 36.0;
const NOTE_HEIGHT: f32 = 56.0;
const CLICK_THE_BUTTON: &str = "Click the button that leads on to the puzzle. arrowbot saves that step, and taps it.";
const THUMBNAIL: [f32; 2] = [170.0, 36.0];

#[derive(Default)]
pub(super) struct WayBackPage {
    walk: Option<Walk>,
    /// A run that only follows the steps.
    pub(super) trial: Option<Run>,
    /// Whether the walk has come to a board, so that the way can be tried next.
    has_reached_board: bool,
    was_at_board: bool,
    /// The step that was saved last, which one click takes back.
    latest: Option<u32>,
    /// How the latest thing went that the player asked for.
    note: Option<Result<String, String>>,
    view: PictureView,
    /// Where the page ends in this pass.
    bottom: f32,
    heights: Option<Heights>,
    thumbnails: Vec<(TaughtStep, Shown, PictureView)>,
}

struct Heights {
    window: f32,
    picture: f32,
}

impl WayBackPage {
    /// The game that it holds, if any.
    pub(super) fn target(&self) -> Option<&Target> {
        self.walk.as_ref().map(|walk| &walk.target).or(self.trial.as_ref().map(|trial| &trial.state.target))
    }

    /// Lets go of the game, for when the page is left or a run starts.
    pub(super) fn leave(&mut self) {
        *self = Self::default();
    }

    pub(super) fn catch_up(&mut self) {
        if let Some(failure) = self.walk.as_mut().and_then(Walk::catch_up) {
            self.note = Some(Err(failure));
        }
        if let Some(trial) = &mut self.trial
            && let Some(outcome) = trial.catch_up()
        {
            self.note = Some(verdict(&outcome, &trial.state));
            self.trial = None;
        }
    }

    /// `run` is the one that is playing, if any. Says whether a step has been taught on the screen that it waits at.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        room: &Room,
        run: Option<&Run>,
        targets: &mut Targets,
        preferences: &mut Preferences,
    ) -> bool {
        self.bottom = room.below(ui) + ui.cursor().top();
        Panes::show(ui, |panes| {
            let ui = panes.left();
            let mut is_taught_in_run = false;
            if let Some(run) = run {
                is_taught_in_run = self.show_run(ui, run, preferences).is_some_and(|taught| taught.rival.is_none());
            } else if self.trial.is_some() {
                self.show_trial(ui);
            } else if self.walk.is_some() {
                self.show_walk(ui, preferences);
            } else {
                targets.show(ui);
                widgets::card(ui, |ui| self.show_start(ui, targets, preferences));
            }
            // They come last, so that the picture stays where the player is aiming.
            if let Some(note) = &self.note {
                widgets::outcome(panes.right(), note);
            }
            self.show_steps(panes.right(), preferences);
            is_taught_in_run
        })
    }

    fn show_start(&mut self, ui: &mut Ui, targets: &Targets, preferences: &Preferences) {
        ui.label(
            "Show arrowbot once where to tap on each screen that leads to the puzzle. It then finds its own way back after \
             a crash, a restart or a story chapter.",
        );
        warn_of_costs(ui);
        if targets.list.current().is_none() && targets.list.all().count() > 0 {
            widgets::small(ui, "If the game is on a phone or emulator above, click that first.");
        }
        let (target, can_start) = (targets.list.target(), preferences.fault.is_none());
        ui.horizontal(|ui| {
            if ui.add_enabled(can_start, widgets::main_button("Teach the way back")).clicked() {
                self.leave();
                self.walk = Some(Walk::start(ui.ctx(), target.clone(), preferences));
            }
            if ui.add_enabled(can_start && !preferences.way.steps.all().is_empty(), Button::new("Try it")).clicked() {
                self.start_trial(ui.ctx(), target, preferences);
            }
        });
    }

    fn show_run(&mut self, ui: &mut Ui, run: &Run, preferences: &mut Preferences) -> Option<Taught> {
        let Some(live) = run.unknown_screen() else {
            widgets::notice(ui, Tone::Info, "To teach the whole way, press Stop first.", |_| {});
            return None;
        };
        instruct(ui, CLICK_THE_BUTTON);
        let tap = self.show_clickable(ui, live, Recognition::Nothing)?;
        let taught = self.teach(live, tap, preferences)?;
        run.controls.on_taught();
        Some(taught)
    }

    fn show_walk(&mut self, ui: &mut Ui, preferences: &mut Preferences) {
        let Some(walk) = &self.walk else { return };
        let (target, is_tapping) = (walk.target.clone(), walk.is_tapping);
        let (live, steps) = match walk.seen.clone() {
            Ok(seen) => seen,
            Err(reason) => {
                widgets::notice(ui, Tone::Quiet, &reason, |_| {});
                return;
            }
        };
        let (shows_board, has_steps) = (live.outcome.is_ok(), !preferences.way.steps.all().is_empty());
        self.has_reached_board |= shows_board && walk.has_tapped;
        if self.was_at_board != shows_board {
            self.was_at_board = shows_board;
            self.note.take_if(|note| note.is_err());
        }
        let instruction = match steps {
            _ if is_tapping => "Tapping it. Please let go of the mouse.".to_owned(),
            _ if shows_board && self.has_reached_board => {
                "That is the whole way. To try it, close the game again.".to_owned()
            }
            _ if shows_board => "First close the game, so that its icon shows, as it would after a crash.".to_owned(),
            Recognition::Step(_) if self.has_reached_board => "arrowbot knows this screen. Press Try it.".to_owned(),
            Recognition::Step(step) => format!("This is step {}. Click it to go on.", step.number),
            _ => CLICK_THE_BUTTON.to_owned(),
        };
        instruct(ui, &instruction);
        let can_try = has_steps && !shows_board;
        ui.horizontal(|ui| {
            let button =
                if can_try && self.has_reached_board { widgets::main_button("Try it") } else { Button::new("Try it") };
            if ui.add_enabled(can_try, button).clicked() {
                self.start_trial(ui.ctx(), target, preferences);
            }
            if let Some(number) = self.latest
                && ui.button(format!("Undo step {number}")).clicked()
            {
                self.remove(number, preferences);
            }
        });
        if let Some(tap) = self.show_clickable(ui, &live, steps)
            && !is_tapping
            && let Some(taught) = self.teach(&live, tap, preferences)
            && let Some(walk) = &mut self.walk
        {
            walk.tap(taught.step);
        }
    }

    fn start_trial(&mut self, context: &Context, target: Target, preferences: &Preferences) {
        self.leave();
        let settings = preferences.settings.clone();
        let options = Options {
            only_returns: true,
            return_after: Duration::ZERO,
            limits: Limits::default(),
            show_every: Some(BETWEEN_PICTURES),
            ..Options::from(&settings)
        };
        let patience = Patience::Wait { at_most: None };
        // A trial records nothing, so it needs no folder.
        let request = Request { target, patience, settings, options, ledger: None, state: Default::default() };
        let game = preferences.new_game();
        self.trial = Some(Run::start(context, BETWEEN_PICTURES, |front_end| app::play(game, request, front_end)));
    }

    fn show_trial(&mut self, ui: &mut Ui) {
        let Some(trial) = &self.trial else { return };
        match trial.state.trouble().filter(|wait| !wait.is_returning()) {
            Some(wait) => widgets::notice(ui, Tone::Warning, &words::sentence(&wait.problem), |_| {}),
            None => widgets::notice(ui, Tone::Info, "Trying it. Please leave the game and the mouse alone.", |_| {}),
        }
        if ui.button("Stop trying").clicked() {
            trial.controls.stop();
        }
        if let Some(live) = trial.state.live.clone() {
            self.show_picture(ui, live);
        }
    }

    /// It takes what is left of the page, and keeps that height while the status bar below grows and shrinks.
    fn show_picture(&mut self, ui: &mut Ui, live: Arc<LiveFrame>) -> Canvas {
        let window = ui.ctx().content_rect().height();
        self.heights.take_if(|heights| heights.window != window);
        let picture = (self.bottom - ui.cursor().top() - NOTE_HEIGHT).max(LOWEST_PICTURE);
        let height = self.heights.get_or_insert(Heights { window, picture }).picture;
        self.view.show(ui, Shown::Whole(live), height)
    }

    /// Returns the place that was clicked.
    fn show_clickable(&mut self, ui: &mut Ui, live: &Arc<LiveFrame>, steps: Recognition) -> Option<Pixel> {
        let canvas = self.show_picture(ui, live.clone());
        if let Recognition::Step(step) = steps {
            let outline = canvas.rect_of(step.landmark).expand(4.0);
            canvas.painter.rect_stroke(outline, theme::CORNER, (2.0, Tone::Good.colour(ui)), StrokeKind::Outside);
        }
        let response = ui.allocate_rect(canvas.rect, Sense::CLICK).on_hover_cursor(CursorIcon::Crosshair);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The game's screen"));
        // The second half of a double click would teach the same place on the next screen.
        if !response.clicked() || response.double_clicked() {
            return None;
        }
        Some(canvas.pixel(response.interact_pointer_pos()?))
    }

    fn teach(&mut self, live: &LiveFrame, tap: Pixel, preferences: &mut Preferences) -> Option<Taught> {
        let outcome = preferences.way.teach(&live.frame, tap, &preferences.game);
        self.note = Some(match &outcome {
            Ok(taught) if taught.rival.is_none() => Ok(words::sentence(taught)),
            Ok(taught) => Err(words::sentence(taught)),
            Err(error) => Err(words::sentence(error)),
        });
        let taught = outcome.ok()?;
        if !taught.was_known {
            self.latest = Some(taught.step.number);
        }
        Some(taught)
    }

    fn show_steps(&mut self, ui: &mut Ui, preferences: &mut Preferences) {
        let steps = preferences.way.steps.all();
        if !self.thumbnails.iter().map(|(step, ..)| step).eq(steps.iter()) {
            let colours = |step: &TaughtStep| DynamicImage::from(step.record.picture.image().clone()).into_rgb8();
            let thumbnail =
                |step: &TaughtStep| (step.clone(), Shown::Colours(colours(step).into()), PictureView::default());
            self.thumbnails = steps.iter().map(thumbnail).collect();
        }
        let mut unwanted = None;
        widgets::card(ui, |ui| {
            widgets::title(ui, Icon::Footprints, "Taught steps", |_| {});
            if steps.is_empty() {
                ui.weak("None yet.");
            }
            for (step, picture, view) in &mut self.thumbnails {
                ui.horizontal(|ui| {
                    let (rect, _) = ui.allocate_exact_size(vec2(THUMBNAIL[0], THUMBNAIL[1]), Sense::hover());
                    ui.painter().rect_filled(rect, theme::CORNER, ui.visuals().panel_fill);
                    view.paint(ui, picture.clone(), rect);
                    ui.label(format!("Step {}", step.number));
                    if ui.with_layout(Layout::right_to_left(Align::Center), |ui| remove_button(ui, step.number)).inner {
                        unwanted = Some(step.number);
                    }
                });
            }
        });
        for (number, error) in &preferences.way.damaged {
            widgets::notice(ui, Tone::Error, &words::sentence(error), |ui| {
                if number.is_some_and(|number| remove_button(ui, number)) {
                    unwanted = *number;
                }
            });
        }
        if let Some(number) = unwanted {
            self.remove(number, preferences);
        }
    }

    fn remove(&mut self, number: u32, preferences: &mut Preferences) {
        let outcome = preferences.way.forget(number).map_err(|error| words::sentence(&error));
        self.note = Some(outcome.map(|()| format!("Removed step {number}.")));
        self.latest = None;
    }
}

fn instruct(ui: &mut Ui, text: &str) {
    ui.scope(|ui| {
        ui.set_min_height(INSTRUCTION_HEIGHT);
        ui.label(text);
    });
    warn_of_costs(ui);
}

fn warn_of_costs(ui: &mut Ui) {
    widgets::beside(ui, |ui| {
        widgets::icon(ui, Tone::Warning.icon(), theme::BODY, Tone::Warning.colour(ui));
        widgets::small(ui, TEACH_NOTHING_COSTLY);
    });
}

/// Says whether it was clicked.
fn remove_button(ui: &mut Ui, number: u32) -> bool {
    let button = ui.button("Remove").accessible_name(format!("Remove step {number}"));
    // The next step's button takes this one's place, and must not get the second half of a double click.
    button.clicked() && !button.double_clicked()
}

fn verdict(outcome: &Outcome, trial: &RunState) -> Result<String, String> {
    match (outcome.as_ref().map(|finished| &finished.ending), trial.returned_after) {
        (_, Some(after)) => Ok(format!("It works: arrowbot found the way back, after {}.", length(after))),
        (Ok(Ending::DryRun), None) => Err("The puzzle is open already. Close the game, and try again.".to_owned()),
        (Ok(Ending::Interrupted), None) => Ok("You stopped it before it came to a board.".to_owned()),
        (Ok(ending), None) => Err(words::sentence(ending)),
        (Err(error), None) => Err(words::sentence(error)),
    }
}
