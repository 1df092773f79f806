//! Editing a config, which may be invalid already and may lie in several files.

use std::path::Path;

use crate::adapter::Editable;
use crate::fs::{Files, Source, Sources};
use crate::openclaw::{Config, text};
use crate::problem::Error;
use crate::read::json;

impl Editable for Config {
    fn problems_of(text: &str) -> crate::problem::Report {
        Self::check_text_for(text, crate::openclaw::Release::NEWEST)
    }

    fn standard_text(&self) -> String {
        self.to_json_pretty() + "\n"
    }

    fn text_like(&self, original: &str) -> Result<String, Error> {
        self.to_json_like(original)
    }

    fn from_serialized(text: &str) -> Result<Self, Error> {
        json::from_str(text)
    }

    fn into_edit_of(self, saved: Option<&Self>) -> Result<Self, Error> {
        self.check_no_worse_than(saved)?;
        Ok(self.merged_like(saved))
    }

    fn open(path: &Path) -> Result<(Self, Sources), Error> {
        Self::from_file(&Files::Disk, path, &Source::from_path(path)?)
    }

    fn rewrite(&self, saved: &Self, path: &Path, mut texts: Sources) -> Result<Sources, Error> {
        self.check_no_worse_than(Some(saved))?;
        if texts.len() > 1 {
            return text::rewrite_files(path, texts, &self.to_tree()?);
        }
        texts[0] = texts[0].with_text(self.to_json_like(texts[0].text())?);
        Ok(texts)
    }
}
