//! The rules on how the gateway is reached.

use std::collections::HashSet;
use std::net::Ipv4Addr;

use url::Url;

use super::read::{conflict, items, number, text, text_or};
use crate::problem::{Anchor, Code, Context, Problem, words};
use crate::value::{Tree, js};

const DEFAULT_PORT: f64 = 18_789.0;
const DEFAULT_CHECK_MINUTES: f64 = 5.0;
const TRANSPORT_HEADERS: [&str; 8] = [
    "connection",
    "content-length",
    "host",
    "sec-websocket-extensions",
    "sec-websocket-key",
    "sec-websocket-protocol",
    "sec-websocket-version",
    "upgrade",
];

pub(super) fn gateway(gateway: &Tree, cx: &mut Context) {
    let mode = gateway.get("tailscale").and_then(|tailscale| text(tailscale, "mode"));
    if matches!(mode, Some("serve" | "funnel")) {
        behind_tailscale(gateway, cx);
    }
    if let Some(ingress) = gateway.at(&["portals", "ingress"]) {
        cx.within("portals", |cx| cx.within("ingress", |cx| portal_ingress(ingress, gateway, cx)));
    }
}

fn behind_tailscale(gateway: &Tree, cx: &mut Context) {
    let is_loopback =
        |host: &str| js::trim(host).parse().is_ok_and(|ip: Ipv4Addr| ip.is_loopback());
    let may_be_loopback = match text_or(gateway, "bind", "loopback") {
        None | Some("loopback") => true,
        Some("custom") => text_or(gateway, "customBindHost", "").is_none_or(is_loopback),
        Some(_) => false,
    };
    if !may_be_loopback {
        cx.error(|| {
            conflict("bind", "a gateway that Tailscale serves must listen on loopback")
                .with_help("write `loopback`")
        });
    }
    if gateway.get("auth").and_then(|auth| text(auth, "mode")) == Some("none") {
        cx.error(|| {
            conflict("auth", "a gateway that Tailscale serves must authenticate its callers")
                .with_help("write `token`, `password` or `trusted-proxy`")
                .at("mode")
        });
    }
}

fn portal_ingress(ingress: &Tree, gateway: &Tree, cx: &mut Context) {
    if number(ingress, "port") == Some(number(gateway, "port").unwrap_or(DEFAULT_PORT)) {
        cx.error(|| conflict("port", "must differ from the gateway's port"));
    }
    let Some(domain) = text(ingress, "domain").map(str::to_lowercase) else { return };
    let allowed = gateway.get("controlUi").map(|ui| items(ui, "allowedOrigins"));
    let origins = allowed.into_iter().flatten().chain(gateway.get("publicOrigin"));
    let is_inside = |origin: Url| {
        let rest = origin.host_str().and_then(|host| host.strip_suffix(&domain));
        rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    if origins.filter_map(|origin| Url::parse(origin.as_str()?).ok()).any(is_inside) {
        cx.error(|| conflict("domain", "must not hold an origin of the gateway or its control UI"));
    }
}

pub(super) fn health_checks(gateway: &Tree, cx: &mut Context) {
    let (threshold, interval) = ("channelStaleEventThresholdMinutes", "channelHealthCheckMinutes");
    let minutes = number(gateway, interval).unwrap_or(DEFAULT_CHECK_MINUTES);
    if number(gateway, threshold).is_some_and(|threshold| threshold < minutes) {
        cx.error(|| conflict(threshold, &format!("must be at least `{interval}`, {minutes}")));
    }
}

pub(super) fn roles(roles: &Tree, cx: &mut Context) {
    let (Some(default), Some(definitions)) = (text(roles, "default"), roles.get("definitions"))
    else {
        return;
    };
    let names = || definitions.entries().map(|(name, _)| js::trim(name));
    if !names().any(|name| name == js::trim(default)) {
        cx.error(|| {
            Problem::new(Code::UNKNOWN_REFERENCE, "`definitions` has no such role")
                .with_optional_help(words::did_you_mean(default, names()))
                .at("default")
        });
    }
}

pub(super) fn edge_headers(headers: &Tree, cx: &mut Context) {
    if headers.entries().next().is_none() {
        cx.error(|| Problem::new(Code::BLANK, "must not be empty").with_help("leave the key out"));
    }
    let is_token = |c: char| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c);
    let mut seen = HashSet::new();
    for (name, _) in headers.entries() {
        let lower = name.to_ascii_lowercase();
        let (code, message) = if name.is_empty() || !name.chars().all(is_token) {
            (Code::INVALID_FORMAT, "this is not a header's name")
        } else if TRANSPORT_HEADERS.contains(&lower.as_str()) {
            (Code::CONFLICT, "the connection sets this header itself")
        } else if !seen.insert(lower) {
            (Code::DUPLICATE_KEY, "an earlier header differs from this only in case")
        } else {
            continue;
        };
        cx.error(|| Problem::new(code, message).at(name).anchored(Anchor::Key));
    }
}
