//! Taking a value to the place that it has in a later release.

use serde_json::json;

use super::Site;
use crate::problem::fix::{Action, END, Step, TextChange, Way};
use crate::problem::{Fix, words};
use crate::syntax::json;
use crate::value::Tree;

/// Moves that OpenClaw's doctor does not make, or that turn something on.
const UNSAFE: [&str; 4] = ["/mcpServers", "/agent", "/providers", "ssrfPolicy.hostnameAllowlist"];

/// Where the path to a value's new place starts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PathStart {
    OwnObject,
    TopOfFile,
}

/// `from` and `to` are a row of the release's moves.
pub(super) fn migration(site: &Site<'_>, from: &str, to: &str) -> Option<Fix> {
    let value = site.value;
    let start = if from.starts_with('/') { PathStart::TopOfFile } else { PathStart::OwnObject };
    let target: Vec<_> = to.split('.').collect();
    let is_true = *value == Tree::Bool(true);
    let is_flag = matches!(value, Tree::Bool(_));
    let has_whatsapp = site.config.at(&["channels", "whatsapp"]).is_some();
    let retire = || Fix::here("make it a comment, as it has no effect", Action::CommentOut);
    let mut steps = Steps::default();
    match from {
        "sandbox.perSession" if is_flag => {
            return site.replace_with(to, &if is_true { "session" } else { "shared" });
        }
        "autonomous.enabled" if is_flag => {
            return site.replace_with(to, &if is_true { "propose" } else { "off" });
        }
        "servers.#.disabled" if is_flag => return site.replace_with(to, &!is_true),
        "sandbox.perSession" | "autonomous.enabled" | "servers.#.disabled" => return None,
        "servers.#.timeout" | "servers.#.connectTimeout" | "servers.#.connect_timeout" => {
            let Tree::Number(seconds) = value else { return None };
            return site.replace_with(to, &((seconds.as_f64() * 1000.0) as u64));
        }
        "codeMode.runtime" => return site.replace_with(to, &"quickjs"),
        "message.allowCrossContextSend" if is_true => {
            return site.replace_with(
                to,
                &json!({"allowWithinProvider": true, "allowAcrossProviders": true}),
            );
        }
        "message.allowCrossContextSend" => return Some(retire()),
        // To write these would add the channel.
        "/web" | "/messages.messagePrefix" if !has_whatsapp => return Some(retire()),
        "/memory.qmd" => steps.search_paths(site, &target),
        "/web" | "/canvasHost" => {
            steps.move_part(site, &["enabled"], &[&target[..], &["enabled"]].concat())
        }
        "/tools.experimental" => steps.move_part(site, &["planTool"], &target),
        "/gateway.nodes.skills" => steps.move_part(site, &["enabled"], &target),
        "/agents.defaults.promptOverlays" => {
            steps.move_part(site, &["gpt5", "personality"], &target)
        }
        "/audio" => steps.transcription(site, &target),
        "/tools.web.x_search" if value.get("apiKey").is_some() => {
            let key = ["plugins", "entries", "xai", "config", "webSearch", "apiKey"];
            steps.turn_on(site, "xai");
            steps.merge(
                value.get("apiKey")?,
                vec!["apiKey".to_owned()],
                site.config.at(&key),
                site.top(&key),
            );
        }
        _ => {
            steps.prepare(site, from);
            steps.move_whole(site, start, &target);
        }
    }
    let fix = steps.finish(to);
    Some(if UNSAFE.contains(&from) { fix.guess() } else { fix })
}

