//! The settings that would undo a sandbox.

use super::read::{folded, items};
use crate::openclaw::Release;
use crate::openclaw::check::unjudged;
use crate::openclaw::variables::holds_variable;
use crate::problem::{Code, Context, Problem};
use crate::value::{Tree, js};

const JOIN_NAMESPACE: &str = "dangerouslyAllowContainerNamespaceJoin";

pub(super) fn sandbox(sandbox: &Tree, cx: &mut Context) {
    if let Some(browser) = sandbox.get("browser") {
        cx.within("browser", |cx| joined_namespace(browser, sandbox.get("docker"), cx));
    }
}

pub(super) fn docker(docker: &Tree, release: Release, cx: &mut Context) {
    container(docker, release, cx);
    joined_namespace(docker, Some(docker), cx);
    for key in ["seccompProfile", "apparmorProfile"] {
        if folded(docker, key) == "unconfined" {
            cx.error(|| unsafe_setting("an unconfined container", "name a profile", key));
        }
    }
}

/// What the `docker` and `browser` blocks have in common.
pub(super) fn container(container: &Tree, release: Release, cx: &mut Context) {
    if folded(container, "network") == "host" {
        cx.error(|| unsafe_setting("the host's network", "write `bridge` or `none`", "network"));
    }
    for key in ["network", "seccompProfile", "apparmorProfile"] {
        if container.get(key).and_then(Tree::as_str).is_some_and(holds_variable) {
            cx.warn(|| unjudged::variable().at(key));
        }
    }
    for (index, bind) in items(container, "binds").iter().enumerate() {
        let Some(bind) = bind.as_str().filter(|bind| !has_absolute_source(bind, release)) else {
            continue;
        };
        if holds_variable(bind) {
            cx.warn(|| unjudged::variable().at("binds").at(index));
        } else {
            cx.error(|| {
                Problem::new(Code::INVALID_FORMAT, "a mount must start with an absolute path")
                    .with_help("write `/on/the/host:/in/the/container`")
                    .at("binds")
                    .at(index)
            });
        }
    }
}

/// A prefix such as `\\?\` leaves no room for a drive, whose colon would end the source.
fn has_absolute_source(bind: &str, release: Release) -> bool {
    let bind = if release.trims_mounts() { js::trim(bind) } else { bind };
    match (bind.strip_prefix(r"\\?\"), bind.strip_prefix("//?/")) {
        (Some(path), _) => path.starts_with('/'),
        (_, Some(path)) => path.starts_with('/') || path.to_ascii_uppercase().starts_with("UNC/"),
        _ => bind.starts_with('/') || starts_with_drive(bind),
    }
}

pub(crate) fn starts_with_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':', b'/' | b'\\', ..])
}

fn joined_namespace(container: &Tree, docker: Option<&Tree>, cx: &mut Context) {
    let is_allowed = matches!(docker.and_then(|it| it.get(JOIN_NAMESPACE)), Some(Tree::Bool(true)));
    if !is_allowed && folded(container, "network").starts_with("container:") {
        let remedy = format!("use a bridge network, or set `docker.{JOIN_NAMESPACE}`");
        cx.error(|| unsafe_setting("another container's network", &remedy, "network"));
    }
}

fn unsafe_setting(what: &str, remedy: &str, key: &str) -> Problem {
    Problem::new(Code::UNSAFE_SANDBOX, format!("OpenClaw refuses {what} for a sandbox"))
        .with_help(remedy)
        .at(key)
}
