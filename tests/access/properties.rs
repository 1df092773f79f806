//! The comparison is an order, in every format.

use agent_definition::access::{Team, Verdict};
use agent_definition::format::Format;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{agent, generate, of_text, patched};

/// A format's documents: a base, and for each of some settings the values that it may have.
struct Space {
    format: Format,
    base: Value,
    settings: Vec<(&'static str, Vec<Value>)>,
    /// The lists that deny, and what may be added to them.
    denials: (&'static [&'static str], &'static [&'static str]),
}

fn lists(names: &[&str]) -> Vec<Value> {
    let subset = |bits: usize| {
        names.iter().enumerate().filter(|(at, _)| bits >> at & 1 == 1).map(|(_, it)| *it).collect()
    };
    (0..1 << names.len()).map(subset).collect()
}

fn words(words: &[&str]) -> Vec<Value> {
    words.iter().map(|word| json!(word)).collect()
}

fn spaces() -> Vec<Space> {
    const RULES: &[&str] = &["Bash", "Bash(git *)", "Bash(* --force)", "Read(./.env)"];
    vec![
        Space {
            format: Format::Definition,
            base: json!({"configName": "a", "mcpServersConfig": {"s": {"command": "x"}}}),
            settings: vec![
                ("enabledTools", lists(RULES)),
                ("claudeJsonConfig/permissions/allow", lists(RULES)),
                ("claudeJsonConfig/permissions/ask", lists(RULES)),
                ("claudeJsonConfig/permissions/deny", lists(RULES)),
                ("claudeJsonConfig/permissions/defaultMode", words(&["plan", "dontAsk", "auto"])),
                ("mcpServersConfig/s/disabledTools", lists(&["a", "b"])),
                ("containerPorts", lists(&["80", "81"])),
                ("runtimeMethods/mode", words(&["all", "none"])),
            ],
            denials: (
                &["claudeJsonConfig/permissions/deny", "mcpServersConfig/s/disabledTools"],
                RULES,
            ),
        },
        #[cfg(feature = "agentcore")]
        Space {
            format: Format::Harness,
            base: json!({"name": "H", "model": {"provider": "bedrock", "modelId": "m"}}),
            settings: vec![
                ("allowedTools", lists(&["shell", "file_*", "@git", "@*/status", "@builtin"])),
                ("sessionStoragePath", words(&["/mnt/a", "/mnt/b"])),
                ("skills", lists(&["a", "b"])),
            ],
            denials: (&[], &[]),
        },
        #[cfg(feature = "zhin")]
        Space {
            format: Format::Zhin,
            base: crate::zhin::manifest(),
            settings: vec![
                ("tools", lists(&["bash", "grep", "spawn_task"])),
                ("disallowed_tools", lists(&["bash", "grep"])),
                ("skills", lists(&["a", "b"])),
                ("scopes", lists(&["private", "group"])),
                ("permissions", lists(&["admin", "owner"])),
            ],
            denials: (&["disallowed_tools"], &["glob", "read_file"]),
        },
        #[cfg(feature = "openclaw")]
        Space {
            format: Format::OpenClaw,
            base: json!({"agents": {"entries": {"a": {}}}}),
            settings: vec![
                ("tools/profile", words(&["minimal", "coding", "full"])),
                ("tools/allow", lists(&["group:fs", "web_*", "exec", "*e*"])),
                ("tools/deny", lists(&["write", "*_fetch", "bash"])),
                ("tools/byProvider/acme/deny", lists(&["read", "exec"])),
                ("tools/exec/mode", words(&["deny", "ask", "auto", "full"])),
                ("agents/defaults/model", words(&["acme/a", "other/b"])),
                ("agents/defaults/sandbox/mode", words(&["off", "non-main", "all"])),
                ("agents/entries/a/tools/alsoAllow", lists(&["tts", "read"])),
                ("agents/entries/a/tools/deny", lists(&["group:web", "edit"])),
                ("agents/entries/a/skills", lists(&["x", "y"])),
            ],
            denials: (
                &["tools/deny", "agents/entries/a/tools/deny"],
                &["exec", "*", "group:ui", "s*s", "${X}", "group:plugins"],
            ),
        },
    ]
}

fn set(document: &Value, path: &str, value: Value) -> Value {
    patched(document, &path.rsplit('/').fold(value, |inner, key| json!({key: inner})))
}

impl Space {
    fn edited(&self, document: &Value, rng: &mut Rng) -> Value {
        let (path, values) = &self.settings[rng.usize(..self.settings.len())];
        set(document, path, values[rng.usize(..values.len())].clone())
    }

    fn any(&self, rng: &mut Rng) -> Value {
        (0..rng.usize(..8)).fold(self.base.clone(), |document, _| self.edited(&document, rng))
    }

    fn team(&self, document: &Value) -> Team {
        let mut document = document.clone();
        if let Some(settings) = document.get_mut("claudeJsonConfig") {
            *settings = settings.to_string().into();
        }
        of_text(self.format, &document).unwrap().access().clone()
    }
}

