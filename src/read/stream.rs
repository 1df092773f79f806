//! The bridge from a serde deserializer to [`Incoming`] values.
//!
//! Types never see the deserializer's errors. When one comes, the array or object seems to end,
//! and the error is raised here once the type has returned.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Entries, Incoming, Items, Slot};
use crate::problem::{Context, Limits, MAX_DEPTH, Pointer, Problem, limits, too_deep};
use crate::value::{Num, Tree, number};

/// Whether serde_json's `arbitrary_precision` is on, which any crate in a build can ask for.
/// A `Number` then owns a string, and arrives as a map with this one key.
const NUMBERS_ARE_MAPS: bool = std::mem::needs_drop::<serde_json::Number>();
const NUMBER_KEY: &str = "$serde_json::private::Number";

/// Why and where a read stopped.
pub(super) struct Stop<E> {
    pub(super) error: E,
    progress: ReadState,
}

#[derive(Default)]
struct ReadState {
    depth: usize,
    /// How many more values may be read.
    room: usize,
    /// The limit that stopped the read.
    limit: Option<fn() -> Problem>,
    /// Built from the inside out, as an error passes each enclosing value.
    trail: Pointer,
    /// Whether the last string was lent by the input.
    was_lent: bool,
}

impl<E> Stop<E> {
    pub(super) fn trail(&self) -> &Pointer {
        &self.progress.trail
    }

    /// The limit of ours that stopped the read, if one did.
    pub(super) fn limit(&self) -> Option<Problem> {
        self.progress.limit.map(|problem| problem().prefixed(self.trail()))
    }
}

pub(super) fn read<'de, D: Deserializer<'de>>(
    input: D,
    slot: &mut dyn Slot,
    cx: &mut Context,
) -> Result<(), Stop<D::Error>> {
    let mut progress = ReadState { room: Limits::current().values, ..ReadState::default() };
    let outcome = Filler::new(slot, cx, &mut progress).deserialize(input);
    outcome.map_err(|error| Stop { error, progress })
}

/// Fills a slot from one value. It is passed by reference and returns nothing, so that both fit in
/// a register all the way through the deserializer.
struct Filler<'a> {
    slot: &'a mut dyn Slot,
    cx: &'a mut Context,
    progress: &'a mut ReadState,
    is_filled: bool,
}

impl<'a> Filler<'a> {
    fn new(slot: &'a mut dyn Slot, cx: &'a mut Context, progress: &'a mut ReadState) -> Self {
        Self { slot, cx, progress, is_filled: false }
    }

    fn fill<E>(&mut self, value: Incoming<'_>) -> Result<(), E> {
        self.is_filled = self.slot.fill(value, self.cx);
        Ok(())
    }
}

impl ReadState {
    fn descend<E: de::Error>(&mut self) -> Result<(), E> {
        if self.depth >= MAX_DEPTH {
            return Err(self.stop_at(too_deep));
        }
        self.depth += 1;
        Ok(())
    }

    #[cold]
    fn stop_at<E: de::Error>(&mut self, limit: fn() -> Problem) -> E {
        self.limit = Some(limit);
        E::custom("past a limit")
    }

    #[cold]
    fn stop_within(&mut self, segment: &dyn Display) {
        self.trail.prepend_bounded(&segment.to_string());
    }
}

