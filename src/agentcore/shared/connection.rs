//! Access to AgentCore resources outside the project.

use indexmap::IndexMap;

use crate::agentcore::declare::{by_tag, one_of};
use crate::agentcore::values::*;
use crate::declare::{keyword, record, union};
use crate::value::Secret;

record! {
    /// Access from a runtime or harness to a resource outside the project.
    pub struct Connection {
        /// The stem of the environment variables that lead to the resource.
        id: Option<ConnectionId> = "id",
        /// The resource.
        to: ConnectionTarget = "to" required,
        /// What may be done to it.
        access: Option<Access> = "access",
        /// What the connection is for.
        description: Option<Text<0, 200>> = "description",
    }
    schema "AgentCoreConnection";
}

keyword! {
    /// What a connection may do.
    pub enum Access {
        Read = "read",
        ReadWrite = "readwrite",
    }
}

union! {
    /// The resource that a connection leads to, chosen by `type`.
    pub enum ConnectionTarget {
        /// A memory.
        Memory(MemoryConnection),
        /// A gateway.
        Gateway(GatewayConnection),
        /// A runtime.
        Runtime(RuntimeConnection),
        /// A browser.
        Browser(BrowserConnection),
        /// A code interpreter.
        CodeInterpreter(CodeInterpreterConnection),
    }
    choose |tree, cx| by_tag(tree, "type", &[
        ("memory", |tree, cx| tree.read_as(cx).map(ConnectionTarget::Memory)),
        ("gateway", |tree, cx| tree.read_as(cx).map(ConnectionTarget::Gateway)),
        ("runtime", |tree, cx| tree.read_as(cx).map(ConnectionTarget::Runtime)),
        ("browser", |tree, cx| tree.read_as(cx).map(ConnectionTarget::Browser)),
        ("codeInterpreter", |tree, cx| tree.read_as(cx).map(ConnectionTarget::CodeInterpreter)),
    ], cx);
}

record! {
    /// A memory outside the project.
    pub struct MemoryConnection {
        /// The memory.
        arn: MemoryArn = "arn" required,
        /// The namespaces that access is limited to.
        namespaces: Option<Vec<NonEmpty>> = "namespaces",
    }
    schema "AgentCoreMemoryConnection";
    tag "type" = "memory";
}

record! {
    /// A gateway outside the project.
    pub struct GatewayConnection {
        /// The gateway.
        arn: GatewayArn = "arn" required,
        /// How calls to it are authorized.
        outbound_auth: Option<ConnectionAuth> = "outboundAuth",
    }
    schema "AgentCoreGatewayConnection";
    tag "type" = "gateway";
}

record! {
    /// A runtime outside the project.
    pub struct RuntimeConnection {
        /// The runtime.
        arn: RuntimeArn = "arn" required,
        /// Whether commands may be run in it too.
        exec: Option<bool> = "exec",
    }
    schema "AgentCoreRuntimeConnection";
    tag "type" = "runtime";
}

record! {
    /// A browser.
    pub struct BrowserConnection {
        /// The browser, if not AWS's own.
        arn: Option<BrowserArn> = "arn",
    }
    schema "AgentCoreBrowserConnection";
    tag "type" = "browser";
}

record! {
    /// A code interpreter.
    pub struct CodeInterpreterConnection {
        /// The code interpreter, if not AWS's own.
        arn: Option<CodeInterpreterArn> = "arn",
    }
    schema "AgentCoreCodeInterpreterConnection";
    tag "type" = "codeInterpreter";
}

one_of! {
    /// How calls to a connected gateway are authorized.
    pub enum ConnectionAuth {
        /// By the caller's IAM role.
        AwsIam(Empty) = "awsIam",
        /// Not at all.
        None(Empty) = "none",
        /// By an OAuth token.
        OAuth(ConnectionOAuth) = "oauth",
    }
}

record! {
    /// An object that takes no keys. Unlike [`NoSettings`](crate::agentcore::NoSettings), it refuses any.
    pub struct Empty {}
    schema "AgentCoreEmpty";
}

record! {
    /// How a token for a connected gateway is obtained.
    pub struct ConnectionOAuth {
        /// The credential provider.
        provider_arn: NonEmpty = "providerArn" required,
        /// The scopes to ask for.
        scopes: Vec<NonEmpty> = "scopes" required,
        /// The OAuth flow.
        grant_type: Option<ConnectionGrantType> = "grantType",
        /// Further parameters of the token request.
        custom_parameters: Option<IndexMap<String, Secret>> = "customParameters",
    }
    schema "AgentCoreConnectionOAuth";
}

keyword! {
    /// The OAuth flow of a connection.
    pub enum ConnectionGrantType {
        ClientCredentials = "CLIENT_CREDENTIALS",
        AuthorizationCode = "AUTHORIZATION_CODE",
        TokenExchange = "TOKEN_EXCHANGE",
    }
}
