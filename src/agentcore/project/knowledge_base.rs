use crate::agentcore::declare::{by_tag, defaults};
use crate::agentcore::rules;
use crate::agentcore::values::*;
use crate::declare::{keyword, record, union};
use crate::problem::Context;
use crate::value::Tree;

record! { in "AgentCore";
    /// Documents that agents can search.
    pub struct KnowledgeBase {
        /// The kind of resource.
        kind: Option<KnowledgeBaseType> = "type" default("AgentCoreKnowledgeBase"),
        /// The knowledge base's name.
        name: KnowledgeBaseName = "name" required,
        /// What the knowledge base is for.
        description: Option<Text<0, 2048>> = "description",
        /// Where the documents come from. No source is there twice.
        data_sources: List<DataSource, 1> = "dataSources" required,
        /// The gateway that serves it.
        gateway: Option<NonEmpty> = "gateway",
    }
    rule check_sources(data_sources);

    /// Documents in S3.
    pub struct S3DataSource {
        /// The bucket, with or without a prefix.
        uri: BucketUri = "uri" required,
    }
    tag "type" = "S3";

    /// Documents in another service.
    pub struct ConnectorDataSource {
        /// The service.
        kind: DataConnector = "type" required,
        /// A JSON file of the connector's settings, from the project's root.
        connector_config_file: NonEmpty = "connectorConfigFile" required,
    }
}

defaults!(KnowledgeBase {
    kind: KnowledgeBaseType = KnowledgeBaseType::AgentCoreKnowledgeBase;
});

keyword! {
    /// The `type` of a knowledge base.
    pub enum KnowledgeBaseType {
        AgentCoreKnowledgeBase = "AgentCoreKnowledgeBase",
    }

    /// A service that a knowledge base can read.
    pub enum DataConnector {
        Web = "WEB",
        Confluence = "CONFLUENCE",
        SharePoint = "SHAREPOINT",
        OneDrive = "ONEDRIVE",
        GoogleDrive = "GOOGLEDRIVE",
    }
}

union! {
    /// Where a knowledge base's documents come from, chosen by `type`.
    pub enum DataSource {
        /// A bucket.
        S3(S3DataSource),
        /// Another service.
        Connector(ConnectorDataSource),
    }
    choose |tree, cx| by_tag(tree, "type", &[
        ("S3", |tree, cx| tree.read_as(cx).map(DataSource::S3)),
        ("WEB", connector),
        ("CONFLUENCE", connector),
        ("SHAREPOINT", connector),
        ("ONEDRIVE", connector),
        ("GOOGLEDRIVE", connector),
    ], cx);
}

fn connector(tree: &Tree, cx: &mut Context) -> Option<DataSource> {
    tree.read_as(cx).map(DataSource::Connector)
}

fn check_sources(sources: &[DataSource], cx: &mut Context) {
    let repeats = rules::repeats(sources, |source| match source {
        DataSource::S3(source) => &source.uri,
        DataSource::Connector(source) => &source.connector_config_file,
    });
    for (index, source) in repeats {
        cx.error(|| rules::repeated("data source", source).at("dataSources").at(index));
    }
}
