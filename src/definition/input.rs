//! What the builder's setters take.

use std::collections::{BTreeSet, HashSet, btree_map, btree_set, hash_map, hash_set};
use std::time::Duration;
use std::{array, iter, option, slice, str, vec};

use semver::Version;
use serde_json::{Number, Value};

use super::{
    CallName, DefaultRuntime, EnvValue, McpServersConfig, NonBlank, PricingCoefficient,
    ResourceKey, RuntimeKey, SkillRef, SubAgentRef, TimeoutSeconds,
};
use crate::problem::{Context, Error};
use crate::read;
use crate::value::{Field, JsonObject, Secret};

/// A value that can be checked and turned into a `T`: what the [`Builder`](super::Builder) takes.
///
/// | `T` | Besides `T` itself |
/// |---|---|
/// | strings, keys and versions | `&str`, `String`, `&String` |
/// | [`TimeoutSeconds`] | any integer, a [`Duration`] of whole seconds |
/// | [`PricingCoefficient`] | any integer, `f64`, [`Number`] |
/// | [`EnvValue`] | a string, any integer, `f64`, [`Number`], `bool` |
/// | `Vec<String>` | an array, slice, `Vec` or set of strings, or one of the standard library's usual iterators |
/// | [`SkillRef`] | `(key, version)` |
/// | [`SubAgentRef`] | its key, or `(key, call_name)` |
/// | [`DefaultRuntime`] | its key, or `(key, version)` |
/// | [`RuntimeMethod`](crate::RuntimeMethod) | `(service, method)` |
/// | [`JsonObject`] | a [`Value`], such as `json!({...})` |
/// | [`McpServersConfig`] | a string, a [`JsonObject`], a [`Value`] |
/// | [`Field<U>`] | whatever makes a `U`; pass `Field::Null` for null, `Field::Absent` to unset |
///
/// Unlike `TryInto`, it also covers types of other crates, such as [`Version`]. It is sealed.
#[diagnostic::on_unimplemented(note = "the docs of `agent_definition::Input` list what converts")]
pub trait Input<T>: Convert<T> {}

impl<T, S: Convert<T>> Input<T> for S {}

pub(super) use sealed::Convert;

mod sealed {
    /// Gives the problems that reading the same value from JSON would give.
    #[diagnostic::on_unimplemented(message = "`{Self}` does not convert to `{T}`")]
    pub trait Convert<T> {
        fn convert(self) -> Result<T, crate::problem::Error>;
    }
}

impl<T> Convert<T> for T {
    fn convert(self) -> Result<T, Error> {
        Ok(self)
    }
}

impl<T> Convert<Field<T>> for T {
    fn convert(self) -> Result<Field<T>, Error> {
        Ok(Field::Value(self))
    }
}

/// Makes each source an input of the target, and of a `Field` of it.
macro_rules! inputs {
    ($target:ty: $($source:ty),+ => |$value:ident| $check:expr) => {$(
        impl Convert<$target> for $source {
            #[inline]
            fn convert(self) -> Result<$target, Error> {
                let $value = self;
                $check
            }
        }

        impl Convert<Field<$target>> for $source {
            #[inline]
            fn convert(self) -> Result<Field<$target>, Error> {
                Convert::<$target>::convert(self).map(Field::Value)
            }
        }
    )+};
}

macro_rules! from_strings {
    ($($target:ty),+) => {$(
        inputs!($target: &str, String, &String => |text| read::from_plain(&text[..]));
    )+};
}

macro_rules! from_integers {
    ($($target:ty),+) => {$(
        inputs!($target: u8, u16, u32, u64, usize, i8, i16, i32, i64, isize => |n| read::from_plain(n));
    )+};
}

macro_rules! from_references {
    ($($target:ty),+) => {$(
        inputs!($target: &$target => |value| Ok(value.clone()));
    )+};
}

from_strings!(
    NonBlank,
    ResourceKey,
    RuntimeKey,
    CallName,
    Version,
    Secret,
    EnvValue,
    McpServersConfig
);
from_integers!(TimeoutSeconds, PricingCoefficient, EnvValue);
from_references!(NonBlank, ResourceKey, RuntimeKey, CallName, Version, EnvValue);
from_references!(SkillRef, SubAgentRef, DefaultRuntime);
inputs!(String: &str, &String => |text| Ok(text.to_owned()));
inputs!(PricingCoefficient: f64 => |number| number.try_into());
inputs!(PricingCoefficient: Number => |number| number.try_into());
inputs!(TimeoutSeconds: Duration => |time| match time.subsec_nanos() {
    0 => read::from_plain(time.as_secs()),
    _ => read::from_plain(time.as_secs_f64()),
});
inputs!(EnvValue: f64, bool => |value| read::from_plain(value));
inputs!(EnvValue: Number => |number| read::from_deserializer(number));
inputs!(McpServersConfig: JsonObject => |object| Ok(object.into()));
inputs!(SubAgentRef: &str, String, &String, ResourceKey, &ResourceKey => |key| {
    under("agentKey", key).map(SubAgentRef::new)
});
inputs!(DefaultRuntime: &str, String, &String, RuntimeKey, &RuntimeKey => |key| {
    under("runtimeKey", key).map(DefaultRuntime::new)
});

