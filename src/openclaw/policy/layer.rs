//! One layer of tool policy, and the rule in it that decides on a tool.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexSet;
use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};

use crate::access::matches;
use crate::openclaw::variables::Marks;
use crate::openclaw::{Profile, Release};
use crate::problem::{Pointer, words};

/// Which part of the config a [`ToolLayer`] comes from, in the order that OpenClaw applies them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LayerKind {
    /// The agent's `profile` or else the top-level one, with its `alsoAllow` or else the top-level.
    Profile,
    /// The same, from the `byProvider` entries for the session's model.
    ProviderProfile,
    /// The top-level `allow` and `deny`.
    Global,
    /// The top-level `byProvider` entry for the session's model.
    GlobalProvider,
    /// The agent's `allow` and `deny`.
    Agent,
    /// The agent's `byProvider` entry for the session's model.
    AgentProvider,
    /// `tools.sandbox.tools` and OpenClaw's own lists, in a sandboxed session.
    Sandbox,
    /// `tools.subagents.tools` and OpenClaw's own list, in a sub-agent.
    Subagent,
    /// `sandbox.workspaceAccess` of `ro`, which removes the tools that change files.
    ReadOnlyWorkspace,
    /// `experimental.localModelLean`, which removes some tools that no list allows by name.
    LeanModel,
}

/// One filter that a tool must pass. What it denies is refused, whatever it allows.
///
/// It serializes with `kind`, `profile`, the config's `allow`, `alsoAllow` and `deny`, and
/// `builtInDeny`, which is what OpenClaw itself refuses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolLayer {
    pub(super) kind: LayerKind,
    pub(super) release: Release,
    pub(super) profile: Option<(Profile, Pointer)>,
    pub(super) allow: PolicyList,
    pub(super) also_allow: PolicyList,
    pub(super) deny: PolicyList,
    pub(super) built_in_allow: Vec<&'static str>,
    pub(super) built_in_deny: Vec<&'static str>,
    /// The setting that brings the built-in lists into force, if they are all that there is.
    pub(super) setting: Option<Pointer>,
    /// Whether it refuses what it does not name.
    pub(super) is_closed: bool,
}

/// A list in the config.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct PolicyList {
    pub(super) entries: Vec<String>,
    /// `None` if the list is not written.
    pub(super) pointer: Option<Pointer>,
    /// Whether an entry holds a variable without a value.
    pub(super) is_unfilled: bool,
    /// The entries that had a variable, as written. Their values may be secrets.
    written: BTreeMap<usize, String>,
}

/// The part of a policy that decided on a tool. It displays as a phrase.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct ToolRule {
    /// The layer that it is in.
    pub layer: LayerKind,
    /// The entry that matched, as it is written, with any `${NAME}`. `None` if the tool is
    /// refused for lack of one.
    pub entry: Option<String>,
    /// The entry, list, profile or setting in the config. `None` for a list that is built into OpenClaw.
    pub pointer: Option<Pointer>,
}

/// What one layer says of a tool.
pub(super) enum Verdict {
    /// The layer lets through all that it does not deny, so no entry had to name the tool.
    Unrestricted,
    Allowed(ToolRule),
    Refused(ToolRule),
}

impl ToolLayer {
    pub(super) fn new(kind: LayerKind, release: Release) -> Self {
        let (allow, also_allow, deny, built_in_allow, built_in_deny) = Default::default();
        let (profile, setting, is_closed) = (None, None, false);
        Self {
            kind,
            release,
            profile,
            allow,
            also_allow,
            deny,
            built_in_allow,
            built_in_deny,
            setting,
            is_closed,
        }
    }

    /// Which part of the config it comes from.
    pub fn kind(&self) -> LayerKind {
        self.kind
    }

    /// The profile that it starts from.
    pub fn profile(&self) -> Option<Profile> {
        self.profile.as_ref().map(|(profile, _)| *profile)
    }

