from django.urls import path

from . import views

urlpatterns = [
    path("sandbox/", views.sandbox, name="sandbox"),
    path("sandbox/open/", views.open_puzzle, name="sandbox-open"),
    path("sandbox/read/", views.read_moves, name="sandbox-read"),
]
