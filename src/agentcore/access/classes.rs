//! The classes of a project's keys.

use super::hosting::{
    AUTHORIZER, CODE, CONNECTIONS, MOUNT, NETWORK, NETWORK_IDS, NETWORK_MODE, POLICIES, ROLE,
    authorizer_type,
};
use crate::access::Part::{
    Callers, Credentials, Files, McpServers, Network, Other, Sandbox, Tools,
};
use crate::access::Reading::{
    Allow, By, Command, Holding, Keys, Level, Neutral, Opaque, Own, Secret, Unless,
};
use crate::access::variable;
use crate::access::{
    Meaning, Opacity, PlacedValue, Presence, Reading, Rule, Scale, Unset, Use, Walker,
};
use crate::agentcore::project::cedar;

#[rustfmt::skip]
pub(crate) static PROJECT: Reading = Keys(&[
    ("$schema name version managedBy tags onlineEvalConfigs httpGateways", Neutral),
    ("runtimes", Reading::items("name", &RUNTIME)),
    ("harnesses", Reading::items("name", &Reading::grant(Other, "harness", &Keys(&[("name", Own), ("path", CODE)])))),
    ("agentCoreGateways", Reading::items("name", &Reading::grant(McpServers, "gateway", &GATEWAY))),
    ("unassignedTargets", TARGETS),
    ("mcpRuntimeTools", Reading::items("name", &Reading::grant(Tools, "tool", &Keys(&[
        ("name", Own),
        ("toolDefinition", TOOL),
        ("compute", COMPUTE),
        ("bindings", Reading::items("", &Reading::grant(Tools, "binding", &Opaque(Tools)))),
    ])))),
    ("policyEngines", Reading::items("name", &Keys(&[
        ("name", Own),
        ("description tags", Neutral),
        ("encryptionKeyArn", ROLE),
        ("policies", Reading::items("name", &By(policy, &POLICY))),
    ]))),
    ("memories", Reading::items("name", &Reading::grant(Files, "memory", &Keys(&[
        ("name", Own),
        ("eventExpiryDuration indexedKeys tags", Neutral),
        ("encryptionKeyArn executionRoleArn", ROLE),
        ("streamDeliveryResources", Opaque(Files)),
        // A namespace decides whose memories are kept together.
        ("strategies", Reading::items("type", &Keys(&[
            ("type name description", Neutral),
            ("namespaceTemplates namespaces reflectionNamespaceTemplates reflectionNamespaces", Opaque(Files)),
        ]))),
    ])))),
    ("knowledgeBases", Reading::items("name", &Reading::grant(Files, "knowledge base", &Keys(&[
        ("name", Own),
        ("type description", Neutral),
        ("gateway", Opaque(Files)),
        ("dataSources", Reading::items("", &Reading::grant(Files, "data source", &Holding(Files, &[])))),
    ])))),
    ("credentials", Reading::items("name", &Reading::grant(Credentials, "credential", &Keys(&[
        ("name", Own),
        ("authorizerType discoveryUrl managed usage provider", Opaque(Credentials)),
        ("vendor", Unless("CustomOauth2", &Opaque(Credentials))),
        ("scopes", SCOPES),
    ])))),
    ("payments", Reading::items("name", &Reading::grant(Credentials, "payment manager", &Keys(&[
        ("name", Own),
        ("description", Neutral),
        ("authorizerType", authorizer_type("AWS_IAM")),
        ("authorizerConfiguration", AUTHORIZER),
        ("connectors", Reading::items("name", &Reading::grant(Credentials, "connector", &Opaque(Credentials)))),
        ("autoPayment", Level(Scale::granting(Sandbox, Some("true")))),
        ("defaultSpendLimit", Unless("10.00", &Opaque(Credentials))),
        ("paymentToolAllowlist networkPreferences", Opaque(Credentials)),
    ])))),
    ("evaluators", Reading::items("name", &Keys(&[
        ("name level description tags", Neutral),
        ("kmsKeyArn", ROLE),
        ("config", Keys(&[
            ("llmAsAJudge", Neutral),
            ("codeBased", Keys(&[
                ("external", CODE),
                ("managed", Reading::whole(Other, Presence::Unordered, &Keys(&[
                    ("timeoutSeconds", Neutral),
                    ("codeLocation entrypoint", CODE),
                    ("additionalPolicies", POLICIES),
                ]))),
            ])),
        ])),
    ]))),
    ("configBundles", Reading::items("name", &Keys(&[
        ("name type description branchName commitMessage", Neutral),
        ("components", Secret(Other)),
        ("kmsKeyArn", ROLE),
    ]))),
    ("abTests", Reading::items("name", &Keys(&[
        ("name description evaluationConfig enableOnCreate", Neutral),
        ("roleArn", ROLE),
        ("mode", Unless("config-bundle", &Opaque(Callers))),
        ("gatewayRef gatewayFilter promoted", Opaque(Callers)),
        ("variants", Reading::items("name", &Keys(&[("name weight", Neutral), ("variantConfiguration", Opaque(Callers))]))),
    ]))),
    ("datasets", Reading::items("name", &Keys(&[("name schemaType description config", Neutral), ("kmsKeyArn", ROLE)]))),
    ("capacityProviders", Reading::items("name", &Keys(&[
        ("name description tags", Neutral),
        ("operatorRoleArn", ROLE),
        ("computeConfiguration", Keys(&[("ec2Configuration", Keys(&[
            ("lifecycleConfiguration", Neutral),
            ("volumes", Opaque(Files)),
            ("vpcConfiguration", Keys(&[("subnets securityGroups", NETWORK_IDS)])),
            ("launchTemplateSource", Keys(&[("launchParameters", Keys(&[
                ("operatingSystem instanceRequirements", Neutral),
                ("instanceProfileArn", ROLE),
            ]))])),
        ]))])),
    ]))),
]);

