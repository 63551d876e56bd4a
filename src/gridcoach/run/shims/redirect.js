// Runs before a JavaScript source: it then reads the board, and writes only here.
const fs = require("fs");
const { resolve } = require("path");

const [board, written] = ["gridcoach.in", "gridcoach.out"].map((name) => resolve(name));
// Windows has no such files, though nearly every program for a contest judge reads the first.
const standard = { "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2 };

function redirect(owner, name, writes) {
  const real = owner[name];
  if (!real) return;
  owner[name] = (file, ...rest) => {
    const writing = writes ?? /[wa]/.test(typeof rest[0] === "string" ? rest[0] : "");
    // Node itself comes here for the source.
    const kept = typeof file === "number" || file === "/dev/null" || (!writing && /\.[cm]?js$/.test(file));
    if (file in standard) return real(name.includes("File") ? standard[file] : file, ...rest);
    return real(kept ? file : writing ? written : board, ...rest);
  };
}

for (const [name, writes] of Object.entries({ readFile: false, writeFile: true, appendFile: true, open: null })) {
  redirect(fs, name, writes);
  redirect(fs, `${name}Sync`, writes);
}
for (const name of ["writeFile", "appendFile"]) redirect(fs.promises, name, true);
for (const name of ["unlinkSync", "rmSync", "renameSync", "copyFileSync"]) fs[name] = () => {};
