"""What a host's monitoring asks."""

import os

from django.conf import settings
from django.db import Error, connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest, multiprocess

from games.common.refusals import Refused
from games.play.live.writer import writer
from games.realtime.hub import hub


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "ok"})


@require_safe
def readiness(request: HttpRequest) -> HttpResponse:
    checks = {
        "database": True,
        "storing": writer.is_storing,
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
