//! Who may call a runtime, gateway or harness.

use std::mem::discriminant;

use crate::agentcore::declare::one_of;
use crate::agentcore::rules::{self, DROPPED, has_items};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::{Code, Context, Problem};

keyword! {
    /// How the callers of a runtime, harness or payment manager prove who they are.
    pub enum AuthorizerType {
        AwsIam = "AWS_IAM",
        CustomJwt = "CUSTOM_JWT",
    }

    /// What a claim holds.
    pub enum ClaimType {
        String = "STRING",
        StringArray = "STRING_ARRAY",
    }

    /// How a claim is compared.
    pub enum ClaimOperator {
        Equals = "EQUALS",
        Contains = "CONTAINS",
        ContainsAny = "CONTAINS_ANY",
    }

    /// A version of IP.
    pub enum IpAddressType {
        Ipv4 = "IPV4",
        Ipv6 = "IPV6",
    }
}

record! { in "AgentCore";
    /// The settings of a `CUSTOM_JWT` authorizer.
    pub struct AuthorizerConfig + extra(Warn(DROPPED)) {
        /// Which tokens are accepted.
        custom_jwt_authorizer: Option<Box<JwtAuthorizer>> = "customJwtAuthorizer",
    }

    /// Which JSON Web Tokens are accepted. It lists at least one audience, client, scope or claim.
    pub struct JwtAuthorizer {
        /// The identity provider's OpenID Connect configuration.
        discovery_url: DiscoveryUrl = "discoveryUrl" required,
        /// The audiences that a token may have.
        allowed_audience: Option<Vec<NonEmpty>> = "allowedAudience",
        /// The clients that a token may be issued to.
        allowed_clients: Option<Vec<NonEmpty>> = "allowedClients",
        /// The scopes that a token may have.
        allowed_scopes: Option<Vec<OAuthScope>> = "allowedScopes",
        /// Further claims that a token must match.
        custom_claims: Option<List<CustomClaim, 1>> = "customClaims",
        /// The way to an identity provider on a private network.
        private_endpoint: Option<PrivateEndpoint> = "privateEndpoint",
        /// Other ways for some domains, of the same kind as `privateEndpoint`.
        private_endpoint_overrides: Option<List<PrivateEndpointOverride, 0, 5>> = "privateEndpointOverrides",
    }
    rule check_restricted(allowed_audience, allowed_clients, allowed_scopes, custom_claims);
    rule check_domains(private_endpoint_overrides);
    rule check_overrides(private_endpoint, private_endpoint_overrides);

    /// A claim that a token must match.
    pub struct CustomClaim {
        /// The claim's name.
        inbound_token_claim_name: ClaimName = "inboundTokenClaimName" required,
        /// Whether the claim holds one string or several.
        inbound_token_claim_value_type: ClaimType = "inboundTokenClaimValueType" required,
        /// What the claim is compared with, and how.
        authorizing_claim_match_value: ClaimMatch = "authorizingClaimMatchValue" required,
    }

    /// A comparison with a claim.
    pub struct ClaimMatch + extra(Warn(DROPPED)) {
        /// How the claim is compared.
        claim_match_operator: ClaimOperator = "claimMatchOperator" required,
        /// What the claim is compared with.
        claim_match_value: ClaimMatchValue = "claimMatchValue" required,
    }

    /// What a claim is compared with: exactly one of the two.
    pub struct ClaimMatchValue + extra(Warn(DROPPED)) {
        /// One value.
        match_value_string: Option<ClaimValue> = "matchValueString",
        /// Several values.
        match_value_string_list: Option<List<ClaimValue, 1, 255>> = "matchValueStringList",
    }
    rules check_match_value;

    /// A VPC Lattice resource that you manage.
    pub struct LatticeResource {
        /// Its resource configuration.
        resource_configuration_identifier: LatticeResourceId = "resourceConfigurationIdentifier" required,
    }

