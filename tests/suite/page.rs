//! Drives the page in headless Chromium, over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use libtest_mimic::Trial;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{self, needing, root, tests};

pub fn tests() -> Vec<Trial> {
    let tests = tests![steps_to_the_overwrite, a_programs_text_stays_text, every_step_of_the_lessons_can_be_drawn];
    tests.into_iter().map(|test| needing(test, chromium().is_some(), "Chromium")).collect()
}

fn steps_to_the_overwrite() {
    let mut browser = Browser::start();
    browser.open(&root().join("samples/single-counter"), &["SingleTest"]);
    let counter = "document.querySelector('.class [data-name=counter2]').dataset.value";
    for _ in 0..100 {
        if browser.text("#source .current").contains("counter2 = 0") {
            break;
        }
        browser.press("ArrowRight");
    }
    assert_eq!(browser.evaluate(counter), "1");
    browser.press("ArrowRight");
    assert_eq!(browser.evaluate(counter), "0");
    assert!(browser.text(".class .changed").starts_with("counter2"));
    let link = browser.evaluate("document.querySelector('#position').hash");
    browser.press("ArrowRight");
    assert!(browser.text("#caption").contains("overwrites what the constructor stored"));
    browser.press("End");
    assert_eq!(browser.text("#output"), "counter1=1\ncounter2=0\n");

    browser.evaluate(&format!(
        "new Promise((done) => {{ addEventListener('hashchange', done); location.hash = {link}; }})"
    ));
    browser.press("i");
    browser.press("ArrowLeft");
    assert!(browser.text("#bytecode .current").ends_with("putstatic Single.counter2"));
    assert_eq!((browser.text(".running .operand .value"), browser.evaluate(counter)), ("0".into(), json!("1")));
}

fn a_programs_text_stays_text() {
    let mut browser = Browser::start();
    browser.open(&support::fixture("endings").join("classes"), &["Main", "returned"]);
    browser.press("End");
    assert!(browser.text("#output").starts_with(r"</script><img src=x onerror=alert(1)>\u001b[2J"));
    let field = browser.evaluate("document.querySelector('[data-name=hostile]').dataset.value");
    assert!(field.as_str().unwrap().contains(r"\ud800/* RUN */"));
    assert_eq!(browser.evaluate("document.images.length"), 0);
}

fn every_step_of_the_lessons_can_be_drawn() {
    let mut browser = Browser::start();
    for lesson in ["memory-areas", "hot-deployment", "initialization-deadlock", "failed-initialization", "verification"]
    {
        browser.open(&root().join("samples").join(lesson), &["--lang", "zh", "Main"]);
        browser.evaluate("const next = document.querySelector('#forward'); while (!next.disabled) next.click()");
        assert!(browser.text("#caption").contains("退出"), "{lesson}");
    }
}

fn chromium() -> Option<PathBuf> {
    ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(support::on_path)
}

struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    folder: TempDir,
    pages: usize,
}

impl Browser {
    fn start() -> Browser {
        let folder = tempfile::tempdir().unwrap();
        // The pipe is descriptors 3 and 4. Chromium's sandbox refuses to run as root.
        let script = r#"[ "$(id -u)" != 0 ] || set -- "$@" --no-sandbox; exec timeout 300 "$@" 3<&0 4>&1 >/dev/null"#;
        let mut command = Command::new("sh");
        command.args(["-c", script, "sh"]).arg(chromium().expect("Chromium is missing"));
        command.args([
            "--headless",
            "--disable-gpu",
            "--no-first-run",
            "--remote-debugging-pipe",
            "--window-size=1280,720",
        ]);
        command.args([
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
        ]);
        command.arg(format!("--user-data-dir={}/profile", folder.path().display()));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Browser { process, replies, session: Value::Null, folder, pages: 0 };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        browser.session =
            browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take();
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    /// Runs a program with `--report`, and shows the page.
    fn open(&mut self, class_path: &Path, arguments: &[&str]) {
        self.pages += 1;
        let page = self.folder.path().join(format!("{}.html", self.pages));
        support::run(support::cortado(root()).arg("--report").arg(&page).arg("-cp").arg(class_path).args(arguments));
        self.send("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        self.receive(|message| message["method"] == "Page.frameNavigated");
        self.receive(|message| message["method"] == "Page.loadEventFired");
        self.evaluate("(async () => { while (document.body.ariaBusy) await new Promise(requestAnimationFrame); })()");
    }

    fn press(&mut self, key: &str) {
        self.call("Input.dispatchKeyEvent", json!({"type": "rawKeyDown", "key": key}));
    }

    fn text(&mut self, selector: &str) -> String {
        self.evaluate(&format!("document.querySelector('{selector}')?.textContent ?? ''")).as_str().unwrap().into()
    }

    fn evaluate(&mut self, script: &str) -> Value {
        let mut reply = self.call("Runtime.evaluate", json!({"expression": script, "awaitPromise": true}));
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].take()
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.send(method, parameters);
        self.receive(|message| message["id"] == 1)["result"].take()
    }

    fn send(&mut self, method: &str, parameters: Value) {
        // Nothing waits for the reply to a navigation.
        let mut message =
            json!({"id": if method == "Page.navigate" { 2 } else { 1 }, "method": method, "params": parameters});
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes()).unwrap();
    }

    /// Any error, console message or request on the way fails the test.
    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            let message: Value = serde_json::from_slice(bytes.strip_suffix(&[0]).expect("Chromium ended")).unwrap();
            let is_complaint = match message["method"].as_str() {
                Some("Runtime.exceptionThrown" | "Runtime.consoleAPICalled" | "Log.entryAdded") => true,
                Some("Network.requestWillBeSent") => {
                    let url = message["params"]["request"]["url"].as_str().unwrap();
                    url != "data:," && !url.ends_with(&format!("/{}.html", self.pages))
                }
                _ => !message["error"].is_null(),
            };
            assert!(!is_complaint, "{message}");
            if is_wanted(&message) {
                return message;
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends when its pipe does.
        let _ = self.process.wait();
    }
}
