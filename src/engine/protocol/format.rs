/// How replies are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The text and nothing else.
    #[default]
    Text,
    /// The text, then a closing line: `ok` or `error CODE`.
    Framed,
    /// One JSON object on one line for each command.
    Json,
}

#[derive(Debug, thiserror::Error)]
#[error("the formats are text, framed and json")]
pub struct UnknownFormat;

impl Format {
    pub(crate) fn named(name: &str) -> Result<Self, UnknownFormat> {
        match name.to_ascii_lowercase().as_str() {
            "text" => Ok(Self::Text),
            "framed" => Ok(Self::Framed),
            "json" => Ok(Self::Json),
            _ => Err(UnknownFormat),
        }
    }
}
