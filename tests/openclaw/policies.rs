//! Our answers on tools, against those of OpenClaw's own policy pipeline.

use agent_definition::openclaw::{Config, Release, Session};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::oracle::{ask_oracle, seed};
use crate::{NEW, OLD, machine};

#[rustfmt::skip]
const TOOLS: &[&str] = &[
    "read", "write", "edit", "apply_patch", "exec", "process", "web_search", "web_fetch", "browser",
    "canvas", "message", "cron", "automations", "gateway", "nodes", "session_status",
    "sessions_send", "sessions_spawn", "subagents", "memory_get", "image", "view_image", "tts",
    "update_plan", "progress_card", "crm_lookup",
];

#[rustfmt::skip]
const ODD_ENTRIES: &[&str] = &[
    "*", "group:fs", "group:runtime", "group:web", "group:ui", "group:sessions", "group:openclaw",
    "group:automation", "GROUP:FS", "group:runtim", "bash", " Exec ", "apply-patch", "web_*", "*e*",
    "sessions_*", "", "exec, write", "exce",
];

#[rustfmt::skip]
const MODELS: &[&str] = &[
    "acme/big", "acme/big@work", "Acme/Big", "acme/small", "openai/gpt-5", "anthropic/claude",
    "big", "fast", "z.ai/glm", "openrouter/acme/big",
];

#[rustfmt::skip]
const PROVIDER_KEYS: &[&str] = &[
    "acme", "ACME", " acme ", "acme/big", "Acme/Big", "acme/big@work", "acme/small", "openai",
    "anthropic", "zai", "z.ai", "openrouter", "openrouter/acme/big",
];

struct Generator(Rng);

impl Generator {
    fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.usize(..choices.len())]
    }

    /// An object with about half of the entries.
    fn some(&mut self, entries: Value) -> Value {
        let Value::Object(entries) = entries else { unreachable!() };
        entries.into_iter().filter(|_| self.0.bool()).collect()
    }

    fn list(&mut self, most: usize) -> Value {
        let mut entries = Vec::new();
        for _ in 0..self.0.usize(..=most) {
            let choices = if self.0.bool() { TOOLS } else { ODD_ENTRIES };
            entries.push(self.one_of(choices));
        }
        entries.into()
    }

    fn lists(&mut self) -> Value {
        let grant = self.one_of(&["allow", "alsoAllow", "alsoAllow"]);
        let lists = json!({ grant: self.list(8), "deny": self.list(2) });
        self.some(lists)
    }

    fn policy(&mut self) -> Value {
        let mut policy = self.lists();
        if self.0.u8(..3) == 0 {
            policy["profile"] = self.one_of(&["minimal", "coding", "messaging", "full"]).into();
        }
        policy
    }

    fn tools(&mut self) -> Value {
        let mut tools = self.policy();
        for _ in 0..self.0.usize(..3) {
            tools["byProvider"][self.one_of(PROVIDER_KEYS)] = self.policy();
        }
        if self.0.bool() {
            tools["sandbox"]["tools"] = self.lists();
        }
        tools
    }

    fn settings(&mut self) -> Value {
        let settings = json!({
            "model": self.one_of(MODELS),
            "models": { self.one_of(&["acme/small", "openai/big"]): { "alias": "fast" } },
            "sandbox": { "mode": self.one_of(&["off", "non-main", "all"]) },
        });
        self.some(settings)
    }

    fn config(&mut self) -> Value {
        let mut list = Vec::new();
        for id in ["a", "b"] {
            let mut agent = self.settings();
            agent["id"] = id.into();
            agent["default"] = (id == "a").into();
            agent["tools"] = self.tools();
            list.push(agent);
        }
        json!({ "tools": self.tools(), "agents": { "defaults": self.settings(), "list": list } })
    }
}

fn allowed(config: &Value, release: Release) -> Value {
    let config = Config::from_value(config).unwrap();
    let roster = config.resolve_for(&machine(), release);
    let mut allowed = json!({});
    for agent in roster.agents() {
        let may_use = |tool: &&str| agent.tool_access(tool, &Session::main()).is_allowed();
        allowed[agent.id().as_str()] = TOOLS.iter().copied().filter(may_use).collect();
    }
    allowed
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn random_policies_allow_the_same_tools() {
    let mut generator = Generator(Rng::with_seed(seed()));
    let configs: Vec<_> = (0..1_000).map(|_| generator.config()).collect();
    let flag = format!("--tools={}", TOOLS.join(","));
    for release in [OLD, NEW] {
        let folder = tempfile::tempdir().unwrap();
        let answers = ask_oracle(&configs, release, &[&flag], folder.path());
        let mut grants = 0;
        for (config, answer) in configs.iter().zip(&answers) {
            assert_eq!(allowed(config, release), answer["allowed"], "{config} under {release}");
            grants += answer["allowed"]["a"].as_array().unwrap().len();
        }
        let share = grants as f64 / (configs.len() * TOOLS.len()) as f64;
        println!("{release} allows {share:.2} of the tools");
        assert!((0.2..0.8).contains(&share));
    }
}
