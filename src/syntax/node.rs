//! The spanned document that every syntax is parsed to.

use std::ops::Range;
use std::path::Path;

use indexmap::IndexMap;

use crate::problem::{Anchor, Pointer, Problem, Report};
use crate::value::Tree;

/// A value that knows where it was written.
#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) content: Content,
    pub(crate) place: TextSpan,
    /// The place of its key, if it is in an object.
    pub(crate) key: Option<TextSpan>,
    /// Where the object has that key a second time. Only JSON is read on past a repeat.
    pub(crate) repeated_key: Option<Box<TextSpan>>,
}

#[derive(Clone)]
#[cfg_attr(
    not(feature = "toolkit"),
    expect(dead_code, reason = "the outline of JSON has only objects")
)]
pub(crate) enum Content {
    Scalar(Tree),
    Array(Vec<Node>),
    Object(IndexMap<String, Node>),
}

#[derive(Clone)]
pub(crate) struct TextSpan {
    /// Which text of a document that was merged from several, and otherwise 0.
    pub(crate) file: usize,
    pub(crate) span: Range<usize>,
}

impl From<Range<usize>> for TextSpan {
    fn from(span: Range<usize>) -> Self {
        Self { file: 0, span }
    }
}

impl Node {
    pub(crate) fn new(content: Content, place: impl Into<TextSpan>) -> Self {
        Self { content, place: place.into(), key: None, repeated_key: None }
    }

    /// Gives each problem its line and column in the `text` that this was parsed from.
    pub(crate) fn locate(&self, report: Report, text: &str) -> Report {
        self.locate_in(report, &[(None, text)])
    }

    /// The same for a document that was merged from several texts, each of which may be a file.
    pub(crate) fn locate_in(&self, report: Report, texts: &[(Option<&Path>, &str)]) -> Report {
        report.placed(texts, &|problem| {
            let (place, is_exact) = self.place_of(problem);
            (place.file, place.span.clone(), is_exact)
        })
    }

    /// Where a problem's pointer leads, or else its nearest ancestor and `false`.
    fn place_of(&self, problem: &Problem) -> (&TextSpan, bool) {
        let mut node = self;
        for segment in problem.pointer().segments() {
            match node.child(&segment) {
                Some(child) => node = child,
                None => return (&node.place, false),
            }
        }
        let key = match problem.anchor() {
            Anchor::RepeatedKey => node.repeated_key.as_deref().or(node.key.as_ref()),
            Anchor::Key => node.key.as_ref(),
            // In YAML, a key with nothing after it has no value to point at.
            Anchor::Value if node.place.span.is_empty() => node.key.as_ref(),
            Anchor::Value => None,
        };
        (key.unwrap_or(&node.place), true)
    }

    /// Each text is edited by itself, so a fix cannot reach from one into another.
    #[cfg(feature = "openclaw")]
    pub(crate) fn without_fix_across_files(&self, problem: Problem) -> Problem {
        use crate::problem::fix::{Action, TextChange};

        let Some(TextChange::Steps(steps)) = problem.fix().map(|fix| &fix.change) else {
            return problem;
        };
        let start: Vec<String> = problem.pointer().segments().map(Into::into).collect();
        let own = self.place_of(&problem).0.file;
        let mut ways = Vec::new();
        for step in steps {
            ways.push(&step.at);
            if let Action::Move(target) = &step.action {
                ways.push(target);
            }
        }
        let mut paths = ways.into_iter().filter_map(|way| way.taken_from(&start));
        if paths.all(|path| path == start || self.file_of(&path) == own) {
            return problem;
        }
        problem.with_optional_fix(None)
    }

    /// Which text has the entry at `path`, or would get it.
    #[cfg(feature = "openclaw")]
    fn file_of(&self, path: &[String]) -> usize {
        let Some((step, rest)) = path.split_first() else {
            return self.key.as_ref().unwrap_or(&self.place).file;
        };
        self.child(step).map_or(self.place.file, |child| child.file_of(rest))
    }

    pub(super) fn child(&self, segment: &str) -> Option<&Self> {
        match &self.content {
            Content::Scalar(_) => None,
            Content::Array(items) => items.get(segment.parse::<usize>().ok()?),
            // A pointer cuts a very long key short.
            Content::Object(entries) if segment.ends_with('…') => {
                let mut entries = entries.iter();
                entries.find(|(key, _)| Pointer::bounded_segment(key) == segment).map(|it| it.1)
            }
            Content::Object(entries) => entries.get(segment),
        }
    }
}

#[cfg(feature = "toolkit")]
impl Node {
    pub(crate) fn repeats_a_key(&self) -> bool {
        // JSON keeps a repeated key's entry, under a made-up name that starts with a NUL.
        let has_made_up_key = matches!(&self.content, Content::Object(entries) if entries.keys().any(|key| key.starts_with('\0')));
        self.repeated_key.is_some() || has_made_up_key || self.children().any(Self::repeats_a_key)
    }

    pub(crate) fn to_tree(&self) -> Tree {
        match &self.content {
            Content::Scalar(tree) => tree.clone(),
            Content::Array(items) => Tree::Array(items.iter().map(Self::to_tree).collect()),
            Content::Object(entries) => {
                Tree::Object(entries.iter().map(|(key, it)| (key.clone(), it.to_tree())).collect())
            }
        }
    }

    /// The keys and indexes that lead to the value or key at `span` of its one text.
    pub(crate) fn path_to(&self, span: &Range<usize>) -> Option<Vec<String>> {
        let starts_by =
            |node: &Self| node.key.as_ref().unwrap_or(&node.place).span.start <= span.start;
        let (mut node, mut path) = (self, Vec::new());
        while node.place.span != *span && node.key.as_ref().is_none_or(|key| key.span != *span) {
            let step;
            (step, node) = match &node.content {
                Content::Scalar(_) => return None,
                Content::Array(items) => {
                    let index = items.partition_point(starts_by).checked_sub(1)?;
                    (index.to_string(), &items[index])
                }
                Content::Object(entries) => {
                    let index =
                        entries.partition_point(|_, node| starts_by(node)).checked_sub(1)?;
                    entries.get_index(index).map(|(key, node)| (key.clone(), node))?
                }
            };
            path.push(step);
        }
        Some(path)
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        let (items, entries) = match &self.content {
            Content::Scalar(_) => (None, None),
            Content::Array(items) => (Some(items), None),
            Content::Object(entries) => (None, Some(entries.values())),
        };
        items.into_iter().flatten().chain(entries.into_iter().flatten())
    }

    pub(crate) fn children_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        let (items, entries) = match &mut self.content {
            Content::Scalar(_) => (None, None),
            Content::Array(items) => (Some(items), None),
            Content::Object(entries) => (None, Some(entries.values_mut())),
        };
        items.into_iter().flatten().chain(entries.into_iter().flatten())
    }
}
