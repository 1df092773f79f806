//! The files that a project's resources name, other than its harnesses.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use super::packaging;
use super::parts::Parts;
use super::paths::find_or_warn;
use crate::agentcore::lookup::each;
use crate::agentcore::project::cedar;
use crate::agentcore::{
    Compute, DataSource, Evaluator, GatewayTarget, NonEmpty, Policy, Runtime, RuntimeCompute,
    SchemaSource, TargetType,
};
use crate::fs::{FileKind, Root, RootEntry, Source};
use crate::problem::{Code, Context, Problem, words};

/// `config` leads from the root to the folder of agentcore.json.
pub(super) fn check(parts: &Parts, root: &Root, config: &Path, cx: &mut Context) {
    let mut files = FileChecks { root, json: HashMap::new(), cedar: HashMap::new() };
    parts.runtimes.each(cx, |runtime, cx| files.check_runtime(runtime, cx));
    parts.evaluators.each(cx, |evaluator, cx| files.check_evaluator(evaluator, cx));
    parts.gateways.each(cx, |gateway, cx| {
        each("targets", &gateway.targets, cx, |target, cx| check_target(target, &mut files, cx));
    });
    parts.unassigned_targets.each(cx, |target, cx| check_target(target, &mut files, cx));
    parts.tools.each(cx, |tool, cx| check_tool_runtime(&tool.compute, root, cx));
    parts.knowledge_bases.each(cx, |base, cx| {
        each("dataSources", &base.data_sources, cx, |source, cx| {
            if let DataSource::Connector(source) = source {
                let path = Path::new(source.connector_config_file.as_str());
                cx.within("connectorConfigFile", |cx| files.check_json(path, cx));
            }
        });
    });
    parts.policy_engines.each(cx, |engine, cx| {
        each("policies", engine.policies(), cx, |policy, cx| files.check_policy(policy, cx));
    });
    parts.datasets.each(cx, |dataset, cx| {
        let path = config.join(dataset.config.managed.location.as_str());
        within(&["config", "managed", "location"], cx, &mut |cx| needs_file(&path, root, cx));
    });
}

fn check_target(target: &GatewayTarget, files: &mut FileChecks<'_>, cx: &mut Context) {
    let root = files.root;
    // Upstream lets a target have some fields of other target types, and ignores them.
    if target.target_type == TargetType::LambdaFunctionArn
        && let Some(function) = &target.lambda_function_arn
        && !function.tool_schema_file.starts_with("s3://")
    {
        let path = Path::new(function.tool_schema_file.as_str());
        within(&["lambdaFunctionArn", "toolSchemaFile"], cx, &mut |cx| files.check_json(path, cx));
    }
    if matches!(target.target_type, TargetType::OpenApiSchema | TargetType::SmithyModel)
        && let Some(SchemaSource::Inline(schema)) = &target.schema_source
    {
        let path = Path::new(schema.path.as_str());
        within(&["schemaSource", "inline", "path"], cx, &mut |cx| needs_file(path, root, cx));
    }
    match &target.compute {
        Some(Compute::Lambda(compute)) => within(&["compute", "implementation"], cx, &mut |cx| {
            packaging::check_lambda(&compute.implementation, root, cx);
        }),
        Some(Compute::Runtime(compute)) => check_tool_runtime(compute, root, cx),
        None => {}
    }
}

/// A deploy packages the runtime's `codeLocation`, and never reads `implementation.path`.
fn check_tool_runtime(compute: &RuntimeCompute, root: &Root, cx: &mut Context) {
    if let Some(runtime) = &compute.runtime {
        within(&["compute", "runtime"], cx, &mut |cx| {
            packaging::check_tool_runtime(runtime, root, cx)
        });
    }
}

fn needs_file(path: &Path, root: &Root, cx: &mut Context) {
    find_or_warn(root, path, FileKind::File, cx);
}

/// [`Context::within`], several keys deep.
fn within(keys: &[&str], cx: &mut Context, check: &mut dyn FnMut(&mut Context)) {
    match keys {
        [] => check(cx),
        [outer, inner @ ..] => cx.within(outer, |cx| within(inner, cx, check)),
    }
}

