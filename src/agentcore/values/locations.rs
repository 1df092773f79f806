//! Paths, URLs and URIs.

use super::form::{self, Pattern, must, patterns};
use crate::declare::text;
use crate::problem::{Code, Problem};
use crate::value::js;

patterns! {
    /// The file that a runtime starts from, within its code location.
    pub struct Entrypoint = r"^[a-zA-Z0-9_][a-zA-Z0-9_/.-]*\.(py|ts|js)(:[a-zA-Z_][a-zA-Z0-9_]*)?$"
        else "be a relative path to a `.py`, `.ts` or `.js` file, with or without a handler, such as `main.py:app`";
    /// The file that a tool's runtime starts from.
    pub struct PythonEntrypoint = r"^[a-zA-Z0-9_][a-zA-Z0-9_/.-]*\.py(:[a-zA-Z_][a-zA-Z0-9_]*)?$"
        else "be a relative path to a `.py` file, with or without a handler, such as `main.py:app`";
    /// Where a file system is mounted.
    pub struct MountPath up to 200 = "^/mnt/[a-zA-Z0-9._-]+/?$"
        else "be one folder under `/mnt`, such as `/mnt/data`";
    /// The address that a passthrough target forwards to.
    pub struct PassthroughUrl = r"^https://[a-zA-Z0-9\-.]+(:[0-9]{1,5})?(/.*)?$"
        else "have the form `https://HOST`, with or without a port and a path";
    /// The address of a Git repository.
    pub struct GitUrl = "^https://" else "start with `https://`";
    /// The address of an object or folder in S3.
    pub struct S3Uri = "^s3://" else "start with `s3://`";
    /// A container image in ECR.
    pub struct ContainerUri up to 1024 =
        r"^(([0-9]{12})\.dkr\.ecr\.([a-z0-9-]+)\.amazonaws\.com(\.cn)?|public\.ecr\.aws)/((?:[a-z0-9]+(?:[._-][a-z0-9]+)*/)*[a-z0-9]+(?:[._-][a-z0-9]+)*)(?::([^:@]{1,300}))?(?:@(.+))?$"
        else "be an image in ECR, such as `ACCOUNT.dkr.ecr.REGION.amazonaws.com/NAME:TAG` or `public.ecr.aws/NAME`";
}

impl Entrypoint {
    /// The path, without the handler.
    pub fn file(&self) -> &str {
        self.split_once(':').map_or(self, |(file, _)| file)
    }

    /// The name after the colon, if there is one.
    pub fn handler(&self) -> Option<&str> {
        self.split_once(':').map(|(_, handler)| handler)
    }
}

text! {
    /// A Dockerfile's path within the build context: at most 255 ASCII letters, digits and `._-/`,
    /// with no empty or `..` segment.
    pub struct DockerfilePath;
    check dockerfile_path;
    schema { "type": "string", "maxLength": 255, "pattern": "^[A-Za-z0-9._-]+(/[A-Za-z0-9._-]+)*$" }

    /// An absolute URL of any scheme. Whitespace around it is kept, though upstream trims it.
    pub struct Url;
    check absolute_url;
    schema { "type": "string", "format": "uri" }

    /// An HTTPS [`Url`] that ends in `/.well-known/openid-configuration`.
    pub struct DiscoveryUrl;
    check discovery_url;
    schema {
        "type": "string",
        "format": "uri",
        "pattern": r"^\s*https://[\s\S]*/\.well-known/openid-configuration\s*$",
    }

    /// An `s3://` address whose bucket has a name that AWS allows.
    pub struct BucketUri;
    check bucket_uri;
    schema { "type": "string", "pattern": BUCKET_URI }
}

const BUCKET_URI: &str = "^s3://[a-z0-9][a-z0-9.-]{1,61}[a-z0-9](/.*)?$";

fn dockerfile_path(text: &str) -> Result<(), Problem> {
    form::word(text, &['.', '_', '-', '/'], 255)?;
    let is_inside = !text.split('/').any(|segment| matches!(segment, "" | ".."));
    must(is_inside, "be a relative path with no `..`, no doubled `/` and no `/` at the end")
}

fn absolute_url(text: &str) -> Result<(), Problem> {
    url::Url::parse(js::trim(text)).map(drop).map_err(|error| {
        let help = match error {
            url::ParseError::RelativeUrlWithoutBase => "start it with `https://`".to_owned(),
            _ => error.to_string(),
        };
        Problem::new(Code::INVALID_FORMAT, "must be an absolute URL").with_help(help)
    })
}

fn discovery_url(text: &str) -> Result<(), Problem> {
    absolute_url(text)?;
    let url = js::trim(text);
    must(url.starts_with("https://"), "start with `https://`")?;
    let is_well_known = url.ends_with("/.well-known/openid-configuration");
    must(is_well_known, "end with `/.well-known/openid-configuration`")
}

fn bucket_uri(text: &str) -> Result<(), Problem> {
    static PATTERN: Pattern = Pattern::new(BUCKET_URI);
    let form = "have the form `s3://BUCKET/PREFIX`, with a bucket name of 3 to 63 lower-case \
                letters, digits, `.` and `-`";
    must(PATTERN.matches(text), form)?;
    let bucket = text.split('/').nth(2).unwrap_or_default();
    let is_refused = bucket.starts_with("xn--")
        || bucket.starts_with("sthree-")
        || bucket.ends_with("-s3alias")
        || bucket.contains("..");
    must(!is_refused, "not name a bucket with `..`, `xn--` or `sthree-` first, or `-s3alias` last")
}
