"""Addresses to hand out, as text or as a QR code."""

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse

_SVG = '<svg xmlns="http://www.w3.org/2000/svg"'


def link_to(request: HttpRequest, path: str) -> str:
    return settings.HANOI_URL + path if settings.HANOI_URL else request.build_absolute_uri(path)


def qr_response(link: str) -> HttpResponse:
    picture = segno.make(link).svg_inline(light="#fff", omitsize=True, border=3)
    return HttpResponse(picture.replace("<svg", _SVG, 1), "image/svg+xml")
