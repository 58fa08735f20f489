//! A plain file server on 127.0.0.1, which has a folder's files in a sub-folder and sends no special header.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const SUB_FOLDER: &str = "/~teacher/java%20course/";

#[derive(Default)]
struct State {
    requests: Vec<String>,
    /// A download of a file whose name starts with this breaks off halfway.
    broken: Option<String>,
}

pub struct FileServer {
    port: u16,
    state: Arc<Mutex<State>>,
}

impl FileServer {
    /// Each has a port of its own, and so an origin with empty storage.
    pub fn start(folder: &Path) -> FileServer {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = FileServer { port: listener.local_addr().unwrap().port(), state: Arc::default() };
        let state = server.state.clone();
        let folder = folder.to_owned();
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let state = state.clone();
                let folder = folder.clone();
                std::thread::spawn(move || answer(socket, folder, &state));
            }
        });
        server
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}{SUB_FOLDER}", self.port)
    }

    /// The names of the files asked for. A request outside the sub-folder has its whole path.
    pub fn requests(&self) -> Vec<String> {
        self.state.lock().unwrap().requests.clone()
    }

    pub fn break_downloads(&self, prefix: Option<&str>) {
        self.state.lock().unwrap().broken = prefix.map(str::to_owned);
    }
}

fn answer(mut socket: TcpStream, folder: PathBuf, state: &Mutex<State>) -> io::Result<()> {
    let lines = BufReader::new(&socket).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(path) = head.first().and_then(|line| line.split([' ', '?']).nth(1)) else { return Ok(()) };
    let name = match path.strip_prefix(SUB_FOLDER) {
        Some("") => "index.html",
        name => name.unwrap_or(path),
    };
    state.lock().unwrap().requests.push(name.to_owned());
    if name.contains('/') || !folder.join(name).is_file() {
        return socket.write_all(b"HTTP/1.0 404 Not Found\r\n\r\n");
    }

    let bytes = fs::read(folder.join(name))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        _ => "application/octet-stream",
    };
    write!(socket, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\r\n", bytes.len())?;
    let is_broken = state.lock().unwrap().broken.as_ref().is_some_and(|prefix| name.starts_with(prefix));
    socket.write_all(if is_broken { &bytes[..bytes.len() / 2] } else { &bytes })
}