    /// An endpoint that AgentCore manages in your VPC.
    pub struct ManagedVpcResource {
        /// The VPC.
        vpc_identifier: VpcId = "vpcIdentifier" required,
        /// The endpoint's subnets.
        subnet_ids: List<SubnetId, 1> = "subnetIds" required,
        /// The endpoint's version of IP.
        endpoint_ip_address_type: IpAddressType = "endpointIpAddressType" required,
        /// The endpoint's security groups.
        security_group_ids: Option<List<SecurityGroupId, 0, 5>> = "securityGroupIds",
        /// The endpoint's tags.
        tags: Option<Tags> = "tags",
        /// The domain that requests are routed through.
        routing_domain: Option<Text<3, 255>> = "routingDomain",
    }

    /// The private endpoint for one domain.
    pub struct PrivateEndpointOverride {
        /// The domain, which no other override has.
        domain: Text<1, 253> = "domain" required,
        /// The way to it.
        private_endpoint: PrivateEndpoint = "privateEndpoint" required,
    }
}

one_of! {
    /// The way to an identity provider on a private network.
    pub enum PrivateEndpoint {
        /// A VPC Lattice resource that you manage.
        SelfManagedLattice(LatticeResource) = "selfManagedLatticeResource",
        /// A resource that AgentCore manages in your VPC.
        ManagedVpc(ManagedVpcResource) = "managedVpcResource",
    }
}

fn check_match_value(value: &ClaimMatchValue, cx: &mut Context) {
    let one = ("matchValueString", value.match_value_string.is_some());
    rules::exactly_one(one, ("matchValueStringList", value.match_value_string_list.is_some()), cx);
}

fn check_restricted(
    audience: &Option<Vec<NonEmpty>>,
    clients: &Option<Vec<NonEmpty>>,
    scopes: &Option<Vec<OAuthScope>>,
    claims: &Option<List<CustomClaim, 1>>,
    cx: &mut Context,
) {
    let is_restricted = has_items(audience.as_deref())
        || has_items(clients.as_deref())
        || has_items(scopes.as_deref())
        || claims.is_some();
    if !is_restricted {
        let keys = ["allowedAudience", "allowedClients", "allowedScopes", "customClaims"];
        cx.error(|| rules::none_of(&keys).with_help("give at least one of them an item"));
    }
}

const OVERRIDES: &str = "privateEndpointOverrides";

fn check_domains(overrides: &Option<List<PrivateEndpointOverride, 0, 5>>, cx: &mut Context) {
    let overrides = overrides.as_deref().unwrap_or_default();
    rules::unique(OVERRIDES, overrides, "domain", |other| &other.domain, cx);
}

fn check_overrides(
    base: &Option<PrivateEndpoint>,
    overrides: &Option<List<PrivateEndpointOverride, 0, 5>>,
    cx: &mut Context,
) {
    let overrides = overrides.as_deref().unwrap_or_default();
    let Some(base) = base else {
        return rules::only_when(OVERRIDES, !overrides.is_empty(), "`privateEndpoint`", false, cx);
    };
    for (index, other) in overrides.iter().enumerate() {
        if discriminant(&other.private_endpoint) != discriminant(base) {
            cx.error(|| {
                let message = "must be of the same kind as the authorizer's own `privateEndpoint`";
                Problem::new(Code::CONFLICT, message).at(OVERRIDES).at(index).at("privateEndpoint")
            });
        }
    }
}

pub(in crate::agentcore) const CUSTOM_JWT: &str = "`authorizerType` `CUSTOM_JWT`";

impl AuthorizerConfig {
    /// The rule for a `CUSTOM_JWT` authorizer.
    pub(in crate::agentcore) fn require(config: Option<&Self>, cx: &mut Context) {
        const KEY: &str = "authorizerConfiguration";
        match config.map(|config| &config.custom_jwt_authorizer) {
            None => cx.error(|| rules::missing(KEY, CUSTOM_JWT)),
            Some(None) => cx.error(|| rules::missing("customJwtAuthorizer", CUSTOM_JWT).at(KEY)),
            Some(Some(_)) => {}
        }
    }

    /// The rule of runtimes and harnesses. A gateway may keep settings that it does not use.
    pub(in crate::agentcore) fn check(
        kind: &Option<AuthorizerType>,
        config: &Option<Self>,
        cx: &mut Context,
    ) {
        match kind {
            Some(AuthorizerType::CustomJwt) => Self::require(config.as_ref(), cx),
            _ => {
                rules::only_when("authorizerConfiguration", config.is_some(), CUSTOM_JWT, false, cx)
            }
        }
    }
}
