//! Writing an edited definition into the text that it came from.

use super::AgentDefinition;
use crate::problem::Error;
use crate::read::json;
use crate::syntax::edit::Grammar;
use crate::value::Tree;

impl AgentDefinition {
    /// Writes this definition as a minimal edit of `original`.
    ///
    /// Only the values that differ are written anew, in the style of their neighbours. Key order,
    /// indentation, line ends, escapes and the spelling of numbers stay everywhere else.
    ///
    /// # Errors
    ///
    /// If `original` is not a valid definition, or the result would pass a limit of the reader.
    ///
    /// ```
    /// use agent_definition::AgentDefinition;
    ///
    /// let text = "{\r\n\t\"timeoutSeconds\": 6e2,\r\n\t\"configName\": \"old\"\r\n}";
    /// let mut agent = AgentDefinition::from_json(text)?;
    /// agent.config_name = "new".parse()?;
    /// assert_eq!(agent.to_json_like(text)?, text.replace("old", "new"));
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn to_json_like(&self, original: &str) -> Result<String, Error> {
        let old = Tree::Object(json::entries_of(&Self::from_json(original)?)?);
        let new = Tree::Object(json::entries_of(self)?);
        Grammar::Json.rewrite(original, &old, &new)
    }
}