inputs!(Vec<String>: Vec<&str>, &[&str], &[String], &Vec<String> => |names| {
    Ok(names.iter().map(ToString::to_string).collect())
});

impl<const N: usize> Convert<Field<Vec<String>>> for [&str; N] {
    fn convert(self) -> Result<Field<Vec<String>>, Error> {
        self.as_slice().convert()
    }
}

/// One implementation for every iterator would overlap those above, so each is listed.
macro_rules! lists_of_names {
    ($([$($generics:tt)*] $type:ty;)+) => {$(
        impl<$($generics)*> Convert<Field<Vec<String>>> for $type
        where
            Self: IntoIterator<Item: AsRef<str>>,
        {
            fn convert(self) -> Result<Field<Vec<String>>, Error> {
                Ok(Field::Value(self.into_iter().map(|name| name.as_ref().to_owned()).collect()))
            }
        }
    )+};
}

lists_of_names! {
    [T] BTreeSet<T>; [T] &BTreeSet<T>; [T, S] HashSet<T, S>; [T, S] &HashSet<T, S>;
    [T] btree_set::Iter<'_, T>; [T] btree_set::IntoIter<T>; [K, V] btree_map::Keys<'_, K, V>;
    [T] hash_set::Iter<'_, T>; [T] hash_set::IntoIter<T>; [K, V] hash_map::Keys<'_, K, V>;
    [T] slice::Iter<'_, T>; [T] vec::IntoIter<T>; [T] option::IntoIter<T>; [T, const N: usize] array::IntoIter<T, N>;
    [] str::Split<'_, char>; [] str::Split<'_, &str>; [] str::SplitWhitespace<'_>; [] str::Lines<'_>;
    [I, F] iter::Map<I, F>; [I, F] iter::Filter<I, F>; [I, F] iter::FilterMap<I, F>;
    [I, U: IntoIterator, F] iter::FlatMap<I, U, F>; [I: Iterator<Item: IntoIterator>] iter::Flatten<I>;
    [I] iter::Cloned<I>; [I] iter::Copied<I>; [I] iter::Rev<I>; [I] iter::Take<I>; [I] iter::Skip<I>;
    [A, B] iter::Chain<A, B>; [T] iter::Once<T>; [T] iter::Empty<T>; [I: ?Sized] Box<I>;
}

impl Convert<Field<JsonObject>> for Value {
    fn convert(self) -> Result<Field<JsonObject>, Error> {
        nullable(&self)
    }
}

impl Convert<Field<McpServersConfig>> for Value {
    fn convert(self) -> Result<Field<McpServersConfig>, Error> {
        nullable(&self)
    }
}

impl<K: Input<ResourceKey>, V: Input<Version>> Convert<SkillRef> for (K, V) {
    fn convert(self) -> Result<SkillRef, Error> {
        let (key, version) = pair(["skillKey", "semanticVersion"], self)?;
        Ok(SkillRef::new(key, version))
    }
}

impl<K: Input<ResourceKey>, N: Input<Field<CallName>>> Convert<SubAgentRef> for (K, N) {
    fn convert(self) -> Result<SubAgentRef, Error> {
        let (key, call_name) = pair(["agentKey", "callName"], self)?;
        Ok(SubAgentRef { call_name, ..SubAgentRef::new(key) })
    }
}

impl<K: Input<RuntimeKey>, V: Input<Field<Version>>> Convert<Field<DefaultRuntime>> for (K, V) {
    fn convert(self) -> Result<Field<DefaultRuntime>, Error> {
        let (runtime_key, semantic_version) = pair(["runtimeKey", "semanticVersion"], self)?;
        Ok(DefaultRuntime { runtime_key, semantic_version }.into())
    }
}

fn nullable<T: read::Read>(value: &Value) -> Result<Field<T>, Error> {
    if value.is_null() { Ok(Field::Null) } else { read::from_deserializer(value).map(Field::Value) }
}

fn under<T>(key: &str, input: impl Input<T>) -> Result<T, Error> {
    input.convert().map_err(|error| error.prefixed(&crate::problem::Pointer::root().join(key)))
}

pub(super) fn pair<A, B>(
    keys: [&str; 2],
    inputs: (impl Input<A>, impl Input<B>),
) -> Result<(A, B), Error> {
    let mut cx = Context::default();
    let first = cx.take(under(keys[0], inputs.0));
    let second = cx.take(under(keys[1], inputs.1));
    cx.into_result(first.zip(second))
}
