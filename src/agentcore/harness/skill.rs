use crate::agentcore::rules::DROPPED;
use crate::agentcore::values::*;
use crate::declare::{record, union};
use crate::problem::Expected;
use crate::read::Advice;
use crate::value::Tree;

union! {
    /// Where a harness's skill comes from.
    pub enum Skill {
        /// A path as a plain string, which upstream rewrites as [`Path`](Self::Path).
        BarePath(NonEmpty),
        /// A folder in the harness's file system.
        Path(PathSkill),
        /// A folder in S3.
        S3(S3Skill),
        /// A Git repository.
        Git(GitSkill),
        /// AWS's own skills.
        Aws(AwsSkill),
    }
    choose |tree, cx| match tree {
        Tree::String(_) => tree.read_as(cx).map(Skill::BarePath),
        _ if tree.get("s3Uri").is_some() => tree.read_as(cx).map(Skill::S3),
        _ if tree.get("gitUrl").is_some() => tree.read_as(cx).map(Skill::Git),
        _ if tree.get("awsSkills").is_some() => tree.read_as(cx).map(Skill::Aws),
        Tree::Object(_) => tree.read_as(cx).map(Skill::Path),
        _ => tree.refuse_as(Expected::STRING_OR_OBJECT.called("a path or an object"), cx),
    };
}

impl Skill {
    /// The folder in the harness's file system, in either spelling.
    pub fn local_path(&self) -> Option<&str> {
        match self {
            Self::BarePath(path) | Self::Path(PathSkill { path }) => Some(path),
            Self::S3(_) | Self::Git(_) | Self::Aws(_) => None,
        }
    }
}

record! { in "AgentCore";
    /// A skill in the harness's file system.
    pub struct PathSkill {
        /// Its folder.
        path: NonEmpty = "path" required,
    }
    advice advise;

    /// A skill in S3.
    pub struct S3Skill {
        /// Its folder.
        s3_uri: S3Uri = "s3Uri" required,
    }

    /// A skill in a Git repository.
    pub struct GitSkill {
        /// The repository.
        git_url: GitUrl = "gitUrl" required hidden,
        /// The skill's folder within it.
        path: Option<NonEmpty> = "path",
        /// The sign-in for a private repository.
        auth: Option<Box<GitAuth>> = "auth",
    }

    /// The sign-in for a private Git repository.
    pub struct GitAuth + extra(Warn(DROPPED)) {
        /// The credential that holds the token.
        credential_name: NonEmpty = "credentialName" required,
        /// The user that the token is for.
        username: Option<String> = "username",
    }

    /// AWS's own skills.
    pub struct AwsSkill {
        /// Which of them.
        aws_skills: AwsSkillSet = "awsSkills" required,
    }

    /// A choice of AWS's own skills.
    pub struct AwsSkillSet {
        /// Their paths.
        paths: Option<Vec<Text<1, 4096>>> = "paths",
    }
}

fn advise(_: &str) -> Option<Advice> {
    Some(Advice::Words("a skill has one of `path`, `s3Uri`, `gitUrl` and `awsSkills`"))
}