/// The settings of the first releases, which knew only WhatsApp.
pub(super) fn routing(site: &Site<'_>) -> Fix {
    let mut steps = Steps::default();
    let has_whatsapp = site.config.at(&["channels", "whatsapp"]).is_some();
    let parts: [(&[&str], &[&str]); 3] = [
        (&["groupChat", "historyLimit"], &["messages", "groupChat", "historyLimit"]),
        (&["groupChat", "mentionPatterns"], &["messages", "groupChat", "mentionPatterns"]),
        (&["allowFrom"], &["channels", "whatsapp", "allowFrom"]),
    ];
    for (part, keys) in parts.into_iter().take(if has_whatsapp { 3 } else { 2 }) {
        if let Some(value) = site.value.at(part) {
            steps.merge(value, Way::new(0, part).down, site.config.at(keys), site.top(keys));
        }
    }
    steps.all.push(Way::default().with(Action::CommentOut));
    let description = "move its senders and group settings, and make a comment of the rest";
    Fix::new(description, TextChange::Steps(steps.all)).guess()
}

/// For a provider's object in `tools.web.search`. We do not see the rest of the config here, and a
/// place that is taken stops the fix.
pub(in crate::openclaw::check) fn for_search_provider(name: &str) -> Fix {
    let plugin = match name {
        "gemini" => "google",
        "grok" => "xai",
        "kimi" => "moonshot",
        name => name,
    };
    let to = Way::new(4, ["plugins", "entries", plugin, "config", "webSearch"]);
    let description = format!("move it to `{}`", to.down.join("."));
    Fix::here(description, Action::Move(to)).into_migration()
}

pub(in crate::openclaw::check) fn for_also_allow(policy: &Tree) -> Option<Fix> {
    let mut steps = Steps::default();
    steps.merge(policy.get("alsoAllow")?, Vec::new(), policy.get("allow"), Way::new(1, ["allow"]));
    Some(steps.finish("allow").guess())
}

impl Site<'_> {
    pub(super) fn move_to(&self, start: PathStart, keys: &[&str]) -> Option<Fix> {
        let mut steps = Steps::default();
        steps.move_whole(self, start, keys);
        Some(steps.finish(&keys.join(".")))
    }

    fn top(&self, keys: &[&str]) -> Way {
        Way::new(self.path.len() + 1, keys)
    }
}

#[derive(Default)]
struct Steps {
    all: Vec<Step>,
    /// Whether the new place had another value, which stays.
    has_conflict: bool,
}

impl Steps {
    fn finish(self, to: &str) -> Fix {
        Fix::new(format!("move it to {}", words::key(to)), TextChange::Steps(self.all))
            .certain_if(!self.has_conflict)
    }

    fn insert(&mut self, at: Way, value: &impl serde::Serialize) {
        self.all.push(at.with(Action::Insert(json::to_string(value))));
    }

    /// What the doctor writes beside a value that it moves.
    fn prepare(&mut self, site: &Site<'_>, from: &str) {
        let kind = from.strip_prefix("/tools.media.").and_then(|rest| rest.strip_suffix(".models"));
        for (index, model) in site.value.items().iter().enumerate() {
            if kind.is_some()
                && matches!(model, Tree::Object(_))
                && model.get("capabilities").is_none()
            {
                self.insert(Way::new(0, [&index.to_string(), "capabilities"]), &[kind]);
            }
        }
        match from {
            "/tools.web.search.apiKey" => self.turn_on(site, "brave"),
            "/session.idleMinutes" if !site.entries.contains_key("reset") => {
                self.insert(Way::new(1, ["reset", "mode"]), &"idle");
            }
            "deepgram" => {
                let names =
                    [("detectLanguage", "detect_language"), ("smartFormat", "smart_format")];
                for (old, new) in names.into_iter().filter(|(old, _)| site.value.get(old).is_some())
                {
                    self.all.push(Way::new(0, [old]).with(Action::Rename(new.to_owned())));
                }
            }
            _ => {}
        }
    }

    fn turn_on(&mut self, site: &Site<'_>, plugin: &str) {
        if site.config.at(&["plugins", "entries", plugin]).is_none() {
            self.insert(site.top(&["plugins", "entries", plugin, "enabled"]), &true);
        }
    }

