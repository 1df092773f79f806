//! To and from a Zhin package.

mod export;
mod import;
mod prompt;
mod team;

/// The entry files that Zhin requires and does not let be blank, each with the bare heading that
/// stands in it when the source has nothing to put there.
const ENTRY_FILES: [(&str, &str); 3] = [
    ("system.md", "# System\n"),
    ("boundaries.md", "# Boundaries\n"),
    ("conventions.md", "# Conventions\n"),
];
