//! The settings that take tools away beside the lists.

use super::in_force::InForce;
use super::written::WrittenPolicy;
use super::{LayerKind, ToolLayer};
use crate::access::matches;
use crate::openclaw::{Sandbox, Scope, WorkspaceAccess};
use crate::problem::Pointer;
use crate::value::Extra;

impl Scope {
    /// For a session that is in a sandbox.
    pub(super) fn add_read_only_workspace(&self, force: &mut InForce) {
        let kind = LayerKind::ReadOnlyWorkspace;
        if self.is_sandbox_unfilled("workspaceAccess", |it| it.workspace_access.is_some()) {
            force.unsure.push(kind);
        }
        let access = |sandbox: &Option<Sandbox>| sandbox.as_ref()?.workspace_access;
        let found = self.nearest(access(&self.entry().sandbox), access(&self.defaults().sandbox));
        if let Some((WorkspaceAccess::ReadOnly, level)) = found {
            force.layers.push(ToolLayer {
                built_in_deny: self.release().catalog().read_only_deny.into(),
                setting: Some(level.join("sandbox").join("workspaceAccess")),
                ..ToolLayer::new(kind, self.release())
            });
        }
    }

    /// A tool is spared if a list allows it by more than `*`. A profile does not spare it.
    pub(super) fn add_lean_model(&self, written: [&WrittenPolicy; 4], force: &mut InForce) {
        let (kind, release) = (LayerKind::LeanModel, self.release());
        let is_lean = |extra: &Extra| extra.get("experimental")?["localModelLean"].as_bool();
        let found = self.nearest(is_lean(&self.entry().extra), is_lean(&self.defaults().extra));
        let Some((true, level)) = found else { return };

        // Where these two layers let everything through, OpenClaw has dropped their `alsoAllow`.
        let of_session = force.layers.iter().filter(|layer| match layer.kind {
            LayerKind::Sandbox | LayerKind::Subagent => layer.is_closed,
            _ => false,
        });
        let lists = written.into_iter().flat_map(|it| [&it.allow, &it.also_allow]);
        let lists = lists.chain(of_session.flat_map(|it| [&it.allow, &it.also_allow]));
        let mut removed = release.catalog().lean_deny.to_vec();
        let mut is_unsure = force.unsure.iter().any(|it| *it != LayerKind::Profile);
        for list in lists {
            is_unsure |= list.is_unfilled;
            for pattern in list.entries.iter().flat_map(|entry| release.expand_groups(entry)) {
                removed.retain(|tool| pattern == "*" || !matches(&pattern, tool));
            }
        }
        if is_unsure {
            force.unsure.push(kind);
        }
        force.layers.push(ToolLayer {
            built_in_deny: removed,
            setting: Some(level.join("experimental").join("localModelLean")),
            ..ToolLayer::new(kind, release)
        });
    }

    /// The agent's setting or else the default one, and the object that holds it.
    fn nearest<T>(&self, own: Option<T>, default: Option<T>) -> Option<(T, Pointer)> {
        if let (Some(own), Some(entry)) = (own, self.pointer()) {
            return Some((own, entry.clone()));
        }
        Some((default?, Pointer::root().join("agents").join("defaults")))
    }
}
