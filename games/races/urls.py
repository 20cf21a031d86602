from django.urls import path

from . import views

urlpatterns = [
    path("races/", views.races, name="races"),
    path("races/new/", views.new_race, name="new-race"),
    path("race/<str:code>/", views.race, name="race"),
    path("race/<str:code>/qr.svg", views.qr_code, name="race-qr"),
]
