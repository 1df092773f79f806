//! The classes of what runtimes, harnesses and gateways have in common.

use crate::access::Part::{Callers, Credentials, Files, Network, Other};
use crate::access::Reading::{Allow, Holding, Keys, Level, Neutral, Opaque};
use crate::access::{Meaning, Presence, Reading, Scale, Unset, Use};

pub(super) const ROLE: Reading = Opaque(Credentials);
/// A policy may deny as well as allow. The file's content is part of the value.
pub(super) const POLICIES: Reading = Holding(Credentials, &[]);
/// Which code runs under the role.
pub(super) const CODE: Reading = Opaque(Other);

/// In a VPC an agent reaches private hosts, which it could not before.
pub(super) const NETWORK_MODE: Reading = Level(Scale {
    lower_steps_gain: true,
    ..Scale::new(Network, &["VPC", "PUBLIC"], Some("PUBLIC"))
});

pub(super) const NETWORK_IDS: Reading =
    Reading::items("", &Reading::whole(Network, Presence::Unordered, &Opaque(Network)));

pub(super) const NETWORK: Reading = Reading::whole(
    Network,
    Presence::Detail,
    &Keys(&[("subnets securityGroups", NETWORK_IDS), ("vpcId", Opaque(Network))]),
);

pub(super) const fn authorizer_type(unset: &'static str) -> Reading {
    Level(Scale::new(Callers, &["AWS_IAM CUSTOM_JWT", "NONE"], Some(unset)))
}

const fn callers(verb: &'static str, anything: &'static str) -> Reading {
    Allow(Use { part: Callers, verb, anything, unset: Unset::Everything, read: Meaning::name })
}

#[rustfmt::skip]
pub(super) const AUTHORIZER: Reading = Reading::whole(Callers, Presence::Detail, &Keys(&[
    ("customJwtAuthorizer customJWTAuthorizer", Keys(&[
        ("discoveryUrl privateEndpoint privateEndpointOverrides", Opaque(Callers)),
        ("allowedAudience", callers("be called for the audience", "be called for any audience")),
        ("allowedClients", callers("be called by the client", "be called by any client")),
        ("allowedScopes", callers("be called with the scope", "be called with any scope")),
        ("customClaims", Reading::items(
            "inboundTokenClaimName",
            &Reading::whole(Callers, Presence::Limits, &Opaque(Callers)),
        )),
    ])),
]));

pub(super) const OUTBOUND_AUTH: Reading = Holding(Credentials, &["customParameters"]);

#[rustfmt::skip]
pub(super) const CONNECTIONS: Reading = Reading::items("to", &Reading::grant(Network, "connection", &Keys(&[
    ("id description", Neutral),
    ("to", Keys(&[("type arn namespaces exec", Opaque(Network)), ("outboundAuth", OUTBOUND_AUTH)])),
    ("access", Level(Scale::new(Network, &["read", "readwrite"], None))),
])));

pub(super) const MOUNT: Reading = Reading::grant(Files, "mount", &Opaque(Files));
