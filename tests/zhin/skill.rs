use agent_definition::zhin::{Frontmatter, Scope, Skill};
use agent_definition::{Code, Source};
use serde_json::{Value, json};

use crate::common::{as_people_save, read, repository, summary};
use crate::support::Root;

const UNSEEN: &str = "warning: Zhin will not see the frontmatter:";

fn with_yaml(yaml: &str) -> String {
    format!("---\n{yaml}\n---\nDo it.\n")
}

fn problems(yaml: &str) -> Vec<String> {
    summary(Skill::check_markdown(&with_yaml(yaml)).problems())
}

fn advice(text: &str) -> Vec<&'static str> {
    let report = Skill::from_markdown(text).unwrap().advice();
    report.warnings().map(|problem| problem.code().as_str()).collect()
}

#[test]
fn frontmatter_is_typed_and_unknown_keys_are_kept() {
    let yaml = "name: a\ntools: [x, ' x']\nscopes: [group, group]\nalways: true\nmetadata: {v: 1}";
    let skill = Skill::from_markdown(&with_yaml(yaml)).unwrap();
    assert!(skill.always() && skill.tools().eq(["x", "x"]));
    let frontmatter = skill.frontmatter.as_ref().unwrap();
    assert_eq!(frontmatter.scopes, Some(vec![Scope::Group; 2]));
    assert_eq!(frontmatter.extra["metadata"], json!({"v": 1}));
    assert!(jsonschema::is_valid(Skill::schema().as_value(), &skill.to_value()["frontmatter"]));
    assert!(!jsonschema::is_valid(Skill::schema().as_value(), &json!({"tools": "x"})));
    assert_eq!(Skill::from_value(skill.to_value()).unwrap(), skill);
}

#[test]
fn lists_hold_texts_and_no_known_key_is_null() {
    for key in ["tools", "platforms", "permissions", "keywords", "tags"] {
        assert_eq!(problems(&format!("{key}: a")), [format!("wrong-type /{key}")]);
        let expected = [format!("wrong-type /{key}/1"), format!("blank /{key}/2")];
        assert_eq!(problems(&format!("{key}: [a, 1, ' ']")), expected);
    }
    for key in ["name", "description", "tools", "scopes", "keywords", "always"] {
        assert_eq!(problems(&format!("{key}:")), [format!("wrong-type /{key}")]);
    }
    assert_eq!(
        problems("scopes: [dm]\nalways: yes"),
        ["unknown-value /scopes/0", "wrong-type /always"]
    );
    assert_eq!(problems("name: My Skill"), ["invalid-format /name"]);
}

#[test]
fn frontmatter_is_a_mapping_and_the_body_is_not_blank() {
    let marked = Skill::check_markdown("\u{feff}---\n- a\n---\nB");
    assert_eq!(summary(marked.problems()), ["unseen-by-zhin ", "wrong-type "]);
    for yaml in ["", "# a comment", "- a", "words"] {
        assert_eq!(problems(yaml), ["wrong-type "], "{yaml}");
    }
    for text in ["", " \n", "---\nname: a\n---", "---\nname: a\n---\n\n"] {
        assert_eq!(summary(Skill::check_markdown(text).problems()), ["blank "], "{text:?}");
    }
}

#[test]
fn places_are_lines_of_the_markdown() {
    let text = "---\r\ndescription:\r\ntags: [中文, 7]\r\nKeywords: [a]\r\nlicense: MIT\r\n---\r\n";
    assert_eq!(
        Skill::check_markdown(text).to_string(),
        "2:1: /description: expected a string, found null\n\
         3:12: /tags/1: expected a string, found a number (put it in double quotes)\n\
         7:1: the skill has no instructions (write them in Markdown, below any frontmatter)"
    );
    assert_eq!(
        Skill::check_markdown(&with_yaml("license: MIT\nKeywords: [a]")).to_string(),
        "3:1: warning: /Keywords: unknown key `Keywords`, which Zhin ignores (did you mean `keywords`?)"
    );
}

#[test]
fn the_description_falls_back_to_a_heading_and_then_the_folder() {
    let root = Root::new()
        .file("skills/a/SKILL.md", "---\ndescription: ' Given '\n---\n# Heading\n")
        .file("skills/b/SKILL.md", "---\ntags: []\n# comment\n---\n#tag\n#\n  ##  标题 \n# Later\n")
        .file("skills/c/SKILL.md", "No heading.");
    let workspace = root.discover();
    let descriptions: Vec<_> = workspace.skills().iter().map(|skill| skill.description()).collect();
    assert_eq!(descriptions, ["Given", "标题", "c"]);
}

#[test]
fn instructions_are_trimmed_only_after_frontmatter() {
    let instructions = |text| Skill::from_markdown(text).unwrap().instructions().into_owned();
    assert_eq!(instructions("---\nname: a\n---\n\n A\n---\nB\n"), "A\n---\nB");
    assert_eq!(instructions("\n A\n"), "\n A\n");
}

