//! aws-targets.json.

use std::ops::{Deref, DerefMut};

use super::declare::document;
use super::rules::{self, DROPPED};
use super::values::{AccountId, AwsTargetName, Text};
use crate::declare::schema::described;
use crate::declare::{deserialize, keyword, named_schema, record};
use crate::problem::Context;
use crate::read::{Incoming, Read};

/// Where a project is deployed: the file agentcore/aws-targets.json. It dereferences to a `Vec`.
///
/// No two targets have one name after reading or [`validate`](Self::validate).
///
/// ```
/// use agent_definition::agentcore::{AwsTarget, AwsTargets, Region};
///
/// let mut targets = AwsTargets::from_json("[]")?;
/// targets.push(AwsTarget::new("live".parse()?, "111122223333".parse()?, Region::EuWest1));
/// assert_eq!(
///     targets.to_json(),
///     r#"[{"name":"live","account":"111122223333","region":"eu-west-1"}]"#
/// );
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(transparent)]
pub struct AwsTargets(Vec<AwsTarget>);

document!(AwsTargets);
deserialize!(AwsTargets);
named_schema!(AwsTargets as "AgentCoreAwsTargets", |generator| {
    described(generator.subschema_for::<Vec<AwsTarget>>(), "Where an AgentCore project is deployed.")
});

impl Read for AwsTargets {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let items = value.array(&|_| Some("list the targets between `[` and `]`".into()), cx)?;
        let (mut targets, mut indexes) = (Vec::new(), Vec::new());
        let mut count = 0;
        while let Some(item) = items.next::<AwsTarget>(cx) {
            if let Some(target) = item {
                targets.push(target);
                indexes.push(count);
            }
            count += 1;
        }
        for (position, name) in rules::repeats(&targets, |target| &target.name) {
            cx.error(|| rules::repeated("name", name).at(indexes[position]).at("name"));
        }
        if targets.len() == count { Some(Self(targets)) } else { None }
    }
}

impl Deref for AwsTargets {
    type Target = Vec<AwsTarget>;

    fn deref(&self) -> &Vec<AwsTarget> {
        &self.0
    }
}

impl DerefMut for AwsTargets {
    fn deref_mut(&mut self) -> &mut Vec<AwsTarget> {
        &mut self.0
    }
}

impl From<Vec<AwsTarget>> for AwsTargets {
    fn from(targets: Vec<AwsTarget>) -> Self {
        Self(targets)
    }
}

record! { in "AgentCore";
    /// An account and a region that a project is deployed to.
    pub struct AwsTarget + extra(Warn(DROPPED)) {
        /// The name that a deploy chooses it by.
        name: AwsTargetName = "name" required,
        /// What the target is for.
        description: Option<Text<0, 256>> = "description",
        /// The account.
        account: AccountId = "account" required,
        /// The region.
        region: Region = "region" required,
    }
}

keyword! {
    /// An AWS region that has AgentCore.
    pub enum Region {
        ApNortheast1 = "ap-northeast-1",
        ApNortheast2 = "ap-northeast-2",
        ApSouth1 = "ap-south-1",
        ApSouth2 = "ap-south-2",
        ApSoutheast1 = "ap-southeast-1",
        ApSoutheast2 = "ap-southeast-2",
        ApSoutheast5 = "ap-southeast-5",
        ApSoutheast7 = "ap-southeast-7",
        CaCentral1 = "ca-central-1",
        EuCentral1 = "eu-central-1",
        EuNorth1 = "eu-north-1",
        EuSouth1 = "eu-south-1",
        EuSouth2 = "eu-south-2",
        EuWest1 = "eu-west-1",
        EuWest2 = "eu-west-2",
        EuWest3 = "eu-west-3",
        SaEast1 = "sa-east-1",
        UsEast1 = "us-east-1",
        UsEast2 = "us-east-2",
        UsGovWest1 = "us-gov-west-1",
        UsWest1 = "us-west-1",
        UsWest2 = "us-west-2",
    }
}
