//! Drives a headless browser: Chromium over its DevTools pipe, and Firefox over Marionette. Both speak JSON.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brand {
    Chromium,
    Firefox,
}

impl Brand {
    pub fn program(self) -> Option<PathBuf> {
        match self {
            Brand::Chromium => ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(support::on_path),
            Brand::Firefox => ["firefox-esr", "firefox"].into_iter().find_map(support::on_path),
        }
    }
}

/// Neither browser can look up a host, so neither calls home. The playground's server needs no look-up.
const CHROMIUM_OPTIONS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--remote-debugging-pipe",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const FIREFOX_SETTINGS: &str = r#"
    user_pref("marionette.port", 0);
    user_pref("browser.startup.page", 0);
    user_pref("network.dns.disabled", true);
    user_pref("network.proxy.type", 0);
"#;

pub struct Browser {
    brand: Brand,
    process: Child,
    requests: Box<dyn Write>,
    replies: BufReader<Box<dyn Read>>,
    /// Chromium's name for the tab.
    session: Value,
    /// The server of the last `visit`, as in `http://127.0.0.1:8000/`.
    origin: Option<String>,
    expects_complaints: bool,
    _profile: TempDir,
}

impl Browser {
    pub fn start(brand: Brand) -> Browser {
        let program = brand.program().unwrap_or_else(|| panic!("{brand:?} is missing"));
        if brand == Brand::Chromium { Browser::start_chromium(&program) } else { Browser::start_firefox(&program) }
    }

    fn connected(
        brand: Brand,
        process: Child,
        requests: impl Write + 'static,
        replies: impl Read + 'static,
        profile: TempDir,
    ) -> Browser {
        Browser {
            brand,
            process,
            requests: Box::new(requests),
            replies: BufReader::new(Box::new(replies)),
            session: Value::Null,
            origin: None,
            expects_complaints: false,
            _profile: profile,
        }
    }

    fn start_chromium(program: &Path) -> Browser {
        let profile = tempfile::tempdir().unwrap();
        // The pipe is descriptors 3 and 4. Chromium's sandbox refuses to run as root.
        let script = r#"[ "$(id -u)" != 0 ] || set -- "$@" --no-sandbox; exec timeout 1800 "$@" 3<&0 4>&1 >/dev/null"#;
        let mut command = Command::new("sh");
        command.args(["-c", script, "sh"]).arg(program).args(CHROMIUM_OPTIONS);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let requests = process.stdin.take().unwrap();
        let replies = process.stdout.take().unwrap();
        let mut browser = Browser::connected(Brand::Chromium, process, requests, replies, profile);
        browser.open_chromium_tab();
        browser
    }

