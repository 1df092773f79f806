use agent_definition::{MethodList, RuntimeMethodScope};

use crate::common::summary;

const METHODS: [(&str, &str); 3] = [("a", "x"), ("a", "y"), ("b", "x")];

/// All, none, and every selection of three methods.
fn scopes() -> Vec<RuntimeMethodScope> {
    let selections = (1..8).map(|bits| {
        let chosen = METHODS.into_iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1);
        RuntimeMethodScope::selected(chosen.map(|(_, method)| method)).unwrap()
    });
    selections.chain([RuntimeMethodScope::All, RuntimeMethodScope::None]).collect()
}

#[test]
fn intersection_and_subset_follow_from_allows() {
    let probes = || METHODS.into_iter().chain([("A", "x")]);
    for a in scopes() {
        for b in scopes() {
            let both = a.intersection(&b);
            assert!(probes().all(|(s, m)| both.allows(s, m) == (a.allows(s, m) && b.allows(s, m))));
            assert_eq!(a.is_subset(&b), probes().all(|(s, m)| !a.allows(s, m) || b.allows(s, m)));
        }
    }
    assert_eq!(scopes().iter().filter(|scope| scope.allows("a", "x")).count(), 5);
}

#[test]
fn a_list_holds_1_to_1024_different_methods() {
    let numbered = |count: usize| (0..count).map(|n| ("service", format!("method-{n}")));
    let mut full = MethodList::new(numbered(1024)).unwrap();
    assert!(!full.insert(("service", "method-7")).unwrap());
    assert!(full.insert(("service", "new")).is_err());
    assert_eq!(full.len(), 1024);
    for count in [0, 1025] {
        assert_eq!(
            summary(MethodList::new(numbered(count)).unwrap_err().problems()),
            ["wrong-length "]
        );
    }
    for count in [1, 7, 8, 500] {
        let error = MethodList::new(numbered(count).chain(numbered(1))).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("items 0 and {count} are both `method-0` of `service` (keep one)")
        );
    }
}

#[test]
fn a_repeat_is_reported_beside_a_faulty_item() {
    let error = MethodList::new([("s", "m"), (" ", "m"), ("s", "m")]).unwrap_err();
    assert_eq!(summary(error.problems()), ["blank /1/service", "duplicate-item "]);
    assert!(error.to_string().contains("items 0 and 2"));
}
