//! A web server on a loopback port of its own, which keeps what is posted to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

pub struct WebServer {
    /// Its topic is `Hush`, which tests look for where it must not be.
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

#[derive(Clone, Debug)]
pub struct Request {
    /// The request's line and its headers, in lower case.
    pub head: Vec<String>,
    pub body: String,
}

impl WebServer {
    /// With no status it never answers.
    pub fn answering(status: Option<u16>) -> Self {
        Self::answering_in_turn(&[status])
    }

    /// The last status is for all further requests.
    pub fn answering_in_turn(statuses: &[Option<u16>]) -> Self {
        Self::serving(statuses, "")
    }

    /// The same, with this as the body of each answer.
    pub fn serving(statuses: &[Option<u16>], file: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}/Hush", listener.local_addr().unwrap()), requests: Arc::default() };
        let (requests, statuses, file) = (server.requests.clone(), statuses.to_vec(), file.to_owned());
        thread::spawn(move || {
            let mut open = Vec::new();
            for (index, mut client) in listener.incoming().flatten().map(BufReader::new).enumerate() {
                let lines = client.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let head: Vec<String> = lines.map(|line| line.to_lowercase()).collect();
                let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                let mut body = String::new();
                client.by_ref().take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
                requests.lock().unwrap().push(Request { head, body });
                match statuses[index.min(statuses.len() - 1)] {
                    Some(status) => drop(write!(
                        client.get_mut(),
                        "HTTP/1.1 {status} So\r\nLocation: /\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{file}",
                        file.len()
                    )),
                    None => open.push(client),
                }
            }
        });
        server
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    /// What was posted to the topic.
    pub fn posts(&self) -> Vec<String> {
        let is_to_topic = |request: &Request| request.head.first().is_some_and(|line| line.starts_with("post /hush "));
        self.requests().into_iter().filter(is_to_topic).map(|request| request.body).collect()
    }
}