    /// Its `allow` list, with variables filled in.
    pub fn allow(&self) -> &[String] {
        &self.allow.entries
    }

    /// Its `alsoAllow` list, with variables filled in.
    pub fn also_allow(&self) -> &[String] {
        &self.also_allow.entries
    }

    /// Its `deny` list, with variables filled in.
    pub fn deny(&self) -> &[String] {
        &self.deny.entries
    }

    /// Where its profile, lists or setting stand in the config.
    pub fn pointers(&self) -> impl Iterator<Item = &Pointer> {
        let lists = [&self.allow, &self.also_allow, &self.deny].map(|list| list.pointer.as_ref());
        let profile = self.profile.iter().map(|(_, pointer)| pointer);
        profile.chain(lists.into_iter().flatten()).chain(&self.setting)
    }

    /// The names and `*` patterns that it lets through unless it denies them, with its profile,
    /// groups, aliases and OpenClaw's own list spelled out. `None` means every tool.
    pub fn expanded_allow(&self) -> Option<Vec<String>> {
        let mut names = self.spell_out(self.allowing());
        if names.iter().any(|pattern| matches(pattern, "write")) {
            names.insert("apply_patch".to_owned());
        }
        if self.is_closed && !names.contains("*") {
            Some(names.into_iter().collect())
        } else {
            None
        }
    }

    /// The names and `*` patterns that it refuses, spelled out likewise.
    pub fn expanded_deny(&self) -> Vec<String> {
        self.spell_out(self.denying()).into_iter().collect()
    }

    /// The entries that it lets through, unless it lets everything through.
    pub(crate) fn allowed_items(&self) -> Option<Vec<Item<'_>>> {
        if self.is_closed { Some(self.listed_items()) } else { None }
    }

    /// What it names as allowed, even if it allows everything.
    pub(crate) fn listed_items(&self) -> Vec<Item<'_>> {
        self.allowing().map(ListEntry::into_item).collect()
    }

    pub(crate) fn denied_items(&self) -> Vec<Item<'_>> {
        self.denying().map(ListEntry::into_item).collect()
    }

    /// The setting that brings it into force, if one is written.
    pub(crate) fn cause(&self) -> Option<&Pointer> {
        self.pointers().next()
    }

    pub(crate) fn identity(&self) -> LayerIdentity {
        let built_in = [self.built_in_allow.clone(), self.built_in_deny.clone()];
        (self.kind, self.pointers().cloned().collect(), built_in)
    }

    pub(super) fn judge(&self, tool: &str) -> Verdict {
        if let Some(rule) = self.find(self.denying(), tool) {
            return Verdict::Refused(rule);
        }
        if !self.is_closed {
            return Verdict::Unrestricted;
        }
        if let Some(rule) = self.find(self.allowing(), tool) {
            return Verdict::Allowed(rule);
        }
        // In OpenClaw, allowing `write` also allows `apply_patch`.
        if tool == "apply_patch"
            && let Some(rule) = self.find(self.allowing(), "write")
        {
            return Verdict::Allowed(rule);
        }
        let profile = self.profile.as_ref().map(|(_, pointer)| pointer);
        let pointer = profile.or(self.allow.pointer.as_ref()).cloned();
        Verdict::Refused(ToolRule { layer: self.kind, entry: None, pointer })
    }

    /// Whether its written `deny` names `tool`.
    pub(super) fn denies(&self, tool: &str) -> bool {
        self.find(self.deny.iter(), tool).is_some()
    }

    /// Whether it allows something through a variable without a value.
    pub(super) fn may_allow_more(&self) -> bool {
        self.allow.is_unfilled || self.also_allow.is_unfilled
    }

    fn allowing(&self) -> impl Iterator<Item = ListEntry<'_>> {
        let profile = self.profile.iter().flat_map(|(profile, pointer)| {
            let tools = self.release.profile_tools(*profile).iter();
            tools.map(move |text| ListEntry {
                text,
                written: text,
                list: Some(pointer),
                index: None,
            })
        });
        let written = self.allow.iter().chain(self.also_allow.iter());
        profile.chain(written).chain(self.built_in(&self.built_in_allow))
    }

    fn denying(&self) -> impl Iterator<Item = ListEntry<'_>> {
        self.deny.iter().chain(self.built_in(&self.built_in_deny))
    }

    fn built_in<'a>(&'a self, names: &'a [&'static str]) -> impl Iterator<Item = ListEntry<'a>> {
        let list = self.setting.as_ref();
        names.iter().map(move |text| ListEntry { text, written: text, list, index: None })
    }

    fn spell_out<'a>(&self, entries: impl Iterator<Item = ListEntry<'a>>) -> IndexSet<String> {
        entries.flat_map(|entry| self.release.expand(entry.text)).collect()
    }

    fn find<'a>(
        &self,
        mut all: impl Iterator<Item = ListEntry<'a>>,
        tool: &str,
    ) -> Option<ToolRule> {
        let Item { written, pointer, .. } =
            all.find(|entry| self.release.entry_covers(entry.text, tool))?.into_item();
        Some(ToolRule { layer: self.kind, entry: Some(written.to_owned()), pointer })
    }
}

