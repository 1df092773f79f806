//! The row of Claude Code's subagents.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{
    Clue, Collection, DiffInput, Format, NewFile, Options, PROMPT, Row, Sketch, Snapshot, Subject,
    detect,
};
use crate::claude::access::CLASSES;
use crate::claude::places::{self, IN_PROJECT, Listing};
use crate::claude::text::{self, Block};
use crate::claude::{Subagent, Workspace, examine_file};
use crate::fs::Root;
use crate::problem::{Code, Error, Problem};
use crate::read::json;
use crate::syntax::edit::Grammar;
use crate::syntax::frontmatter::{Fences, fences};

pub(super) const ROW: Row = Row {
    name: "claude",
    description: "A Claude Code subagent, or a folder of them such as .claude/agents",
    main_files: &[],
    companions: &[],
    clue: |sketch| if is_sure(sketch) { Some(Clue::OwnMarkdown) } else { None },
    is_sure,
    is_own: |sketch| places::root_around(sketch.path).is_some(),
    holds_agents: |root| places::is_root(&places::root_in(root.folder())) || has_subagent(root),
    collection: Some(Collection {
        is_at: places::is_root,
        scope: |folder| if folder.ends_with(IN_PROJECT) { folder.ancestors().nth(2) } else { None },
        names_in: |scope| {
            let workspace = Workspace::discover([scope.join(IN_PROJECT)]).unwrap_or_default();
            workspace.agents().iter().map(|agent| agent.name().to_string()).collect()
        },
        surroundings: places::surroundings,
        looks_like: |folder| Root::open(folder).is_ok_and(|root| has_subagent(&root)),
        files,
    }),
    check_source: |source, _| Subagent::check_source(source),
    check_file: |path, source, _| examine_file(path, source).report,
    check_folder: |subject, _| {
        Ok(subject.reported(Format::Claude, Workspace::check_path(subject.path())))
    },
    grammar: |text| Block::of(text).ok().map(|block| Grammar::Yaml(block.yaml, text::parse)),
    classes: &CLASSES,
    snapshot,
    schema: |_| Subagent::schema(),
    reformat: |_, _| {
        Err(Problem::new(Code::LOSSY, "a subagent is Markdown, which has no standard layout")
            .into())
    },
    redact: super::redact_text::<Subagent>,
    starter: |name, _| starter(name),
};

/// Keys that a subagent has and a skill has not.
const OWN_KEYS: [&str; 6] =
    ["model:", "color:", "disallowedTools:", "permissionMode:", "maxTurns:", "mcpServers:"];

fn is_sure(sketch: &Sketch<'_>) -> bool {
    let is_markdown = sketch.name.ends_with(".md");
    if is_markdown && places::root_around(sketch.path).is_some() {
        return true;
    }
    // A skill's tools are a list.
    let is_own = |line: &str| match line.strip_prefix("tools:").map(str::trim) {
        Some(tools) => tools.starts_with(|c| !"[#".contains(c)),
        None => OWN_KEYS.iter().any(|key| line.starts_with(key)),
    };
    (is_markdown || !sketch.name.contains('.'))
        && named_frontmatter(sketch).is_some_and(|it| it.lines().any(is_own))
}

/// The frontmatter, if it has a name and a description and is no skill's.
fn named_frontmatter<'a>(sketch: &Sketch<'a>) -> Option<&'a str> {
    let Fences::Both(open, close) = fences(sketch.text) else { return None };
    let yaml = &sketch.text[open.next..close.start];
    let has = |key| yaml.lines().any(|line| line.starts_with(key));
    if has("name:") && has("description:") && sketch.name != "skill.md" { Some(yaml) } else { None }
}

fn has_subagent(root: &Root) -> bool {
    let names = root.list(&root.top()).unwrap_or_default();
    let mut files =
        names.iter().map(Path::new).filter(|name| name.extension().is_some_and(|end| end == "md"));
    let has_tools = |yaml: &str| yaml.lines().any(|line| line.starts_with("tools:"));
    let is_one =
        |sketch: &Sketch<'_>| is_sure(sketch) || named_frontmatter(sketch).is_some_and(has_tools);
    files.any(|name| detect::with_sketch(root, name, is_one))
}

/// A folder that cannot be listed stands for itself, so that its check says why.
fn files(folder: &Path) -> Vec<PathBuf> {
    let Ok((root, Listing { files, unread })) = Listing::of(folder) else {
        return vec![folder.to_owned()];
    };
    let unread = unread.problems().iter().filter_map(|problem| Some(problem.file()?.to_owned()));
    files.into_iter().map(|name| root.shown().join(name)).chain(unread).collect()
}

fn snapshot(subject: &Subject, options: &Options) -> Result<Snapshot, Error> {
    let path = subject.path();
    if subject.source().is_some() {
        subject.problems(Format::Claude, options)?.ensure_valid()?;
        let agent = Subagent::from_markdown(subject.text())?;
        return Ok(Snapshot::new(
            agent.access_at(Some(path))?,
            diff_inputs(&agent, path)?.into(),
            subject.extent(),
        ));
    }
    let (workspace, mut all) = (Workspace::of_one(path)?, Vec::new());
    let team = workspace.access()?;
    for (agent, file) in workspace.loaded() {
        all.extend(diff_inputs(agent, file)?);
    }
    Ok(Snapshot::new(team, all, subject.extent()))
}

fn diff_inputs(agent: &Subagent, file: &Path) -> Result<[DiffInput; 2], Error> {
    let body = DiffInput::body(file, agent.prompt(), agent.stray_settings());
    Ok([DiffInput::new(file, json::tree_of(&agent.frontmatter)?, &CLASSES), body])
}

fn starter(name: &str) -> Result<Vec<NewFile>, Error> {
    if !places::is_file_name(name) {
        let message = "a new subagent's name is also its file's, so it has only letters, digits, `.`, `_` and `-`";
        return Err(Problem::new(Code::INVALID_FORMAT, message).into());
    }
    let agent = json!({
        "frontmatter": {"name": name, "description": "Use when the user asks a general question.", "tools": []},
        "body": format!("\n{PROMPT}\n"),
    });
    Ok(vec![NewFile::document::<Subagent>(format!("{IN_PROJECT}/{name}.md"), &agent)?])
}
