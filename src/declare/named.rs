//! References to named schemas. schemars' `subschema_for` is large, and generic. So every record
//! goes through it as one type, which answers with the functions of the record whose turn it is.

use std::borrow::Cow;
use std::cell::Cell;

use schemars::{JsonSchema, Schema, SchemaGenerator};

#[derive(Clone, Copy)]
struct Functions {
    name: fn() -> Cow<'static, str>,
    id: fn() -> Cow<'static, str>,
    schema: fn(&mut SchemaGenerator) -> Schema,
}

impl Functions {
    const fn of<T: JsonSchema>() -> Self {
        Self { name: T::schema_name, id: T::schema_id, schema: T::json_schema }
    }
}

thread_local! {
    static CURRENT: Cell<Functions> = const { Cell::new(Functions::of::<()>()) };
}

struct Current;

impl JsonSchema for Current {
    fn schema_name() -> Cow<'static, str> {
        (CURRENT.get().name)()
    }

    fn schema_id() -> Cow<'static, str> {
        (CURRENT.get().id)()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        (CURRENT.get().schema)(generator)
    }
}

/// `generator.subschema_for::<T>()`, for a type that is not inlined.
pub(crate) fn reference<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    reference_by(Functions::of::<T>(), generator)
}

#[inline(never)]
fn reference_by(functions: Functions, generator: &mut SchemaGenerator) -> Schema {
    let outer = CURRENT.replace(functions);
    let schema = generator.subschema_for::<Current>();
    CURRENT.set(outer);
    schema
}