#[test]
fn a_thing_equals_itself() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let definition = agent(generate::valid(&mut rng));
        let review =
            definition.access().unwrap().review(&definition.with_defaults().access().unwrap());
        assert_eq!(review.verdict(), Verdict::Same, "{review}");
    }
    for space in spaces() {
        for _ in 0..50 {
            let document = space.any(&mut rng);
            assert_eq!(
                space.team(&document).review(&space.team(&document)).verdict(),
                Verdict::Same
            );
        }
    }
}

#[test]
fn narrower_one_way_is_wider_the_other_and_the_order_is_transitive() {
    let mut rng = Rng::with_seed(2);
    for space in spaces() {
        let (mut narrower, mut chains) = (0, 0);
        for _ in 0..150 {
            let first = space.any(&mut rng);
            let second = space.edited(&first, &mut rng);
            let documents = [space.edited(&second, &mut rng), second, first];
            let teams = documents.each_ref().map(|document| space.team(document));
            let verdicts =
                [0, 1, 2].map(|old| [0, 1, 2].map(|new| teams[old].review(&teams[new]).verdict()));
            for [a, b, c] in [[0, 1, 2], [2, 1, 0], [1, 0, 2], [2, 0, 1], [0, 2, 1], [1, 2, 0]] {
                let context = || format!("{}\n{}\n{}", documents[a], documents[b], documents[c]);
                match verdicts[a][b] {
                    Verdict::Same => assert_eq!(verdicts[b][a], Verdict::Same, "{}", context()),
                    Verdict::Narrower => {
                        assert_eq!(verdicts[b][a], Verdict::Wider, "{}", context())
                    }
                    _ => continue,
                }
                narrower += usize::from(verdicts[a][b] == Verdict::Narrower);
                if verdicts[b][c].passes() {
                    chains += 1;
                    assert_eq!(verdicts[a][c], verdicts[a][b].max(verdicts[b][c]), "{}", context());
                }
            }
        }
        assert!(narrower > 50 && chains > 50, "{}: {narrower}, {chains}", space.format);
    }
}

#[test]
fn adding_a_denial_never_widens() {
    let mut rng = Rng::with_seed(3);
    for space in spaces().into_iter().filter(|space| !space.denials.0.is_empty()) {
        let (paths, names) = space.denials;
        for _ in 0..150 {
            let (old, path) = (space.any(&mut rng), paths[rng.usize(..paths.len())]);
            let mut list = old
                .pointer(&format!("/{path}"))
                .and_then(Value::as_array)
                .cloned()
                .unwrap_or_default();
            list.insert(rng.usize(..=list.len()), names[rng.usize(..names.len())].into());
            let new = set(&old, path, list.into());
            let review = space.team(&old).review(&space.team(&new));
            assert!(review.passes(), "{old}\n{new}\n{review}");
        }
    }
}

/// Against trying every short name, with OpenClaw's own rules for one tool.
#[cfg(feature = "openclaw")]
#[test]
fn patterns_are_compared_exactly() {
    use agent_definition::openclaw::{Config, Environment, Session};

    let mut names = vec![String::new()];
    for at in 0..121 {
        names.extend(["a", "b", "c"].map(|letter| names[at].clone() + letter));
    }
    let mut rng = Rng::with_seed(4);
    let mut list = |most: usize| -> Value {
        let patterns =
            ["a", "ab", "ba", "a*", "*a", "b*", "*b", "a*b", "*a*", "*b*", "*ab*", "b*a", "*"];
        (0..rng.usize(..=most)).map(|_| patterns[rng.usize(..patterns.len())]).collect()
    };
    let mut sides = Vec::new();
    for _ in 0..40 {
        let own = json!({"tools": {"allow": list(3), "deny": list(1)}});
        let config = json!({"tools": {"allow": list(3), "deny": list(1)}, "agents": {"entries": {"a": own}}});
        let config = Config::from_value(config).unwrap();
        let roster = config.resolve(&Environment::new("/", "/"));
        let allowed: Vec<_> = names[1..]
            .iter()
            .map(|it| roster.agents()[0].tool_access(it, &Session::main()).is_allowed())
            .collect();
        sides.push((config.access().unwrap(), allowed, config.to_json()));
    }
    for (old, had, old_text) in &sides {
        for (new, has, new_text) in &sides {
            let gains =
                |had: &[bool], has: &[bool]| had.iter().zip(has).any(|(had, has)| has > had);
            let expected = match (gains(had, has), gains(has, had)) {
                (true, _) => Verdict::Wider,
                (_, true) => Verdict::Narrower,
                _ => Verdict::Same,
            };
            assert_eq!(old.review(new).verdict(), expected, "{old_text}\n{new_text}");
        }
    }
}

#[cfg(feature = "openclaw")]
#[test]
fn patterns_that_meet_in_too_many_ways_are_unknown() {
    let side = |end: &str| {
        let own = json!({"tools": {"allow": ["*b".repeat(30) + "*"]}});
        let config =
            json!({"tools": {"allow": ["*a".repeat(30) + end]}, "agents": {"entries": {"a": own}}});
        of_text(Format::OpenClaw, &config).unwrap()
    };
    let review = side("*").review(&side("*c*"));
    assert_eq!(
        review.findings()[0].reason(),
        "`a` has patterns in `tools` that are too intricate to compare"
    );
    assert_eq!(review.verdict(), Verdict::Unknown);
    assert_eq!(side("*").review(&side("*")).verdict(), Verdict::Same);
}
