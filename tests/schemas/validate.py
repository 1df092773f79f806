"""Other people's verdicts on our schemas: validate.py JOB FILE prints JSON."""

import copy
import json
import sys

sys.dont_write_bytecode = True
from models import models


def openapi(request):
    """Fails unless the schema is valid OpenAPI 3.0, and gives its verdict on each case."""
    from openapi_schema_validator import OAS30Validator
    from openapi_spec_validator import validate

    schema = request["schema"]
    root = {key: value for key, value in schema.items() if key != "components"}
    schemas = {**schema.get("components", {}).get("schemas", {}), "Root": root}
    info = {"title": "test", "version": "1"}
    validate({"openapi": "3.0.3", "info": info, "paths": {}, "components": {"schemas": schemas}})
    validator = OAS30Validator(schema)
    return [validator.is_valid(case) for case in request["cases"]]


def sdks(schema):
    """What each vendor's SDK makes of the schema, or null if it throws."""
    from anthropic import transform_schema
    from openai.lib._pydantic import _ensure_strict_json_schema

    try:
        by_anthropic = transform_schema(schema)
    except (TypeError, ValueError):
        by_anthropic = None
    own = copy.deepcopy(schema)
    return {"anthropic": by_anthropic, "openai": _ensure_strict_json_schema(own, path=(), root=own)}


with open(sys.argv[2], encoding="utf-8") as file:
    print(json.dumps({"openapi": openapi, "sdks": sdks, "models": models}[sys.argv[1]](json.load(file))))
