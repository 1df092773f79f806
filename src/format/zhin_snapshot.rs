//! Zhin's agents and skills, as one side of a review or a diff.

use std::path::{Path, PathBuf};

use super::{DiffInput, Format, Options, Snapshot, Subject};
use crate::access::{Opacity, Part, Place, Presence, Reading, Rule, Team};
use crate::fs::or_current;
use crate::problem::{Code, Error, Fix, Report};
use crate::read::json;
use crate::value::Tree;
use crate::zhin::access::{FRONTMATTER, MANIFEST, frontmatter_tree};
use crate::zhin::{Manifest, Package, Skill, SkillFolder, Tool, Workspace};

const MANIFEST_FILE: &str = "agent.json";
const SKILL_FILE: &str = "SKILL.md";

pub(super) fn of_agents(subject: &Subject, options: &Options) -> Result<Snapshot, Error> {
    let (path, mut diff_inputs) = (subject.path(), Vec::new());
    let warnings = subject.problems(Format::Zhin, options)?.into_result()?;
    let is_manifest = subject.is_file() && path.ends_with(MANIFEST_FILE);
    let folder = if is_manifest { path.parent().unwrap_or(path) } else { path };
    let team = if subject.source().is_some() && !is_manifest {
        let manifest = Manifest::from_json(subject.text())?;
        diff_inputs.push(manifest_diff_input(&manifest, path)?);
        manifest.access_at(Some(path))?.into()
    } else if folder.join(MANIFEST_FILE).exists() {
        let package = Package::from_path(or_current(folder))?;
        add_package(&package, folder, &mut diff_inputs)?;
        package.access_in(folder)?.into()
    } else {
        workspace(folder, &mut diff_inputs)?
    };
    Ok(snapshot(subject, team, diff_inputs, &warnings))
}

pub(super) fn of_skill(subject: &Subject, options: &Options) -> Result<Snapshot, Error> {
    let warnings = subject.problems(Format::Skill, options)?.into_result()?;
    let (file, _) = subject.main_file(Format::Skill)?;
    let skill = Skill::from_markdown(file.text())?;
    let diff_inputs = skill_diff_inputs(&skill, file.path())?.into();
    Ok(snapshot(subject, skill.access_at(Some(file.path()))?.into(), diff_inputs, &warnings))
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
            &format!("unseen {key:?}"),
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

fn workspace(project: &Path, diff_inputs: &mut Vec<DiffInput>) -> Result<Team, Error> {
    let roots = Workspace::roots(project, None);
    let workspace = Workspace::discover(&roots)?;
    let folder_of = |kind: &str, id: &str| {
        let main = if kind == "agents" { MANIFEST_FILE } else { SKILL_FILE };
        roots.iter().map(|root| root.join(kind).join(id)).find(|folder| folder.join(main).exists())
    };
    for package in workspace.agents() {
        add_package(package, &folder_of("agents", package.id()).unwrap_or_default(), diff_inputs)?;
    }
    for skill in workspace.skills() {
        add_skill(skill, &folder_of("skills", skill.id()).unwrap_or_default(), diff_inputs)?;
    }
    diff_inputs.extend(workspace.tools().iter().map(tool_diff_input));
    workspace.access_in(&folder_of, Some(project))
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
