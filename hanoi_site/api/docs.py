"""The API's own page, drawn from its OpenAPI schema."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from .root import api


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    shapes = schema["components"]["schemas"]

    def fields(content: dict[str, Any]) -> list[tuple[str, str, str]]:
        shape = content.get("application/json", {}).get("schema", {})
        shape = shape.get("anyOf", [shape.get("items", shape)])[0]
        shape = shapes[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape
        return [
            (name, type_of(own), own.get("description", ""))
            for name, own in shape.get("properties", {}).items()
        ]

    def type_of(shape: dict[str, Any]) -> str:
        if "$ref" in shape:
            return "{" + ", ".join(shapes[shape["$ref"].rpartition("/")[2]]["properties"]) + "}"
        options = shape.get("enum") or map(type_of, shape.get("anyOf", ()))
        return " | ".join(map(str, options)) or (
            f"[{type_of(shape['items'])}]" if shape.get("items") else shape.get("type", "any")
        )

    routes = [
        {
            "method": method.upper(),
            "path": path,
            "description": operation.get("description", ""),
            "group": operation["tags"][0],
            "takes": [
                *(
                    (p["name"], type_of(p["schema"]), p.get("description", ""))
                    for p in operation["parameters"]
                    if p["in"] != "path"
                ),
                *fields(operation.get("requestBody", {}).get("content", {})),
            ],
            "gives": fields(next(iter(operation["responses"].values())).get("content", {})),
        }
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    return render(request, "site/api_docs.html", {"routes": routes, "info": schema["info"]})
