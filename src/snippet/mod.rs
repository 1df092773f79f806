//! Problems shown as a compiler shows them.

mod excerpt;

use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer};

use crate::format::Format;
use crate::problem::{Code, Problem, Severity, words};
use crate::secret::Spans;
use excerpt::Excerpt;

/// A problem with the line that it is on, to print.
///
/// Secrets are masked, control characters are escaped, and a long line is cut short. For several
/// problems of one text, use [`Snippets`].
///
/// ```
/// use agent_definition::{AgentDefinition, Snippet};
///
/// let text = r#"{"configName": "a", "timeoutSeconds": 0}"#;
/// let error = AgentDefinition::from_json(text).unwrap_err();
/// let snippet = Snippet::new(&error.problems()[0], text).to_string();
/// assert!(snippet.starts_with("error[out-of-range]: must be from 1 to 86400, but is 0"));
/// assert!(snippet.contains(r#"1 | {"configName": "a", "timeoutSeconds": 0}"#));
/// ```
#[derive(Clone, Copy)]
pub struct Snippet<'a> {
    problem: &'a Problem,
    text: &'a str,
    shared: Option<&'a Snippets<'a>>,
    is_coloured: bool,
}

/// Makes the [`Snippet`]s of one text, and looks for its secrets only once.
pub struct Snippets<'a> {
    text: &'a str,
    /// `None` inside if the text cannot be parsed.
    secrets: OnceLock<Option<Spans>>,
}

impl<'a> Snippets<'a> {
    /// `text` is the text in which the problems were found.
    pub fn new(text: &'a str) -> Self {
        Self { text, secrets: OnceLock::new() }
    }

    /// The snippet of one of its problems.
    pub fn of(&'a self, problem: &'a Problem) -> Snippet<'a> {
        Snippet { shared: Some(self), ..Snippet::new(problem, self.text) }
    }

    fn excerpt(&self, problem: &Problem) -> Option<Excerpt> {
        // A problem without a location has no line to show, so the text is not searched for secrets.
        problem.location()?;
        let find = || {
            let format = Format::guess(problem.file().unwrap_or(Path::new("")), self.text);
            format.secrets_of_parsed(self.text)
        };
        // What is past a limit is not read a second time.
        let is_refused = problem.code() == Code::TOO_LARGE;
        let secrets = if is_refused { &None } else { self.secrets.get_or_init(find) };
        Excerpt::of(problem, self.text, secrets.as_ref())
    }
}

impl<'a> Snippet<'a> {
    /// `text` is the text in which the problem was found. If that is not at hand, pass `""`.
    pub fn new(problem: &'a Problem, text: &'a str) -> Self {
        Self { problem, text, shared: None, is_coloured: false }
    }

    /// Turns ANSI colours on or off. They start off.
    #[must_use]
    pub fn ansi(self, is_coloured: bool) -> Self {
        Self { is_coloured, ..self }
    }
}

impl fmt::Display for Snippet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problem = self.problem;
        let level = match problem.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(
            level.primary_title(words::escape(problem.message())).id(problem.code().as_str()),
        );
        let file = problem.file().map(words::path);
        // The excerpt is masked and cut, so its own columns would be wrong.
        match (file, problem.location()) {
            (file, Some(at)) => {
                let origin = Origin::path(file.unwrap_or_else(|| "<text>".to_owned()));
                group = group.element(origin.line(at.line()).char_column(at.column()));
            }
            (Some(file), None) => group = group.element(Origin::path(file)),
            (None, None) => {}
        }
        let pointer = words::escape(&words::clip(problem.pointer().as_str(), 100)).into_owned();
        let pointer = Some(pointer).filter(|pointer| !pointer.is_empty());
        let excerpt = self.shared.unwrap_or(&Snippets::new(self.text)).excerpt(problem);
        if let Some(at) = problem.location()
            && let Some(excerpt) = excerpt
        {
            let source = annotate_snippets::Snippet::source(excerpt.line).line_start(at.line());
            group = group.element(
                source.annotation(AnnotationKind::Primary.span(excerpt.span).label(pointer)),
            );
        } else if let Some(pointer) = pointer {
            group = group.element(Level::NOTE.message(format!("at {pointer}")));
        }
        let group =
            group.elements(problem.help().map(|help| Level::HELP.message(words::escape(help))));
        let renderer = if self.is_coloured { Renderer::styled() } else { Renderer::plain() };
        let rendered = renderer.term_width(400).render(&[group]);
        // Below the place, the renderer gives the excerpt a second heading, which is empty.
        let lines =
            rendered.lines().enumerate().filter(|(n, line)| *n != 3 || !line.contains(":::"));
        f.write_str(&lines.map(|(_, line)| line).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Debug for Snippet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snippet").field("problem", self.problem).finish_non_exhaustive()
    }
}

impl fmt::Debug for Snippets<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snippets").finish_non_exhaustive()
    }
}
