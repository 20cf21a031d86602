from django.urls import path

from . import views

urlpatterns = [
    path("sandbox/", views.sandbox, name="sandbox"),
    path("sandbox/open/", views.open_puzzle, name="sandbox-open"),
    path("sandbox/read/", views.read_moves, name="sandbox-read"),
    path("learn/", views.lessons, name="lessons"),
    path("learn/<slug:slug>/", views.lesson, name="lesson"),
]