/// The checks that read a file. Each file is read once, however many resources name it.
struct FileChecks<'a> {
    root: &'a Root,
    json: HashMap<PathBuf, Result<(), Problem>>,
    /// The fingerprints of policies.
    cedar: HashMap<PathBuf, Result<String, Problem>>,
}

impl FileChecks<'_> {
    fn check_runtime(&mut self, runtime: &Runtime, cx: &mut Context) {
        let Some(code) = packaging::check_runtime(runtime, self.root, cx) else { return };
        // A deploy adds nothing to a role that exists already.
        if runtime.execution_role_arn.as_deref().is_none_or(str::is_empty) {
            self.check_iam_policies(runtime.additional_policies(), &code, cx);
        }
    }

    fn check_evaluator(&mut self, evaluator: &Evaluator, cx: &mut Context) {
        let code_based = evaluator.config.code_based.as_ref();
        let Some(managed) = code_based.and_then(|code| code.managed.as_ref()) else { return };
        within(&["config", "codeBased", "managed"], cx, &mut |cx| {
            let code =
                packaging::python_folder("codeLocation", &managed.code_location, self.root, cx);
            if let Some(code) = code {
                self.check_iam_policies(managed.additional_policies(), &code, cx);
            }
        });
    }

    fn check_iam_policies(&mut self, policies: &[NonEmpty], code: &Path, cx: &mut Context) {
        each("additionalPolicies", policies, cx, |policy, cx| {
            if !policy.starts_with("arn:") {
                self.check_json(&code.join(policy.as_str()), cx);
            }
        });
    }

    /// A file that a deploy parses.
    fn check_json(&mut self, path: &Path, cx: &mut Context) {
        let Some(file) = find_or_warn(self.root, path, FileKind::File, cx) else { return };
        let parsed = self.json.entry(file.real.clone()).or_insert_with(|| parse(&file, self.root));
        if let Err(problem) = parsed {
            cx.warn(|| problem.clone());
        }
    }

    fn check_policy(&mut self, policy: &Policy, cx: &mut Context) {
        let Some(path) = &policy.source_file else { return };
        let found = cx.within("sourceFile", |cx| find_or_warn(self.root, path, FileKind::File, cx));
        let Some(file) = found else { return };
        let read_policy = || Ok(cedar::fingerprint(read(&file, self.root)?.text()));
        match self.cedar.entry(file.real.clone()).or_insert_with(read_policy) {
            Ok(found) if *found == cedar::fingerprint(&policy.statement) => {}
            Ok(_) => cx.warn(|| {
                let message =
                    format!("{} differs from `statement`, and is not deployed", quote(&file));
                Problem::new(Code::CONFLICT, message)
                    .with_help("copy the file into `statement`, or remove this key")
                    .at("sourceFile")
            }),
            Err(problem) => cx.warn(|| problem.clone().at("sourceFile")),
        }
    }
}

/// The fault quotes nothing of the file, which may hold a secret.
fn parse(file: &RootEntry, root: &Root) -> Result<(), Problem> {
    let source = read(file, root)?;
    if source.has_byte_order_mark() {
        let message = format!("a deploy cannot read {}, which has a byte order mark", quote(file));
        return Err(Problem::new(Code::ENCODING, message).with_help("save it as UTF-8 without one"));
    }
    let Err(error) = serde_json::from_str::<IgnoredAny>(source.text()) else { return Ok(()) };
    let message = format!("{} is not JSON: see its line {}", quote(file), error.line());
    Err(Problem::new(Code::SYNTAX, message))
}

/// A fault is worded for the place that names the file.
fn read(file: &RootEntry, root: &Root) -> Result<Source, Problem> {
    root.read(file).map_err(|error| {
        let cause = error.problems().first();
        let message =
            format!("{} was not read: {}", quote(file), cause.map_or("", Problem::message));
        Problem::new(cause.map_or(Code::IO, Problem::code), message)
    })
}

fn quote(file: &RootEntry) -> String {
    words::quote(&file.inside.to_string_lossy())
}
