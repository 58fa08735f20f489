// Writes the page, its scripts and their licences. From the folder `playground`: node build/bundle.js OUT

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { build } from "esbuild";
import { readLessons } from "./lessons.js";
import { licences } from "./licences.js";

const out = argv[2];

const { metafile } = await build({
  entryPoints: [
    { in: "ui/main.js", out: "playground" },
    { in: "ui/playground.css", out: "playground" },
    { in: "engine/worker.js", out: "worker" },
  ],
  outdir: out,
  bundle: true,
  minify: true,
  metafile: true,
  // A browser that is too old must get far enough to say so.
  target: "es2018",
  supported: { bigint: true },
});

// Without a `<`, no lesson's text can end the element that it is in.
const lessons = JSON.stringify(readLessons("../samples")).replaceAll("<", "\\u003c");
const page = readFileSync("index.html", "utf8").replace("/* LESSONS */", () => lessons);
writeFileSync(join(out, "index.html"), page);
// The mark tells a browser that the text is UTF-8, which a plain file server does not.
writeFileSync(join(out, "licences.txt"), `\uFEFF${licences(Object.keys(metafile.inputs))}`);