#[test]
fn the_name_must_be_that_of_the_folder() {
    let root = Root::new().skill("tidy", "name: tydy\ntags: a").skill("Odd", "tags: []");
    let path = root.path().join("tidy/SKILL.md");
    assert_eq!(
        root.lines(&Skill::check_path(&path))[0],
        "./tidy/SKILL.md:2:7: /name: the skill is named `tydy`, but its folder is `tidy` \
         (make them the same, or leave `name` out)"
    );
    assert_eq!(Skill::from_path(&path).unwrap_err().problems().len(), 2);
    assert_eq!(
        root.places(&Skill::check_path(root.path().join("Odd/SKILL.md"))),
        ["skipped Odd/SKILL.md"]
    );

    let other = Skill::from_markdown(&with_yaml("name: other")).unwrap();
    assert_eq!(
        other.write_path(&path).unwrap_err().problems()[0].code(),
        Code::SKILL_NAME_MISMATCH
    );
    assert!(read(&path).contains("tydy"));
    let tidy = Skill::from_markdown(&with_yaml("name: ' tidy'")).unwrap();
    tidy.write_path(&path).unwrap();
    assert_eq!(Skill::from_path(&path).unwrap(), tidy);
}

#[test]
fn frontmatter_that_zhin_misses_is_read_with_a_warning() {
    for (text, place, cause) in [
        ("\u{feff}---\nname: a\n---\nB", "1:1", "the file starts with a byte order mark"),
        ("\n---\nname: a\n---\nB", "1:1", "a blank line comes before it"),
        ("--- \nname: a\n---\nB", "1:4", "there is whitespace beside `---`"),
        (" ---\nname: a\n---\nB", "1:1", "there is whitespace beside `---`"),
        ("---\nname: a\n---\t\nB", "3:4", "there is whitespace beside `---`"),
        ("---\rname: a\r---\rB", "1:4", "its lines end in CR alone"),
    ] {
        assert_eq!(Skill::from_markdown(text).unwrap().to_markdown(), "---\nname: a\n---\nB");
        let report = Skill::check_markdown(text);
        assert_eq!(report.problems().len(), 1, "{report}");
        assert!(
            report.to_string().starts_with(&format!("{place}: {UNSEEN} {cause} (")),
            "{report}"
        );
    }
}

#[test]
fn what_is_not_frontmatter_stays_in_the_body() {
    for (text, expected) in [
        ("---\nname: a\nB", &["unseen-by-zhin "][..]),
        ("----\nname: a\n----\nB", &["unseen-by-zhin "]),
        ("name: a\n---\nB", &["unseen-by-zhin "]),
        ("---\n---\nB", &["unseen-by-zhin "]),
        ("\n---\nProse between rules.\n---\nB", &[]),
        ("A\n\nB\n---\nname: a\n---\nB", &["unseen-by-zhin "]),
        ("A\n\n```\n---\nname: a\n---\n```\n", &[]),
        ("A\n\n---\n\nProse.\nname: a\n---\nB", &[]),
    ] {
        let skill = Skill::from_markdown(text).unwrap();
        assert_eq!((&skill.frontmatter, &*skill.to_markdown()), (&None, text));
        assert_eq!(summary(Skill::check_markdown(text).problems()), expected);
    }
}

#[test]
fn zhin_closes_the_frontmatter_at_the_first_exact_fence() {
    for (text, place, cause) in [
        ("---\nname: a\n--- \nB\n\n---\nC", "3:4", "there is whitespace beside `---`"),
        ("---\r\n---\r\nB\r\n---\r\nC", "1:1", "nothing stands between its fences"),
    ] {
        assert!(Skill::from_markdown(text).unwrap().body.contains('B'));
        let report = Skill::check_markdown(text).to_string();
        let expected = "Zhin refuses the file: the frontmatter runs on to a later `---`, as";
        assert!(report.starts_with(&format!("{place}: {expected} {cause} (")), "{report}");
    }
    let doubled = "---\n---\nname: a\n---\nB";
    assert_eq!(Skill::from_markdown(doubled).unwrap().to_markdown(), "---\nname: a\n---\nB");
    assert!(Skill::check_markdown(doubled).is_empty());

    let body = Skill::new("---\n---\nB\n---\nC".parse().unwrap());
    assert!(Skill::check_markdown(&body.to_markdown()).is_empty());
}

#[test]
fn the_reported_cases_are_not_lost() {
    let case = |name| repository(&format!("tests/data/zhin/cases/{name}/tidy/SKILL.md"));
    assert_eq!(Skill::from_path(case("bom")).unwrap().description(), Some("Sorts notes"));
    assert_eq!(summary(Skill::check_path(case("bom")).problems()), ["unseen-by-zhin "]);
    assert!(Skill::from_path(case("colon")).unwrap_err().to_string().ends_with(
        "SKILL.md:3:34: a value without quotes cannot hold `: ` \
         (put the whole value in quotes; if this is a key, line it up with the keys above)"
    ));
}