    fn open_chromium_tab(&mut self) {
        self.session = Value::Null;
        let target = self.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        self.session =
            self.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take();
        for domain in ["Page", "Runtime", "Log", "Network"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
    }

    fn start_firefox(program: &Path) -> Browser {
        let profile = tempfile::tempdir().unwrap();
        fs::write(profile.path().join("user.js"), FIREFOX_SETTINGS).unwrap();
        let blank = profile.path().join("blank.html");
        fs::write(&blank, "<!doctype html>").unwrap();
        let mut command = Command::new("timeout");
        command.arg("1800").arg(program).args(["--headless", "--marionette", "--no-remote", "--profile"]);
        command.arg(profile.path()).env("HOME", profile.path());
        let mut process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let port: u16 = loop {
            if let Ok(Ok(port)) = fs::read_to_string(profile.path().join("MarionetteActivePort")).map(|it| it.parse()) {
                break port;
            }
            assert!(process.try_wait().unwrap().is_none(), "Firefox ended");
            std::thread::sleep(Duration::from_millis(50));
        };
        let socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
        let requests = socket.try_clone().unwrap();
        let mut browser = Browser::connected(Brand::Firefox, process, requests, socket, profile);
        let _greeting = browser.receive();
        browser.call("WebDriver:NewSession", json!({"timeouts": {"script": 600_000}}));
        // Its own first page allows no script.
        browser.call("WebDriver:Navigate", json!({"url": format!("file://{}", blank.display())}));
        browser
    }

    /// Firefox's window is never narrower than about 500 pixels.
    pub fn resize(&mut self, width: u64, height: u64) {
        if self.brand == Brand::Chromium {
            let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
            self.call("Emulation.setDeviceMetricsOverride", screen);
        } else {
            let toolbars = self.evaluate("return outerHeight - innerHeight").as_u64().unwrap();
            self.call("WebDriver:SetWindowRect", json!({"width": width, "height": height + toolbars}));
        }
    }

    /// Opens a page of `--report` at a `link` such as `#step=1`, and waits until it has read its log.
    pub fn open(&mut self, page: &Path, link: &str) {
        self.navigate(&format!("file://{}{link}", page.display()));
        let wait =
            "for (let tries = 0; document.body.ariaBusy && tries < 20000; tries++) await new Promise(setTimeout);";
        assert_eq!(self.evaluate(&format!("{wait} return document.body.ariaBusy")), Value::Null, "it does not open");
    }

    /// Loads a page from a server, to which it may send requests.
    pub fn visit(&mut self, address: &str) {
        // Otherwise an address that differs only in its fragment would load nothing.
        self.navigate("about:blank");
        self.origin = Some(address.split_inclusive('/').take(3).collect());
        self.navigate(address);
    }

    pub fn reload(&mut self) {
        if self.brand == Brand::Chromium {
            self.send("Page.reload", json!({}));
            self.wait_for_chromium_to_load();
        } else {
            self.call("WebDriver:Refresh", json!({}));
        }
    }

    /// Does something in a tab of its own, closes that, and comes back.
    pub fn in_another_tab(&mut self, action: impl FnOnce(&mut Browser)) {
        if self.brand == Brand::Chromium {
            let first = self.session.clone();
            self.open_chromium_tab();
            action(self);
            self.call("Page.close", json!({}));
            self.session = first;
            self.call("Page.bringToFront", json!({}));
        } else {
            let first = self.call("WebDriver:GetWindowHandle", json!({}))["value"].take();
            let second = self.call("WebDriver:NewWindow", json!({"type": "tab"}))["handle"].take();
            self.call("WebDriver:SwitchToWindow", json!({"handle": second}));
            action(self);
            self.call("WebDriver:CloseWindow", json!({}));
            self.call("WebDriver:SwitchToWindow", json!({"handle": first}));
        }
    }

    /// For what Chromium rightly complains of. It leaves the page, whose complaints may come late.
    pub fn expecting_complaints(&mut self, action: impl FnOnce(&mut Browser) -> Value) {
        self.expects_complaints = true;
        action(self);
        self.navigate("about:blank");
        self.expects_complaints = false;
    }

    fn navigate(&mut self, address: &str) {
        if self.brand == Brand::Chromium {
            self.send("Page.navigate", json!({"url": address}));
            self.wait_for_chromium_to_load();
        } else {
            self.call("WebDriver:Navigate", json!({"url": address}));
        }
    }

    fn wait_for_chromium_to_load(&mut self) {
        for event in ["Page.frameNavigated", "Page.loadEventFired"] {
            while self.receive()["method"] != event {}
        }
    }

    /// Runs the body of an asynchronous function among the page's own scripts.
    pub fn evaluate(&mut self, body: &str) -> Value {
        let expression = format!("(async () => {{ {body} }})()");
        if self.brand == Brand::Chromium {
            let request = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
            let mut reply = self.call("Runtime.evaluate", request);
            assert!(reply["exceptionDetails"].is_null(), "{reply}");
            return reply["result"]["value"].take();
        }
        let script = "const script = document.createElement('script');
            script.textContent = 'window.answer = ' + arguments[0];
            window.answer = Promise.reject('the script did not run');
            document.head.append(script);
            return window.answer;";
        self.call("WebDriver:ExecuteScript", json!({"script": script, "args": [expression]}))["value"].take()
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.send(method, parameters);
        loop {
            let mut reply = self.receive();
            if self.brand == Brand::Firefox {
                assert!(reply[2].is_null(), "{}", reply[2]);
                return reply[3].take();
            } else if reply["id"] == 1 {
                return reply["result"].take();
            }
        }
    }

    fn send(&mut self, method: &str, parameters: Value) {
        let packet = if self.brand == Brand::Chromium {
            // Nothing waits for the reply to a navigation.
            let id = if matches!(method, "Page.navigate" | "Page.reload") { 2 } else { 1 };
            let mut message = json!({"id": id, "method": method, "params": parameters});
            if !self.session.is_null() {
                message["sessionId"] = self.session.clone();
            }
            format!("{message}\0")
        } else {
            let message = json!([0, 1, method, parameters]).to_string();
            format!("{}:{message}", message.len())
        };
        self.requests.write_all(packet.as_bytes()).unwrap();
    }

    /// In Chromium, any error, console message or request on the way is a failure, but for those to a visited server.
    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.replies.read_until(if self.brand == Brand::Chromium { 0 } else { b':' }, &mut bytes).unwrap();
        bytes.pop().expect("the browser ended");
        if self.brand == Brand::Firefox {
            bytes = vec![0; String::from_utf8(bytes).unwrap().parse().unwrap()];
            self.replies.read_exact(&mut bytes).unwrap();
        }
        let message: Value = serde_json::from_slice(&bytes).unwrap();
        let url = message["params"]["request"]["url"].as_str().or(message["params"]["entry"]["url"].as_str());
        let is_served = url.zip(self.origin.as_ref()).is_some_and(|(url, origin)| url.starts_with(origin));
        let is_complaint = match message["method"].as_str() {
            _ if is_served => false,
            Some("Runtime.exceptionThrown" | "Runtime.consoleAPICalled" | "Log.entryAdded") => true,
            Some("Network.requestWillBeSent") => {
                let is_in_memory = url.is_some_and(|url| url.starts_with("data:") || url.starts_with("blob:"));
                message["params"]["type"] != "Document" && !is_in_memory
            }
            _ => !message["error"].is_null(),
        };
        assert!(!is_complaint || self.expects_complaints, "{message}");
        message
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends when its pipe does.
        if self.brand == Brand::Firefox {
            support::send_signal(&self.process, "TERM");
        }
        self.requests = Box::new(std::io::sink());
        let _ = self.process.wait();
    }
}
