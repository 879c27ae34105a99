//! What goes wrong with a file.

use std::fmt::{self, Display, Formatter};
use std::io::ErrorKind;

use crate::imaging::DecodeError;
use crate::messages::Explain;
use crate::problem::{Fix, Problem};
use crate::store::pictures::PictureError;
use crate::store::{FileKind, StoreError, TomlError};

const CHECK_NAME: &str = "Check the name and the folder.";

impl Explain for StoreError {
    fn problem(&self) -> Problem {
        match self {
            Self::NoHome => Problem::new("you have no home folder for arrowbot's files", "Set HOME to one.")
                .with_fix("For the settings alone,", Fix::NameSettingsFile),
            Self::Unreadable { kind, path, cause } => or_without(
                *kind,
                Problem::new(format!("cannot read the {kind} {}: {cause}", path.display()), CHECK_NAME),
            ),
            Self::Invalid { kind, path, fault: TomlError { line, message } } => {
                let number = line.as_ref().map(|(number, _)| format!(" line {number}:")).unwrap_or_default();
                let what = format!("in the {kind} {}:{number} {message}", path.display());
                let problem = Problem::fact(what).with_details(line.iter().map(|(_, text)| format!("    {text}")));
                // The message may quote the line's value.
                or_without(*kind, problem.with_private(format!(": {message}")))
            }
            Self::OtherVersion { kind, path, version } => Problem::new(
                format!("this arrowbot cannot read the {kind} {}, of version {version}", path.display()),
                "Update arrowbot, or move that file away.",
            ),
            Self::SameKeys(key) => {
                Problem::new(format!("the keys to pause and to stop are both {key}"), "Give one of them another key.")
                    .with_fix("Or", Fix::Set("pause_key", "none"))
            }
            Self::UnknownEncoding(path) => Problem::new(
                format!("cannot change {}, since it is not in a known encoding", path.display()),
                "Save it as UTF-8, or change it yourself.",
            ),
            Self::UnwritableName(path) => Problem::new(
                format!("the name {} has a character that the settings cannot hold", path.display()),
                "Rename the file.",
            ),
            Self::Unwritable { path, cause } => Problem::new(
                format!("cannot write {}: {cause}", path.display()),
                "Check that its folder exists, takes files and has room.",
            ),
            Self::ReportTooLarge => {
                Problem::new("the last frames were not saved", "One alone is larger than reports may be.")
                    .with_fix("To allow more,", Fix::Set("report_megabytes", "100"))
            }
            Self::NotAReport(path) => Problem::new(
                format!("{} is there already, and is no earlier report", path.display()),
                "Give the report another name.",
            ),
            Self::HistoryNotKept(cause) => cause.problem().after("this run's history could not be kept:"),
            Self::LedgerLocked(path) => {
                Problem::new(format!("another arrowbot keeps {} locked", path.display()), "Stop that one.")
            }
            Self::StarsNotNoted { cause, is_final } => {
                let cause = cause.problem().after("the stars could not be noted:");
                let outcome = if *is_final {
                    "Your totals will lack some of this run."
                } else {
                    "Play goes on, and they are noted if that is mended before it ends."
                };
                Problem { advice: format!("{} {outcome}", cause.advice), ..cause }
            }
        }
    }
}

/// Adds how to do without the file, where play can.
fn or_without(kind: FileKind, problem: Problem) -> Problem {
    match kind {
        FileKind::Profile => problem.with_fix("To do without it,", Fix::Set("profile", "none")),
        FileKind::Step => {
            Problem { advice: "Remove that step, and teach it again. The others still work.".to_owned(), ..problem }
        }
        FileKind::Settings | FileKind::Ledger => problem,
    }
}

impl Display for FileKind {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Settings => "settings",
            Self::Profile => "profile",
            Self::Step => "taught step",
            Self::Ledger => "ledger",
        })
    }
}

impl Explain for PictureError {
    fn problem(&self) -> Problem {
        self.cause.problem().after(format!("cannot read {}:", self.name))
    }
}

impl Display for PictureError {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        self.problem().fmt(formatter)
    }
}

impl Explain for DecodeError {
    fn problem(&self) -> Problem {
        match self {
            Self::Io(error) => match error.kind() {
                ErrorKind::NotFound => Problem::new("there is no such file", CHECK_NAME),
                ErrorKind::IsADirectory => Problem::new("it is a folder", CHECK_NAME),
                ErrorKind::OutOfMemory => Self::TooLittleMemory.problem(),
                ErrorKind::PermissionDenied => Problem::new("you may not open it", CHECK_NAME),
                _ => Problem::new(error, CHECK_NAME),
            },
            Self::Empty => Problem::new("it is empty", "Save the screenshot again."),
            Self::Heic => Problem::new(
                "it is a HEIC picture",
                "Convert it to JPEG or PNG first. On Windows, open it in Photos and choose Save as. On a Mac, use Preview's \
                 File, Export. On an iPhone, use the Convert Image action of Shortcuts.",
            ),
            Self::ApplePng => Problem::new(
                "it is Apple's own kind of PNG (CgBI), which only Apple's programs open",
                "Export it as PNG or JPEG, with Preview on a Mac or the Convert Image action of Shortcuts on an iPhone.",
            ),
            Self::TooLittleMemory => {
                Problem::new("there is too little free memory for it", "Close other programs, or crop or shrink it.")
            }
            Self::OtherFormat => {
                Problem::new("it is not a PNG, JPEG, WebP or BMP picture", "Save the screenshot as one of those.")
            }
            Self::TooLarge(width, height) => Problem::new(
                format!("it is {width}×{height} pixels, over the limit of 65 megapixels"),
                "Crop or shrink it.",
            ),
            Self::Damaged => Problem::new("it is cut short or damaged", "Save or copy it again."),
            Self::SavedAsText => Problem::new(
                "it was saved as text, as PowerShell's `>` does, and that cannot be undone",
                "Take it again with `adb shell screencap -p /sdcard/shot.png` and then `adb pull /sdcard/shot.png`.",
            ),
        }
    }
}
