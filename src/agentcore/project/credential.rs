use super::PaymentProvider;
use crate::agentcore::declare::{by_tag, lists};
use crate::agentcore::rules::DROPPED;
use crate::agentcore::values::*;
use crate::declare::{keyword, record, union};

union! {
    /// A credential provider, chosen by `authorizerType`. Its secret is not in the file.
    pub enum Credential {
        /// An API key.
        ApiKey(ApiKeyCredential) = "ApiKeyCredentialProvider",
        /// An OAuth client.
        OAuth(OAuthCredential) = "OAuthCredentialProvider",
        /// An account with a payment provider.
        Payment(PaymentCredential) = "PaymentCredentialProvider",
    }
    choose |tree, cx| by_tag(tree, "authorizerType", Self::FORMS, cx);
}

impl Credential {
    /// The name, whatever the kind.
    pub fn name(&self) -> &CredentialName {
        match self {
            Self::ApiKey(credential) => &credential.name,
            Self::OAuth(credential) => &credential.name,
            Self::Payment(credential) => &credential.name,
        }
    }
}

record! { in "AgentCore";
    /// An API key.
    pub struct ApiKeyCredential + extra(Warn(DROPPED)) {
        /// The credential's name.
        name: CredentialName = "name" required,
    }
    tag "authorizerType" = "ApiKeyCredentialProvider";

    /// An OAuth client.
    pub struct OAuthCredential + extra(Warn(DROPPED)) {
        /// The credential's name.
        name: CredentialName = "name" required,
        /// The identity provider's OpenID Connect configuration.
        discovery_url: Option<Url> = "discoveryUrl",
        /// The scopes to ask for.
        scopes: Option<Vec<String>> = "scopes",
        /// The kind of identity provider.
        vendor: Option<String> = "vendor" default("CustomOauth2"),
        /// Whether the AgentCore CLI made the credential for an authorizer.
        managed: Option<bool> = "managed",
        /// Whether it is for calls to the project, or from it.
        usage: Option<CredentialUsage> = "usage",
    }
    tag "authorizerType" = "OAuthCredentialProvider";

    /// An account with a payment provider.
    pub struct PaymentCredential + extra(Warn(DROPPED)) {
        /// The credential's name.
        name: CredentialName = "name" required,
        /// Whose account it is.
        provider: PaymentProvider = "provider" required,
    }
    tag "authorizerType" = "PaymentCredentialProvider";
}

lists!(OAuthCredential {
    scopes, scopes_mut: String;
});

impl OAuthCredential {
    /// `vendor`, or its default, `CustomOauth2`.
    pub fn vendor(&self) -> &str {
        self.vendor.as_deref().unwrap_or("CustomOauth2")
    }
}

keyword! {
    /// The direction of the calls that a credential is for.
    pub enum CredentialUsage {
        Inbound = "inbound",
        Outbound = "outbound",
    }
}
