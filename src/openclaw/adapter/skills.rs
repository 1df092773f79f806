//! The skills of OpenClaw's workspaces.

use std::path::Path;

use super::ConfigAdapter;
use crate::access::Part::Sandbox;
use crate::access::{Opacity, Place, PlacedValue, Rule, Rules};
use crate::adapter::{SkillHost, Subject};
use crate::fs::{Files, Source};
use crate::problem::{Code, Context, Problem, Report, words};
use crate::syntax::frontmatter::{Fences, fences};
use crate::syntax::{Node, yaml};
use crate::value::{Tree, js};

/// What Node calls the systems that OpenClaw runs on.
const SYSTEMS: [&str; 3] = ["darwin", "linux", "win32"];

impl SkillHost for ConfigAdapter {
    fn hosts(&self, files: &Files, path: &Path) -> bool {
        let real = files.place_of(path);
        let Some(owner) = real.ancestors().find(|it| it.ends_with("skills")).and_then(Path::parent)
        else {
            return false;
        };
        let is_state = |folder: &Path| {
            folder.ends_with(".openclaw") || files.has_entry(&folder.join("openclaw.json"))
        };
        let is_workspace =
            owner.file_name().is_some_and(|name| name.to_string_lossy().starts_with("workspace"));
        is_state(owner) || is_workspace && owner.parent().is_some_and(is_state)
    }

    fn check(&self, _: &Subject, source: &Source) -> Report {
        let (text, mut cx) = (source.text(), Context::with_warnings());
        let (yaml, root) = frontmatter(text);
        let tree = root.as_ref().map_or(Tree::Null, Node::to_tree);
        // Where the frontmatter is no YAML, OpenClaw reads it line by line.
        let has_description = match root {
            Some(_) => tree
                .get("description")
                .and_then(Tree::scalar_text)
                .is_some_and(|it| !js::is_blank(&it) && it != "null"),
            None => yaml.lines().any(|line| line.starts_with("description:")),
        };
        if !has_description {
            cx.error(|| {
                Problem::new(Code::MISSING_KEY, "OpenClaw drops a skill that has no `description`")
                    .with_key("description")
                    .with_help("say in the frontmatter when to use it")
                    .located(text, 0..0)
            });
        }
        let systems = tree.at(&["metadata", "openclaw", "os"]).map_or(&[][..], Tree::items);
        for (index, system) in systems.iter().enumerate() {
            let Some(system) = system.as_str().filter(|it| !SYSTEMS.contains(it)) else { continue };
            let problem = Problem::new(
                Code::UNKNOWN_VALUE,
                format!("OpenClaw knows no machine by {}", words::quote(system)),
            );
            cx.warn(|| {
                problem
                    .with_help("write `darwin`, `linux` or `win32`")
                    .at("metadata")
                    .at("openclaw")
                    .at("os")
                    .at(index)
            });
        }
        match root {
            Some(root) => root.locate(cx.finish(), text),
            None => cx.finish(),
        }
    }

    /// What it installs, which secrets it is given, and the tool that its command calls with no model between.
    fn rules(&self, path: &Path, source: &Source) -> Rules {
        let Some(root) = frontmatter(source.text()).1 else { return Rules::new() };
        let tree = root.to_tree();
        let top = PlacedValue::new(&tree, Place::of_file(Some(path)));
        let ways = [
            "metadata.openclaw.install",
            "metadata.openclaw.primaryEnv",
            "command-dispatch",
            "command-tool",
        ];
        let rule = |way: &str| {
            let value = way.split('.').try_fold(top.clone(), |value, key| value.get(key))?;
            Some(Rule::of_tree(way, Sandbox, value.place, Opacity::Secret, value.tree).shared())
        };
        ways.into_iter().filter_map(rule).collect()
    }
}

fn frontmatter(text: &str) -> (&str, Option<Node>) {
    let Fences::Both(open, close) = fences(text) else { return ("", None) };
    (&text[open.next..close.start], yaml::parse_within(text, open.next..close.start).ok())
}
