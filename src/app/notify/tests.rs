use std::fs;

use super::*;
use crate::testing::settings;
#[cfg(feature = "notify")]
use crate::testing::web_server::WebServer;

/// Sends two notifications everywhere, and returns what is reported.
fn failures(lines: &str, message: &str) -> Vec<DeliveryError> {
    let mut notifier = Notifier::start(&settings(lines));
    for kind in [Kind::Waiting, Kind::Finished] {
        let notification = Notification { kind, message: message.to_owned() };
        notifier.tell_player(&notification);
        notifier.run_command(&notification);
    }
    notifier.finish(&Controls::default())
}

#[test]
fn by_default_nothing_leaves_the_computer() {
    assert!(Channel::all(&Settings::default()).all(|channel| channel == Channel::Desktop));
}

#[test]
fn a_command_gets_each_event_in_order_and_its_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let (file, message) = (folder.path().join("a $b"), "\"; $(exit 1) `é` %PATH%");
    let script = r#"printf "%s %s\n" "$ARROWBOT_EVENT" "$ARROWBOT_MESSAGE" >> "$0""#;
    assert_eq!(failures(&format!("notify_command = ['sh', '-c', '{script}', '{}']", file.display()), message), []);
    assert_eq!(fs::read_to_string(file).unwrap(), format!("waiting {message}\nfinished {message}\n"));
}

#[test]
fn a_command_that_fails_is_missing_or_hangs_is_reported_once_and_not_named() {
    let status = "exit status: 3".to_owned();
    assert_eq!(failures("notify_command = ['sh', '-c', 'exit 3']", ""), [DeliveryError::CommandFailed { status }]);
    let missing = failures("notify_command = ['no-such-Hush']", "");
    assert!(matches!(&missing[..], [DeliveryError::CommandDidNotStart { cause }] if !cause.contains("Hush")));
    assert_eq!(failures("notify_command = ['sleep', '9']", ""), [DeliveryError::CommandSlow]);
}

#[test]
#[cfg(feature = "notify")]
fn a_server_gets_plain_text_and_one_that_refuses_moves_or_hangs_is_reported_once() {
    use DeliveryError::{Refused, ServerSlow};
    for (status, reported) in
        [(Some(200), None), (Some(403), Some(Refused(403))), (Some(301), Some(Refused(301))), (None, Some(ServerSlow))]
    {
        let server = WebServer::answering(status);
        assert_eq!(failures(&format!("notify_url = '{}'", server.url), "雷电 <b>\r\nX: y"), Vec::from_iter(reported));
        assert_eq!(server.posts(), ["雷电 <b>\r\nX: y"; 2]);
    }
}

#[test]
#[cfg(feature = "notify")]
fn https_is_never_sent_in_the_clear_and_a_dead_server_is_not_named() {
    use std::io::{Read, Write};

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let line = format!("notify_url = 'https://{}/Hush'", listener.local_addr().unwrap());
    let greet = move |_: ()| {
        let (mut client, mut hello) = (listener.accept().unwrap().0, [0; 4096]);
        assert!(client.read(&mut hello).unwrap() > 0);
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        hello[0]
    };
    let server = thread::spawn(move || [(); 2].map(greet));
    assert_eq!(failures(&line, ""), [DeliveryError::NotSecure]);
    assert_eq!(server.join().unwrap(), [22; 2], "a TLS handshake begins so");
    let dead = failures(&line, "");
    assert!(
        matches!(&dead[..], [DeliveryError::Unreachable { cause }] if !cause.contains("127.") && !cause.contains("Hush"))
    );
}

#[test]
#[cfg(not(feature = "notify"))]
fn a_build_that_cannot_post_says_so_at_the_start() {
    assert_eq!(
        Notifier::start(&settings("notify_url = 'http://127.0.0.1/x'")).take_failures(),
        [DeliveryError::NotBuiltIn]
    );
}

#[test]
fn stop_does_not_wait_for_a_delivery() {
    let (mut notifier, controls) = (Notifier::start(&settings("notify_command = ['sleep', '6']")), Controls::default());
    notifier.run_command(&Notification { kind: Kind::Waiting, message: String::new() });
    controls.stop();
    assert_eq!(notifier.finish(&controls), [], "had it waited, the command would have been found slow");
}