#[rustfmt::skip]
pub(super) const RUNTIME: Reading = Keys(&[
    ("name", Own),
    ("description build runtimeVersion instrumentation protocol tags lifecycleConfiguration", Neutral),
    // The CLI passes over these names for `runtimeVersion`.
    ("pythonVersion nodeVersion", Neutral),
    ("entrypoint codeLocation dockerfile buildContextPath", CODE),
    ("customDockerBuildArgs", Keys(&[("*", Secret(Credentials))])),
    ("envVars", Reading::items("name", &Reading::By(listed_variable, &Keys(&[("name", Own), ("value", Secret(Credentials))])))),
    ("networkMode", NETWORK_MODE),
    ("networkConfig", NETWORK),
    ("capacityProviderConfiguration", Opaque(Network)),
    ("executionRoleArn", ROLE),
    ("additionalPolicies", POLICIES),
    ("authorizerType", authorizer_type("AWS_IAM")),
    ("authorizerConfiguration", AUTHORIZER),
    ("requestHeaderAllowlist", Allow(Use {
        part: Credentials,
        verb: "receive the header",
        anything: "receive any header",
        unset: Unset::Nothing,
        read: |header| Meaning::name(&header.to_ascii_lowercase()),
    })),
    ("filesystemConfigurations", Reading::items("", &MOUNT)),
    // An endpoint may keep an earlier version, and so its access, in service.
    ("endpoints", Keys(&[("*", Keys(&[("description", Neutral), ("version", Opaque(Callers))]))])),
    ("connections", CONNECTIONS),
]);

#[rustfmt::skip]
const GATEWAY: Reading = Keys(&[
    ("name", Own),
    ("description enableSemanticSearch tags", Neutral),
    ("resourceName", Opaque(McpServers)),
    ("protocolType", Opaque(McpServers)),
    ("targets", TARGETS),
    ("authorizerType", authorizer_type("NONE")),
    ("authorizerConfiguration", AUTHORIZER),
    ("exceptionLevel", Level(Scale::new(Callers, &["NONE", "DEBUG"], Some("NONE")))),
    ("executionRoleArn", ROLE),
    ("policyEngineConfiguration", Reading::whole(Sandbox, Presence::Limits, &Keys(&[
        ("policyEngineName", Opaque(Sandbox)),
        ("mode", Level(Scale::new(Sandbox, &["ENFORCE", "LOG_ONLY"], None))),
    ]))),
]);

