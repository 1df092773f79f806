"""Generates Python types from a schema, as a user would, and reads documents with them."""

import importlib.util
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = "TheDocument"


def models(request: dict[str, Any]) -> dict[str, list[str]]:
    """The classes that the generator had to number, and the cases that its types refuse."""
    schema = request["schema"] | {"title": ROOT}
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "schema.json"), Path(folder, "generated.py")
        source.write_text(json.dumps(schema), encoding="utf-8")
        options = ["--input-file-type", "jsonschema", "--output-model-type", "pydantic_v2.BaseModel"]
        options += ["--use-title-as-name", "--formatters", "builtin",  "--input", str(source), "--output", str(output)]
        subprocess.run([sys.executable, "-m", "datamodel_code_generator", *options], check=True)
        classes = re.findall(r"^class (\w+)", output.read_text(encoding="utf-8"), re.MULTILINE)
        spec = importlib.util.spec_from_file_location("generated", output)
        assert spec and spec.loader
        sys.modules["generated"] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)

    text = json.dumps(schema)
    numbered = [name for name in classes if name[-1].isdigit() and f'"{name}"' not in text]
    refused = []
    for case in request["cases"]:
        try:
            getattr(module, ROOT).model_validate(case)
        except ValueError as error:
            refused.append(str(error)[:300])
    return {"numbered": numbered, "refused": refused}
