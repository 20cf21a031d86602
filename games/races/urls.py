from django.urls import path

from . import ghost_views, views

urlpatterns = [
    path("races/", views.races, name="races"),
    path("races/new/", views.new_race, name="new-race"),
    path("race/<str:code>/", views.race, name="race"),
    path("race/<str:code>/qr.svg", views.qr_code, name="race-qr"),
    path("races/recorded/", ghost_views.recorded_rival, name="recorded-rival"),
    path("beat/<int:pk>/", ghost_views.beat, name="beat"),
    path("beat/<int:pk>/picture.png", ghost_views.picture, name="beat-picture"),
]
