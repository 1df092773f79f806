//! Runs the code of the page that needs other people's OpenAPI crates.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/openapi.md")]
struct Page;
