//! What a harness grants.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use compact_str::format_compact;

use super::hosting::{
    AUTHORIZER, CODE, CONNECTIONS, MOUNT, NETWORK, NETWORK_MODE, OUTBOUND_AUTH, ROLE,
    authorizer_type,
};
use super::judge::{BUILT_IN_TOOLS, HarnessJudge};
use crate::access::Part::{Credentials, Files, McpServers, Network, Skills, Tools};
use crate::access::Reading::{Command, Holding, Keys, Neutral, Opaque, Own, Secret};
use crate::access::VARIABLES;
use crate::access::{
    Access, Entry, EntryList, Meaning, NameSet, Names, Place, PlacedValue, Reading, Rule, Use,
    Walker, matches,
};
use crate::agentcore::{Harness, HarnessFile, NO_TOOL};
use crate::problem::Error;
use crate::read::json;
use crate::value::Tree;

#[rustfmt::skip]
pub(crate) static HARNESS: Reading = Keys(&[
    ("name systemPrompt maxIterations maxTokens timeoutSeconds truncation lifecycleConfig tags", Neutral),
    // The CLI passes over this name for `lifecycleConfig`.
    ("lifecycleConfiguration", Neutral),
    ("model", Keys(&[
        ("provider modelId apiFormat temperature topP topK maxTokens", Neutral),
        // People paste the key itself here.
        ("apiKeyArn", Command(Credentials)),
        ("apiBase", Command(Network)),
        ("additionalParams", Secret(Network)),
    ])),
    ("allowedTools", Reading::OWN_LIMIT),
    ("tools", Reading::items("name", &Reading::grant(Tools, "tool", &Keys(&[
        ("name", Own),
        ("type", Opaque(Tools)),
        ("config", Keys(&[
            ("remoteMcp", Keys(&[("url", Command(McpServers)), ("headers", Keys(&[("*", Secret(Credentials))]))])),
            ("agentCoreGateway", Keys(&[("gatewayArn", Opaque(McpServers)), ("outboundAuth", OUTBOUND_AUTH)])),
            ("agentCoreBrowser agentCoreCodeInterpreter", Keys(&[("browserArn codeInterpreterArn", Opaque(Tools))])),
            ("inlineFunction", Keys(&[("description", Neutral), ("inputSchema", Opaque(Tools))])),
        ])),
    ])))),
    // An address of git's may hold a token.
    ("skills", Reading::items("", &Reading::grant(Skills, "skill", &Holding(Skills, &["gitUrl"])))),
    ("memory", Keys(&[
        ("strategies eventExpiryDuration messagesCount retrievalConfig", Neutral),
        ("mode name arn actorId encryptionKeyArn", Opaque(Files)),
    ])),
    ("containerUri dockerfile", CODE),
    ("executionRoleArn", ROLE),
    ("networkMode", NETWORK_MODE),
    ("networkConfig", NETWORK),
    ("sessionStoragePath", MOUNT),
    ("efsAccessPoints s3AccessPoints", Reading::items("accessPointArn", &MOUNT)),
    ("environmentVariables", VARIABLES),
    ("authorizerType", authorizer_type("AWS_IAM")),
    ("authorizerConfiguration", AUTHORIZER),
    ("connections", CONNECTIONS),
]);

static TOOLS: Use = Use::tools(meaning);

/// AWS documents `@server` and `@server/tool`, and takes any other name for a built-in tool's. Here
/// a built-in tool is written `/name`, so that one pattern covers them all and no server's tool.
fn meaning(entry: &str) -> Meaning {
    match entry.strip_prefix("@builtin/").unwrap_or(entry) {
        "*" if entry == "*" => Meaning::pattern("*"),
        "@builtin" => Meaning::pattern("/*"),
        name if !name.starts_with('@') => Meaning::pattern(format_compact!("/{name}")),
        name if name.contains('/') => Meaning::pattern(name),
        server => Meaning::pattern(format_compact!("{server}/*")),
    }
}

impl Harness {
    /// What this harness may do.
    ///
    /// # Errors
    ///
    /// If [`validate`](Self::validate) fails.
    pub fn access(&self) -> Result<Access, Error> {
        self.validate()?;
        Ok(of_tree(&self.name, &self.tree()?, None))
    }

    pub(crate) fn tree(&self) -> Result<Tree, Error> {
        json::entries_of(self).map(Tree::Object)
    }
}

impl HarnessFile {
    /// [`Harness::access`], with the file of each grant.
    ///
    /// # Errors
    ///
    /// Only if the harness is past one of the [`Limits`](crate::Limits).
    pub fn access(&self) -> Result<Access, Error> {
        Ok(of_tree(&self.harness().name, &self.harness().tree()?, Some(self.path())))
    }
}

/// The CLI takes a plain name for the entry of that name in `tools` too, which `@builtin` does not cover.
fn with_declared_tools(allowed: &EntryList, harness: &Tree) -> Arc<EntryList> {
    let tools = harness.get("tools").map_or(&[][..], Tree::items);
    let declared: HashSet<_> = tools.iter().filter_map(|tool| tool.get("name")?.as_str()).collect();
    let mut entries = Vec::new();
    for entry in &allowed.entries {
        let name = entry.shown.as_str();
        let is_pattern = name.contains('*') && name != "*" && !name.contains(['@', '/']);
        if declared.contains(name) || is_pattern && declared.iter().any(|it| matches(name, it)) {
            entries.push(Entry { meaning: meaning(&format!("@{name}")), ..entry.clone() });
        }
        // So `@git` and `git` are the same, unless a built-in tool has that name too.
        if let Some(plain) = name.strip_prefix('@')
            && declared.contains(plain)
            && !BUILT_IN_TOOLS.contains(&plain)
        {
            entries.push(Entry { meaning: meaning(plain), ..entry.clone() });
        }
        if name != NO_TOOL {
            entries.push(entry.clone());
        }
    }
    EntryList::new(allowed.place.clone(), entries)
}

pub(crate) fn of_tree(name: &str, tree: &Tree, file: Option<&Path>) -> Access {
    let (top, walker) =
        (PlacedValue::new(tree, Place::of_file(file)), &mut Walker::ignoring_misspellings());
    // A deploy leaves an empty `allowedTools` out, and AWS allows every tool if there is no list.
    let listed = top.get("allowedTools").filter(|list| !list.tree.items().is_empty());
    let set = match listed.and_then(|list| walker.list(&TOOLS, &list)) {
        Some(list) => NameSet::only(with_declared_tools(&list, tree)),
        None => NameSet::default(),
    };
    let mut rules =
        vec![Rule::names("tools", top.place.at("allowedTools"), Names::new(&TOOLS, set)).shared()];
    rules.extend(walker.keys(&HARNESS, std::slice::from_ref(&top)));
    let judge = HarnessJudge::of(&top);
    Access::new("harness", name, top.place, rules).judged_by(judge)
}
