//! Seeded rosters: mostly valid, and dense in the values on which resolution turns.

use fastrand::Rng;
use serde_json::{Map, Value, json};

struct Generator {
    rng: Rng,
    /// How often a choice is one that a release refuses, in thousandths.
    faults: u32,
}

pub(crate) fn config(seed: u64) -> Value {
    let mut rng = Rng::with_seed(seed);
    let faults = [0, 0, 30, 90][rng.usize(..4)];
    Generator { rng, faults }.config()
}

impl Generator {
    fn is_faulty(&mut self) -> bool {
        self.rng.u32(..1000) < self.faults
    }

    fn one_of(&mut self, choices: Value) -> Value {
        self.rng.choice(choices.as_array().unwrap()).unwrap().clone()
    }

    fn pick(&mut self, good: Value, bad: Value) -> Value {
        let choices = if self.is_faulty() { bad } else { good };
        self.one_of(choices)
    }

    /// An object with about a third of the entries.
    fn some(&mut self, entries: Value) -> Value {
        let Value::Object(entries) = entries else { unreachable!() };
        entries.into_iter().filter(|_| self.rng.u8(..3) == 0).collect()
    }

    fn config(&mut self) -> Value {
        let mut ids = ["main", "ops", "a", "b-2", "_x", "10", "9", "z-"].map(Value::from);
        self.rng.shuffle(&mut ids);
        let odd =
            json!(["Ops", "My Agent!", " a ", "中文", "", "-a", "_x-", "main", "x".repeat(70)]);
        let ids: Vec<_> = ids[..self.rng.usize(..5)].to_vec();
        let ids: Vec<_> = ids.into_iter().map(|id| self.pick(json!([id]), odd.clone())).collect();
        let mut agents: Vec<_> = ids.iter().map(|_| self.agent()).collect();

        let is_list = self.rng.u8(..5) < 3;
        let is_explicit = self.rng.u8(..if is_list { 8 } else { 2 }) == 0;
        let marks =
            usize::from(!is_explicit && self.rng.u8(..6) > 0) + usize::from(self.is_faulty());
        for _ in 0..marks.min(agents.len()) {
            agents[self.rng.usize(..ids.len())]["default"] = true.into();
        }
        let has_new_keys = !is_list || is_explicit || self.rng.u8(..8) == 0;
        let mut section = json!({ "defaults": self.defaults(&ids, has_new_keys) });
        if is_explicit {
            section["ownership"] = "explicit".into();
        }
        if !is_list || self.is_faulty() {
            let keys = ids.iter().map(|id| id.as_str().unwrap().to_owned());
            section["entries"] = keys.zip(agents.clone()).collect::<Map<_, _>>().into();
        }
        if is_list {
            agents.iter_mut().zip(ids).for_each(|(agent, id)| agent["id"] = id);
            section["list"] = agents.into();
        }
        json!({ "agents": section, "tools": self.tools() })
    }

    fn defaults(&mut self, ids: &[Value], has_new_keys: bool) -> Value {
        let mut defaults = self.common();
        if has_new_keys {
            let known = if ids.is_empty() { json!(["main"]) } else { json!(ids) };
            for key in ["systemAgent", "heartbeat"] {
                if self.rng.u8(..3) == 0 {
                    defaults[key]["agentId"] =
                        self.pick(known.clone(), json!(["who", " ", "MAIN"]));
                }
            }
        }
        defaults
    }

    fn agent(&mut self) -> Value {
        let mut agent = self.common();
        let avatar = self.pick(
            json!(["a.png", "https://example.com/a.png", "DATA:image/png,", "x/../a.png", " "]),
            json!([
                "../a.png",
                "~/a.png",
                "file:a",
                "/etc/a.png",
                "/w/a.png",
                "C:\\a.png",
                "../w/a"
            ]),
        );
        let folder = format!("/agents/{}", self.rng.u32(..));
        let own = json!({
            "name": self.pick(json!(["Ada", ""]), json!([null, 1])),
            "default": self.pick(json!([false]), json!(["yes"])),
            "agentDir": self.pick(json!([folder, " "]), json!(["/d", "/d/", "~/.openclaw/agents/a/agent"])),
            "identity": { "avatar": avatar },
            "groupChat": { "historyLimit": self.pick(json!([5, 5.0]), json!([0, -1, 1.5])) },
            "tools": self.tools(),
        });
        let Value::Object(own) = self.some(own) else { unreachable!() };
        agent.as_object_mut().unwrap().extend(own);
        agent
    }

