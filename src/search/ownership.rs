//! Which of the files that a search found may be written.

use std::path::Path;

use super::found::{Found, HowToLoad};
use crate::adapter::Sketch;
use crate::format::Format;
use crate::syntax::slips::mended;

impl Found {
    /// Whether one of its files may be changed: it was named, or is surely of its format. One that
    /// only looks so may be another program's. This reads the file.
    ///
    /// | Format | A file that a search found is surely ours if |
    /// |---|---|
    /// | `definition` | it has `configName` and no foreign key; or most of its keys are a definition's, among them one that only a definition has, or `configName` and a second such as `modelName` |
    /// | `agentcore` | it is an `agentcore.json`, and most of its keys are a project's |
    /// | `harness` | such a project lists it; or it is a `harness.json` with `model.modelId` or `allowedTools`, and most of its keys are a harness's |
    /// | `openclaw` | it is an `openclaw.json`; or its name starts with `openclaw`, it has keys of OpenClaw's own in `agents` or `tools`, and most of its keys are a config's |
    /// | `zhin` | it is an `agent.json` with `entry_points` or `trigger_rules`, and most of its keys are a manifest's |
    /// | `skill` | it is in a workspace or package with such a manifest, as many programs have a `SKILL.md` |
    /// | `claude` | Claude Code loads it from where it lies |
    ///
    /// A file that such a config includes is fixed with it, unless `agentdef.toml` excludes that
    /// file. A link that a search found is never written.
    pub fn may_write(&self, file: &Path, format: Format) -> bool {
        let is_named = match &self.plan {
            HowToLoad::Named(subject) => subject.source().is_some(),
            // Named files that were put together with their neighbours.
            _ => self.area.is_none(),
        };
        if is_named {
            return true;
        }
        // A link may lead out of the folder.
        if self.files.is_link(file) || !self.files.is_file(file) {
            return false;
        }
        let Ok(source) = self.files.read(file) else { return false };
        let adapter = format.adapter();
        match self.plan {
            // A folder that was named as a bundle may still have a package.json.
            HowToLoad::Named(_) if format == Format::Definition => {
                self.judge_by_keys(file, source.text(), |sketch| adapter.is_sure(sketch))
            }
            HowToLoad::Named(_) => true,
            _ if self.format.of_belongings() == Some(format) => self.has_own_main_document(),
            _ => self.judge_by_keys(file, source.text(), |sketch| adapter.is_own(sketch)),
        }
    }

    /// A main document that is surely its format's vouches for the files that belong to it.
    fn has_own_main_document(&self) -> bool {
        let mut documents = self.documents().filter(|(_, format)| *format == self.format);
        documents.any(|(file, _)| self.may_write(file, self.format))
    }

    /// A text with a slip in its syntax is judged by the keys that it will have once it is mended.
    fn judge_by_keys(&self, file: &Path, text: &str, test: impl Fn(&Sketch<'_>) -> bool) -> bool {
        let sketch = Sketch::new(&self.files, file, text);
        if sketch.is_opaque() && !sketch.name.ends_with(".md") {
            return test(&Sketch::new(&self.files, file, &mended(text, false).text));
        }
        test(&sketch)
    }
}
