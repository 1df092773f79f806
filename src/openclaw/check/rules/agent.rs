//! The rules within an agent's settings and tools.

use super::read::{conflict, is_set, items, number, text};
use crate::openclaw::check::fixes::for_also_allow;
use crate::openclaw::check::notation::split_model;
use crate::openclaw::check::unjudged;
use crate::openclaw::model::check_time;
use crate::openclaw::variables::holds_variable;
use crate::problem::{Code, Context, Problem};
use crate::value::Tree;

pub(super) fn active_hours(heartbeat: &Tree, cx: &mut Context) {
    let Some(hours) = heartbeat.get("activeHours") else { return };
    cx.within("activeHours", |cx| {
        for key in ["start", "end"] {
            cx.within(key, |cx| match hours.get(key).and_then(Tree::as_str) {
                Some(time) if holds_variable(time) => cx.warn(unjudged::variable),
                Some(time) => drop(cx.accept(check_time(time))),
                None => {}
            });
        }
        if text(hours, "start") == Some("24:00") {
            let problem = Problem::new(Code::OUT_OF_RANGE, "only `end` may be `24:00`");
            cx.error(|| problem.with_help("write `00:00`").at("start"));
        }
    });
}

pub(super) fn active_hours_while_beating(heartbeat: &Tree, cx: &mut Context) {
    if is_set(heartbeat, "every") {
        active_hours(heartbeat, cx);
    }
}

pub(super) fn exact_models(models: &Tree, cx: &mut Context) {
    for (model, settings) in models.entries() {
        let is_exact = !model.contains('*') && split_model(model).is_some();
        for key in ["pickerRuntimes", "codeMode"] {
            if !is_exact && settings.get(key).is_some() {
                let message = format!("`{key}` is taken only under one exact `provider/model`");
                cx.within(model, |cx| cx.error(|| conflict(key, &message)));
            }
        }
    }
}

pub(super) fn retry_bounds(retries: &Tree, cx: &mut Context) {
    let (Some(min), Some(max)) = (number(retries, "min"), number(retries, "max")) else { return };
    if max < min {
        cx.error(|| conflict("max", "must be at least `min`"));
    }
}

pub(super) fn tool_lists(policy: &Tree, cx: &mut Context) {
    if !items(policy, "allow").is_empty() && !items(policy, "alsoAllow").is_empty() {
        cx.error(|| {
            conflict("alsoAllow", "`allow` and `alsoAllow` cannot stand in one object")
                .with_help("move these into `allow`, or drop `allow` and start from a `profile`")
                .with_optional_fix(for_also_allow(policy))
        });
    }
}

pub(super) fn exec(exec: &Tree, cx: &mut Context) {
    if exec.get("mode").is_some() && exec.get("security").or(exec.get("ask")).is_some() {
        cx.error(|| {
            conflict("mode", "`mode` cannot stand beside `security` or `ask`")
                .with_help("keep either `mode` or the other two")
        });
    }
}

pub(super) fn loop_thresholds(settings: &Tree, cx: &mut Context) {
    let rising = ["warningThreshold", "criticalThreshold", "globalCircuitBreakerThreshold"];
    for (lower, higher) in rising.into_iter().zip(&rising[1..]) {
        if number(settings, lower).zip(number(settings, higher)).is_some_and(|(a, b)| a >= b) {
            cx.error(|| conflict(higher, &format!("must be above `{lower}`")));
        }
    }
}
