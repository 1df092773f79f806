//! What AgentCore's types need beyond the shared macros: its kinds of union, and its accessors.

use super::rules;
use crate::declare::UnionForm;
use crate::problem::{Context, Expected};
use crate::read::record::{self, Layout};
use crate::read::{Entries, Incoming, unknown_value};
use crate::value::Tree;

/// Reads the form that the value of `key` names.
pub(super) fn by_tag<T>(
    tree: &Tree,
    key: &str,
    forms: &[UnionForm<T>],
    cx: &mut Context,
) -> Option<T> {
    match (tree, tree.get(key)) {
        (_, Some(Tree::String(tag))) => match forms.iter().find(|(word, _)| word == tag) {
            Some((_, read)) => return read(tree, cx),
            None => cx.error(|| unknown_value(tag, &words_of(forms)).at(key)),
        },
        (_, Some(other)) => return cx.within(key, |cx| other.refuse_as(Expected::STRING, cx)),
        (Tree::Object(_), None) => record::missing_key(key, cx),
        _ => return tree.refuse_as(Expected::OBJECT, cx),
    }
    None
}

/// Reads the first form whose key is there and that has no fault, as a zod union does. If each
/// has faults, those of the first are reported.
pub(super) fn first_that_fits<T>(
    tree: &Tree,
    forms: &[UnionForm<T>],
    cx: &mut Context,
) -> Option<T> {
    if !matches!(tree, Tree::Object(_)) {
        return tree.refuse_as(Expected::OBJECT, cx);
    }
    let present: Vec<_> = forms.iter().filter(|(key, _)| tree.get(key).is_some()).collect();
    let fits = |(_, read): &&&UnionForm<T>| {
        let mut trial = Context::default();
        read(tree, &mut trial).is_some() && trial.errors() == 0
    };
    let (_, read) = match present.as_slice() {
        [] => return cx.accept(Err(rules::none_of(&words_of(forms)))),
        [only] => only,
        [first, ..] => present.iter().find(fits).unwrap_or(first),
    };
    read(tree, cx)
}

fn words_of<T>(forms: &[UnionForm<T>]) -> Vec<&'static str> {
    forms.iter().map(|(word, _)| *word).collect()
}

/// Reads an object that has exactly one of the layout's keys. `read` takes each such entry.
pub(super) fn read_one(
    value: Incoming<'_>,
    layout: &Layout,
    read: &mut dyn FnMut(&mut dyn Entries, &mut Context),
    cx: &mut Context,
) {
    let Some(entries) = value.object(&|_| None, cx) else { return };
    let mut first = None;
    while let Some(key) = entries.next_key() {
        let Some(index) = layout.keys.iter().position(|known| *known == key) else {
            cx.error(|| layout.unknown_key(key, ""));
            continue;
        };
        read(entries, cx);
        match first {
            None => first = Some(index),
            Some(first) if first == index => record::repeated_key(layout.keys[index], cx),
            Some(first) => cx.error(|| rules::both(layout.keys[first], layout.keys[index])),
        }
    }
    if first.is_none() {
        cx.error(|| rules::none_of(layout.keys));
    }
}

/// Declares an object that has exactly one of its keys, and no other, as an enum.
macro_rules! one_of {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident { $($(#[doc = $doc:literal])+ $variant:ident($type:ty) = $key:literal,)+ }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {$(
            $(#[doc = $doc])+
            #[doc = concat!("\n\nJSON: `{\"", $key, "\": ...}`.")]
            $variant($type),
        )+}

        impl $crate::read::Read for $name {
            fn read(
                value: $crate::read::Incoming<'_>,
                cx: &mut $crate::problem::Context,
            ) -> Option<Self> {
                let layout = $crate::read::record::Layout::closed(&[$($key),+], &[]);
                let mut chosen = None;
                $crate::agentcore::declare::read_one(value, &layout, &mut |entries, cx| {
                    chosen = match entries.key() {
                        $($key => entries.value(cx).map(Self::$variant),)+
                        _ => None,
                    };
                }, cx);
                chosen
            }
        }

        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self { $(Self::$variant(value) => serializer.collect_map([($key, value)]),)+ }
            }
        }

        $crate::declare::deserialize!($name);
        $crate::declare::inline_schema!($name, |generator| {
            use $crate::declare::schema::described;

            ::schemars::json_schema!({
                "type": "object",
                "properties": { $($key: (described(generator.subschema_for::<$type>(), concat!($($doc, "\n"),+))),)+ },
                "additionalProperties": false,
                "minProperties": 1,
                "maxProperties": 1,
            })
        });
    };
}
pub(super) use one_of;

/// Gives a record a reader and an editor for each list that may be left out.
macro_rules! lists {
    ($name:ident { $($field:ident, $field_mut:ident: $item:ty;)+ }) => {
        impl $name {$(
            #[doc = concat!("The items of `", stringify!($field), "`, or none if it is left out.")]
            pub fn $field(&self) -> &[$item] {
                self.$field.as_deref().unwrap_or_default()
            }

            #[doc = concat!("`", stringify!($field), "`, to edit. If it was left out, it is now `[]`.")]
            pub fn $field_mut(&mut self) -> &mut Vec<$item> {
                self.$field.get_or_insert_default()
            }
        )+}
    };
}
pub(super) use lists;

/// Gives a record an accessor for each `Copy` field that has a default.
macro_rules! defaults {
    ($name:ident { $($field:ident: $type:ty = $default:expr;)+ }) => {
        impl $name {$(
            #[doc = concat!("`", stringify!($field), "`, or its default, `", stringify!($default), "`.")]
            pub fn $field(&self) -> $type {
                self.$field.unwrap_or($default)
            }
        )+}
    };
}
pub(super) use defaults;

/// Gives a document the verbs that every format has.
macro_rules! document {
    ($name:ident) => {
        $crate::declare::document!($name, $crate::read::json::reread);
        $crate::declare::json_readers!(
            $name,
            <$name as $crate::agentcore::access::Classed>::judge_fixes
        );
        $crate::declare::json_writers!($name, editable);

        impl $name {
            /// The errors and warnings of a text, each with its line and column.
            pub fn check_json(text: &str) -> $crate::problem::Report {
                $crate::agentcore::hidden::load::<Self>(text, |_, _| {}).report
            }

            /// The JSON Schema (draft 2020-12), generated from the types. It has the patterns,
            /// bounds and defaults, but not the rules across fields.
            pub fn schema() -> ::schemars::Schema {
                $crate::declare::schema::root::<Self>()
            }
        }
    };
}
pub(super) use document;
