use crate::problem::code::codes;

codes! {
    /// the target needs something that the source lacks, and no option supplies it.
    MISSING_OPTION = "missing-option";
    /// the target cannot express a restriction, so the agent would gain access.
    WIDENS_ACCESS = "widens-access";
}
