//! Our answers on tools, against those of OpenClaw's own policy pipeline.

use std::sync::LazyLock;

use agent_definition::access::Verdict;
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

impl Generator {
    /// Replaces or removes one value of a config.
    fn edit(&mut self, config: &Value) -> Value {
        let mut config = config.clone();
        let owner = self.one_of(&["", "/agents/list/0", "/agents/list/1"]);
        let (object, key, value) = match self.0.u8(..10) {
            0 => (None, "model", self.one_of(MODELS).into()),
            1 => (None, "sandbox", json!({ "mode": self.one_of(&["off", "non-main", "all"]) })),
            2 => (
                Some("tools"),
                "profile",
                self.one_of(&["minimal", "coding", "messaging", "full"]).into(),
            ),
            3 => {
                (Some("tools"), "byProvider", json!({ self.one_of(PROVIDER_KEYS): self.policy() }))
            }
            4 => (Some("tools"), "sandbox", json!({ "tools": self.lists() })),
            _ => (Some("tools"), self.one_of(&["allow", "alsoAllow", "deny"]), self.list(4)),
        };
        let owner = if owner.is_empty() && object.is_none() { "/agents/defaults" } else { owner };
        let mut outer = config.pointer_mut(owner).unwrap();
        if let Some(object) = object {
            outer = &mut outer[object];
        }
        match (self.0.u8(..4), outer[key].as_array_mut(), value) {
            (0, _, _) => drop(outer.as_object_mut().unwrap().remove(key)),
            (1, Some(list), Value::Array(more)) => list.extend(more),
            (2, Some(list), _) => drop(list.pop()),
            (_, _, value) => outer[key] = value,
        }
        config
    }
}

/// Pairs of an edited config and the config that it was, and each release's answers on them.
struct Observed {
    configs: Vec<Value>,
    answers: [(Release, Vec<Value>); 2],
}

/// Shared, as OpenClaw takes far longer to answer than we do.
static OBSERVED: LazyLock<Observed> = LazyLock::new(|| {
    let mut generator = Generator(Rng::with_seed(seed()));
    let mut configs = Vec::new();
    for _ in 0..1_000 {
        let old = generator.config();
        configs.extend([generator.edit(&old), old]);
    }
    let flag = format!("--tools={}", TOOLS.join(","));
    let answers = [OLD, NEW].map(|release| {
        let folder = tempfile::tempdir().unwrap();
        (release, ask_oracle(&configs, release, &[&flag], folder.path()))
    });
    Observed { configs, answers }
});

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn no_gained_tool_passes_a_review() {
    for &(release, ref answers) in &OBSERVED.answers {
        let (mut gains, mut verdicts) = (0, Vec::new());
        for (pair, answers) in OBSERVED.configs.chunks(2).zip(answers.chunks(2)) {
            if answers.iter().any(|answer| answer["valid"] == false) {
                continue;
            }
            let access = |config| Config::from_value(config).unwrap().access_for(release).unwrap();
            let teams = [access(&pair[0]), access(&pair[1])];
            for (old, new) in [(0, 1), (1, 0)] {
                let review = teams[old].review(&teams[new]);
                for agent in ["a", "b"] {
                    let tools = |side: usize| answers[side]["allowed"][agent].as_array().unwrap();
                    if tools(new).iter().any(|tool| !tools(old).contains(tool)) {
                        gains += 1;
                        let mut own = review.findings().iter().filter(|it| it.agent() == agent);
                        assert!(
                            own.any(|it| !it.verdict().passes()),
                            "{}\n{}",
                            pair[old],
                            pair[new]
                        );
                    }
                }
                verdicts.push(review.verdict());
            }
        }
        let count = |verdict| verdicts.iter().filter(|it| **it == verdict).count();
        let [same, narrower, unknown, wider] =
            [Verdict::Same, Verdict::Narrower, Verdict::Unknown, Verdict::Wider].map(count);
        println!(
            "{release}: {gains} gains; {same} same, {narrower} narrower, {unknown} unknown, {wider} wider"
        );
        assert!(gains > 150 && same + narrower > verdicts.len() / 2);
        assert!(unknown * 20 < verdicts.len());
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
    for &(release, ref answers) in &OBSERVED.answers {
        let unedited = OBSERVED.configs.iter().zip(answers).skip(1).step_by(2);
        let (count, mut grants) = (unedited.len(), 0);
        for (config, answer) in unedited {
            assert_eq!(allowed(config, release), answer["allowed"], "{config} under {release}");
            grants += answer["allowed"]["a"].as_array().unwrap().len();
        }
        let share = grants as f64 / (count * TOOLS.len()) as f64;
        println!("{release} allows {share:.2} of the tools");
        assert!((0.2..0.8).contains(&share));
    }
}
