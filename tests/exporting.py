"""Make an export, and ask its reader in Node."""

import json
import subprocess
from base64 import b64encode

from helpers import ROOT, call

from puzzlebase.query.export.scripts import joined

#: The reader is loaded from its text, so that no package.json has to call it a module.
_PROGRAM = """
import { readFileSync } from "node:fs";
const source = readFileSync("puzzlebase.js", "base64");
const { openHints } = await import(`data:text/javascript;base64,${source}`);
const attempt = async (work) => {
  try { return await work(); } catch (error) { return { error: error.message }; }
};
const given = JSON.parse(readFileSync(0, "utf8"));
const open = () => openHints(readFileSync("hints.bin"));
console.log(JSON.stringify(await attempt(async () => { BODY })));
"""
_PROBE = """
const { probe } = await open();
return Promise.all(given.boards.map((board) => attempt(() => probe(board, given.options))));
"""


def export(folder, *arguments):
    outcome = call("export", *arguments, "-o", folder)
    assert outcome.code == 0, outcome.err
    return folder


def in_node(folder, body, given=None):
    """What some JavaScript returns. It has `given`, `openHints`, `open` and `attempt`."""
    command = ["node", "--input-type=module", "-e", _PROGRAM.replace("BODY", body)]
    done = subprocess.run(
        command, input=json.dumps(given), capture_output=True, text=True, cwd=folder, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def module_url(file):
    """An address from which Node can import a module, joined with those that it imports."""
    return f"data:text/javascript;base64,{b64encode(joined(file).encode()).decode()}"


def reader_modules(*names):
    """The addresses of some of the reader's own modules."""
    return [module_url(ROOT / "query/export/static/reader" / f"{name}.js") for name in names]


def probe(folder, boards, **options):
    """The reader's answer for each board, or its error."""
    return in_node(folder, _PROBE, {"boards": boards, "options": options})
