//! The name of a gateway target, and which fields and outbound authorization go with each type.

use super::TargetType::{self, *};
use super::{Compute, OutboundAuth, OutboundAuthType};
use crate::agentcore::rules::{self, has_items};
use crate::agentcore::values::Url;
use crate::problem::{Code, Context, Problem, words};

/// Upstream's schema takes any name, and leaves the refusal to AWS.
pub(super) fn warn_of_name(name: &str, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    let fault = match name.chars().find(|&c| !c.is_ascii_alphanumeric() && c != '-') {
        Some(stray) => words::character(stray),
        None if name.starts_with('-') || name.contains("--") => "a first or doubled `-`".to_owned(),
        None if name.bytes().filter(u8::is_ascii_alphanumeric).count() > 100 => {
            "more than 100 letters and digits".to_owned()
        }
        None => return,
    };
    cx.warn(|| {
        Problem::new(Code::INVALID_FORMAT, format!("AWS refuses {fault} in a target's name"))
            .with_help("use ASCII letters and digits, with single `-` between them")
            .at("name")
    });
}

fn describe(kind: TargetType) -> String {
    format!("a target of type `{kind}`")
}

/// A type that neither needs nor tolerates the key refuses it.
fn check_field(
    kind: TargetType,
    key: &str,
    is_set: bool,
    needed_by: &[TargetType],
    tolerated_by: &[TargetType],
    cx: &mut Context,
) {
    let is_needed = needed_by.contains(&kind);
    if is_needed && !is_set {
        cx.error(|| rules::missing(key, &describe(kind)));
    }
    if is_set && !is_needed && !tolerated_by.contains(&kind) {
        cx.error(|| not_allowed(key, kind));
    }
}

fn not_allowed(key: &str, kind: TargetType) -> Problem {
    rules::misplaced(key, &format!("is not allowed in {}", describe(kind)))
}

pub(super) fn check_tool_definitions<T>(
    kind: &TargetType,
    field: &Option<Vec<T>>,
    cx: &mut Context,
) {
    check_field(*kind, "toolDefinitions", has_items(field.as_deref()), &[Lambda], &[McpServer], cx);
}

pub(super) fn check_compute<T>(kind: &TargetType, field: &Option<T>, cx: &mut Context) {
    check_field(*kind, "compute", field.is_some(), &[Lambda], &[McpServer], cx);
}

pub(super) fn check_endpoint<T>(kind: &TargetType, field: &Option<T>, cx: &mut Context) {
    check_field(*kind, "endpoint", field.is_some(), &[], &[Lambda, McpServer], cx);
}

pub(super) fn check_api_gateway<T>(kind: &TargetType, field: &Option<T>, cx: &mut Context) {
    check_field(*kind, "apiGateway", field.is_some(), &[ApiGateway], &[Lambda], cx);
}

pub(super) fn check_schema_source<T>(kind: &TargetType, field: &Option<T>, cx: &mut Context) {
    let tolerated_by = [Lambda, McpServer, ApiGateway, LambdaFunctionArn, HttpRuntime, Passthrough];
    check_field(
        *kind,
        "schemaSource",
        field.is_some(),
        &[OpenApiSchema, SmithyModel],
        &tolerated_by,
        cx,
    );
}

pub(super) fn check_lambda_function_arn<T>(kind: &TargetType, field: &Option<T>, cx: &mut Context) {
    let tolerated_by = [Lambda, OpenApiSchema, SmithyModel];
    check_field(
        *kind,
        "lambdaFunctionArn",
        field.is_some(),
        &[LambdaFunctionArn],
        &tolerated_by,
        cx,
    );
}

pub(super) fn check_http_runtime<T>(kind: &TargetType, field: &Option<T>, cx: &mut Context) {
    let tolerated_by =
        [Lambda, McpServer, OpenApiSchema, SmithyModel, ApiGateway, LambdaFunctionArn];
    check_field(*kind, "httpRuntime", field.is_some(), &[HttpRuntime], &tolerated_by, cx);
}

pub(super) fn check_connector_id<T>(kind: &TargetType, field: &Option<T>, cx: &mut Context) {
    check_field(*kind, "connectorId", field.is_some(), &[Connector], &[], cx);
}

pub(super) fn check_configurations<T>(kind: &TargetType, field: &Option<Vec<T>>, cx: &mut Context) {
    check_field(*kind, "configurations", has_items(field.as_deref()), &[], &[Connector], cx);
}

pub(super) fn check_passthrough<T>(kind: &TargetType, field: &Option<T>, cx: &mut Context) {
    let tolerated_by =
        [Lambda, McpServer, OpenApiSchema, SmithyModel, ApiGateway, LambdaFunctionArn, HttpRuntime];
    check_field(*kind, "passthrough", field.is_some(), &[Passthrough], &tolerated_by, cx);
}

pub(super) fn check_server(
    kind: &TargetType,
    endpoint: &Option<Url>,
    compute: &Option<Compute>,
    cx: &mut Context,
) {
    if *kind == McpServer && endpoint.is_none() && compute.is_none() {
        cx.error(|| rules::none_of(&["endpoint", "compute"]));
    }
}

pub(super) fn check_outbound_auth(
    kind: &TargetType,
    auth: &Option<OutboundAuth>,
    cx: &mut Context,
) {
    const KEY: &str = "outboundAuth";
    match auth {
        Some(_) if *kind == LambdaFunctionArn => cx.error(|| not_allowed(KEY, *kind)),
        Some(auth) => cx.within(KEY, |cx| check_auth(auth, *kind, cx)),
        None if auth_types(*kind).contains(&OutboundAuthType::None) => {}
        None => cx.error(|| rules::missing(KEY, &describe(*kind)).with_help(auth_help(*kind))),
    }
}

fn auth_types(kind: TargetType) -> &'static [OutboundAuthType] {
    use OutboundAuthType::*;

    match kind {
        Lambda | McpServer | HttpRuntime => &[OAuth, None],
        OpenApiSchema => &[OAuth, ApiKey],
        ApiGateway => &[ApiKey, None],
        Passthrough => &[GatewayIamRole, OAuth, JwtPassthrough],
        SmithyModel | LambdaFunctionArn | Connector => &[None],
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
