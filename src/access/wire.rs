//! A review as JSON: written, read back, and described.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::json;

use super::difference::Difference;
use super::finding::Reach;
use super::{Finding, Part, Place, Review, Verdict};
use crate::problem::{Pointer, escaped, object_schema, wire_schema};
use crate::secret;

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut finding =
            serializer.serialize_struct("Finding", 7 + usize::from(self.accepted.is_some()))?;
        finding.serialize_field("agent", &secret::masked(self.agent()))?;
        finding.serialize_field("verdict", &self.verdict())?;
        finding.serialize_field("part", &self.part())?;
        finding.serialize_field("file", &self.file().map(Path::to_string_lossy))?;
        finding.serialize_field("pointer", self.pointer())?;
        finding.serialize_field("reason", &self.reason())?;
        finding.serialize_field("via", &self.via().map(secret::masked).collect::<Vec<_>>())?;
        if let Some(reason) = self.accepted() {
            finding.serialize_field("accepted", reason)?;
        }
        finding.end()
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unaccepted = self.unaccepted_verdict();
        let has_lesser = unaccepted != self.verdict();
        let mut review = serializer.serialize_struct("Review", 3 + usize::from(has_lesser))?;
        review.serialize_field("verdict", &self.verdict())?;
        review.serialize_field("findings", self.findings())?;
        review.serialize_field("omitted", &self.omitted())?;
        if has_lesser {
            review.serialize_field("unaccepted", &unaccepted)?;
        }
        review.end()
    }
}

impl<'de> Deserialize<'de> for Finding {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Finding")]
        struct Written {
            agent: String,
            verdict: Verdict,
            part: Part,
            file: Option<PathBuf>,
            pointer: Pointer,
            #[serde(deserialize_with = "escaped")]
            reason: String,
            via: Vec<String>,
            #[serde(default)]
            accepted: Option<String>,
        }

        let Written { agent, verdict, part, file, pointer, reason, via, accepted } =
            Written::deserialize(input)?;
        let mut difference = Difference::about(verdict, reason, &Place::of_file(file.as_deref()));
        (difference.part, difference.pointer) = (part, pointer);
        let via = via.into_iter().map(Into::into).collect();
        Ok(Self {
            agent: agent.into(),
            way: Reach::Told,
            via,
            accepted: accepted.map(Into::into),
            ..Self::of_no_agent(Arc::new(difference))
        })
    }
}

impl<'de> Deserialize<'de> for Review {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Review")]
        struct Written {
            verdict: Verdict,
            findings: Vec<Finding>,
            omitted: u32,
            #[serde(default)]
            unaccepted: Option<Verdict>,
        }

        let Written { verdict, findings, omitted, unaccepted } = Written::deserialize(input)?;
        Ok(Self::new(findings, omitted as usize)
            .with_verdicts(verdict, unaccepted.unwrap_or(verdict)))
    }
}

wire_schema!(Verdict, |_| schemars::json_schema!({
    "description": "How one access stands to another. Only `same` and `narrower` pass.",
    "type": "string",
    "enum": ["same", "narrower", "unknown", "wider"],
}));

wire_schema!(Review, |generator| {
    let properties = json!({
        "verdict": generator.subschema_for::<Verdict>(),
        "findings": generator.subschema_for::<Vec<Finding>>(),
        "omitted": { "description": "How many more there are.", "type": "integer", "minimum": 0 },
        "unaccepted": generator.subschema_for::<Verdict>(),
    });
    object_schema("Whether a change lets any agent do more.", &["unaccepted"], properties)
});

wire_schema!(Finding, |generator| {
    let properties = json!({
        "agent": { "description": "Empty if it is about which files were read.", "type": "string" },
        "verdict": generator.subschema_for::<Verdict>(),
        "part": { "description": "The kind of access, such as `tools`.", "type": "string" },
        "file": { "description": "The file that the cause is in.", "type": ["string", "null"] },
        "pointer": { "description": "The cause's place, as a JSON Pointer.", "type": "string" },
        "reason": { "description": "A sentence for people.", "type": "string" },
        "via": {
            "description": "The parents or sub-agents through which it reaches the agent.",
            "type": "array",
            "items": { "type": "string" },
        },
        "accepted": { "description": "The reason for which it was accepted.", "type": "string" },
    });
    object_schema("One thing that one agent has gained or lost.", &["accepted"], properties)
});
