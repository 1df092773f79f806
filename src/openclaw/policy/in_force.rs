//! The layers of one session, and how sure it is that they are the ones.

use super::layer::Verdict;
use super::{LayerKind, ToolLayer};
use crate::openclaw::Release;

#[derive(Default)]
pub(crate) struct InForce {
    pub(super) layers: Vec<ToolLayer>,
    /// The layers that a variable without a value may add, replace or take away.
    pub(super) unsure: Vec<LayerKind>,
    /// Whether there is a `byProvider`, and the model that it was searched for may not be used.
    pub(super) may_use_other_model: bool,
}

impl InForce {
    /// Whether a variable without a value has a part in any layer.
    pub(crate) fn has_variable(&self) -> bool {
        let has_variable = |it: &ToolLayer| it.deny.is_unfilled || it.may_allow_more();
        !self.unsure.is_empty() || self.layers.iter().any(has_variable)
    }

    /// Whether a variable without a value could turn the answer for `tool` around.
    pub(super) fn hangs_on_variable(&self, tool: &str, release: Release) -> bool {
        let refuses = |layer: &&ToolLayer| matches!(layer.judge(tool), Verdict::Refused(_));
        let mut refusing = self.layers.iter().filter(refuses).peekable();
        if refusing.peek().is_some() {
            // A tool must pass every layer, so a variable would have to lift each refusal.
            return refusing.all(|layer| {
                self.unsure.contains(&layer.kind) || layer.may_allow_more() && !layer.denies(tool)
            });
        }
        let may_refuse = |kind: &LayerKind| match kind {
            LayerKind::ReadOnlyWorkspace => release.catalog().read_only_deny.contains(&tool),
            // A variable can only spare more tools.
            LayerKind::LeanModel => false,
            _ => true,
        };
        self.unsure.iter().any(may_refuse) || self.layers.iter().any(|it| it.deny.is_unfilled)
    }
}
