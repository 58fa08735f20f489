// What a user of the playground does and sees. `suite/playground.rs` puts this before each part of a story.

const byId = (id) => document.getElementById(id);
const texts = (selector) => Array.from(document.querySelectorAll(selector), (element) => element.textContent);
const printed = () => texts("#output .out:not(.removed)");
const errors = () => texts("#output .err:not(.removed)").join("\n");
const source = () => texts(".cm-line").join("\n");
const status = () => byId("status").textContent;
const notice = () => (byId("notice").hidden ? "" : byId("notice-text").textContent);
const drafts = () => Array.from(byId("menu").querySelector("optgroup").children, (option) => option.value);
const describe = () => `status: ${status()}; notice: ${notice()}; output: ${byId("output").innerText.slice(-600)}`;

function check(found, expected) {
  let isRight = JSON.stringify(found) === JSON.stringify(expected);
  if (expected instanceof RegExp) isRight = expected.test(found);
  if (typeof expected === "boolean") isRight = Boolean(found) === expected;
  if (!isRight) throw new Error(`expected ${expected}, found ${JSON.stringify(found)}; ${describe()}`);
}

async function until(condition) {
  const deadline = performance.now() + 120_000;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error(`waited in vain for ${condition}; ${describe()}`);
    await new Promise((done) => setTimeout(done, 5));
  }
}

/** Until the run has ended, and its page is drawn. */
const finished = () => until(() => byId("output").ariaBusy === "false" && !document.querySelector("iframe[aria-busy]"));

function press(key, modifiers) {
  const event = new KeyboardEvent("keydown", { key, ...modifiers, bubbles: true, cancelable: true });
  document.querySelector(".cm-content").dispatchEvent(event);
}

function paste(text) {
  const event = new Event("paste", { bubbles: true, cancelable: true });
  event.clipboardData = { getData: () => text };
  document.querySelector(".cm-content").dispatchEvent(event);
}

function write(text) {
  press("a", { ctrlKey: true });
  paste(text);
}

function fill(id, value) {
  byId(id).value = value;
  byId(id).dispatchEvent(new Event(byId(id).matches("select") ? "change" : "input"));
}

function run() {
  press("Enter", { ctrlKey: true });
  return finished();
}

/** Begins a new program, whose `main` has these statements. */
function writeMain(statements, members = "") {
  fill("menu", "+new");
  byId("stop").click();
  write(`public class Main {\n public static void main(String[] args) throws Exception {\n${statements}\n}\n${members}}`);
}

async function share() {
  byId("share").click();
  await until(() => byId("sharing").open);
  byId("close-sharing").click();
  return byId("link").value;
}

/** As if the link were pasted into the address bar of this tab. */
async function follow(fragment) {
  byId("dismiss").click();
  byId("output").ariaBusy = null;
  location.hash = fragment;
  await finished();
}

async function fragmentOf(json) {
  const stream = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return `#program=${bytes.toBase64({ alphabet: "base64url", omitPadding: true })}`;
}
