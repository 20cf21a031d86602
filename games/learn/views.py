from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from .lessons import LESSONS


@require_safe
def lessons(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/lessons.html", {"lessons": LESSONS.values()})


@require_safe
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in LESSONS:
        raise Http404
    slugs = list(LESSONS)
    number = slugs.index(slug) + 1
    context = {"lesson": LESSONS[slug], "number": number, "data": LESSONS[slug].data()}
    following = LESSONS[slugs[number]] if number < len(slugs) else None
    return render(request, f"learn/lessons/{slug}.html", context | {"following": following})
