//! Bind mounts that OpenClaw refuses as it makes a container, which fails every turn in it.

use std::path::{Path, PathBuf};

use super::{AgentSettings, MAX_SHARED, Warnings, known_text};
use crate::access::{PlacedValue, inner, inner_at};
use crate::fs::without_dots;
use crate::problem::{Code, Problem};
use crate::value::Tree;

/// No flag lets a sandbox mount one of these, a folder above one, or anything inside.
#[rustfmt::skip]
const BLOCKED_SOURCES: [&str; 10] = [
    "/etc", "/private/etc", "/proc", "/sys", "/dev", "/root", "/boot", "/run", "/var/run",
    "/private/var/run",
];
const RESERVED_TARGETS: [&str; 2] = ["/workspace", "/agent"];

pub(super) fn check(agent: &AgentSettings<'_>, warnings: &mut Warnings<'_>) {
    let mut sandboxes = inner(&agent.levels(), "sandbox");
    let word = |key, unset| inner(&sandboxes, key).first().map_or(Some(unset), known_text);
    if !matches!(word("mode", "off"), Some("all" | "non-main")) {
        return;
    }
    let (Some(backend), Some(scope)) = (word("backend", "docker"), word("scope", "agent")) else {
        return;
    };
    let roots = MountRoots::of(agent, &sandboxes);
    // With one sandbox for all, OpenClaw ignores an agent's own mounts and flags.
    if scope == "shared" {
        sandboxes = inner(agent.defaults.as_slice(), "sandbox");
    }
    let is_on =
        |path| inner_at(&sandboxes, path).first().is_some_and(|it| *it.tree != Tree::Bool(false));
    let mut lists = inner_at(&sandboxes, "docker.binds");
    if is_on("browser.enabled") {
        lists.extend(inner_at(&sandboxes, "browser.binds"));
    }
    for bind in lists.iter().flat_map(|list| list.items().take(MAX_SHARED)) {
        let Some((source, rest)) = known_text(&bind).and_then(|it| it.split_once(':')) else {
            continue;
        };
        // A source that is not absolute is an error already, and Windows has rules of its own.
        if !source.starts_with('/') {
            continue;
        }
        let source = without_dots(source.as_ref());
        let target = without_dots(rest.split(':').next().unwrap_or(rest).as_ref());
        let (cause, help) = match &*backend.to_lowercase() {
            "ssh" => ("the backend `ssh` takes no bind mount", "remove it"),
            "docker" | "podman"
                if BLOCKED_SOURCES
                    .iter()
                    .any(|it| source.starts_with(it) || Path::new(it).starts_with(&source)) =>
            {
                (
                    "OpenClaw never mounts this system folder",
                    "remove it, or mount a copy in the workspace",
                )
            }
            "docker" | "podman"
                if RESERVED_TARGETS.iter().any(|it| target.starts_with(it))
                    && !is_on("docker.dangerouslyAllowReservedContainerTargets") =>
            {
                (
                    "OpenClaw keeps `/workspace` and `/agent` for itself",
                    "mount it elsewhere, or set `dangerouslyAllowReservedContainerTargets`",
                )
            }
            "docker" | "podman"
                if !roots.may_hold(&source)
                    && !is_on("docker.dangerouslyAllowExternalBindSources") =>
            {
                (
                    "this source is outside the agent's workspace",
                    "move it into the workspace, or set `dangerouslyAllowExternalBindSources` beside `binds`",
                )
            }
            _ => continue,
        };
        let message = format!("{cause}, so with this in `binds` the sandbox does not start");
        warnings.add(&bind.place, Problem::new(Code::REFUSED_MOUNT, message).with_help(help));
    }
}

/// The two folders that a mount may come from: the workspace, and the sandboxes' own.
struct MountRoots<'a>([MountRoot<'a>; 2]);

enum MountRoot<'a> {
    /// It is somewhere on the host, in a folder whose name starts so.
    Usual(&'static str),
    Written(&'a str),
    Unknown,
}

impl<'a> MountRoots<'a> {
    fn of(agent: &AgentSettings<'a>, sandboxes: &[PlacedValue<'a>]) -> Self {
        let root = |nodes: Vec<PlacedValue<'a>>, usual| match nodes.first().map(known_text) {
            None | Some(Some("")) => MountRoot::Usual(usual),
            Some(Some(written)) => MountRoot::Written(written),
            Some(None) => MountRoot::Unknown,
        };
        Self([
            root(inner(&agent.levels(), "workspace"), "workspace"),
            root(inner(sandboxes, "workspaceRoot"), "sandboxes"),
        ])
    }

    fn may_hold(&self, source: &Path) -> bool {
        self.0.iter().any(|root| match root {
            MountRoot::Usual(name) => {
                source.iter().any(|part| part.to_string_lossy().starts_with(name))
            }
            MountRoot::Written(path) if path.starts_with('/') => {
                source.starts_with(without_dots(path.as_ref()))
            }
            // The home and the working folder are not known, but the rest of the way is.
            MountRoot::Written(path) => {
                let rest = without_dots(path.trim_start_matches(['~', '/']).as_ref());
                let rest: PathBuf = rest.iter().filter(|part| *part != "..").collect();
                source.ancestors().any(|folder| folder.ends_with(&rest))
            }
            MountRoot::Unknown => true,
        })
    }
}
