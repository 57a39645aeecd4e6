"""Joining modules keeps their meaning, or else refuses."""

import shutil

import pytest
from exporting import in_node, module_url

from puzzlebase.query.export.scripts import joined

pytestmark = pytest.mark.no_tables


@pytest.mark.skipif(not shutil.which("node"), reason="it runs in Node.js")
def test_equal_names_stay_apart_and_a_shared_module_runs_once(tmp_path):
    (tmp_path / "in").mkdir()
    modules = {
        "puzzlebase.js": "",
        "log.js": "export const log = [];\n",
        "a.js": 'import { log } from "./log.js";\nconst own = 1;\n'
        "export const a = log.push(own);\n",
        "in/a.js": 'import { log } from "../log.js";\nconst own = 2;\n'
        "export function b() { log.push(own); return log; }\n",
        "main.js": '// Main.\n\nimport { a } from "./a.js";\nimport {\n  b,\n} from "./in/a.js";\n'
        "export const result = [a, b()];\n",
    }
    for name, text in modules.items():
        (tmp_path / name).write_text(text)
    body = "return (await import(given)).result;"
    assert in_node(tmp_path, body, module_url(tmp_path / "main.js")) == [1, [1, 2]]


@pytest.mark.parametrize(
    "text", ["export default 1;", "export let a = 1;", 'import * as b from "./b.js";']
)
def test_what_a_scope_cannot_stand_for_is_refused(tmp_path, text):
    (tmp_path / "a.js").write_text(text + "\n")
    (tmp_path / "main.js").write_text('import { a } from "./a.js";\n')
    with pytest.raises(ValueError, match="only named imports"):
        joined(tmp_path / "main.js")
