//! As much of agentcore.json as leads to other files, read so that one fault hides no other.

use crate::agentcore::lookup::Resource;
use crate::agentcore::{
    Credential, Dataset, Evaluator, Gateway, GatewayTarget, HarnessRef, KnowledgeBase,
    McpRuntimeTool, Memory, PolicyEngine, Runtime,
};
use crate::problem::Context;
use crate::read::{Entries, Incoming, Read, json};

/// The resources of a project that name files, and those that its harnesses refer to.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) runtimes: Readable<Runtime>,
    pub(super) memories: Readable<Memory>,
    pub(super) knowledge_bases: Readable<KnowledgeBase>,
    pub(super) credentials: Readable<Credential>,
    pub(super) evaluators: Readable<Evaluator>,
    pub(super) gateways: Readable<Gateway>,
    pub(super) tools: Readable<McpRuntimeTool>,
    pub(super) unassigned_targets: Readable<GatewayTarget>,
    pub(super) policy_engines: Readable<PolicyEngine>,
    pub(super) harnesses: Readable<HarnessRef>,
    pub(super) datasets: Readable<Dataset>,
}

impl Parts {
    /// A text that is no JSON object has none.
    pub(super) fn of(text: &str) -> Self {
        json::from_str(text).unwrap_or_default()
    }
}

impl Read for Parts {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let entries = value.object(&|_| None, cx)?;
        let mut parts = Self::default();
        while let Some(key) = entries.next_key() {
            match key {
                Runtime::KEY => parts.runtimes.fill(entries),
                Memory::KEY => parts.memories.fill(entries),
                KnowledgeBase::KEY => parts.knowledge_bases.fill(entries),
                Credential::KEY => parts.credentials.fill(entries),
                Evaluator::KEY => parts.evaluators.fill(entries),
                Gateway::KEY => parts.gateways.fill(entries),
                McpRuntimeTool::KEY => parts.tools.fill(entries),
                GatewayTarget::KEY => parts.unassigned_targets.fill(entries),
                PolicyEngine::KEY => parts.policy_engines.fill(entries),
                HarnessRef::KEY => parts.harnesses.fill(entries),
                Dataset::KEY => parts.datasets.fill(entries),
                _ => {}
            }
        }
        Some(parts)
    }
}

/// The items of a list that could be read.
pub(super) struct Readable<T> {
    items: Vec<T>,
    /// Where each of `items` is in the list.
    indexes: Vec<usize>,
    is_whole: bool,
    is_filled: bool,
}

impl<T> Default for Readable<T> {
    fn default() -> Self {
        Self { items: Vec::new(), indexes: Vec::new(), is_whole: true, is_filled: false }
    }
}

impl<T: Read + Resource> Readable<T> {
    /// Of a repeated key the first counts, as it does in the project's own reader. That reader
    /// reports the faults, so they are dropped here.
    fn fill(&mut self, entries: &mut dyn Entries) {
        if !self.is_filled {
            let refused = || Self { is_whole: false, is_filled: true, ..Self::default() };
            *self = entries.value(&mut Context::default()).unwrap_or_else(refused);
        }
    }

    /// Runs `check` on each item, placing what it reports at the item.
    pub(super) fn each(&self, cx: &mut Context, mut check: impl FnMut(&T, &mut Context)) {
        cx.within(T::KEY, |cx| {
            for (item, index) in self.items.iter().zip(&self.indexes) {
                cx.within(index, |cx| check(item, cx));
            }
        });
    }

    /// All the items, unless one could not be read.
    pub(super) fn whole(&self) -> Option<&[T]> {
        if self.is_whole { Some(&self.items) } else { None }
    }
}

impl<T: Read> Read for Readable<T> {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let items = value.array(&|_| None, cx)?;
        let (mut list, mut index) = (Self { is_filled: true, ..Self::default() }, 0);
        while let Some(item) = items.next(cx) {
            match item {
                Some(item) => {
                    list.items.push(item);
                    list.indexes.push(index);
                }
                None => list.is_whole = false,
            }
            index += 1;
        }
        Some(list)
    }
}
