//! What a deploy needs in a folder of code, to package it.

use std::path::{Path, PathBuf};

use super::paths::{find, find_or_warn};
use crate::agentcore::{Build, Implementation, Language, Runtime, ToolRuntime};
use crate::fs::{FileKind, Root, or_current};
use crate::problem::{Code, Context, Problem, words};

const LOCATION: &str = "codeLocation";

/// Gives the runtime's `codeLocation`, if that is there.
pub(super) fn check_runtime(runtime: &Runtime, root: &Root, cx: &mut Context) -> Option<PathBuf> {
    let code = folder(LOCATION, &runtime.code_location, root, cx);
    if runtime.build == Build::Container {
        check_container(runtime, code.as_deref(), root, cx);
        return code;
    }
    let code = code?;
    let is_python_file = runtime.entrypoint.file().ends_with(".py");
    if runtime.runtime_version.map_or(!is_python_file, |version| version.is_node()) {
        check_node(&code, root, cx);
    } else {
        needs_pyproject(LOCATION, &code, root, cx);
        needs_file("entrypoint", &code.join(runtime.entrypoint.file()), root, cx);
    }
    Some(code)
}

pub(super) fn check_tool_runtime(runtime: &ToolRuntime, root: &Root, cx: &mut Context) {
    let Some(code) = python_folder(LOCATION, &runtime.code_location, root, cx) else { return };
    let file = runtime.entrypoint.split(':').next().unwrap_or_default();
    needs_file("entrypoint", &code.join(file), root, cx);
}

pub(super) fn check_lambda(code: &Implementation, root: &Root, cx: &mut Context) {
    match code.language {
        Language::Python => python_folder("path", &code.path, root, cx),
        Language::TypeScript => folder("path", &code.path, root, cx),
    };
}

/// The folder of Python code that `key` names, from the root.
pub(super) fn python_folder(
    key: &str,
    path: &str,
    root: &Root,
    cx: &mut Context,
) -> Option<PathBuf> {
    let code = folder(key, path, root, cx)?;
    needs_pyproject(key, &code, root, cx);
    Some(code)
}

/// The image's own command starts a container, so `entrypoint` need not exist.
fn check_container(runtime: &Runtime, code: Option<&Path>, root: &Root, cx: &mut Context) {
    let context = match &runtime.build_context_path {
        Some(path) => folder("buildContextPath", path, root, cx),
        None => code.map(Path::to_owned),
    };
    let Some(context) = context else { return };
    match &runtime.dockerfile {
        Some(name) => needs_file("dockerfile", &context.join(name.as_str()), root, cx),
        None => needs_file("build", &context.join("Dockerfile"), root, cx),
    }
}

/// Whatever `entrypoint` says, the bundle starts from main.ts.
fn check_node(code: &Path, root: &Root, cx: &mut Context) {
    needs_manifest(LOCATION, code, "package.json", root, cx);
    if let Err(problem) = find(root, code.join("main.ts"), FileKind::File) {
        cx.warn(|| problem.with_help("a Node.js runtime is built from this file").at(LOCATION));
    }
}

fn folder(key: &str, path: &str, root: &Root, cx: &mut Context) -> Option<PathBuf> {
    Some(cx.within(key, |cx| find_or_warn(root, path, FileKind::Folder, cx))?.inside)
}

fn needs_file(key: &str, path: &Path, root: &Root, cx: &mut Context) {
    cx.within(key, |cx| find_or_warn(root, path, FileKind::File, cx));
}

fn needs_pyproject(key: &str, code: &Path, root: &Root, cx: &mut Context) {
    needs_manifest(key, code, "pyproject.toml", root, cx);
}

/// Packaging looks in every folder above, so a workspace around the project may have the file.
/// It is never opened.
fn needs_manifest(key: &str, code: &Path, name: &str, root: &Root, cx: &mut Context) {
    if !root.real().join(code).ancestors().any(|folder| root.files().exists(&folder.join(name))) {
        cx.warn(|| {
            let folder = words::quote(&or_current(code).to_string_lossy());
            let message = format!("packaging needs a {name} in {folder} or a folder above it");
            Problem::new(Code::MISSING_FILE, message).at(key)
        });
    }
}
