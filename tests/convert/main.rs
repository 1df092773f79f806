//! Conversions, through the public API.
#![cfg(all(feature = "agentcore", feature = "zhin", feature = "openclaw", feature = "claude"))]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/generate.rs"]
mod generate;

mod access;
mod accounting;
mod carried;
mod files;
mod names;
mod soundness;
mod table;
mod teams;
mod upstream;
mod written;

use agent_definition::agentcore::Harness;
use agent_definition::claude::Subagent;
use agent_definition::convert::{Converted, Converter, Loss, Options};
use agent_definition::openclaw::{Config, Environment};
use agent_definition::zhin::{Manifest, Package};
use agent_definition::{AgentDefinition, Error};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Definition,
    Harness,
    Zhin,
    OpenClaw,
    Claude,
}

const TARGETS: [Format; 3] = [Format::Harness, Format::Zhin, Format::OpenClaw];

/// A conversion's result, whatever its format.
#[derive(Debug)]
struct Outcome {
    value: Value,
    files: Value,
    losses: Vec<Loss>,
    notes: Vec<String>,
    /// The result as a source.
    back: Converter,
}

impl Outcome {
    fn of<T>(converted: Converted<T>, value: Value, back: Converter) -> Self {
        Self {
            value,
            files: json!(converted.files),
            losses: converted.losses,
            notes: converted.notes,
            back,
        }
    }

    /// Each loss as its kind and place, with `!` if it widens.
    fn summary(&self) -> Vec<String> {
        let line = |loss: &Loss| {
            let place = loss.to_string().split(": ").next().unwrap().to_owned();
            place + if loss.widens { "!" } else { "" }
        };
        self.losses.iter().map(line).collect()
    }

    /// Whether a loss is at `pointer`, above it or below it.
    fn reports(&self, pointer: &str) -> bool {
        let is_within = |a: &str, b: &str| format!("{a}/").starts_with(&format!("{b}/"));
        let mut places =
            self.losses.iter().filter(|loss| loss.file.is_none()).map(|loss| loss.pointer.as_str());
        places.any(|place| is_within(pointer, place) || is_within(place, pointer))
    }
}

impl Format {
    /// Adds the keys that the format requires.
    fn document(self, fields: &Value) -> Value {
        let mut document = match self {
            Self::Definition => json!({"configName": "a"}),
            Self::Harness => json!({"name": "a", "model": {"provider": "bedrock", "modelId": "m"}}),
            Self::Zhin => json!({
                "name": "a", "version": "1.0.0", "description": "d", "trigger_rules": {},
                "entry_points": ["system.md", "boundaries.md", "conventions.md"],
            }),
            Self::OpenClaw => json!({}),
            Self::Claude => json!({"name": "a", "description": "d"}),
        };
        document.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        document
    }

    fn source(self, fields: Value) -> Result<Converter, Error> {
        let document = self.document(&fields);
        match self {
            Self::Definition => {
                Ok(Converter::from_definition(&AgentDefinition::from_value(document)?))
            }
            Self::Harness => Converter::from_harness(&Harness::from_value(document)?),
            Self::Zhin => {
                let files = [("system.md", "S"), ("boundaries.md", "B"), ("conventions.md", "C")];
                Converter::from_zhin(&Package::new(
                    "a".parse()?,
                    Manifest::from_value(document)?,
                    files,
                )?)
            }
            Self::OpenClaw => first_agent(&Config::from_value(document)?, Vec::new()),
            Self::Claude => Converter::from_claude(&subagent(&document)),
        }
    }

    fn convert(self, source: &Converter, options: &Options) -> Result<Outcome, Error> {
        Ok(match self {
            Self::Definition => {
                let it = source.to_definition(options)?;
                let (value, back) = (it.value.to_value(), Converter::from_definition(&it.value));
                Outcome::of(it, value, back)
            }
            Self::Harness => {
                let it = source.to_harness(options)?;
                let (value, back) =
                    (it.value.to_value(), Converter::from_harness(&it.value).unwrap());
                Outcome::of(it, value, back)
            }
            Self::Zhin => {
                let it = source.to_zhin(options)?;
                let (value, back) =
                    (it.value.manifest().to_value(), Converter::from_zhin(&it.value).unwrap());
                Outcome::of(it, value, back)
            }
            Self::Claude => {
                let it = source.to_claude(options)?;
                let (value, back) =
                    (json!(it.value.frontmatter), Converter::from_claude(&it.value).unwrap());
                Outcome::of(it, value, back)
            }
            Self::OpenClaw => {
                let it = source.to_openclaw(options)?;
                let files: Vec<_> =
                    it.files.values().map(|text| ("AGENTS.md".to_owned(), text.clone())).collect();
                let (value, back) = (it.value.to_value(), first_agent(&it.value, files).unwrap());
                Outcome::of(it, value, back)
            }
        })
    }

    /// Converts with every option given, and widening allowed.
    fn to(self, target: Self, fields: Value) -> Outcome {
        target.convert(&self.source(fields).unwrap(), &lenient()).unwrap()
    }
}

fn subagent(frontmatter: &Value) -> Subagent {
    Subagent::from_value(json!({"frontmatter": frontmatter, "body": ""})).unwrap()
}

fn first_agent(config: &Config, files: Vec<(String, String)>) -> Result<Converter, Error> {
    Converter::from_openclaw(
        config,
        &config.resolve(&Environment::new("/home", "/")).agents()[0],
        files,
    )
}

fn complete() -> Options {
    Options::new()
        .key("key")
        .provider("bedrock")
        .model("given")
        .description("given")
        .package_version("1.0.0")
}

fn lenient() -> Options {
    complete().allow_wider(true)
}

fn typical() -> Value {
    serde_json::from_str(&common::read(common::repository("benches/data/typical.json"))).unwrap()
}

/// A seeded definition, often with the tools, servers and texts that conversions treat specially.
fn varied(rng: &mut fastrand::Rng) -> Value {
    let mut agent = generate::valid(rng);
    let texts = ["", " ", "notes.md", "\u{feff}x", "${HOME} $${A}", "# System\n", "ok_name"];
    for key in ["description", "modelName", "systemPrompt"] {
        if rng.u8(..4) == 0 {
            agent[key] = rng.choice(texts).into();
        }
    }
    if rng.bool() {
        let tools = [
            "Read",
            "read",
            "write",
            "bash",
            "exec",
            "*",
            "web_*",
            "group:fs",
            "spawn_task",
            "@s/t",
            "a/b/c",
            "",
        ];
        agent["enabledTools"] = (0..rng.usize(..4)).map(|_| rng.choice(tools)).collect();
    }
    if rng.bool() {
        let server = |rng: &mut fastrand::Rng| {
            let kind = rng.choice(["http", "http", "streamable-http", "sse", "ws", "sdk"]);
            let url = rng.choice([
                "https://example.com/mcp",
                "http://127.0.0.1:80?a",
                "${URL}",
                "",
                "http://1.2.3.999",
            ]);
            let more = rng
                .choice([
                    ("headers", json!({"K": "v"})),
                    ("headers", json!({})),
                    ("timeout", json!(5)),
                ])
                .unwrap();
            json!({"type": kind, "url": url, more.0: more.1})
        };
        let servers = json!({"a": server(rng), rng.choice(["b", "b c", "__proto__"]).unwrap(): server(rng), "local": {"command": "x"}});
        agent["mcpServersConfig"] = rng
            .choice([servers.to_string().into(), json!({"mcpServers": servers}), servers])
            .unwrap();
    }
    agent
}