#[test]
fn a_skill_is_read_as_people_save_it() {
    let text = read(repository("tests/data/zhin/workspace/skills/changelog/SKILL.md"));
    let clean = Skill::from_markdown(&text).unwrap();
    for (how, bytes) in as_people_save(&text) {
        let skill = Skill::from_slice(&bytes).unwrap();
        assert_eq!(skill.frontmatter, clean.frontmatter, "{how}");
        assert_eq!(skill.instructions(), clean.instructions(), "{how}");
        let report = Skill::check_source(&Source::from_reader(&bytes[..]).unwrap());
        assert_eq!(report.is_empty(), bytes[0] == b'-', "{how}");
    }
}

#[test]
fn advice_follows_the_template() {
    let all = [
        "skill-without-triggers",
        "skill-without-steps",
        "skill-without-failures",
        "skill-without-constraints",
    ];
    assert_eq!(advice("Version 1.2 may fail.\n````\n```\n1. x\n# Failures\n````\n"), all);
    assert!(Skill::check_markdown("Do it.").is_empty());
    assert_eq!(advice("---\ndescription: Use when asked\n---\nDo it."), all[1..]);
    assert_eq!(advice("---\nkeywords: [a]\n---\n### 第 1 步：读\n## 失败与兜底\n"), all[3..]);
    assert_eq!(advice("1.\u{a0}Go\n# What\u{a0}not\u{a0}to\u{a0}do"), [all[0], all[2]]);
    let whole = read(repository("tests/data/zhin/workspace/skills/changelog/SKILL.md"));
    assert_eq!(advice(&whole), [""; 0]);
}

#[test]
fn an_edit_that_would_not_be_read_back_is_refused() {
    let mut skill = Skill::new("Do it.".parse().unwrap());
    skill.frontmatter.get_or_insert_default().extra.insert("tools".into(), json!("x"));
    assert_eq!(summary(skill.validate().unwrap_err().problems()), ["wrong-type /tools"]);
}

#[test]
fn a_body_that_looks_like_frontmatter_stays_the_body() {
    let skill = Skill::new("---\nname: a\n---\nB".parse().unwrap());
    let again = Skill::from_markdown(&skill.to_markdown()).unwrap();
    assert_eq!((again.frontmatter, again.body), (Some(Frontmatter::new()), skill.body));
}

fn awkward_text(random: &mut fastrand::Rng) -> String {
    const PIECES: [&str; 32] = [
        "---", "\n", "\r", " ", "\t", ": ", "#", "- ", "'", "\"", "\\", "no", "null", "1", "0x1",
        "1e3", ".inf", "<<", "*a", "&a ", "!", "[", "}", "|", "中", "\u{85}", "\u{2028}",
        "\u{feff}", "\0", "\u{7f}", "...", "name",
    ];
    (0..random.usize(..6)).map(|_| random.choice(PIECES).unwrap()).collect()
}

fn awkward_value(random: &mut fastrand::Rng, depth: usize) -> Value {
    match random.usize(..if depth == 0 { 4 } else { 6 }) {
        0 => {
            random.choice([json!(null), json!(true), json!(-3), json!(1.0), json!(1e300)]).unwrap()
        }
        1..4 => awkward_text(random).into(),
        4 => (0..random.usize(..3)).map(|_| awkward_value(random, depth - 1)).collect(),
        _ => (0..random.usize(..3))
            .map(|_| (awkward_text(random), awkward_value(random, depth - 1)))
            .collect(),
    }
}

#[test]
fn any_skill_is_read_back_the_same() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..2000 {
        let mut skill = Skill::new((awkward_text(&mut random) + "B").parse().unwrap());
        let frontmatter = skill.frontmatter.get_or_insert_default();
        frontmatter.description = awkward_text(&mut random).parse().ok();
        frontmatter.extra.insert("metadata".into(), awkward_value(&mut random, 3));
        let text = skill.to_markdown();
        assert_eq!(Skill::from_markdown(&text).map_err(|e| format!("{e} in {text:?}")), Ok(skill));
        assert!(Skill::check_markdown(&text).is_empty(), "{text:?}");
    }
}

#[test]
fn reading_and_checking_agree_on_any_text() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..5000 {
        let [a, b, c, d] = [(); 4].map(|()| awkward_text(&mut random));
        let text = format!("{}---\n{b}: {c}\n---\n{d}", if random.bool() { "" } else { &a });
        let report = Skill::check_markdown(&text);
        let is_loaded = report.errors().all(|it| it.code() == Code::REFUSED_BY_ZHIN);
        assert_eq!(Skill::from_markdown(&text).is_ok(), is_loaded, "{text:?}");
        for problem in &report {
            assert!(text.get(problem.location().unwrap().span()).is_some(), "{text:?}");
        }
    }
}

#[test]
fn a_repeated_byte_order_mark_is_not_part_of_the_body() {
    let skill = Skill::from_markdown("\u{feff}\u{feff}Sort them.").unwrap();
    assert_eq!(skill.to_markdown(), "Sort them.");
}
