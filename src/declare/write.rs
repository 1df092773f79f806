//! Writing a record. Most only list their fields, for a loop that is compiled once for each
//! serializer. The definition's are `unrolled`, which writes them a tenth faster.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::value::Extra;

/// Writes fields, each an `Option<&T>`, and then those of an `Option<&Extra>`.
macro_rules! write_fields {
    (unrolled $serializer:ident, $no_extra:expr; $($key:expr => $value:expr,)*) => {{
        use ::serde::ser::SerializeMap as _;

        // This form would lose `extra`, so a record that has one must not compile.
        let _: Option<()> = $no_extra;
        let mut map = $serializer.serialize_map(Some(0 $(+ usize::from($value.is_some()))*))?;
        $(if let Some(value) = $value {
            map.serialize_entry($key, value)?;
        })*
        map.end()
    }};
    ($serializer:ident, $extra:expr; $($key:expr => $value:expr,)*) => {
        $crate::declare::write_record(&[$($key),*], &[$(&$value),*], $extra, $serializer)
    };
}
pub(crate) use write_fields;

/// A field of any type, which may be left out.
pub(crate) trait WritableField<M: SerializeMap> {
    fn is_present(&self) -> bool;

    fn write_value(&self, map: &mut M) -> Result<(), M::Error>;
}

impl<T: Serialize, M: SerializeMap> WritableField<M> for Option<&T> {
    fn is_present(&self) -> bool {
        self.is_some()
    }

    fn write_value(&self, map: &mut M) -> Result<(), M::Error> {
        match self {
            Some(value) => map.serialize_value(*value),
            None => Ok(()),
        }
    }
}

/// `entries` run parallel to `keys`. A field that is present wins over its key in `extra`.
#[inline(never)]
pub(crate) fn write_record<S: Serializer>(
    keys: &[&str],
    entries: &[&dyn WritableField<S::SerializeMap>],
    extra: Option<&Extra>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let present = || keys.iter().zip(entries).filter(|(_, entry)| entry.is_present());
    let is_other = |key: &str| present().all(|(known, _)| *known != key);
    let others = || extra.iter().flat_map(|extra| extra.iter()).filter(|(key, _)| is_other(key));
    let mut map = serializer.serialize_map(Some(present().count() + others().count()))?;
    for (key, entry) in present() {
        map.serialize_key(key)?;
        entry.write_value(&mut map)?;
    }
    for (key, value) in others() {
        map.serialize_entry(key, value)?;
    }
    map.end()
}
