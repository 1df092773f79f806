//! Names and identifiers. Every file is full of them, so they are checked without a regex.

use super::form::{self, must};
use crate::declare::text;
use crate::problem::{Code, Problem, words};

/// Declares names. The schema states each check as a pattern and a longest length.
macro_rules! names {
    ($(
        $(#[$attribute:meta])*
        pub struct $name:ident up to $max:literal = $pattern:literal by $check:expr;
    )+) => {$(
        text! {
            $(#[$attribute])*
            #[doc = concat!("\n\nIt has 1 to ", $max, " characters, all ASCII.")]
            pub struct $name;
            check |text| {
                let check: fn(&str, usize) -> Result<(), Problem> = $check;
                check(text, $max)
            };
            schema { "type": "string", "maxLength": $max, "pattern": $pattern }
        }
    )+};
}

names! {
    /// A project's name: a letter, then letters and digits. Upstream reserves the names of some
    /// packages, such as `test` and `mcp`, in any case.
    pub struct ProjectName up to 23 = "^[A-Za-z][A-Za-z0-9]{0,22}$" by project_name;
    /// The name of most kinds of resource: a letter, then letters, digits and `_`.
    pub struct ResourceName up to 48 = "^[a-zA-Z][a-zA-Z0-9_]{0,47}$" by underscored;
    /// A harness's name: a letter, then letters, digits and `_`.
    pub struct HarnessName up to 40 = "^[a-zA-Z][a-zA-Z0-9_]{0,39}$" by underscored;
    /// A config bundle's name: a letter, then letters, digits and `_`.
    pub struct ConfigBundleName up to 100 = "^[a-zA-Z][a-zA-Z0-9_]{0,99}$" by underscored;
    /// A knowledge base's name: a letter, then letters, digits, `_` and `-`.
    pub struct KnowledgeBaseName up to 48 = "^[a-zA-Z][a-zA-Z0-9_-]{0,47}$" by hyphenated;
    /// The name of a capacity provider's volume: a letter, then letters, digits, `_` and `-`.
    pub struct VolumeName up to 48 = "^[a-zA-Z][a-zA-Z0-9_-]{0,47}$" by hyphenated;
    /// A connection's id: a letter, then letters, digits, `_` and `-`.
    pub struct ConnectionId up to 64 = "^[a-zA-Z][a-zA-Z0-9_-]{0,63}$" by hyphenated;
    /// The name of a place to deploy to: a letter, then letters, digits and `-`.
    pub struct AwsTargetName up to 64 = "^[a-zA-Z][a-zA-Z0-9-]*$"
        by |text, max| form::name(text, &['-'], max);
    /// A payment manager's name: a letter, then letters and digits.
    pub struct PaymentManagerName up to 48 = "^[a-zA-Z][a-zA-Z0-9]{0,47}$"
        by |text, max| form::name(text, &[], max);
    /// A credential's name: letters, digits, `_` and `-`.
    pub struct CredentialName up to 128 = "^[a-zA-Z0-9_-]+$"
        by |text, max| form::word(text, &['_', '-'], max);
    /// The name of a harness's tool: letters, digits, `_` and `-`.
    pub struct ToolName up to 64 = "^[a-zA-Z0-9_-]+$"
        by |text, max| form::word(text, &['_', '-'], max);
    /// A gateway's name: letters and digits, with `-` between them.
    pub struct GatewayName up to 100 = "^[0-9a-zA-Z](?:[0-9a-zA-Z-]*[0-9a-zA-Z])?$" by gateway_name;
    /// An environment variable's name: letters, digits and `_`, with no digit first.
    pub struct EnvVarName up to 255 = "^[A-Za-z_][A-Za-z0-9_]{0,254}$" by variable_name;
    /// An [`EnvVarName`] that the build environment does not reserve, as it does `PATH` and all
    /// that start with `AWS_` or `CODEBUILD_`.
    pub struct BuildArgName up to 255 = "^[A-Za-z_][A-Za-z0-9_]{0,254}$" by build_arg_name;
    /// The name of a token's claim: letters, digits and `_.:-`, but not `client_id`.
    pub struct ClaimName up to 255 = "^[A-Za-z0-9_.:-]+$" by claim_name;
    /// A value that a token's claim is compared with: letters, digits and `_.-`.
    pub struct ClaimValue up to 255 = "^[A-Za-z0-9_.-]+$"
        by |text, max| form::word(text, &['_', '.', '-'], max);
}

text! {
    /// A request header that a runtime may receive: ASCII letters, digits, `_` and `-`. Of the
    /// `x-amz-` and `x-amzn-` headers, only `X-Amzn-Bedrock-AgentCore-Runtime-Custom-*` is allowed.
    pub struct HeaderName;
    check header_name;
    schema { "type": "string", "pattern": "^[A-Za-z0-9_-]+$" }

    /// The number of an AWS account: 12 digits.
    pub struct AccountId;
    check |text| must(text.len() == 12 && text.bytes().all(|it| it.is_ascii_digit()), "be 12 digits");
    schema { "type": "string", "pattern": "^[0-9]{12}$" }
}

/// Packages that a generated project depends on, or that it would shadow.
const RESERVED_PROJECT_NAMES: [&str; 49] = [
    "agui",
    "aguiadk",
    "aguilanggraph",
    "aguiprotocol",
    "aguistrands",
    "aisdk",
    "anthropic",
    "autogen",
    "autogenagentchat",
    "autogenext",
    "awsopentelemetrydistro",
    "bedrock",
    "bedrockagentcore",
    "boto3",
    "botocore",
    "build",
    "dist",
    "env",
    "googleadk",
    "googlegenerativeai",
    "hatchling",
    "httpx",
    "langchain",
    "langchainanthropic",
    "langchainaws",
    "langchaingooglegenai",
    "langchainmcpadapters",
    "langchainopenai",
    "langgraph",
    "lib",
    "mcp",
    "openai",
    "openaiagents",
    "pip",
    "pytest",
    "pytestasyncio",
    "pythondotenv",
    "setuptools",
    "site",
    "src",
    "strands",
    "strandsagents",
    "strandsagentstools",
    "test",
    "tests",
    "uv",
    "venv",
    "vercelai",
    "wheel",
];

const RESERVED_BUILD_ARGS: [&str; 13] = [
    "BUILD_ARG_FLAGS",
    "DOCKERFILE_PATH",
    "DOCKER_CERT_PATH",
    "DOCKER_CONFIG",
    "DOCKER_HOST",
    "DOCKER_TLS_VERIFY",
    "ECR_REGISTRY",
    "HOME",
    "IFS",
    "IMAGE_URI",
    "LD_LIBRARY_PATH",
    "LD_PRELOAD",
    "PATH",
];

fn underscored(text: &str, max: usize) -> Result<(), Problem> {
    form::name(text, &['_'], max)
}

fn hyphenated(text: &str, max: usize) -> Result<(), Problem> {
    form::name(text, &['_', '-'], max)
}

fn project_name(text: &str, max: usize) -> Result<(), Problem> {
    form::name(text, &[], max)?;
    let taken = RESERVED_PROJECT_NAMES.iter().any(|name| name.eq_ignore_ascii_case(text));
    unless_reserved(taken, text, "as the name of a package", "choose another name")
}

fn gateway_name(text: &str, max: usize) -> Result<(), Problem> {
    form::word(text, &['-'], max)?;
    must(!text.starts_with('-') && !text.ends_with('-'), "not start or end with `-`")
}

fn variable_name(text: &str, max: usize) -> Result<(), Problem> {
    form::word(text, &['_'], max)?;
    must(!text.starts_with(|c: char| c.is_ascii_digit()), "not start with a digit")
}

fn build_arg_name(text: &str, max: usize) -> Result<(), Problem> {
    variable_name(text, max)?;
    let taken = RESERVED_BUILD_ARGS.contains(&text)
        || text.starts_with("AWS_")
        || text.starts_with("CODEBUILD_");
    let help = "choose another name, which does not start with `AWS_` or `CODEBUILD_`";
    unless_reserved(taken, text, "by the build environment", help)
}

fn claim_name(text: &str, max: usize) -> Result<(), Problem> {
    form::word(text, &['_', '.', ':', '-'], max)?;
    unless_reserved(text == "client_id", text, "by AWS", "list the clients in `allowedClients`")
}

fn header_name(text: &str) -> Result<(), Problem> {
    form::word(text, &['_', '-'], usize::MAX)?;
    let starts =
        |prefix: &str| text.get(..prefix.len()).is_some_and(|s| s.eq_ignore_ascii_case(prefix));
    let taken = starts("x-amz-")
        || starts("x-amzn-") && !starts("x-amzn-bedrock-agentcore-runtime-custom-");
    let help = "start it with `X-Amzn-Bedrock-AgentCore-Runtime-Custom-`, or without `x-amz`";
    unless_reserved(taken, text, "by AWS", help)
}

fn unless_reserved(taken: bool, text: &str, why: &str, help: &str) -> Result<(), Problem> {
    if !taken {
        return Ok(());
    }
    let message = format!("{} is reserved {why}", words::quote(text));
    Err(Problem::new(Code::RESERVED_BY_AGENTCORE, message).with_help(help))
}
