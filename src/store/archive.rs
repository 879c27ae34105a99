//! The zip file of a bug report.

use std::fs::File;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use chrono::{Datelike, Local, Timelike};
use image::ImageFormat;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{StoreError, files, pictures, privacy};
use crate::imaging::Frame;

/// The zip's comment, by which an earlier report is known.
const MARK: &str = "arrowbot report";

pub(crate) struct Archive {
    path: PathBuf,
    files: Vec<(String, Vec<u8>)>,
}

impl Archive {
    /// It fails if there is a file at that path, unless that is empty or an earlier report.
    pub(crate) fn to_replace(path: &Path) -> Result<Self, StoreError> {
        let is_report = || ZipArchive::new(File::open(path)?).map(|zip| zip.comment() == MARK.as_bytes());
        if path.metadata().is_ok_and(|file| file.len() > 0) && !is_report().unwrap_or(false) {
            return Err(StoreError::NotAReport(path.to_owned()));
        }
        Ok(Self { path: path.to_owned(), files: Vec::new() })
    }

    /// The player's name and their phones' serials are taken out of it.
    pub(crate) fn add_text(&mut self, name: &str, text: &str) {
        self.add(name, text.split_inclusive('\n').map(privacy::public).collect::<String>().into_bytes());
    }

    pub(crate) fn add_frame(&mut self, name: &str, frame: &Frame) {
        self.add(name, pictures::encode(frame.image().clone(), ImageFormat::Png).expect("any frame can be a PNG"));
    }

    pub(crate) fn add(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.push((name.to_owned(), bytes));
    }

    pub(crate) fn save(&self) -> Result<(), StoreError> {
        files::write_with_folder(&self.path, &self.packed().map_err(|error| StoreError::unwritable(&self.path, error))?)
    }

    fn packed(&self) -> io::Result<Vec<u8>> {
        let now = Local::now();
        let [month, day, hour, minute] = [now.month(), now.day(), now.hour(), now.minute()].map(|part| part as u8);
        let date =
            zip::DateTime::from_date_and_time(now.year() as u16, month, day, hour, minute, 0).unwrap_or_default();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(MARK)?;
        for (name, bytes) in &self.files {
            zip.start_file(name, SimpleFileOptions::default().last_modified_time(date))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