    /// What an entry and the defaults can both hold.
    fn common(&mut self) -> Value {
        let folders = json!(["/w", "/w/../x/", " ~/w ", "~", "w/./y", "", " ", "~other", "//w//z"]);
        let models = json!([
            "p/a", " p/b ", "", {}, { "primary": "p/c" }, { "fallbacks": ["p/d"] },
            { "primary": " ", "fallbacks": [] }, { "primary": "p/e", "fallbacks": [" p/f", ""] },
        ]);
        let settings = json!({
            "workspace": self.pick(folders, json!([null, ["/w"]])),
            "model": self.pick(models, json!([3, { "id": "p/a" }])),
            "skills": self.pick(json!([[], ["a"], [" a ", "", "a", "b"]]), json!(["a", [1]])),
            "thinkingDefault": self.pick(json!(["low", "xhigh"]), json!(["LOW", true])),
            "heartbeat": self.heartbeat(),
            "sandbox": self.sandbox(),
            "subagents": self.pick(json!([{ "allowAgents": ["*"] }]), json!([{ "maxSpawnDepth": 2 }])),
        });
        self.some(settings)
    }

    fn heartbeat(&mut self) -> Value {
        let every = self.pick(
            json!(["45m", "1H30M", "0m", "", "1.5", " 2d ", "0.4ms", "1m1ms", "007s"]),
            json!([" ", "soon", "1h30", ".5h", "1.h", "-1m", "1 h", "1e3", "999999999999d", 30]),
        );
        let times = json!(["24:00", "24:01", "9:00", "09:60"]);
        let start = self.pick(json!(["08:00", ""]), times.clone());
        let end = self.pick(json!(["24:00", "23:59"]), times);
        let mut heartbeat = self.some(json!({ "activeHours": { "start": start, "end": end } }));
        if self.rng.u8(..3) > 0 {
            heartbeat["every"] = every;
        }
        heartbeat
    }

    fn sandbox(&mut self) -> Value {
        let network = json!([" HOST ", "container:x"]);
        let docker = json!({
            "network": self.pick(json!(["none", "bridge"]), network.clone()),
            "dangerouslyAllowContainerNamespaceJoin": self.rng.bool(),
            "seccompProfile": self.pick(json!(["a.json"]), json!(["Unconfined"])),
            "binds": [self.pick(json!(["/a:/b", "C:\\a:/b"]), json!(["a:/b", "", " /a:/b", "~/a:/b"]))],
            "env": self.pick(json!([{ "A": "1" }]), json!([{ "A": "1\n2" }, { "1A": "" }, { " A": "" }])),
        });
        let sandbox = json!({
            "mode": self.pick(json!(["off", "non-main", "all"]), json!(["on"])),
            "scope": self.one_of(json!(["session", "agent", "shared"])),
            "workspaceAccess": self.one_of(json!(["none", "ro", "rw"])),
            "backend": self.pick(json!(["ssh", " podman ", " "]), json!([""])),
            "docker": self.some(docker),
            "browser": { "network": self.pick(json!(["bridge"]), network) },
        });
        self.some(sandbox)
    }

    fn tools(&mut self) -> Value {
        let tools = json!({
            "profile": self.pick(json!(["coding", "minimal"]), json!(["all"])),
            "allow": self.one_of(json!([[], ["read"]])),
            "alsoAllow": self.pick(json!([[]]), json!([["exec"]])),
            "exec": self.pick(
                json!([{ "mode": "ask" }, { "security": "full", "ask": "off" }]),
                json!([{ "mode": "ask", "ask": "off" }, { "timeoutSec": 1 }, { "timeoutSeconds": 1 }]),
            ),
        });
        self.some(tools)
    }
}
