use std::sync::Arc;

use crate::problem::{Code, Context, Problem, words};
use crate::read::record::Layout;
use crate::read::{Incoming, Read};

/// The table `[review]`.
#[derive(Debug, Default)]
pub(super) struct ReviewSettings {
    pub(super) neutral_variables: Arc<[String]>,
}

impl Read for ReviewSettings {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        const LAYOUT: Layout = Layout::closed(&["neutral-variables"], &[]);
        let mut patterns = None::<Vec<VariablePattern>>;
        LAYOUT.read(value, &mut [&mut patterns], &mut None, cx);
        Some(Self { neutral_variables: patterns.into_iter().flatten().map(|it| it.0).collect() })
    }
}

struct VariablePattern(String);

impl Read for VariablePattern {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let pattern = String::read(value, cx)?;
        if pattern.is_empty() || !pattern.chars().all(|c| c.is_alphanumeric() || "_-.*".contains(c))
        {
            let message = format!("{} is not the name of a variable", words::quote(&pattern));
            cx.error(|| {
                Problem::new(Code::INVALID_FORMAT, message)
                    .with_help("write its name, with `*` for any characters")
            });
            return None;
        }
        Some(Self(pattern))
    }
}
