//! The lists `deny`, `ask` and `allow` of some settings files, as sets of calls.

use std::sync::Arc;

use super::meaning::{meaning, meanings};
use crate::access::{
    Case, Entry, EntryList, Meaning, NameSet, Names, Opacity, Part, Place, PlacedValue, Rule,
    Rules, Unset, Use, matches,
};
use crate::tooling::rule::{CommandPattern, ParsedRule, RuleList, RuleScope};

/// Each exception is tried against each denial. With more pairs, the lists are only told from others.
const MAX_PAIRS: usize = 1_000_000;

pub(crate) const UNASKED: Use = Use {
    part: Part::Sandbox,
    verb: "skip approval for",
    anything: "skip approval for any tool",
    unset: Unset::Nothing,
    read: meaning,
};

#[derive(Default)]
pub(crate) struct Permissions {
    /// What cannot run, even with approval.
    denied: Option<Arc<EntryList>>,
    /// What is denied, or needs approval.
    held: Option<Arc<EntryList>>,
    /// The same, with the rules that Claude Code loads and never heeds, such as `Write(path)`.
    written: Option<Arc<EntryList>>,
    allowed: Option<Arc<EntryList>>,
    /// The lists that have too many exceptions to be worked out.
    intricate: Rules,
}

/// A rule that Claude Code loads.
struct Item<'a> {
    text: &'a str,
    parsed: ParsedRule<'a>,
    list: RuleList,
    place: Place,
}

impl Permissions {
    /// `files` has the `permissions` of each settings file. Their lists are joined.
    pub(crate) fn of(files: &[PlacedValue<'_>]) -> Self {
        let lists = |list: RuleList| -> Vec<Vec<Item<'_>>> {
            let rules =
                |node: PlacedValue<'_>| -> Vec<Place> { node.items().map(|it| it.place).collect() };
            let mut lists = Vec::new();
            for node in files.iter().filter_map(|file| file.get(list.key())) {
                let texts = node.tree.items().iter().map(|item| item.as_str()).zip(rules(node));
                lists.push(
                    texts.filter_map(|(text, place)| Item::new(text?, list, place)).collect(),
                );
            }
            lists
        };
        let [deny, ask, allow] = RuleList::ALL.map(lists);
        let mut permissions = Self::of_items(&deny, &ask, allow.iter().flatten());
        if has_too_many_pairs(&deny, &ask) {
            for (index, file) in files.iter().enumerate() {
                let rule = Rule::of_tree(
                    &index.to_string(),
                    Part::Tools,
                    file.place.clone(),
                    Opacity::Secret,
                    file.tree,
                );
                permissions.intricate.push(rule.titled("permissions").shared());
            }
        }
        permissions
    }

    /// The rules of a skill's `allowed-tools` or `disallowed-tools`, which hold while it runs.
    #[cfg(feature = "claude")]
    pub(crate) fn of_rules<'a>(
        list: RuleList,
        rules: impl Iterator<Item = (&'a str, Place)>,
    ) -> Self {
        let items: Vec<_> =
            rules.filter_map(|(text, place)| Item::new(text, list, place)).collect();
        match list {
            RuleList::Allow => Self::of_items(&[], &[], items.iter()),
            _ => Self::of_items(&[items], &[], [].iter()),
        }
    }

