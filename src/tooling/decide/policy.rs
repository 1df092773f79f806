//! All of a session's settings that bear on a call.

use std::path::{Path, PathBuf};

use super::Folders;
use super::rules::RuleSet;
use crate::access::{Place, PlacedValue, inner_at};
use crate::tooling::PermissionMode;
use crate::value::Tree;

/// One settings file that loads.
pub(crate) struct SettingsLayer<'a> {
    pub(crate) settings: PlacedValue<'a>,
    /// The real folder where its paths with one leading `/` start.
    pub(crate) root: PathBuf,
    /// Some settings count only in the user's own file.
    pub(crate) is_users: bool,
}

pub(crate) struct Policy {
    pub(super) rules: RuleSet,
    pub(super) folders: Folders,
    /// The starting folder, and the additional ones.
    working: Vec<PathBuf>,
    pub(crate) mode: PermissionMode,
    pub(super) mode_place: Option<Place>,
    pub(super) has_auto_mode: bool,
    pub(super) denies_instead_of_asking: bool,
    pub(super) blocks_reads: Option<Place>,
    pub(super) blocks_writes: Option<Place>,
    /// Where a sandbox is turned on, in which commands may run unasked.
    pub(super) sandbox: Option<Place>,
}

impl Policy {
    /// The highest of `layers` comes first.
    pub(crate) fn new(layers: &[SettingsLayer<'_>], folders: Folders) -> Self {
        let (mut rules, mut working) = (RuleSet::default(), vec![folders.start.clone()]);
        for layer in layers {
            let Some(permissions) = layer.settings.get("permissions") else { continue };
            rules.add(&permissions, &layer.root, &folders);
            let added = permissions.tree.get("additionalDirectories").map_or(&[][..], Tree::items);
            let added =
                added.iter().filter_map(|it| folders.absolute(&folders.start, it.as_str()?));
            working.extend(added.map(|folder| folders.real(&folder)));
        }
        let all: Vec<_> = layers.iter().map(|layer| layer.settings.clone()).collect();
        let users: Vec<_> =
            layers.iter().filter(|it| it.is_users).map(|it| it.settings.clone()).collect();
        let is_set = |path| !inner_at(&all, path).is_empty();
        let has_auto_mode = !is_set("disableAutoMode") && !is_set("permissions.disableAutoMode");
        let has_bypass = !is_set("permissions.disableBypassPermissionsMode");
        let (mode, mode_place) = match mode_of(layers) {
            Some((PermissionMode::Auto, _)) if !has_auto_mode => (PermissionMode::Default, None),
            Some((PermissionMode::BypassPermissions, _)) if !has_bypass => {
                (PermissionMode::Default, None)
            }
            Some((mode, place)) => (mode, Some(place)),
            None => (PermissionMode::Default, None),
        };
        let asks_in_sandbox = inner_at(&all, "sandbox.autoAllowBashIfSandboxed")
            .first()
            .is_some_and(|it| *it.tree == Tree::Bool(false));
        Self {
            rules,
            folders,
            working,
            mode,
            mode_place,
            has_auto_mode,
            denies_instead_of_asking: switched_on(&users, "permissions.denyInsteadOfPrompting")
                .is_some(),
            blocks_reads: switched_on(&all, "permissions.blockReadsOutsideWorkingDirectories"),
            blocks_writes: switched_on(&all, "permissions.blockWritesOutsideWorkingDirectories"),
            sandbox: if asks_in_sandbox { None } else { switched_on(&all, "sandbox.enabled") },
        }
    }

    pub(super) fn is_in_working_folder(&self, path: &Path) -> bool {
        self.working.iter().any(|folder| path.starts_with(folder))
    }
}

fn switched_on(levels: &[PlacedValue<'_>], path: &str) -> Option<Place> {
    let nearest = inner_at(levels, path).into_iter().next()?;
    if *nearest.tree == Tree::Bool(true) { Some(nearest.place) } else { None }
}

/// A project cannot choose `auto` or `bypassPermissions`. The next file's mode then counts.
fn mode_of(layers: &[SettingsLayer<'_>]) -> Option<(PermissionMode, Place)> {
    layers.iter().find_map(|layer| {
        let written = layer.settings.get("permissions")?.get("defaultMode")?;
        let mode = written.tree.as_str()?.parse().ok()?;
        let is_users_own = matches!(mode, PermissionMode::Auto | PermissionMode::BypassPermissions);
        if is_users_own && !layer.is_users { None } else { Some((mode, written.place)) }
    })
}
