"""Pages about the server itself."""

import os
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest, multiprocess

from games.accounts.refusals import Refused
from games.play.live.hub import hub
from games.play.live.writer import writer

from .api import api


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@require_safe
def readiness(request: HttpRequest) -> HttpResponse:
    checks = {
        "database": True,
        "storing": not writer.is_failing,
        "redis": hub.relay.is_up if hub.relay else None,
    }
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM play_attempt LIMIT 1")
    except Error:
        checks["database"] = False
    return JsonResponse(checks, status=503 if False in checks.values() else 200)


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.HANOI_METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(
        request.headers.get("Authorization", ""), f"Bearer {settings.HANOI_METRICS_TOKEN}"
    ):
        raise Refused("bad_token", "Metrics need HANOI_METRICS_TOKEN as a bearer token.", 401)
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)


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
        return " | ".join(options) or (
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
