//! Why a file could not be read or written. A `cause` is what the system said.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::TomlError;
use crate::device::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Settings,
    Profile,
    Step,
    Ledger,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StoreError {
    NoHome,
    Unreadable {
        kind: FileKind,
        path: PathBuf,
        cause: String,
    },
    Invalid {
        kind: FileKind,
        path: PathBuf,
        fault: TomlError,
    },
    OtherVersion {
        kind: FileKind,
        path: PathBuf,
        version: String,
    },
    /// The settings name this key both for pausing and for stopping.
    SameKeys(Key),
    /// The file would be written back with other letters than it has.
    UnknownEncoding(PathBuf),
    /// The name cannot go into a file, as it is not Unicode.
    UnwritableName(PathBuf),
    Unwritable {
        path: PathBuf,
        cause: String,
    },
    ReportTooLarge,
    /// A bug report would replace this file, which is not an earlier one.
    NotAReport(PathBuf),
    HistoryNotKept(Box<Self>),
    LedgerLocked(PathBuf),
    /// Play keeps trying to write the ledger, so it is final only once play has ended.
    StarsNotNoted {
        cause: Box<Self>,
        is_final: bool,
    },
}

impl StoreError {
    pub(super) fn unreadable(kind: FileKind, path: &Path, cause: impl Display) -> Self {
        Self::Unreadable { kind, path: path.to_owned(), cause: cause.to_string() }
    }

    pub(super) fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::Unwritable { path: path.to_owned(), cause: cause.to_string() }
    }
}