struct ListEntry<'a> {
    text: &'a str,
    written: &'a str,
    list: Option<&'a Pointer>,
    index: Option<usize>,
}

/// Two layers of one config with the same identity are the same.
pub(crate) type LayerIdentity = (LayerKind, Vec<Pointer>, [Vec<&'static str>; 2]);

/// An entry of a layer, and where it is written.
pub(crate) struct Item<'a> {
    pub(crate) text: &'a str,
    pub(crate) written: &'a str,
    pub(crate) pointer: Option<Pointer>,
}

impl<'a> ListEntry<'a> {
    fn into_item(self) -> Item<'a> {
        let Self { text, written, list, index } = self;
        let pointer = list.map(|list| index.map_or_else(|| list.clone(), |index| list.join(index)));
        Item { text, written, pointer }
    }
}

impl PolicyList {
    pub(super) fn new(entries: &[String], pointer: Pointer, marks: &Marks) -> Self {
        let written = |index: usize| Some((index, marks.at(&index.to_string()).written()?.into()));
        Self {
            entries: entries.to_vec(),
            pointer: Some(pointer),
            is_unfilled: marks.is_unfilled(),
            written: (0..entries.len()).filter_map(written).collect(),
        }
    }

    fn iter(&self) -> impl Iterator<Item = ListEntry<'_>> {
        self.entries.iter().enumerate().map(|(index, text)| ListEntry {
            text,
            written: self.written.get(&index).unwrap_or(text),
            list: self.pointer.as_ref(),
            index: Some(index),
        })
    }
}

impl fmt::Debug for PolicyList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(|entry| entry.written)).finish()
    }
}

impl Serialize for ToolLayer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut layer = serializer.serialize_struct("ToolLayer", 6)?;
        layer.serialize_field("kind", &self.kind)?;
        layer.serialize_field("profile", &self.profile())?;
        layer.serialize_field("allow", self.allow())?;
        layer.serialize_field("alsoAllow", self.also_allow())?;
        layer.serialize_field("deny", self.deny())?;
        layer.serialize_field("builtInDeny", &self.built_in_deny)?;
        layer.end()
    }
}

impl fmt::Display for ToolRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.pointer, self.layer) {
            (Some(pointer), _) => words::escape(pointer.as_str()),
            (None, LayerKind::Sandbox) => "OpenClaw's list for sandboxes".into(),
            (None, _) => "OpenClaw's list for sub-agents".into(),
        };
        match &self.entry {
            Some(entry) => write!(f, "{} in {place}", words::quote(entry)),
            None => write!(f, "{place}, which lacks it"),
        }
    }
}
