//! The ways in which a player names a file or hands in a picture: a dialog, a drop or a paste. And the way back to a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{Button, ColorImage, Context, Event, Id, Key, Label, RichText, TextEdit, Ui, ViewportCommand};
use image::RgbImage;

use super::messages::Job;
use super::{widgets, words};
use crate::imaging::Frame;
use crate::store::files::pasted_path;
use crate::store::pictures;

/// Nobody cancels a dialog this quickly, so none has shown, as on a Linux with no portal and no zenity.
const NEVER_SHOWN_WITHIN: Duration = Duration::from_millis(400);
const PICTURE_ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "bmp"];

/// A picture that has been handed in, and not decoded yet.
pub(super) enum HandedIn {
    File(PathBuf),
    Pasted(Arc<ColorImage>),
}

impl HandedIn {
    /// What has been dropped on the window or pasted into it just now.
    pub(super) fn now(context: &Context) -> Option<Self> {
        let is_typing = context.text_edit_focused();
        let pasted = |event: &Event| match event {
            Event::PasteImage(image) => Some(Self::Pasted(image.clone())),
            // A file manager copies a file's name.
            Event::Paste(text) if !is_typing => Some(pasted_path(text)).filter(|path| path.is_file()).map(Self::File),
            _ => None,
        };
        context.input(|input| {
            let dropped = input.raw.dropped_files.first().map(|file| Self::File(file.path().to_owned()));
            dropped.or_else(|| input.events.iter().find_map(pasted))
        })
    }

    pub(super) fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub(super) fn decode(&self) -> Result<(Frame, RgbImage), String> {
        match self {
            Self::File(path) => pictures::open(path)
                .map(|picture| (picture.frame(), picture.into_rgb()))
                .map_err(|error| words::sentence(&error)),
            Self::Pasted(image) => {
                let [width, height] = image.resolution().map(|length| length as u32);
                let bytes = image.pixels().iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).collect();
                let colours = RgbImage::from_raw(width, height, bytes);
                let decoded = colours.and_then(|colours| Some((Frame::from_rgb(width, height, &colours)?, colours)));
                decoded.ok_or_else(|| "The pasted picture is empty. Copy it again.".to_owned())
            }
        }
    }
}

pub(super) enum FileKind {
    Picture,
    AnyFile,
    PlaceToSave { suggestion: PathBuf },
}

impl FileKind {
    fn suggestion(&self) -> String {
        if let Self::PlaceToSave { suggestion } = self { suggestion.display().to_string() } else { String::new() }
    }
}

/// Marks a context that is shown on a desktop. One that is only drawn in memory has nowhere to open a dialog.
#[derive(Clone)]
struct Desktop;

pub(super) fn allow_dialogs(context: &Context) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Desktop));
}

/// The system's dialog for a file, or a field to type its name in where there is none.
#[derive(Default)]
pub(super) struct Chooser {
    /// The error is the text that the field begins with.
    dialog: Job<Result<Option<PathBuf>, String>>,
    typed: Option<String>,
    /// A dialog would ask before it replaced a file. The field takes only a new name.
    needs_free_name: bool,
}

impl Chooser {
    /// Only a click on it asks what is wanted.
    pub(super) fn button(&mut self, ui: &mut Ui, label: &str, wanted: impl FnOnce() -> FileKind) {
        if ui.add_enabled(!self.dialog.is_under_way(), Button::new(label)).clicked() {
            let wanted = wanted();
            self.needs_free_name = matches!(wanted, FileKind::PlaceToSave { .. });
            let has_desktop = ui.data(|data| data.get_temp::<Desktop>(Id::NULL)).is_some();
            self.dialog.start(ui.ctx(), move || if has_desktop { ask(&wanted) } else { Err(wanted.suggestion()) });
        }
    }

    /// Shows the field, if it is needed.
    pub(super) fn chosen(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let answer = self.dialog.take();
        let is_new = matches!(answer, Some(Err(_)));
        match answer {
            Some(Ok(path)) => return path,
            Some(Err(suggestion)) => self.typed = Some(suggestion),
            None => {}
        }
        let text = self.typed.as_mut()?;
        widgets::small(ui, "This desktop has no file dialog. Type the file's name, and press Enter.");
        let field = ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).accessible_name("File name");
        if is_new {
            field.request_focus();
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if self.needs_free_name && pasted_path(text).exists() {
            widgets::failure(ui, "There is a file of that name already. Give it another.");
            return None;
        }
        self.typed.take_if(|_| is_entered).filter(|text| !text.trim().is_empty()).map(|text| pasted_path(&text))
    }
}

fn ask(wanted: &FileKind) -> Result<Option<PathBuf>, String> {
    let (began, dialog) = (Instant::now(), rfd::FileDialog::new());
    let chosen = match wanted {
        FileKind::Picture => dialog.add_filter("Pictures", &PICTURE_ENDINGS).pick_file(),
        FileKind::AnyFile => dialog.pick_file(),
        FileKind::PlaceToSave { suggestion } => dialog
            .add_filter("PNG", &["png"])
            .set_directory(suggestion.parent().unwrap_or(Path::new("")))
            .set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy())
            .save_file(),
    };
    if chosen.is_none() && began.elapsed() < NEVER_SHOWN_WITHIN { Err(wanted.suggestion()) } else { Ok(chosen) }
}

/// Says whether it was clicked. The picture then comes as from Ctrl-V.
pub(super) fn paste_button(ui: &mut Ui) -> bool {
    let is_clicked = ui.button("Paste").clicked();
    if is_clicked {
        ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
    }
    is_clicked
}

pub(super) const NOTHING_PASTED: &str = "There is no picture to paste. Copy a screenshot first.";

/// A path that can be copied, with a button that shows it in the file manager.
#[derive(Default)]
pub(super) struct FolderButton {
    /// Whether the file manager has opened.
    opening: Job<bool>,
    has_failed: bool,
}

impl FolderButton {
    /// `folder` is the path itself, or holds it.
    pub(super) fn show(&mut self, ui: &mut Ui, path: &Path, folder: &Path) {
        ui.add(Label::new(RichText::new(path.display().to_string()).small()).selectable(true));
        if ui.button("Open its folder").clicked() {
            let folder = folder.to_owned();
            self.opening.start(ui.ctx(), move || open::that(folder).is_ok());
        }
        self.has_failed = self.opening.take().map_or(self.has_failed, |has_opened| !has_opened);
        if self.has_failed {
            widgets::failure(ui, "No file manager has opened. Copy the path above.");
        }
    }
}
