//! A skill from and to the text of its file.

use std::path::Path;
use std::str::FromStr;

use super::reading::{SkillReader, check_name};
use super::{FILE_NAME, Frontmatter, Skill, fence};
use crate::fs::{self, Files, Source};
use crate::problem::{Code, Error, Examined, Problem, Report};
use crate::read::json;
use crate::syntax::yaml::js_yaml;
use crate::value::Tree;
use crate::zhin::Id;
use crate::zhin::leniency::{self, Saved};

impl Skill {
    /// Reads the text of a `SKILL.md`. Frontmatter that Zhin would miss or refuse by a slip, such
    /// as a blank first line, is read as it was meant; [`check_markdown`](Self::check_markdown)
    /// reports it.
    ///
    /// # Errors
    ///
    /// Every fault, with its line and column in the Markdown.
    pub fn from_markdown(text: &str) -> Result<Self, Error> {
        Self::read_in(text, None)
    }

    /// Reads a file.
    ///
    /// # Errors
    ///
    /// As [`from_reader`](Self::from_reader), or if the file is a `SKILL.md` whose `name` is not
    /// that of its folder. Each problem names the file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let source = Source::from_path(path)?;
        Self::read_in(source.text(), folder_of(&Files::Disk, path).as_deref())
            .map_err(|e| e.in_file(path))
    }

    /// The errors and warnings of a text whose folder is not known, with locations.
    pub fn check_markdown(text: &str) -> Report {
        leniency::judged(Self::examine(text, Saved::of_text(text), None).report)
    }

    /// As [`check_markdown`](Self::check_markdown), and knowing the file's encoding.
    pub fn check_source(source: &Source) -> Report {
        leniency::judged(Self::examine(source.text(), Saved::of(source), None).report)
    }

    /// The errors and warnings of a file, with locations. A `SKILL.md` is checked against its
    /// folder's name. A file that cannot be read gives [`Code::IO`].
    pub fn check_path(path: impl AsRef<Path>) -> Report {
        match Source::from_path(&path) {
            Ok(source) => Self::examine_file(&Files::Disk, path.as_ref(), &source).report,
            Err(error) => error.into(),
        }
    }

    pub(in crate::zhin) fn examine_file(
        files: &Files,
        path: &Path,
        source: &Source,
    ) -> Examined<Self> {
        let folder = folder_of(files, path);
        let Examined { value, mut report } =
            Self::examine(source.text(), Saved::of(source), folder.as_deref());
        let is_in_link = path.parent().is_some_and(|it| leniency::is_link_in(files, "skills", it));
        if folder.is_some() && (is_in_link || files.is_link(path)) {
            report.merge(leniency::skipped_link().into());
        }
        if let Some(Err(error)) = folder.map(Id::new) {
            for cause in error.problems() {
                let message = format!("Zhin passes over this folder: {}", cause.message());
                let help = cause.help().map(Into::into);
                let problem = Problem::new(Code::SKIPPED, message).with_optional_help(help);
                report.merge(problem.into_warning().into());
            }
        }
        Examined { value, report: leniency::judged(report).in_file(path) }
    }

    /// Writes the text of a `SKILL.md`, with fences that Zhin sees. The body is as it was; the
    /// frontmatter keeps its values, but not its comments or layout.
    pub fn to_markdown(&self) -> String {
        let yaml = match &self.frontmatter {
            Some(frontmatter) => to_yaml(frontmatter),
            None if self.body_stands_alone() => return self.body.to_string(),
            None => to_yaml(&Frontmatter::new()),
        };
        format!("---\n{yaml}---\n{}", self.body)
    }

    /// Writes the Markdown to a file. The file is replaced atomically and keeps its permissions.
    ///
    /// # Errors
    ///
    /// If [`validate`](Self::validate) fails, the file is a `SKILL.md` in a folder of another
    /// name, or it cannot be written. The old file is then left whole.
    pub fn write_path(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.validate()?;
        if let Some(folder) = folder_of(&Files::Disk, path) {
            self.check_folder(&folder).map_err(|problem| problem.in_file(path))?;
        }
        fs::write(path, self.to_markdown().as_bytes())
    }

    /// The cause, if what was meant as frontmatter has ended up in the body.
    pub(crate) fn stray_settings(&self) -> Option<Problem> {
        if self.frontmatter.is_some() {
            return None;
        }
        let (None, slips) = fence::meant(&self.body) else { return None };
        Some(slips.first()?.unseen(&self.body).into_error())
    }

    pub(in crate::zhin) fn check_folder(&self, folder: &str) -> Result<(), Problem> {
        let name = self.frontmatter.as_ref().and_then(|front| front.name.as_ref());
        name.map_or(Ok(()), |name| check_name(name, folder))
    }

    pub(in crate::zhin) fn examine(
        text: &str,
        saved: Saved,
        folder: Option<&str>,
    ) -> Examined<Self> {
        SkillReader { text, saved, folder, wants_warnings: true }.load()
    }

    fn read_in(text: &str, folder: Option<&str>) -> Result<Self, Error> {
        SkillReader { text, saved: Saved::of_text(text), folder, wants_warnings: false }
            .load()
            .into_result()
    }

    /// Whether the body, as a whole file, would be read as just that body.
    fn body_stands_alone(&self) -> bool {
        let is_same = |skill: Self| skill.frontmatter.is_none() && skill.body == self.body;
        let Examined { value, report } =
            Self::examine(&self.body, Saved::of_text(&self.body), None);
        value.is_some_and(is_same) && leniency::judged(report).is_valid()
    }
}

impl FromStr for Skill {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_markdown(text)
    }
}

/// The name of the folder that a `SKILL.md` belongs to. A file of another name belongs to none.
fn folder_of(files: &Files, path: &Path) -> Option<String> {
    if !path.file_name()?.eq_ignore_ascii_case(FILE_NAME) {
        return None;
    }
    files.folder_name(path.parent()?)
}

/// Block style where that reads back the same, and otherwise JSON, which is YAML too.
fn to_yaml(frontmatter: &Frontmatter) -> String {
    let flow = crate::syntax::json::to_string(frontmatter);
    to_block_style(&flow).unwrap_or_else(|| escape_unprintable(&flow) + "\n")
}

/// `None` if js-yaml would not read the result as the same value.
fn to_block_style(flow: &str) -> Option<String> {
    let tree = json::from_str::<Tree>(flow).ok()?;
    let block = serde_saphyr::to_string(&tree).ok()?;
    // Zhin leaves out the line end before the closing fence.
    let node = js_yaml::parse_within(&block, 0..block.strip_suffix('\n')?.len()).ok()?;
    if node.to_tree() == tree { Some(block) } else { None }
}

/// JSON leaves as they are some characters that YAML takes only as escapes.
fn escape_unprintable(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                escaped.push_str(&format!("\\u{:04x}", u32::from(c)));
            }
            c => escaped.push(c),
        }
    }
    escaped
}