    fn of_items<'a>(
        deny: &[Vec<Item<'_>>],
        ask: &[Vec<Item<'_>>],
        allow: impl Iterator<Item = &'a Item<'a>>,
    ) -> Self {
        let finds_exceptions = !has_too_many_pairs(deny, ask);
        let exact_asks: Vec<_> =
            ask.iter().flatten().filter(|it| finds_exceptions && it.is_exact_command()).collect();
        let (mut denied, mut held, mut unheeded) = (Vec::new(), Vec::new(), Vec::new());
        for items in deny.iter().chain(ask) {
            let negations: Vec<_> = items
                .iter()
                .enumerate()
                .filter(|(_, it)| finds_exceptions && it.is_negation())
                .collect();
            for (index, item) in items.iter().enumerate().filter(|(_, it)| !it.is_negation()) {
                if item.is_unheeded() {
                    unheeded.extend(item.entries(&[]));
                    continue;
                }
                let later = negations.iter().filter(|(at, it)| *at > index && it.may_lift(item));
                let mut exceptions: Vec<_> = later.map(|(_, it)| it.text).collect();
                held.extend(item.entries(&exceptions));
                if item.list == RuleList::Deny {
                    exceptions.extend(item.outranking(&exact_asks));
                    denied.extend(item.entries(&exceptions));
                }
            }
        }
        let written =
            if unheeded.is_empty() { Vec::new() } else { [held.clone(), unheeded].concat() };
        let allowed = allow.filter(|it| !it.is_negation()).flat_map(|it| it.entries(&[])).collect();
        let [denied, held, written, allowed] = [denied, held, written, allowed].map(list_of);
        Self { denied, held, written, allowed, intricate: Rules::new() }
    }

    /// The calls of `tools` that may run: at all, and then in each further case.
    pub(crate) fn cases(&self, tools: &NameSet) -> Vec<Case> {
        let less = |list: &Option<Arc<EntryList>>| {
            let mut set = tools.clone();
            set.deny.extend(list.clone());
            set
        };
        let mut cases = vec![Case::always(less(&self.denied))];
        if self.held.is_some() {
            cases.push(Case::when(
                vec!["ask".to_owned()],
                " without a rule to ask first",
                less(&self.held),
            ));
        }
        if self.written.is_some() {
            let mut case =
                Case::latent(vec!["ask".to_owned(), "written".to_owned()], less(&self.written));
            case.condition = ", in a release that heeds the rule against it".into();
            cases.push(case);
        }
        cases
    }

    /// The calls of `tools` that may run at all.
    #[cfg(feature = "claude")]
    pub(crate) fn undenied(&self, tools: &NameSet) -> NameSet {
        self.cases(tools).swap_remove(0).set
    }

    /// A rule that only takes calls away from those that another grants.
    pub(crate) fn filter(&self, key: &str, usage: &'static Use) -> Option<Arc<Rule>> {
        let place = self.held.as_ref().or(self.written.as_ref())?.place.clone();
        let names = Names::by_case(usage, self.cases(&NameSet::default())).into_filter();
        Some(Rule::names(key, place, names).shared())
    }

    /// The rules of what runs unasked, for an agent that has these tools.
    pub(crate) fn unasked(&self, key: &str, tools: &NameSet) -> Rules {
        let mut rules = self.intricate.clone();
        if let Some(allowed) = &self.allowed {
            // A finding points at the first list, which is to be the rule and not the agent's tools.
            let own = tools
                .allow
                .iter()
                .map(|it| EntryList::of_layer(1, it.place.clone(), it.entries.clone()));
            let allow = [allowed.clone()].into_iter().chain(own).collect();
            let deny = tools.deny.iter().chain(&self.held).cloned().collect();
            rules.push(
                Rule::names(
                    key,
                    allowed.place.clone(),
                    Names::new(&UNASKED, NameSet { allow, deny }),
                )
                .shared(),
            );
        }
        rules
    }

    /// How many sets of calls the lists stand for.
    #[cfg(feature = "claude")]
    pub(crate) fn size(&self) -> usize {
        self.held.iter().chain(&self.allowed).map(|list| list.entries.len()).sum()
    }
}

fn list_of(entries: Vec<Entry>) -> Option<Arc<EntryList>> {
    Some(EntryList::new(entries.first()?.place.outer(), entries))
}

fn has_too_many_pairs(deny: &[Vec<Item<'_>>], ask: &[Vec<Item<'_>>]) -> bool {
    let all = || deny.iter().chain(ask).flatten();
    let exceptions =
        all().filter(|it| it.is_negation() || it.list == RuleList::Ask && it.is_exact_command());
    exceptions.count().saturating_mul(all().count()) > MAX_PAIRS
}

impl<'a> Item<'a> {
    fn new(text: &'a str, list: RuleList, place: Place) -> Option<Self> {
        Some(Self { text, parsed: ParsedRule::of(text, list).ok()?, list, place })
    }

    fn is_negation(&self) -> bool {
        matches!(self.parsed.scope, RuleScope::Path(path) if path.starts_with('!'))
    }

    fn is_exact_command(&self) -> bool {
        matches!(self.parsed.scope, RuleScope::Command(CommandPattern::Exact(_)))
    }

    fn is_unheeded(&self) -> bool {
        match self.parsed.scope {
            RuleScope::UnheededPath(_) => true,
            RuleScope::Name(_) | RuleScope::NameStart(_) => self.list == RuleList::Ask,
            _ => false,
        }
    }

    /// Whether this negation may take a path out of an earlier rule. As in a .gitignore, it does not
    /// reach into a folder that the rule names, so only their last parts can meet.
    fn may_lift(&self, earlier: &Self) -> bool {
        let (RuleScope::Path(own), RuleScope::Path(other)) =
            (self.parsed.scope, earlier.parsed.scope)
        else {
            return false;
        };
        let last = |path: &str| {
            let path = path.trim_end_matches("/**").trim_end_matches('/');
            path.rsplit('/').next().unwrap_or(path).to_lowercase()
        };
        let (own, other) = (last(&own[1..]), last(other));
        self.parsed.tool == earlier.parsed.tool
            && (own.contains(['*', '?', '[', '\\'])
                || other.contains(['?', '[', '\\'])
                || matches(&other, &own))
    }

    /// An `ask` rule that is exactly a command beats a denial with a wildcard.
    fn outranking(&self, exact_asks: &[&Item<'a>]) -> Vec<&'a str> {
        if self.is_exact_command() || !matches!(self.parsed.scope, RuleScope::Command(_)) {
            return Vec::new();
        }
        let own = meanings(self.parsed, self.list);
        let is_covered = |ask: &&&Item<'_>| {
            meanings(ask.parsed, ask.list).iter().zip(&own).any(|(ask, own)| own.includes(ask))
        };
        exact_asks.iter().filter(is_covered).map(|ask| ask.text).collect()
    }

    /// With exceptions, a rule stands for only some of its calls, which no other spelling equals.
    fn entries(&self, exceptions: &[&str]) -> Vec<Entry> {
        let mut exceptions = exceptions.to_vec();
        exceptions.sort_unstable();
        let entry = |meaning: Meaning| {
            let meaning = if exceptions.is_empty() {
                meaning
            } else {
                meaning.except(&exceptions.join("\n"))
            };
            Entry::new(meaning, self.text, self.place.clone())
        };
        meanings(self.parsed, self.list).into_iter().map(entry).collect()
    }
}
