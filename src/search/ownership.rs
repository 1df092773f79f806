//! Which of the files that a search found may be written.

use std::path::Path;

use super::found::{Found, Plan};
use crate::format::Format;
use crate::fs::Source;

impl Found {
    /// Whether one of its files may be changed: it was named, or is surely of its format. One that
    /// only looks so may be another program's. This reads the file.
    pub fn may_write(&self, file: &Path, format: Format) -> bool {
        let is_named = match &self.plan {
            Plan::Named(subject) => subject.source().is_some(),
            // Named files that were put together with their neighbours.
            _ => self.area.is_none(),
        };
        if is_named {
            return true;
        }
        // A link may lead out of the folder.
        if file.is_symlink() || !file.is_file() {
            return false;
        }
        let Ok(source) = Source::from_path(file) else { return false };
        match (&self.plan, format) {
            // A folder that was named as a bundle may still have a package.json.
            (Plan::Named(_), Format::Definition) => format.may_own(file, source.text()),
            (Plan::Named(_), _) => true,
            (_, Format::Skill) if self.format == Format::Zhin => self.has_own(Format::Zhin),
            (_, Format::Harness) if self.format == Format::AgentCore => self.has_own(self.format),
            _ => format.surely_owns(file, source.text()),
        }
    }

    /// Whether a main document that is surely its format's vouches for the files that belong to it.
    fn has_own(&self, format: Format) -> bool {
        let mut documents = self.documents().filter(|(_, own)| *own == format);
        documents.any(|(file, _)| self.may_write(file, format))
    }
}
