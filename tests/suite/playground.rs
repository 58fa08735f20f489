//! The playground in a browser, from a plain file server. `make playground-test` builds it and runs these.
//!
//! The stories of `tests/playground` stay on one page. Those here need a reload, a second tab or the server.

use std::fs;
use std::path::PathBuf;

use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::browser::{Brand, Browser};
use crate::file_server::FileServer;
use crate::support::{self, root, tests};

const FIRST_VIEW_BYTES: u64 = 3_000_000;

pub fn tests() -> Vec<Trial> {
    let is_wanted = std::env::var_os("CORTADO_TEST_PLAYGROUND").is_some();
    let tests = tests![stories_in_chromium, stories_in_firefox];
    let leave_out = |test: Trial| test.with_kind("needs make playground-test").with_ignored_flag(true);
    if is_wanted { tests } else { tests.into_iter().map(leave_out).collect() }
}

fn stories_in_chromium() {
    play_stories(Brand::Chromium);
}

fn stories_in_firefox() {
    play_stories(Brand::Firefox);
}

fn folder() -> PathBuf {
    root().join("target/playground")
}

fn script(name: &str) -> String {
    fs::read_to_string(root().join("tests/playground").join(name)).unwrap()
}

/// Runs a part of a story, once the playground has come to rest.
fn act(browser: &mut Browser, body: &str) -> Value {
    browser.evaluate(&format!("{} await finished(); {body}", script("helpers.js")))
}

fn play_stories(brand: Brand) {
    let mut browser = Browser::start(brand);
    browser.resize(1280, 720);
    let stories = [
        the_first_view_is_small,
        stories_on_one_page,
        each_lesson_prints_what_its_snapshot_has,
        a_failed_download_is_tried_again,
        a_link_holds_html_as_text_and_spares_the_draft,
        two_tabs_keep_both_drafts,
        the_policy_stops_a_request_to_another_origin,
    ];
    for story in stories {
        let server = FileServer::start(&folder());
        story(&mut browser, &server);
        for name in server.requests() {
            assert!(!name.contains('/') && folder().join(&name).exists(), "it asked for {name}");
        }
    }
    an_old_browser_is_told(&mut browser);
}

fn the_first_view_is_small(browser: &mut Browser, server: &FileServer) {
    browser.visit(&server.address());
    assert_eq!(act(browser, "return printed()"), json!(["counter1=1", "counter2=0"]));
    let compressed = |name: &String| {
        let output = support::command("gzip", &folder()).args(["-c", name]).output().unwrap();
        assert!(output.status.success());
        output.stdout.len() as u64
    };
    let size: u64 = server.requests().iter().map(compressed).sum();
    assert!(size <= FIRST_VIEW_BYTES, "{size} bytes in {:?}", server.requests());
}