    fn move_whole(&mut self, site: &Site<'_>, start: PathStart, keys: &[&str]) {
        let (there, to) = match keys {
            [first, rest @ ..] if start == PathStart::OwnObject => {
                (site.entries.get(*first).and_then(|it| it.at(rest)), Way::new(1, keys))
            }
            _ => (site.config.at(keys), site.top(keys)),
        };
        match (there, keys) {
            (None, [key]) if to.up == 1 => {
                self.all.push(Way::default().with(Action::Rename((*key).to_owned())))
            }
            _ => self.merge(site.value, Vec::new(), there, to),
        }
    }

    /// Moves one value from inside, and makes a comment of the rest.
    fn move_part(&mut self, site: &Site<'_>, part: &[&str], keys: &[&str]) {
        if let Some(value) = site.value.at(part) {
            self.merge(value, Way::new(0, part).down, site.config.at(keys), site.top(keys));
        }
        let is_all =
            site.value.at(part).is_some() && part.len() == 1 && site.value.entries().count() == 1;
        self.all.push(Way::default().with(if is_all && !self.has_conflict {
            Action::Remove
        } else {
            Action::CommentOut
        }));
    }

    fn transcription(&mut self, site: &Site<'_>, models: &[&str]) {
        let command = site.value.at(&["transcription", "command"]).map_or(&[][..], Tree::items);
        if let [program, arguments @ ..] = command {
            let mut model = json!({"type": "cli", "command": program, "capabilities": ["audio"]});
            if !arguments.is_empty() {
                model["args"] = json!(arguments);
            }
            self.insert(site.top(&[models, &[END]].concat()), &model);
            let switch = ["tools", "media", "audio", "enabled"];
            if site.config.at(&switch).is_none() {
                self.insert(site.top(&switch), &true);
            }
        }
        self.all.push(Way::default().with(Action::CommentOut));
    }

    /// Of QMD's settings, the folders that it searched.
    fn search_paths(&mut self, site: &Site<'_>, list: &[&str]) {
        for folder in site.value.get("paths").map_or(&[][..], Tree::items) {
            let entry = match (folder.get("path"), folder.get("pattern")) {
                (Some(path), Some(pattern)) => json!({"path": path, "pattern": pattern}),
                (Some(path), None) => json!(path),
                (None, _) => continue,
            };
            self.insert(site.top(&[list, &[END]].concat()), &entry);
        }
        self.all.push(Way::default().with(Action::CommentOut));
    }

    /// Moves `value`, which is at `from`, to where `there` may be already. Objects and arrays join.
    fn merge(&mut self, value: &Tree, from: Vec<String>, there: Option<&Tree>, to: Way) {
        let inside = |way: &[String], step: &str| [way, &[step.to_owned()]].concat();
        let below = |step: &str| Way { up: to.up, down: inside(&to.down, step) };
        let first = self.all.len();
        let action = match (value, there) {
            (_, None) => Action::Move(to),
            (Tree::Object(entries), Some(there @ Tree::Object(_))) => {
                for (key, inner) in entries {
                    self.merge(inner, inside(&from, key), there.get(key), below(key));
                }
                let is_emptied =
                    self.all[first..].iter().all(|step| step.action != Action::CommentOut);
                if is_emptied { Action::Remove } else { Action::CommentOut }
            }
            (Tree::Array(items), Some(there @ Tree::Array(_))) if there != value => {
                // Of other lists, the doctor keeps only the new one.
                self.has_conflict |= to.down.last().is_none_or(|key| key != "models");
                for index in 0..items.len() {
                    self.all.push(
                        Way::new(0, inside(&from, &index.to_string()))
                            .with(Action::Move(below(END))),
                    );
                }
                Action::Remove
            }
            (_, Some(there)) => {
                self.has_conflict |= there != value;
                Action::CommentOut
            }
        };
        self.all.push(Way::new(0, from).with(action));
    }
}
