//! Access to AgentCore resources outside the project.

use indexmap::IndexMap;

use crate::agentcore::declare::{by_tag, one_of};
use crate::agentcore::values::*;
use crate::declare::{keyword, record, union};
use crate::value::Secret;

record! { in "AgentCore";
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

    /// A memory outside the project.
    pub struct MemoryConnection {
        /// The memory.
        arn: MemoryArn = "arn" required,
        /// The namespaces that access is limited to.
        namespaces: Option<Vec<NonEmpty>> = "namespaces",
    }
    tag "type" = "memory";

    /// A gateway outside the project.
    pub struct GatewayConnection {
        /// The gateway.
        arn: GatewayArn = "arn" required,
        /// How calls to it are authorized.
        outbound_auth: Option<ConnectionAuth> = "outboundAuth",
    }
    tag "type" = "gateway";

    /// A runtime outside the project.
    pub struct RuntimeConnection {
        /// The runtime.
        arn: RuntimeArn = "arn" required,
        /// Whether commands may be run in it too.
        exec: Option<bool> = "exec",
    }
    tag "type" = "runtime";

    /// A browser.
    pub struct BrowserConnection {
        /// The browser, if not AWS's own.
        arn: Option<BrowserArn> = "arn",
    }
    tag "type" = "browser";

    /// A code interpreter.
    pub struct CodeInterpreterConnection {
        /// The code interpreter, if not AWS's own.
        arn: Option<CodeInterpreterArn> = "arn",
    }
    tag "type" = "codeInterpreter";

    /// An object that takes no keys. Unlike [`NoSettings`](crate::agentcore::NoSettings), it refuses any.
    pub struct Empty {}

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
}

keyword! {
    /// What a connection may do.
    pub enum Access {
        Read = "read",
        ReadWrite = "readwrite",
    }

    /// The OAuth flow of a connection.
    pub enum ConnectionGrantType {
        ClientCredentials = "CLIENT_CREDENTIALS",
        AuthorizationCode = "AUTHORIZATION_CODE",
        TokenExchange = "TOKEN_EXCHANGE",
    }
}

union! {
    /// The resource that a connection leads to, chosen by `type`.
    pub enum ConnectionTarget {
        /// A memory.
        Memory(MemoryConnection) = "memory",
        /// A gateway.
        Gateway(GatewayConnection) = "gateway",
        /// A runtime.
        Runtime(RuntimeConnection) = "runtime",
        /// A browser.
        Browser(BrowserConnection) = "browser",
        /// A code interpreter.
        CodeInterpreter(CodeInterpreterConnection) = "codeInterpreter",
    }
    choose |tree, cx| by_tag(tree, "type", Self::FORMS, cx);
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