impl<'de> DeserializeSeed<'de> for &mut Filler<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        if self.progress.room == 0 {
            return Err(self.progress.stop_at(limits::too_many_values));
        }
        self.progress.room -= 1;
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Filler<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.fill(Incoming::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.fill(Incoming::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.fill(Incoming::Bool(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.fill(Incoming::Number(Num::Unsigned(value)))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.fill(Incoming::Number(value.into()))
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<(), E> {
        match u64::try_from(value) {
            Ok(unsigned) => self.visit_u64(unsigned),
            Err(_) => self.visit_f64(value as f64),
        }
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<(), E> {
        match (u128::try_from(value), i64::try_from(value)) {
            (Ok(unsigned), _) => self.visit_u128(unsigned),
            (_, Ok(negative)) => self.visit_i64(negative),
            _ => self.visit_f64(value as f64),
        }
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        match self.cx.accept(number::finite(value)) {
            Some(number) => self.fill(Incoming::Number(number)),
            None => Ok(()),
        }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.fill(Incoming::String(value))
    }

    fn visit_borrowed_str<E: de::Error>(self, value: &'de str) -> Result<(), E> {
        self.progress.was_lent = true;
        self.fill(Incoming::String(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, input: A) -> Result<(), A::Error> {
        let Filler { slot, cx, progress, is_filled } = self;
        progress.descend()?;
        let mut items = Array { input, progress, index: 0, end: None };
        *is_filled = slot.fill(Incoming::Array(&mut items), cx);
        match items.end {
            Some(end) => end?,
            None => while items.input.next_element::<IgnoredAny>()?.is_some() {},
        }
        progress.depth -= 1;
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, input: A) -> Result<(), A::Error> {
        let Filler { slot, cx, progress, is_filled } = self;
        let mut entries = StreamedObject {
            input,
            progress,
            key: Cow::Borrowed(""),
            next: Next::Key,
            taken: None,
            error: None,
        };
        if NUMBERS_ARE_MAPS && let Some(number) = entries.as_number(cx)? {
            return self.visit_f64(number);
        }
        entries.progress.descend()?;
        *is_filled = slot.fill(Incoming::Object(&mut entries), cx);
        while entries.next != Next::End {
            entries.next_key();
        }
        if let Some(error) = entries.error {
            return Err(error);
        }
        progress.depth -= 1;
        Ok(())
    }
}

struct Array<'a, 'de, A: SeqAccess<'de>> {
    input: A,
    progress: &'a mut ReadState,
    index: usize,
    end: Option<Result<(), A::Error>>,
}

impl<'de, A: SeqAccess<'de>> Items for Array<'_, 'de, A> {
    fn next_into(&mut self, slot: &mut dyn Slot, cx: &mut Context) -> bool {
        if self.end.is_some() {
            return false;
        }
        let item = cx.within(self.index, |cx| {
            self.input.next_element_seed(&mut Filler::new(slot, cx, self.progress))
        });
        match item {
            Ok(Some(())) => self.index += 1,
            Ok(None) => self.end = Some(Ok(())),
            Err(error) => {
                self.progress.stop_within(&self.index);
                self.end = Some(Err(error));
            }
        }
        self.end.is_none()
    }
}

struct StreamedObject<'a, 'de, A: MapAccess<'de>> {
    input: A,
    progress: &'a mut ReadState,
    key: Cow<'de, str>,
    next: Next,
    /// The first value, if it was taken to tell the object from a number.
    taken: Option<Box<Tree>>,
    error: Option<A::Error>,
}

/// What an object gives next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Key,
    /// The first key again, which was taken to tell the object from a number.
    TakenKey,
    Value,
    End,
}

impl<'de, A: MapAccess<'de>> StreamedObject<'_, 'de, A> {
    /// The number that this map stands for, if serde_json made it under `arbitrary_precision`.
    ///
    /// A document may really have an object with [`NUMBER_KEY`]. The two differ in what they borrow
    /// from the input: serde_json's own map has a borrowed key and an owned value, whereas a document
    /// whose keys are borrowed has borrowed values too.
    fn as_number(&mut self, cx: &mut Context) -> Result<Option<f64>, A::Error> {
        if self.next_key().is_none() {
            return Ok(None);
        }
        let mut value = None;
        if matches!(self.key, Cow::Borrowed(NUMBER_KEY)) {
            self.progress.was_lent = false;
            // A number may stand at the deepest level, but a chain of such maps must end.
            if self.progress.depth > MAX_DEPTH {
                self.progress.descend()?;
            }
            self.progress.depth += 1;
            // The number has been counted.
            self.progress.room += 1;
            self.value_into(&mut value, cx);
            self.progress.depth -= 1;
            if let Some(error) = self.error.take() {
                return Err(error);
            }
            if let Some(Tree::String(digits)) = &value
                && !self.progress.was_lent
                && let Ok(number) = digits.parse()
            {
                return Ok(Some(number));
            }
            value.get_or_insert(Tree::Null);
        }
        (self.next, self.taken) = (Next::TakenKey, value.map(Box::new));
        Ok(None)
    }

    #[cold]
    fn skip_value(&mut self) {
        self.next = Next::Key;
        if self.taken.take().is_none()
            && let Err(error) = self.input.next_value::<IgnoredAny>()
        {
            self.fail(error);
        }
    }

    #[cold]
    fn fail(&mut self, error: A::Error) {
        (self.next, self.error) = (Next::End, Some(error));
    }
}

impl<'de, A: MapAccess<'de>> Entries for StreamedObject<'_, 'de, A> {
    fn next_key(&mut self) -> Option<&str> {
        if self.next == Next::Value {
            self.skip_value();
        }
        if self.next == Next::Key {
            match self.input.next_key_seed(KeySeed(&mut self.key)) {
                Ok(Some(())) => {}
                Ok(None) => self.next = Next::End,
                Err(error) => self.fail(error),
            }
        }
        if self.next == Next::End {
            return None;
        }
        self.next = Next::Value;
        Some(&self.key)
    }

    fn key(&self) -> &str {
        &self.key
    }

    fn value_into(&mut self, slot: &mut dyn Slot, cx: &mut Context) -> bool {
        self.next = Next::Key;
        if NUMBERS_ARE_MAPS && let Some(tree) = self.taken.take() {
            return cx.within(&self.key, |cx| tree.read_into(slot, cx));
        }
        let filled = cx.within(&self.key, |cx| {
            let mut filler = Filler::new(slot, cx, self.progress);
            self.input.next_value_seed(&mut filler).map(|()| filler.is_filled)
        });
        filled.unwrap_or_else(|error| {
            self.progress.stop_within(&self.key);
            self.fail(error);
            false
        })
    }
}

/// Reads a key without copying it, where the input allows. It is put in place, not returned: to
/// move a value that was only just written stalls the processor.
struct KeySeed<'a, 'de>(&'a mut Cow<'de, str>);

impl<'de> DeserializeSeed<'de> for KeySeed<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for KeySeed<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string key")
    }

    fn visit_borrowed_str<E: de::Error>(self, key: &'de str) -> Result<Self::Value, E> {
        *self.0 = Cow::Borrowed(key);
        Ok(())
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        *self.0 = Cow::Owned(key.to_owned());
        Ok(())
    }
}
