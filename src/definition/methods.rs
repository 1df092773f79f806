use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::{Hash, Hasher};

use super::input::{Convert, pair};
use super::{Input, NonBlank};
use crate::declare::{deserialize, inline_schema, list_traits, record};
use crate::problem::{Code, Context, Error, Problem, words};
use crate::read::{Incoming, Read};
use crate::value::Field;

record! { in "AgentDefinition";
    /// One method of one service.
    #[derive(Hash, PartialOrd, Ord)]
    pub struct RuntimeMethod {
        /// The service's name.
        service: NonBlank = "service" required,
        /// The method's name.
        method: NonBlank = "method" required,
    }
    write unrolled;
}

impl RuntimeMethod {
    fn is(&self, service: &str, method: &str) -> bool {
        self.method == method && self.service == service
    }
}

/// From 1 to 1,024 different [`RuntimeMethod`]s, in the order they were given.
///
/// It dereferences to a slice. Edits that would break the rule fail and change nothing.
///
/// ```
/// use agent_definition::MethodList;
///
/// let mut methods = MethodList::new([("crm", "lookup")])?;
/// assert!(methods.insert(("crm", "update"))?);
/// assert!(methods.remove("crm", "lookup")?);
/// assert!(methods.remove("crm", "update").is_err());
/// assert_eq!(methods.len(), 1);
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(transparent)]
pub struct MethodList(Vec<RuntimeMethod>);

impl MethodList {
    /// The most methods that a list may hold.
    pub const MAX_LEN: usize = 1024;

    /// Checks `methods`: [`RuntimeMethod`]s, or pairs of service and method.
    ///
    /// # Errors
    ///
    /// If a name is blank, a method is repeated, or there are none or more than 1,024.
    pub fn new(methods: impl IntoIterator<Item: Input<RuntimeMethod>>) -> Result<Self, Error> {
        let mut cx = Context::default();
        let list = Self::settle(methods.into_iter().map(Convert::convert), &mut cx);
        cx.into_result(list)
    }

    /// Makes a list of methods that were each checked already, reporting all faults to `cx`.
    pub(super) fn settle(
        methods: impl IntoIterator<Item = Result<RuntimeMethod, Error>>,
        cx: &mut Context,
    ) -> Option<Self> {
        let mut list = Gathered::default();
        for (index, method) in methods.into_iter().enumerate() {
            list.methods.extend(cx.within(index, |cx| cx.take(method)));
            list.count_item();
        }
        list.finish(cx)
    }

    /// Whether the list has this method. Names are compared exactly.
    pub fn allows(&self, service: &str, method: &str) -> bool {
        self.0.iter().any(|listed| listed.is(service, method))
    }

    /// Adds a method at the end, and says whether it was new.
    ///
    /// # Errors
    ///
    /// If a name is blank, or the list is full.
    pub fn insert(&mut self, method: impl Input<RuntimeMethod>) -> Result<bool, Error> {
        let method = method.convert()?;
        let is_new = !self.0.contains(&method);
        if is_new {
            check_len(self.0.len() + 1)?;
            self.0.push(method);
        }
        Ok(is_new)
    }

    /// Removes a method, and says whether it was there.
    ///
    /// # Errors
    ///
    /// If it is the only one. Use [`RuntimeMethodScope::None`](super::RuntimeMethodScope::None).
    pub fn remove(&mut self, service: &str, method: &str) -> Result<bool, Error> {
        let position = self.0.iter().position(|listed| listed.is(service, method));
        if let Some(position) = position {
            check_len(self.0.len() - 1)?;
            self.0.remove(position);
        }
        Ok(position.is_some())
    }

    /// The methods that pass `keep`, if any does.
    pub(super) fn filtered(&self, keep: impl Fn(&RuntimeMethod) -> bool) -> Option<Self> {
        let kept: Vec<_> = self.0.iter().filter(|method| keep(method)).cloned().collect();
        if kept.is_empty() { None } else { Some(Self(kept)) }
    }
}

/// The methods of a list being checked, some of which may have had faults.
#[derive(Default)]
struct Gathered {
    methods: Vec<RuntimeMethod>,
    /// Where the faulty ones stood, so that messages give true indexes.
    faulty: Vec<usize>,
    len: usize,
}

