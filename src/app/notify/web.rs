//! Posts a notification to ntfy or the like, or to a Discord webhook.

use std::time::Duration;

use ureq::Error;
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};
use url::Url;

use super::{DeliveryError, Kind, Notification};

const TIMEOUT: Duration = Duration::from_secs(30);
/// Discord takes 2,000 characters, and escaping can double them.
const LONGEST_FOR_DISCORD: usize = 1000;

pub(super) fn post(url: &Url, Notification { kind, message }: &Notification) -> Result<(), DeliveryError> {
    let (content_type, body) = if is_discord_webhook(url) {
        ("application/json", for_discord(message))
    } else {
        ("text/plain; charset=utf-8", message.clone())
    };
    let mut request = ureq::post(url.as_str()).header("Title", "arrowbot").content_type(content_type);
    if *kind == Kind::NeedsPlayer {
        request = request.header("Priority", "high");
    }
    // Following a redirect would turn the POST into a GET, which succeeds and delivers nothing.
    let request = request.config().tls_config(system_tls()).max_redirects(0).http_status_as_error(false);
    match request.timeout_global(Some(TIMEOUT)).build().send(body) {
        Ok(answer) if answer.status().is_success() => Ok(()),
        Ok(answer) => Err(DeliveryError::Refused(answer.status().as_u16())),
        Err(Error::Timeout(_)) => Err(DeliveryError::ServerSlow),
        Err(Error::NativeTls(_) | Error::Tls(_)) => Err(DeliveryError::NotSecure),
        Err(error @ (Error::Io(_) | Error::HostNotFound)) => {
            Err(DeliveryError::Unreachable { cause: error.into_io().to_string() })
        }
        // The others may quote the address.
        Err(_) => Err(DeliveryError::Unreachable { cause: "no web server answers".to_owned() }),
    }
}

/// The system's own HTTPS, with the certificates that it trusts.
pub(in crate::app) fn system_tls() -> TlsConfig {
    TlsConfig::builder().provider(TlsProvider::NativeTls).root_certs(RootCerts::PlatformVerifier).build()
}

/// By its path, since Discord has several hosts, and other services copy its form.
fn is_discord_webhook(url: &Url) -> bool {
    let path: Vec<&str> = url.path_segments().into_iter().flatten().collect();
    matches!(path[..], ["api", "webhooks", _, _, ..] | ["api", _, "webhooks", _, _, ..])
}

/// Discord reads markdown, mentions and links, all of which a window's title may hold.
fn for_discord(message: &str) -> String {
    let mut content = String::new();
    for character in message.chars().take(LONGEST_FOR_DISCORD) {
        if "\\*_~`|<>#[]@/".contains(character) {
            content.push('\\');
        }
        content.push(character);
    }
    serde_json::json!({ "content": content, "allowed_mentions": { "parse": [] } }).to_string()
}
