//! Following `$include`, within the config's folder and OpenClaw's limits.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use indexmap::map::Entry;

use super::INCLUDE;
use crate::fs::{FileKind, Files, PathRefusal, Root, RootEntry, Source};
use crate::problem::{Code, Error, Limits, Problem, limits, words, work};
use crate::syntax::json5::Parser;
use crate::syntax::{Content, Node};
use crate::value::Tree;

/// OpenClaw's limits.
const MAX_NESTING: usize = 10;
const MAX_FILE_BYTES: u64 = 2 << 20;
/// Ours: OpenClaw has none, so ten small files could include one another billions of times.
const MAX_FILES: usize = 1_000;

/// A config and the files that it includes.
pub(super) struct Includes {
    read: Vec<(PathBuf, Source)>,
    /// The files being read, outermost first, each from the config's folder.
    open: Vec<PathBuf>,
    root: Root,
    bytes: usize,
    room: usize,
}

impl Includes {
    pub(super) fn load(files: &Files, path: &Path, source: &Source) -> Result<(Self, Node), Error> {
        let root = Root::open_parent(files, path.parent().unwrap_or(path))?;
        let mut includes = Self {
            read: Vec::new(),
            open: Vec::new(),
            root,
            bytes: 0,
            room: Limits::current().values,
        };
        let inside = path.file_name().unwrap_or_default().into();
        let node = includes.parse(path.to_owned(), inside, source.clone(), 0)?;
        Ok((includes, node))
    }

    /// The files in the order in which their nodes' places count them.
    pub(super) fn texts(&self) -> Vec<(Option<&Path>, &str)> {
        self.read.iter().map(|(path, source)| (Some(path.as_path()), source.text())).collect()
    }

    pub(super) fn into_sources(self) -> Vec<(PathBuf, Source)> {
        self.read
    }

    fn parse(
        &mut self,
        name: PathBuf,
        inside: PathBuf,
        source: Source,
        depth: usize,
    ) -> Result<Node, Error> {
        let mut parser = Parser::new(source.text(), self.read.len(), self.room);
        let mut node = parser.document(depth).map_err(|problem| problem.in_file(&name))?;
        self.room = parser.room;
        self.bytes += source.text().len();
        self.read.push((name, source));
        self.open.push(inside);
        self.expand(&mut node, depth)?;
        self.open.pop();
        Ok(node)
    }

    fn expand(&mut self, node: &mut Node, depth: usize) -> Result<(), Error> {
        let entries = match &mut node.content {
            Content::Scalar(_) => return Ok(()),
            Content::Array(items) => {
                for item in items {
                    self.expand(item, depth + 1)?;
                }
                return Ok(());
            }
            Content::Object(entries) => entries,
        };
        let directive = entries.shift_remove(INCLUDE);
        for value in entries.values_mut() {
            self.expand(value, depth + 1)?;
        }
        let Some(directive) = directive else { return Ok(()) };
        let siblings = std::mem::take(entries);
        let mut included = match &directive.content {
            Content::Array(names) => {
                let mut all = Node::new(Content::Object(IndexMap::new()), node.place.clone());
                for name in names {
                    merge(&mut all, self.include(name, depth)?);
                }
                all
            }
            _ => self.include(&directive, depth)?,
        };
        if !siblings.is_empty() {
            if !matches!(included.content, Content::Object(_)) {
                let message = "keys beside `$include` need a file that holds an object";
                return Err(self.at(&directive, Problem::new(Code::CONFLICT, message)));
            }
            merge(&mut included, Node::new(Content::Object(siblings), directive.place));
        }
        *node = Node { key: node.key.take(), ..included };
        Ok(())
    }

    fn include(&mut self, name: &Node, depth: usize) -> Result<Node, Error> {
        let Content::Scalar(Tree::String(written)) = &name.content else {
            let message = "`$include` takes a path, or an array of paths";
            return Err(self.at(name, Problem::new(Code::WRONG_TYPE, message)));
        };
        let file = self.admit(written).map_err(|problem| self.at(name, problem))?;
        let path = self.root.path_of(&file);
        let source = self.root.read(&file)?;
        self.parse(path, file.inside, source, depth)
    }

    fn admit(&self, written: &str) -> Result<RootEntry, Problem> {
        let refuse = |code, fault: &str| {
            Problem::new(code, format!("cannot include {}: {fault}", words::quote(written)))
        };
        let outside = || refuse(Code::OUTSIDE_ROOT, "it is outside the config's folder");
        let folder = self.open.last().and_then(|file| file.parent()).unwrap_or(Path::new(""));
        let file = self.root.resolve(&folder.join(written), FileKind::File).map_err(|refusal| {
            match refusal {
                PathRefusal::Outside => outside(),
                PathRefusal::LinkOutside => outside().with_help("a link leads there"),
                PathRefusal::Missing(error) if error.kind() == ErrorKind::NotFound => {
                    refuse(Code::MISSING_FILE, "there is no such file")
                }
                PathRefusal::Missing(error) | PathRefusal::Unreadable(error) => {
                    refuse(Code::IO, &error.to_string())
                }
                PathRefusal::NotA(_) => refuse(Code::IO, "it is not a regular file"),
            }
        })?;
        let (code, fault) = if self.open.contains(&file.inside) {
            (Code::INCLUDE_CYCLE, "it leads back to this file".to_owned())
        } else if self.open.len() > MAX_NESTING {
            (Code::TOO_DEEP, format!("includes nest deeper than the limit of {MAX_NESTING}"))
        } else if file.bytes > MAX_FILE_BYTES {
            (Code::TOO_LARGE, "it is larger than the limit of 2 MiB".to_owned())
        } else if self.read.len() > MAX_FILES {
            (Code::TOO_LARGE, format!("there are more includes than the limit of {MAX_FILES}"))
        } else {
            limits::check_own_size(self.bytes + file.bytes as usize)?;
            work::spend(file.bytes as usize)?;
            return Ok(file);
        };
        Err(refuse(code, &fault))
    }

    fn at(&self, node: &Node, problem: Problem) -> Error {
        let (path, source) = &self.read[node.place.file];
        problem.located(source.text(), node.place.span.clone()).in_file(path).into()
    }
}

/// OpenClaw's merge: objects key by key, arrays end to end, and otherwise the later value.
fn merge(earlier: &mut Node, later: Node) {
    match (&mut earlier.content, later.content) {
        (Content::Array(items), Content::Array(more)) => items.extend(more),
        (Content::Object(entries), Content::Object(more)) => {
            for (key, node) in more {
                match entries.entry(key) {
                    Entry::Occupied(mut entry) => merge(entry.get_mut(), node),
                    Entry::Vacant(entry) => {
                        entry.insert(node);
                    }
                }
            }
        }
        (_, content) => *earlier = Node { content, ..later },
    }
}
