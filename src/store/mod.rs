//! Everything that is kept in files: settings, profiles, taught steps, pictures, the pace, the ledger, the history,
//! the log and reports.

pub(crate) mod archive;
mod error;
pub(crate) mod files;
pub(crate) mod frames;
pub(crate) mod history;
pub(crate) mod ledger;
pub(crate) mod locks;
pub(crate) mod log_file;
pub(crate) mod pace;
pub(crate) mod pictures;
pub(crate) mod privacy;
pub(crate) mod profiles;
pub(crate) mod quantities;
pub(crate) mod rehearsals;
pub(crate) mod settings;
pub(crate) mod settings_file;
pub(crate) mod taught;
mod toml_file;
#[cfg(feature = "gui")]
pub(crate) mod window;

pub(crate) use error::{FileKind, StoreError};
pub(crate) use toml_file::TomlError;
