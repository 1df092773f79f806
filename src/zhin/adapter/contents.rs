//! Loaded agents and skills, as one side of a review or a diff.

use std::path::{Path, PathBuf};

use super::resolve;
use crate::access::{Opacity, Part, Place, Presence, Reading, Rule, Team};
use crate::adapter::{Contents, DiffInput, Query, Resolution, Snapshot, Subject};
use crate::fs::with_slashes;
use crate::problem::{Code, Error, Fix, Report};
use crate::read::json;
use crate::value::Tree;
use crate::zhin::access::{FRONTMATTER, MANIFEST, frontmatter_tree};
use crate::zhin::package::MANIFEST as MANIFEST_FILE;
use crate::zhin::skill::FILE_NAME as SKILL_FILE;
use crate::zhin::{Manifest, Package, Skill, SkillFolder, Tool, Workspace};

impl Contents for Manifest {
    fn into_snapshot(
        self: Box<Self>,
        subject: &Subject,
        warnings: &Report,
    ) -> Result<Snapshot, Error> {
        let documents = vec![manifest_diff_input(&self, subject.path())?];
        Ok(snapshot(subject, self.access_at(Some(subject.path()))?.into(), documents, warnings))
    }

    fn resolve(
        &self,
        subject: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        if query.tool.is_some() {
            return ask_of_tool(
                self.access_at(Some(subject.path()))?.into(),
                subject,
                report,
                query,
            );
        }
        Err(resolve::no_package(subject))
    }
}

impl Contents for Package {
    fn into_snapshot(
        self: Box<Self>,
        subject: &Subject,
        warnings: &Report,
    ) -> Result<Snapshot, Error> {
        let folder = package_folder(subject);
        let mut documents = Vec::new();
        add_package(&self, folder, &mut documents)?;
        Ok(snapshot(subject, self.team_in(folder)?, documents, warnings))
    }

    fn resolve(
        &self,
        subject: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        if query.tool.is_some() {
            return ask_of_tool(self.team_in(package_folder(subject))?, subject, report, query);
        }
        resolve::package(self, query)
    }
}

fn package_folder(subject: &Subject) -> &Path {
    let path = subject.path();
    if subject.is_file() { path.parent().unwrap_or(path) } else { path }
}

/// Finds the folder of a workspace's agent or skill, from its kind and its id.
fn member_folders(subject: &Subject) -> impl Fn(&str, &str) -> Option<PathBuf> {
    let roots = Workspace::roots_in(&subject.files, subject.path(), None);
    move |kind, id| {
        let main = if kind == "agents" { MANIFEST_FILE } else { SKILL_FILE };
        let mut folders = roots.iter().map(|root| root.join(kind).join(id));
        folders.find(|folder| subject.files.exists(&folder.join(main)))
    }
}

fn ask_of_tool(
    team: Team,
    subject: &Subject,
    report: &Report,
    query: &Query,
) -> Result<Resolution<'static>, Error> {
    let warnings = report.clone().into_result()?;
    query.ask_of_tool(&snapshot(subject, team, Vec::new(), &warnings).team, warnings)
}

impl Contents for Workspace {
    fn into_snapshot(
        self: Box<Self>,
        subject: &Subject,
        warnings: &Report,
    ) -> Result<Snapshot, Error> {
        let folder_of = member_folders(subject);
        let mut documents = Vec::new();
        for package in self.agents() {
            add_package(
                package,
                &folder_of("agents", package.id()).unwrap_or_default(),
                &mut documents,
            )?;
        }
        for skill in self.skills() {
            add_skill(skill, &folder_of("skills", skill.id()).unwrap_or_default(), &mut documents)?;
        }
        documents.extend(self.tools().iter().map(tool_diff_input));
        let team = self.access_in(&folder_of, Some(subject.path()))?;
        Ok(snapshot(subject, team, documents, warnings))
    }

    fn resolve(
        &self,
        subject: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        if query.tool.is_some() {
            let team = self.access_in(&member_folders(subject), Some(subject.path()))?;
            return ask_of_tool(team, subject, report, query);
        }
        resolve::workspace(self, query)
    }
}

impl Contents for Skill {
    fn into_snapshot(
        self: Box<Self>,
        subject: &Subject,
        warnings: &Report,
    ) -> Result<Snapshot, Error> {
        let documents = skill_diff_inputs(&self, subject.path())?.into();
        Ok(snapshot(subject, self.access_at(Some(subject.path()))?.into(), documents, warnings))
    }
}

/// Zhin may not see a restriction that we read, as after a byte order mark.
fn snapshot(
    subject: &Subject,
    mut team: Team,
    diff_inputs: Vec<DiffInput>,
    warnings: &Report,
) -> Snapshot {
    let (extent, mut rules) = (subject.extent(), Vec::new());
    for problem in warnings.warnings().filter(|it| it.code() == Code::UNSEEN_BY_ZHIN) {
        // What a safe fix would show to Zhin has no bearing on access.
        if problem.fix().is_some_and(Fix::is_safe) {
            continue;
        }
        let (file, place) =
            (problem.file().unwrap_or(subject.path()), Place::of_file(problem.file()));
        let is_named = subject.source().is_some() && file == subject.path();
        let key = if is_named { PathBuf::new() } else { extent.inside(file) };
        let rule = Rule::opaque(
            &format!("unseen {}", with_slashes(&key)),
            Part::Other,
            place,
            Opacity::Unread,
            String::new(),
        );
        rules.push(
            rule.titled(format!("(how Zhin reads {})", extent.inside(file).display())).shared(),
        );
    }
    team.add_to_all(
        Rule::group("unseen", Part::Other, Place::of_file(None), Presence::Plain, rules)
            .titled("")
            .shared(),
    );
    Snapshot::new(team, diff_inputs, extent)
}

fn add_package(
    package: &Package,
    folder: &Path,
    diff_inputs: &mut Vec<DiffInput>,
) -> Result<(), Error> {
    diff_inputs.push(manifest_diff_input(package.manifest(), &folder.join(MANIFEST_FILE))?);
    let prompts =
        package.entry_files().iter().chain(package.workflows()).chain(package.knowledge());
    diff_inputs.extend(prompts.map(|file| DiffInput::prompt(&folder.join(&file.path), &file.text)));
    diff_inputs.extend(package.tools().iter().map(tool_diff_input));
    for skill in package.skills() {
        add_skill(skill, &folder.join("skills").join(skill.id().as_str()), diff_inputs)?;
    }
    Ok(())
}

fn add_skill(
    skill: &SkillFolder,
    folder: &Path,
    diff_inputs: &mut Vec<DiffInput>,
) -> Result<(), Error> {
    diff_inputs.extend(skill_diff_inputs(skill.skill(), &folder.join(SKILL_FILE))?);
    diff_inputs.extend(skill.tools().iter().map(tool_diff_input));
    Ok(())
}

fn manifest_diff_input(manifest: &Manifest, file: &Path) -> Result<DiffInput, Error> {
    Ok(DiffInput::new(file, Tree::Object(json::entries_of(manifest)?), &MANIFEST))
}

fn skill_diff_inputs(skill: &Skill, file: &Path) -> Result<[DiffInput; 2], Error> {
    Ok([
        DiffInput::new(file, frontmatter_tree(skill)?, &FRONTMATTER),
        DiffInput::body(file, &skill.instructions(), skill.stray_settings()),
    ])
}

fn tool_diff_input(tool: &Tool) -> DiffInput {
    static NAME: Reading = Reading::Own;
    DiffInput::new(tool.module(), Tree::String(tool.name().to_string()), &NAME)
}
