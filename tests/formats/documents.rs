//! Generic code over the document types.

use std::fs;

use agent_definition::format::{Document, Format};
use agent_definition::{AgentDefinition, Code, agentcore, claude, openclaw, zhin};

use crate::common::{as_people_save, read};
use crate::samples::sample;

fn exercise<T: Document>() -> Format {
    let (format, sample) = (T::FORMAT, sample(T::FORMAT));
    let document: T = sample.text.parse().unwrap();
    document.validate().unwrap();
    assert!(document.warnings().is_empty(), "{format}");
    assert_eq!(T::from_value(document.to_value()).unwrap(), document);
    for (how, bytes) in as_people_save(sample.text) {
        let (sliced, streamed) =
            (T::from_slice(&bytes).unwrap(), T::from_reader(&bytes[..]).unwrap());
        assert_eq!(sliced, streamed, "{format}, {how}");
        // A body is kept as it was written.
        let keeps_ends = format.is_markdown() && !how.starts_with("UTF");
        assert_eq!(sliced == document, !keeps_ends, "{format}, {how}");
    }

    // A config loads as it is, and fails when it is validated.
    let error = sample.faulty().parse::<T>().and_then(|it| it.validate()).unwrap_err();
    assert_eq!(error.problems()[0].pointer(), sample.fault[2]);

    let validator = jsonschema::validator_for(format.schema().as_value()).unwrap();
    let mut value = document.to_value();
    if format.is_markdown() {
        value = value["frontmatter"].take();
    }
    assert!(validator.is_valid(&value), "{format}");
    *value.pointer_mut(sample.fault[2]).unwrap() = 0.5.into();
    assert!(!validator.is_valid(&value), "{format}");

    let disk = sample.on_disk();
    let count = || fs::read_dir(disk.main.parent().unwrap()).unwrap().count();
    let before = count();
    document.write_path(&disk.main).unwrap();
    assert_eq!(read(&disk.main), document.to_text());
    assert_eq!(T::from_path(&disk.main).unwrap(), document);
    let refused = document.write_path(disk.main.parent().unwrap()).unwrap_err();
    assert_eq!((refused.problems()[0].code(), count()), (Code::IO, before), "{format}");
    format
}

#[test]
fn every_format_has_a_document_with_the_same_verbs() {
    let exercised = [
        exercise::<AgentDefinition>(),
        exercise::<agentcore::Project>(),
        exercise::<agentcore::Harness>(),
        exercise::<openclaw::Config>(),
        exercise::<zhin::Manifest>(),
        exercise::<zhin::Skill>(),
        exercise::<claude::Subagent>(),
    ];
    assert_eq!(exercised, Format::ALL);
}
