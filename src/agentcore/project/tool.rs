//! Tools that are built from code in the project.

use indexmap::IndexMap;
use serde_json::Value;

use super::Instrumentation;
use crate::agentcore::declare::{by_tag, defaults, lists};
use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::shared::NetworkMode;
use crate::agentcore::values::*;
use crate::declare::{keyword, record, union};
use crate::problem::{Code, Context, Problem};
use crate::read::Advice;

record! { in "AgentCore";
    /// A tool that runs as an MCP server, without a gateway.
    pub struct McpRuntimeTool {
        /// The tool's name.
        name: NonEmpty = "name" required,
        /// What the tool takes and returns.
        tool_definition: ToolDefinition = "toolDefinition" required,
        /// Its code.
        compute: RuntimeCompute = "compute" required,
        /// The runtimes that call it.
        bindings: Option<Vec<ToolBinding>> = "bindings",
    }

    /// A runtime that calls an MCP runtime tool.
    pub struct ToolBinding {
        /// The runtime.
        runtime_name: NonEmpty = "runtimeName" required,
        /// The environment variable that leads it to the tool.
        env_var_name: EnvVarName = "envVarName" required,
    }

    /// What a tool takes and returns.
    pub struct ToolDefinition {
        /// The tool's name.
        name: Text<1, 128> = "name" required,
        /// What the tool does.
        description: NonEmpty = "description" required,
        /// Its arguments.
        input_schema: Box<ToolSchema> = "inputSchema" required,
        /// Its result.
        output_schema: Option<Box<ToolSchema>> = "outputSchema",
    }

    /// The part of JSON Schema that a gateway's tools can use.
    pub struct ToolSchema + extra(Warn(DROPPED)) {
        /// The type of the value.
        kind: ToolSchemaType = "type" required,
        /// What the value means.
        description: Option<String> = "description",
        /// The items of an array.
        items: Option<Box<ToolSchema>> = "items",
        /// The keys of an object.
        properties: Option<IndexMap<String, ToolSchema>> = "properties",
        /// The keys that an object must have.
        required: Option<Vec<String>> = "required",
    }
    advice advise_schema;

    /// A tool's code, deployed as a Lambda function.
    pub struct LambdaCompute {
        /// The code.
        implementation: Implementation = "implementation" required,
        /// The version of Node.js, which TypeScript needs.
        node_version: Option<NodeVersion> = "nodeVersion",
        /// The version of Python, which Python needs.
        python_version: Option<PythonVersion> = "pythonVersion",
        /// The function's time limit.
        timeout: Option<LambdaSeconds> = "timeout",
        /// The function's memory.
        memory_size: Option<LambdaMegabytes> = "memorySize",
        /// What the function may do.
        iam_policy: Option<IamPolicy> = "iamPolicy",
    }
    tag "host" = "Lambda";
    rule check_node(implementation, node_version);
    rule check_python(implementation, python_version);

    /// A tool's code, deployed as an AgentCore runtime.
    pub struct RuntimeCompute {
        /// The code, which must be Python.
        implementation: Implementation = "implementation" required,
        /// The runtime's settings, which a deploy needs.
        runtime: Option<ToolRuntime> = "runtime",
        /// What the runtime may do.
        iam_policy: Option<IamPolicy> = "iamPolicy",
    }
    tag "host" = "AgentCoreRuntime";
    rule check_language(implementation);
    rule warn_of_settings(runtime);

    /// A tool's code.
    pub struct Implementation {
        /// Its language.
        language: Language = "language" required,
        /// Its folder.
        path: NonEmpty = "path" required,
        /// The function to call.
        handler: NonEmpty = "handler" required,
    }

    /// The settings of a runtime that serves a tool.
    pub struct ToolRuntime {
        /// The version of Python.
        python_version: PythonVersion = "pythonVersion" required,
        /// The runtime's name.
        name: ResourceName = "name" required,
        /// The file to start from, within `codeLocation`.
        entrypoint: PythonEntrypoint = "entrypoint" required,
        /// The code's folder.
        code_location: NonEmpty = "codeLocation" required,
        /// The telemetry settings.
        instrumentation: Option<Instrumentation> = "instrumentation",
        /// The network that sessions run in.
        network_mode: Option<NetworkMode> = "networkMode" default("PUBLIC"),
        /// What the runtime is for.
        description: Option<String> = "description",
    }
    tag "artifact" = "CodeZip";

    /// An IAM policy document. Further keys go to IAM.
    pub struct IamPolicy + extra(Keep) {
        /// The version of the policy language.
        version: String = "Version" required,
        /// The statements, which upstream leaves free-form.
        statement: Vec<Value> = "Statement" required,
    }
}

lists!(McpRuntimeTool {
    bindings, bindings_mut: ToolBinding;
});

keyword! {
    /// The type of a tool's argument or result.
    pub enum ToolSchemaType {
        String = "string",
        Number = "number",
        Object = "object",
        Array = "array",
        Boolean = "boolean",
        Integer = "integer",
    }

    /// The language of a tool's code.
    pub enum Language {
        TypeScript = "TypeScript",
        Python = "Python",
    }

    /// A version of Node.js.
    pub enum NodeVersion {
        Node18 = "NODE_18",
        Node20 = "NODE_20",
        Node22 = "NODE_22",
    }

    /// A version of Python.
    pub enum PythonVersion {
        Python3_10 = "PYTHON_3_10",
        Python3_11 = "PYTHON_3_11",
        Python3_12 = "PYTHON_3_12",
        Python3_13 = "PYTHON_3_13",
        Python3_14 = "PYTHON_3_14",
    }
}

union! {
    /// Where a target's code runs, chosen by `host`.
    pub enum Compute {
        /// In a Lambda function.
        Lambda(Box<LambdaCompute>) = "Lambda",
        /// In an AgentCore runtime.
        Runtime(Box<RuntimeCompute>) = "AgentCoreRuntime",
    }
    choose |tree, cx| by_tag(tree, "host", Self::FORMS, cx);
}

defaults!(ToolRuntime {
    network_mode: NetworkMode = NetworkMode::Public;
});

fn advise_schema(key: &str) -> Option<Advice> {
    let is_json_schema =
        matches!(key, "enum" | "default" | "format" | "pattern" | "minimum" | "maximum");
    if is_json_schema {
        Some(Advice::Words("say it in `description`, which agents do see"))
    } else {
        None
    }
}

fn check_node(code: &Implementation, version: &Option<NodeVersion>, cx: &mut Context) {
    if code.language == Language::TypeScript && version.is_none() {
        cx.error(|| rules::missing("nodeVersion", "`language` `TypeScript`"));
    }
}

fn check_python(code: &Implementation, version: &Option<PythonVersion>, cx: &mut Context) {
    if code.language == Language::Python && version.is_none() {
        cx.error(|| rules::missing("pythonVersion", "`language` `Python`"));
    }
}

fn check_language(code: &Implementation, cx: &mut Context) {
    if code.language != Language::Python {
        cx.error(|| {
            Problem::new(Code::CONFLICT, "a tool on `host` `AgentCoreRuntime` must be in `Python`")
                .at("implementation")
                .at("language")
        });
    }
}

fn warn_of_settings(runtime: &Option<ToolRuntime>, cx: &mut Context) {
    if runtime.is_none() {
        cx.warn(|| rules::missing("runtime", "the deploy of a tool on `host` `AgentCoreRuntime`"));
    }
}
