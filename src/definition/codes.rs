use crate::problem::code::codes;

codes! {
    /// a key is longer than the vendor's 191 bytes.
    KEY_TOO_LONG = "key-too-long";
    /// `inheritSystemPrompt` is set on an agent with no parent.
    INHERIT_WITHOUT_PARENT = "inherit-without-parent";
    /// a string that should hold JSON does not.
    NOT_JSON = "not-json";
    /// no shell takes this name for an environment variable.
    UNPORTABLE_ENV_NAME = "unportable-env-name";
    /// an integer is past 2^53, where JavaScript rounds it.
    UNSAFE_INTEGER = "unsafe-integer";
    /// a variable that an MCP server needs has no value at launch.
    MISSING_VARIABLE = "missing-variable";
    /// what looks like a credential is written out.
    LITERAL_SECRET = "literal-secret";
}
