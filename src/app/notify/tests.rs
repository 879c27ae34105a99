use std::fs;

use super::*;
use crate::testing::settings;
#[cfg(feature = "notify")]
use crate::testing::web_server::WebServer;

/// Sends two notifications everywhere, and returns what is reported.
fn failures(lines: &str, message: &str) -> Vec<DeliveryError> {
    let mut notifier = Notifier::start(&settings(lines), PATIENCE);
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
    let (tell, greetings) = mpsc::channel();
    let address = listener.local_addr().unwrap();
    let server = thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let mut hello = [0; 4096];
            if client.read(&mut hello).unwrap() == 0 {
                return;
            }
            client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            tell.send(hello[0]).unwrap();
        }
    });
    assert_eq!(failures(&line, ""), [DeliveryError::NotSecure]);
    drop(std::net::TcpStream::connect(address));
    server.join().unwrap();
    let greetings: Vec<u8> = greetings.iter().collect();
    assert!(greetings.len() >= 2 && greetings.iter().all(|&first| first == 22), "a TLS handshake begins so");
    let dead = failures(&line, "");
    assert!(
        matches!(&dead[..], [DeliveryError::Unreachable { cause }] if !cause.contains("127.") && !cause.contains("Hush"))
    );
}

#[test]
#[cfg(not(feature = "notify"))]
fn a_build_that_cannot_post_says_so_at_the_start() {
    assert_eq!(
        Notifier::start(&settings("notify_url = 'http://127.0.0.1/x'"), PATIENCE).take_failures(),
        [DeliveryError::NotBuiltIn]
    );
}

#[test]
fn stop_does_not_wait_for_a_delivery() {
    let (mut notifier, controls) =
        (Notifier::start(&settings("notify_command = ['sleep', '6']"), PATIENCE), Controls::default());
    notifier.run_command(&Notification { kind: Kind::Waiting, message: String::new() });
    controls.stop();
    assert_eq!(notifier.finish(&controls), [], "had it waited, the command would have been found slow");
}

#[cfg(feature = "notify")]
mod posting {
    use super::*;

    fn notifier(url: &str) -> Notifier {
        Notifier::start(&settings(&format!("notify_url = '{url}'")), Duration::from_hours(1))
    }

    fn notification(kind: Kind, message: &str) -> Notification {
        Notification { kind, message: message.to_owned() }
    }

    fn await_posts(server: &WebServer, count: usize) {
        while server.requests().len() < count {
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[test]
    fn a_busy_server_is_tried_until_it_has_taken_the_post_once() {
        for kind in [Kind::NeedsPlayer, Kind::Finished] {
            let server = WebServer::answering_in_turn(&[Some(503), Some(503), Some(200)]);
            let mut notifier = notifier(&server.url);
            notifier.tell_player(&notification(kind, "word"));
            await_posts(&server, 3);
            notifier.revise(notification(kind, "too late"));
            let failures = notifier.finish(&Controls::default());
            assert_eq!((server.posts(), failures.is_empty()), (vec!["word".to_owned(); 3], kind == Kind::Finished));
        }
    }

    #[test]
    fn a_post_that_has_not_got_through_gives_way_to_what_is_true_now() {
        let server = WebServer::answering_in_turn(&[Some(503), Some(503), Some(503), Some(200)]);
        let mut notifier = notifier(&server.url);
        notifier.tell_player(&notification(Kind::NeedsPlayer, "old"));
        notifier.revise(notification(Kind::Waiting, "revised"));
        await_posts(&server, 2);
        notifier.tell_player(&notification(Kind::Finished, "over"));
        notifier.finish(&Controls::default());
        let mut posts = server.posts();
        posts.dedup();
        assert_eq!(posts, ["old", "revised", "over"]);
    }

    #[test]
    fn only_a_call_for_the_player_has_a_high_priority() {
        let server = WebServer::answering(Some(200));
        let mut notifier = notifier(&server.url);
        [Kind::Waiting, Kind::NeedsPlayer].into_iter().for_each(|kind| notifier.tell_player(&notification(kind, "")));
        notifier.finish(&Controls::default());
        let is_high = |head: &[String]| head.iter().any(|line| line == "priority: high");
        assert_eq!(server.requests().iter().map(|request| is_high(&request.head)).collect::<Vec<_>>(), [false, true]);
    }

    #[test]
    fn a_discord_webhook_gets_json_in_which_a_title_stays_plain_text() {
        let server = WebServer::answering(Some(204));
        let mut notifier = notifier(&server.url.replace("/Hush", "/api/webhooks/1/Hush"));
        notifier.tell_player(&notification(Kind::Finished, "on @everyone *x* [a](http://b) \"é\"."));
        assert_eq!(notifier.finish(&Controls::default()), []);
        let request = server.requests().remove(0);
        let content = r#"on \@everyone \*x\* \[a\](http:\/\/b) "é"."#;
        let expected = serde_json::json!({ "content": content, "allowed_mentions": { "parse": [] } });
        assert_eq!(serde_json::from_str::<serde_json::Value>(&request.body).unwrap(), expected);
        assert!(request.head.contains(&"content-type: application/json".to_owned()));
    }
}
