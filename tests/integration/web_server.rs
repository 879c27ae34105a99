//! A web server on a loopback port of its own, which keeps what is posted to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

pub struct WebServer {
    /// Its topic is `Hush`, which tests look for where it must not be.
    pub url: String,
    posts: Arc<Mutex<Vec<String>>>,
}

impl WebServer {
    /// With no status it never answers.
    pub fn answering(status: Option<u16>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}/Hush", listener.local_addr().unwrap()), posts: Arc::default() };
        let posts = server.posts.clone();
        thread::spawn(move || {
            let mut open = Vec::new();
            for mut client in listener.incoming().flatten().map(BufReader::new) {
                let head: Vec<String> =
                    client.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
                let length =
                    head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
                let mut body = String::new();
                client.by_ref().take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
                posts.lock().unwrap().extend(head.first().filter(|line| line.starts_with("POST /Hush ")).map(|_| body));
                match status {
                    Some(status) => drop(write!(
                        client.get_mut(),
                        "HTTP/1.1 {status} So\r\nLocation: /\r\nContent-Length: 0\r\n\r\n"
                    )),
                    None => open.push(client),
                }
            }
        });
        server
    }

    pub fn posts(&self) -> Vec<String> {
        self.posts.lock().unwrap().clone()
    }
}
