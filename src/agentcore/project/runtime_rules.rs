//! The rules across a runtime's fields.

use indexmap::IndexMap;

use super::{Build, CapacityProviderRef, EnvVar, Filesystem, RuntimeVersion};
use crate::agentcore::lookup::{each, items};
use crate::agentcore::rules;
use crate::agentcore::shared::*;
use crate::agentcore::values::*;
use crate::problem::{Code, Context, Problem};
use crate::tooling::secrets;
use crate::value::Secret;

const MOUNTS: &str = "filesystemConfigurations";

fn only_in_container(key: &str, is_set: bool, build: Build, cx: &mut Context) {
    rules::only_when(key, is_set, "`build` `Container`", build == Build::Container, cx);
}

pub(super) fn check_dockerfile(build: &Build, path: &Option<DockerfilePath>, cx: &mut Context) {
    only_in_container("dockerfile", path.is_some(), *build, cx);
}

pub(super) fn check_build_context(build: &Build, path: &Option<NonEmpty>, cx: &mut Context) {
    only_in_container("buildContextPath", path.is_some(), *build, cx);
}

pub(super) fn check_build_args(
    build: &Build,
    arguments: &Option<IndexMap<BuildArgName, Secret<BuildArgValue>>>,
    cx: &mut Context,
) {
    only_in_container("customDockerBuildArgs", arguments.is_some(), *build, cx);
}

pub(super) fn check_build_groups(
    build: &Build,
    mode: &Option<NetworkMode>,
    config: &Option<NetworkConfig>,
    cx: &mut Context,
) {
    if *build == Build::Container {
        NetworkConfig::check_build_groups(mode, config, cx);
    }
}

pub(super) fn check_own_network(
    provider: &Option<CapacityProviderRef>,
    mode: &Option<NetworkMode>,
    cx: &mut Context,
) {
    if provider.is_some() && mode.is_some() {
        cx.error(|| {
            rules::both("capacityProviderConfiguration", "networkMode")
                .with_help("remove it: a capacity provider has its own network")
        });
    }
}

pub(super) fn check_mounts(mounts: &Option<Vec<Filesystem>>, cx: &mut Context) {
    let Some(mounts) = mounts else { return };
    for (key, max) in [("sessionStorage", 1), ("efsAccessPoint", 2), ("s3FilesAccessPoint", 2)] {
        let count = mounts.iter().filter(|mount| mount.key() == key).count();
        if count > max {
            let message = format!("must have at most {max} of `{key}`, not {count}");
            cx.error(|| Problem::new(Code::WRONG_LENGTH, message).at(MOUNTS));
        }
    }
    if mounts.len() > 5 {
        let message = format!("must have at most 5 items, not {}", mounts.len());
        cx.error(|| Problem::new(Code::WRONG_LENGTH, message).at(MOUNTS));
    }
    let mut mounted = Mounted::default();
    each(MOUNTS, mounts, cx, |mount, cx| {
        mounted.add(mount.mount_path(), |problem| problem.at(mount.key()), cx);
    });
}

pub(super) fn check_mount_network(
    mode: &Option<NetworkMode>,
    mounts: &Option<Vec<Filesystem>>,
    cx: &mut Context,
) {
    each(MOUNTS, items(mounts), cx, |mount, cx| {
        let is_remote = matches!(mount, Filesystem::Efs(_) | Filesystem::S3Files(_));
        rules::only_when(mount.key(), is_remote, VPC, is_vpc(mode), cx);
    });
}

pub(super) fn check_volumes(
    provider: &Option<CapacityProviderRef>,
    mounts: &Option<Vec<Filesystem>>,
    cx: &mut Context,
) {
    each(MOUNTS, items(mounts), cx, |mount, cx| {
        let is_volume = matches!(mount, Filesystem::Volume(_));
        let condition = "`capacityProviderConfiguration`";
        rules::only_when(mount.key(), is_volume, condition, provider.is_some(), cx);
    });
}

pub(super) fn warn_of_variables(variables: &Option<Vec<EnvVar>>, cx: &mut Context) {
    rules::warn_of_repeats("envVars", items(variables), |variable| &variable.name, cx);
}

pub(super) fn warn_of_version(build: &Build, version: &Option<RuntimeVersion>, cx: &mut Context) {
    if *build == Build::CodeZip && version.is_none() {
        cx.warn(|| {
            rules::missing("runtimeVersion", "the deploy of a `CodeZip` build")
                .with_help("add one, such as `PYTHON_3_13` or `NODE_22`")
        });
    }
}

pub(super) fn warn_of_entrypoint(
    build: &Build,
    version: &Option<RuntimeVersion>,
    entrypoint: &Entrypoint,
    cx: &mut Context,
) {
    let (Build::CodeZip, Some(version)) = (build, version) else { return };
    let (fits, wanted, help) = if version.is_node() {
        let help = "a deploy bundles `main.ts` into that file, and ships no other source";
        (entrypoint.file() == "main.js", "`main.js`", help)
    } else {
        let help = "for TypeScript or JavaScript, choose a version such as `NODE_22`";
        (entrypoint.file().ends_with(".py"), "a `.py` file", help)
    };
    if !fits {
        cx.warn(|| {
            let message = format!("must be {wanted} with `runtimeVersion` `{version}`");
            Problem::new(Code::CONFLICT, message).with_help(help).at("entrypoint")
        });
    }
}

pub(super) fn warn_of_build_vpc(build: &Build, config: &Option<NetworkConfig>, cx: &mut Context) {
    if *build == Build::Container {
        NetworkConfig::warn_of_build_vpc(config, cx);
    }
}

pub(super) fn warn_of_secrets(
    variables: &Option<Vec<EnvVar>>,
    build_args: &Option<IndexMap<BuildArgName, Secret<BuildArgValue>>>,
    cx: &mut Context,
) {
    cx.within("envVars", |cx| {
        for (index, EnvVar { name, value, .. }) in variables.iter().flatten().enumerate() {
            cx.within(index, |cx| {
                cx.within("value", |cx| secrets::entry(name, value.expose(), cx))
            });
        }
    });
    cx.within("customDockerBuildArgs", |cx| secrets::in_value(build_args, cx));
}
