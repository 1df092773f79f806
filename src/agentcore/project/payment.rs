use crate::agentcore::declare::{defaults, lists};
use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::shared::{AuthorizerType, CUSTOM_JWT};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::Context;

record! { in "AgentCore";
    /// What lets agents pay for the services that they call.
    pub struct PaymentManager + extra(Warn(DROPPED)) {
        /// The manager's name.
        name: PaymentManagerName = "name" required,
        /// How callers prove who they are.
        authorizer_type: Option<AuthorizerType> = "authorizerType" default("AWS_IAM"),
        /// The accepted tokens, which `CUSTOM_JWT` needs.
        authorizer_configuration: Option<PaymentAuthorizerConfig> = "authorizerConfiguration",
        /// The links to payment providers.
        connectors: Option<Vec<PaymentConnector>> = "connectors" default([]),
        /// What the manager is for.
        description: Option<String> = "description",
        /// Whether requests for payment are met automatically.
        auto_payment: Option<bool> = "autoPayment" default(true),
        /// The most that a session may spend, as a decimal number in a string.
        default_spend_limit: Option<String> = "defaultSpendLimit" default("10.00"),
        /// The tools that may cause a payment.
        payment_tool_allowlist: Option<Vec<String>> = "paymentToolAllowlist",
        /// The preferred payment networks.
        network_preferences: Option<Vec<String>> = "networkPreferences",
    }
    rule check_authorizer(authorizer_type, authorizer_configuration);

    /// The settings of a payment manager's `CUSTOM_JWT` authorizer.
    pub struct PaymentAuthorizerConfig + extra(Warn(DROPPED)) {
        /// Which tokens are accepted. Only here does the key have `JWT` in capitals.
        custom_jwt_authorizer: PaymentJwtAuthorizer = "customJWTAuthorizer" required,
    }

    /// Which JSON Web Tokens a payment manager accepts.
    pub struct PaymentJwtAuthorizer + extra(Warn(DROPPED)) {
        /// The identity provider's OpenID Connect configuration.
        discovery_url: Url = "discoveryUrl" required,
        /// The clients that a token may be issued to.
        allowed_clients: Option<Vec<String>> = "allowedClients",
        /// The audiences that a token may have.
        allowed_audience: Option<Vec<String>> = "allowedAudience",
        /// The scopes that a token may have.
        allowed_scopes: Option<Vec<String>> = "allowedScopes",
    }

    /// A link to a payment provider.
    pub struct PaymentConnector + extra(Warn(DROPPED)) {
        /// The connector's name.
        name: ResourceName = "name" required,
        /// The provider. `QUICK_CREATE` needs it written out as `CoinbaseCDP`.
        provider: Option<PaymentProvider> = "provider" default("CoinbaseCDP"),
        /// How the account is set up. If left out, it is `MANUAL`.
        provision_mode: Option<ProvisionMode> = "provisionMode",
        /// A payment credential of the project, set exactly when the mode is `MANUAL`.
        credential_name: Option<NonEmpty> = "credentialName",
    }
    rule check_credential(provision_mode, credential_name);
    rule check_provider(provision_mode, provider);
}

lists!(PaymentManager {
    connectors, connectors_mut: PaymentConnector;
});

defaults!(PaymentManager {
    authorizer_type: AuthorizerType = AuthorizerType::AwsIam;
    auto_payment: bool = true;
});

impl PaymentManager {
    /// `default_spend_limit`, or its default, `10.00`.
    pub fn default_spend_limit(&self) -> &str {
        self.default_spend_limit.as_deref().unwrap_or("10.00")
    }
}

defaults!(PaymentConnector {
    provider: PaymentProvider = PaymentProvider::CoinbaseCdp;
});

keyword! {
    /// A payment provider.
    pub enum PaymentProvider {
        CoinbaseCdp = "CoinbaseCDP",
        StripePrivy = "StripePrivy",
    }

    /// How a payment connector's account is set up.
    pub enum ProvisionMode {
        Manual = "MANUAL",
        QuickCreate = "QUICK_CREATE",
    }
}

fn check_authorizer(
    kind: &Option<AuthorizerType>,
    config: &Option<PaymentAuthorizerConfig>,
    cx: &mut Context,
) {
    if *kind == Some(AuthorizerType::CustomJwt) && config.is_none() {
        cx.error(|| rules::missing("authorizerConfiguration", CUSTOM_JWT));
    }
}

fn check_credential(mode: &Option<ProvisionMode>, name: &Option<NonEmpty>, cx: &mut Context) {
    let is_manual = *mode != Some(ProvisionMode::QuickCreate);
    rules::exactly_when(
        "credentialName",
        name.is_some(),
        "`provisionMode` `MANUAL`",
        is_manual,
        cx,
    );
}

fn check_provider(
    mode: &Option<ProvisionMode>,
    provider: &Option<PaymentProvider>,
    cx: &mut Context,
) {
    const QUICK: &str = "`provisionMode` `QUICK_CREATE`";
    if *mode != Some(ProvisionMode::QuickCreate) {
        return;
    }
    match provider {
        Some(PaymentProvider::CoinbaseCdp) => {}
        Some(_) => {
            let reason = format!("must be `CoinbaseCDP` with {QUICK}");
            cx.error(|| rules::misplaced("provider", &reason));
        }
        None => cx.error(|| rules::missing("provider", QUICK).with_help("write `CoinbaseCDP`")),
    }
}
