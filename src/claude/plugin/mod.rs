//! Plugins, and the marketplaces that list them.

mod check;
mod manifest;
mod read;

pub use manifest::{
    Marketplace, MarketplaceOwner, MarketplacePlugin, PluginManifest, PluginPath, PluginPaths,
    PluginSource,
};

pub(super) use check::{check_manifest, check_marketplace};
pub(super) use manifest::{MANIFEST_CLASSES, MARKETPLACE_CLASSES};
pub(super) use read::{Plugin, read_all};
