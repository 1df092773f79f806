//! Which fields, and which outbound authorization, go with each type of gateway target.

use super::{GatewayTarget, OutboundAuth, OutboundAuthType, TargetType};
use crate::agentcore::rules;
use crate::problem::{Code, Context, Problem, words};

pub(super) fn check(target: &GatewayTarget, cx: &mut Context) {
    check_fields(target, cx);
    match &target.outbound_auth {
        Some(_) if target.target_type == TargetType::LambdaFunctionArn => {}
        Some(auth) => cx.within("outboundAuth", |cx| check_auth(auth, target.target_type, cx)),
        None if !auth_types(target.target_type).contains(&OutboundAuthType::None) => {
            cx.error(|| {
                rules::missing("outboundAuth", &describe(target.target_type))
                    .with_help(auth_help(target.target_type))
            });
        }
        None => {}
    }
}

fn describe(kind: TargetType) -> String {
    format!("a target of type `{kind}`")
}

#[rustfmt::skip]
fn check_fields(target: &GatewayTarget, cx: &mut Context) {
    use TargetType::*;

    // Each key, whether it is set, the types that need it, and the others that tolerate it.
    let fields: [(&str, bool, &[TargetType], &[TargetType]); 11] = [
        ("toolDefinitions", !target.tool_definitions().is_empty(), &[Lambda], &[McpServer]),
        ("compute", target.compute.is_some(), &[Lambda], &[McpServer]),
        ("endpoint", target.endpoint.is_some(), &[], &[Lambda, McpServer]),
        ("outboundAuth", target.outbound_auth.is_some(), &[], &[
            Lambda, McpServer, OpenApiSchema, SmithyModel, ApiGateway, HttpRuntime, Connector,
            Passthrough,
        ]),
        ("apiGateway", target.api_gateway.is_some(), &[ApiGateway], &[Lambda]),
        ("schemaSource", target.schema_source.is_some(), &[OpenApiSchema, SmithyModel], &[
            Lambda, McpServer, ApiGateway, LambdaFunctionArn, HttpRuntime, Passthrough,
        ]),
        ("lambdaFunctionArn", target.lambda_function_arn.is_some(), &[LambdaFunctionArn], &[
            Lambda, OpenApiSchema, SmithyModel,
        ]),
        ("httpRuntime", target.http_runtime.is_some(), &[HttpRuntime], &[
            Lambda, McpServer, OpenApiSchema, SmithyModel, ApiGateway, LambdaFunctionArn,
        ]),
        ("connectorId", target.connector_id.is_some(), &[Connector], &[]),
        ("configurations", !target.configurations().is_empty(), &[], &[Connector]),
        ("passthrough", target.passthrough.is_some(), &[Passthrough], &[
            Lambda, McpServer, OpenApiSchema, SmithyModel, ApiGateway, LambdaFunctionArn,
            HttpRuntime,
        ]),
    ];
    let kind = target.target_type;
    for (key, is_set, needed_by, tolerated_by) in fields {
        match (is_set, needed_by.contains(&kind)) {
            (false, true) => cx.error(|| rules::missing(key, &describe(kind))),
            (true, false) if !tolerated_by.contains(&kind) => {
                cx.error(|| rules::misplaced(key, &format!("is not allowed in {}", describe(kind))));
            }
            _ => {}
        }
    }
    if kind == McpServer && target.endpoint.is_none() && target.compute.is_none() {
        cx.error(|| rules::none_of(&["endpoint", "compute"]));
    }
}

fn auth_types(kind: TargetType) -> &'static [OutboundAuthType] {
    use OutboundAuthType::*;

    match kind {
        TargetType::Lambda | TargetType::McpServer | TargetType::HttpRuntime => &[OAuth, None],
        TargetType::OpenApiSchema => &[OAuth, ApiKey],
        TargetType::ApiGateway => &[ApiKey, None],
        TargetType::Passthrough => &[GatewayIamRole, OAuth, JwtPassthrough],
        TargetType::SmithyModel | TargetType::LambdaFunctionArn | TargetType::Connector => &[None],
    }
}

fn auth_help(kind: TargetType) -> String {
    let types: Vec<_> = auth_types(kind).iter().map(|auth| auth.as_str()).collect();
    format!("its `type` may be {}", words::alternatives(&types))
}

fn check_auth(auth: &OutboundAuth, kind: TargetType, cx: &mut Context) {
    let method = auth.kind();
    if !auth_types(kind).contains(&method) {
        return cx.error(|| {
            let message = format!("{} cannot use `{method}`", describe(kind));
            Problem::new(Code::CONFLICT, message).with_help(auth_help(kind))
        });
    }
    let key = match method {
        OutboundAuthType::OAuth | OutboundAuthType::ApiKey if auth.credential_name.is_none() => {
            "credentialName"
        }
        OutboundAuthType::GatewayIamRole if auth.service.is_none() => "service",
        _ => return,
    };
    cx.error(|| rules::missing(key, &format!("`type` `{method}`")));
}