#[rustfmt::skip]
const TARGETS: Reading = Reading::items("name", &Reading::grant(Tools, "target", &Keys(&[
    ("name", Own),
    ("targetType httpRuntime connectorId", Opaque(Tools)),
    ("endpoint", Command(Tools)),
    ("passthrough configurations schemaSource", Holding(Tools, &["endpoint", "parameterValues"])),
    ("lambdaFunctionArn", Keys(&[("lambdaArn", Opaque(Tools)), ("toolSchemaFile", Holding(Tools, &[]))])),
    ("toolDefinitions", Reading::items("name", &Reading::grant(Tools, "tool", &TOOL))),
    ("compute", COMPUTE),
    ("outboundAuth", Keys(&[
        ("type", Unless("NONE", &Opaque(Credentials))),
        ("credentialName service region", Opaque(Credentials)),
        ("scopes", SCOPES),
    ])),
    ("apiGateway", Keys(&[
        ("restApiId stage", Opaque(Tools)),
        ("apiGatewayToolConfiguration", Keys(&[
            ("toolOverrides", Opaque(Tools)),
            ("toolFilters", Reading::items("filterPath", &Reading::grant(Tools, "path", &Keys(&[
                ("filterPath", Own),
                ("methods", Reading::items("", &Reading::grant(Tools, "method", &Opaque(Tools)))),
            ])))),
        ])),
    ])),
])));

const TOOL: Reading =
    Keys(&[("name inputSchema", Opaque(Tools)), ("description outputSchema", Neutral)]);

#[rustfmt::skip]
const COMPUTE: Reading = Keys(&[
    ("nodeVersion pythonVersion timeout memorySize", Neutral),
    ("host implementation", CODE),
    ("iamPolicy", Opaque(Credentials)),
    ("runtime", Keys(&[
        ("artifact pythonVersion name instrumentation description", Neutral),
        ("entrypoint codeLocation", CODE),
        ("networkMode", NETWORK_MODE),
    ])),
]);

/// Without a list, the provider chooses.
const SCOPES: Reading = Allow(Use {
    part: Credentials,
    verb: "ask for the scope",
    anything: "ask for any scope",
    unset: Unset::Unknown,
    read: Meaning::name,
});

#[rustfmt::skip]
const POLICY: Reading = Keys(&[
    ("name statement enforcementMode", Own),
    ("description sourceFile validationMode", Neutral),
    ("authorizationPhase", Unless("INITIATE", &Opaque(Sandbox))),
]);

/// Cedar refuses whatever no policy permits, and whatever one forbids.
fn policy(walker: &mut Walker, key: &str, node: &PlacedValue<'_>) -> Option<Rule> {
    if node.tree.get("enforcementMode").is_some_and(|mode| mode.as_str() == Some("LOG_ONLY")) {
        return None;
    }
    let statement = node.tree.get("statement").and_then(|it| it.as_str()).unwrap_or_default();
    let presence = if cedar::has_only("forbid", statement) {
        Presence::Limits
    } else if cedar::has_only("permit", statement) {
        Presence::Grants("policy")
    } else {
        Presence::Unordered
    };
    let mut rules = walker.keys(&POLICY, std::slice::from_ref(node));
    let place = node.place.at("statement");
    rules.push(
        Rule::opaque("statement", Sandbox, place, Opacity::Secret, cedar::fingerprint(statement))
            .shared(),
    );
    Some(Rule::group(key, Sandbox, node.place.clone(), presence, rules))
}

fn listed_variable(_: &mut Walker, key: &str, item: &PlacedValue<'_>) -> Option<Rule> {
    Some(variable(key, &item.get("value").unwrap_or_else(|| item.clone())))
}
