//! Zhin.