impl Gathered {
    /// Notes one more item, which was added to `methods` unless it is faulty.
    #[inline]
    fn count_item(&mut self) {
        if self.len > MethodList::MAX_LEN {
            // What is past the limit only needs counting.
            self.methods.truncate(MethodList::MAX_LEN + 1 - self.faulty.len());
        } else if self.methods.len() + self.faulty.len() == self.len {
            self.faulty.push(self.len);
        }
        self.len += 1;
    }

    fn finish(self, cx: &mut Context) -> Option<MethodList> {
        let errors = cx.errors();
        cx.accept(check_len(self.len));
        let mut seen = HashSet::with_capacity(self.methods.len());
        if !self.methods.iter().all(|method| seen.insert(Unique(method))) {
            self.report_repeats(cx);
        }
        if self.faulty.is_empty() && cx.errors() == errors {
            Some(MethodList(self.methods))
        } else {
            None
        }
    }

    #[cold]
    fn report_repeats(&self, cx: &mut Context) {
        let indexes = (0..).filter(|index| self.faulty.binary_search(index).is_err());
        let mut firsts = HashMap::new();
        for (index, method) in indexes.zip(&self.methods) {
            let first = *firsts.entry(method).or_insert(index);
            if first != index {
                let (service, method) =
                    (words::quote(&method.service), words::quote(&method.method));
                let message = format!("items {first} and {index} are both {method} of {service}");
                cx.error(|| Problem::new(Code::DUPLICATE_ITEM, message).with_help("keep one"));
            }
        }
    }
}

/// Hashes in two steps, not four. Hashing is a tenth of the time of reading a long list.
#[derive(PartialEq, Eq)]
struct Unique<'a>(&'a RuntimeMethod);

impl Hash for Unique<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.0.service.as_bytes());
        state.write(self.0.method.as_bytes());
    }
}

fn check_len(len: usize) -> Result<(), Problem> {
    match len {
        1..=MethodList::MAX_LEN => Ok(()),
        0 => Err(Problem::new(Code::WRONG_LENGTH, "a selection needs at least one method")
            .with_help("to allow no method, use the mode `none`")),
        _ => Err(Problem::new(
            Code::WRONG_LENGTH,
            format!("must have at most {} methods, but has {len}", MethodList::MAX_LEN),
        )),
    }
}

impl Read for MethodList {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let items = value.array(&|_| None, cx)?;
        let mut list = Gathered::default();
        while items.push_next(&mut list.methods, cx) {
            list.count_item();
        }
        list.finish(cx)
    }
}

deserialize!(MethodList);
inline_schema!(MethodList, |generator| schemars::json_schema!({
    "type": "array",
    "minItems": 1,
    "maxItems": Self::MAX_LEN,
    "uniqueItems": true,
    "items": generator.subschema_for::<RuntimeMethod>(),
}));

list_traits!([] MethodList, RuntimeMethod);

impl fmt::Debug for MethodList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<RuntimeMethod> for MethodList {
    fn from(method: RuntimeMethod) -> Self {
        Self(vec![method])
    }
}

impl TryFrom<Vec<RuntimeMethod>> for MethodList {
    type Error = Error;

    fn try_from(methods: Vec<RuntimeMethod>) -> Result<Self, Error> {
        Self::new(methods)
    }
}

impl From<MethodList> for Vec<RuntimeMethod> {
    fn from(list: MethodList) -> Self {
        list.0
    }
}

impl<S: Input<NonBlank>, M: Input<NonBlank>> Convert<RuntimeMethod> for (S, M) {
    fn convert(self) -> Result<RuntimeMethod, Error> {
        let (service, method) = pair(["service", "method"], self)?;
        Ok(RuntimeMethod::new(service, method))
    }
}

impl Convert<RuntimeMethod> for &RuntimeMethod {
    fn convert(self) -> Result<RuntimeMethod, Error> {
        Ok(self.clone())
    }
}

impl Convert<Field<RuntimeMethod>> for &RuntimeMethod {
    fn convert(self) -> Result<Field<RuntimeMethod>, Error> {
        Ok(Field::Value(self.clone()))
    }
}
