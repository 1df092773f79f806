use super::Report;

/// What every loader gives: all the problems of a text, file or folder, and the value unless an
/// error stood in its way.
pub(crate) struct Examined<T> {
    pub(crate) value: Option<T>,
    pub(crate) report: Report,
}

impl<T> Examined<T> {
    pub(crate) fn failed(report: impl Into<Report>) -> Self {
        Self { value: None, report: report.into() }
    }

    /// The value, unless there is any error.
    #[cfg(feature = "toolkit")]
    pub(crate) fn into_result(self) -> Result<T, super::Error> {
        match self.value {
            Some(value) if self.report.is_valid() => Ok(value),
            _ => Err(super::Error::new(self.report)),
        }
    }
}