fn stories_on_one_page(browser: &mut Browser, server: &FileServer) {
    browser.visit(&server.address());
    let stories = script("stories.js");
    let names = act(browser, &format!("{stories} return Object.keys(stories)"));
    let mut failures = Vec::new();
    for name in names.as_array().unwrap() {
        if let Value::String(failure) = act(browser, &format!("{stories} return play({name})")) {
            failures.push(format!("{name}: {failure}"));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn each_lesson_prints_what_its_snapshot_has(browser: &mut Browser, server: &FileServer) {
    browser.visit(&server.address());
    let names = act(browser, "return Array.from(byId('menu').lastChild.children, (option) => option.value)");
    let names: Vec<String> = serde_json::from_value(names).unwrap();
    let folders = support::children(&root().join("samples")).into_iter().filter(|path| path.is_dir());
    let left_out: Vec<_> = folders.map(|it| support::file_name(&it)).filter(|name| !names.contains(name)).collect();
    assert_eq!(left_out, ["execution-modes", "exploring", "visibility"]);
    for name in names {
        let play = format!(
            "fill('menu', '{name}');
            await finished();
            check(document.querySelector('iframe'), true);
            return [...printed(), `(${{status().match(/status \\d+/)}})`];"
        );
        let lines: Vec<String> = serde_json::from_value(act(browser, &play)).unwrap();
        let snapshot = fs::read_to_string(root().join(format!("tests/suite/snapshots/suite__lessons__{name}.snap")));
        let snapshot = snapshot.unwrap();
        for line in lines {
            assert!(snapshot.contains(&line), "{name} printed {line}");
        }
    }
}

fn a_failed_download_is_tried_again(browser: &mut Browser, server: &FileServer) {
    let retry = "byId('retry').click(); await finished(); check(notice(), ''); check(printed().length, 2);";
    server.break_downloads(Some("vm-"));
    browser.visit(&server.address());
    act(browser, "check(notice(), /JVM could not be downloaded/)");
    server.break_downloads(Some("jdk-"));
    act(browser, retry);
    act(browser, "paste(' '); await run(); check(notice(), /compiler and library could not be downloaded/)");
    server.break_downloads(None);
    act(browser, retry);

    let requests = server.requests();
    act(browser, "await run(); check(printed().length, 2);");
    assert_eq!(server.requests(), requests, "a further run needs the network");
}

fn a_link_holds_html_as_text_and_spares_the_draft(browser: &mut Browser, server: &FileServer) {
    let html =
        json!("</script><script>top.postMessage('ran', '*')</script><img src=x onerror=top.postMessage('ran','*')>");
    browser.visit(&server.address());
    let link = act(
        browser,
        &format!(
            "writeMain(`String text = ${{JSON.stringify({html})}}; System.out.println(text); throw new Error(text);`);
            const link = await share();
            write('// my draft');
            return link;"
        ),
    );
    browser.visit(&format!("{}&view=steps&step=9&by=instruction", link.as_str().unwrap()));
    act(
        browser,
        &format!(
            "check(printed(), [{html}]);
            check(source().includes({html}), true);
            check(byId('app').dataset.view, 'steps');
            check(await share(), /&view=steps&step=9&by=instruction$/);

            // At the last step, the page shows the source, the output and the exception.
            const messages = [];
            addEventListener('message', (event) => messages.push(event.data));
            await follow(location.hash.replace('step=9', 'step=99999'));
            check(await share(), /&step=[1-9]\\d&/);
            check(messages.includes('ran'), false);
            check(document.querySelector('#app :is(script, img)'), false);

            paste('// an edit of the link');
            check(location.hash, '');"
        ),
    );
    browser.reload();
    act(browser, "check(source(), /an edit of the link/); fill('menu', drafts()[1]); check(source(), '// my draft');");
    browser.reload();
    act(browser, "check(source(), '// my draft');");
}

fn two_tabs_keep_both_drafts(browser: &mut Browser, server: &FileServer) {
    browser.visit(&server.address());
    act(browser, "write('// common');");
    browser.in_another_tab(|browser| {
        browser.visit(&server.address());
        act(browser, "check(source(), '// common'); write('// second tab');");
    });
    act(
        browser,
        "await until(() => Object.values(localStorage).join().includes('second tab'));
        write('// first tab');
        check(notice(), /Another tab/);
        check(drafts().length, 2);
        fill('menu', drafts()[1]);
        check(source(), '// second tab');
        fill('menu', drafts()[0]);
        check(source(), '// first tab');",
    );
}

fn the_policy_stops_a_request_to_another_origin(browser: &mut Browser, server: &FileServer) {
    let other = FileServer::start(&folder());
    browser.visit(&server.address());
    let attempts = format!(
        "const refused = new Set();
        addEventListener('securitypolicyviolation', (event) => refused.add(event.effectiveDirective));
        const src = '{}';
        for (const tag of ['img', 'script', 'iframe']) document.body.append(Object.assign(document.createElement(tag), {{ src }}));
        await fetch(src).catch(() => {{}});
        await until(() => refused.size === 4);",
        other.address()
    );
    browser.expecting_complaints(|browser| act(browser, &attempts));
    assert_eq!(other.requests(), Vec::<String>::new());
}

fn an_old_browser_is_told(browser: &mut Browser) {
    let copy = tempfile::tempdir().unwrap();
    support::copy_folder(&folder(), copy.path());
    let page = fs::read_to_string(folder().join("index.html")).unwrap();
    let without_jspi = "<body><script>delete WebAssembly.Suspending; delete WebAssembly.promising</script>";
    fs::write(copy.path().join("index.html"), page.replacen("<body>", without_jspi, 1)).unwrap();
    browser.visit(&FileServer::start(copy.path()).address());
    let text = browser.evaluate("return document.body.innerText");
    assert!(text.as_str().unwrap().starts_with("This browser is too old"), "{text}");
}
