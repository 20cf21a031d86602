from django.urls import path

from . import reporting, views

urlpatterns = [
    path("compare/", views.side_by_side, name="side-by-side"),
    path("<int:pk>/", views.replay, name="replay"),
    path("<int:pk>/moves/", views.replay_moves, name="replay-moves"),
    path("<int:pk>/analysis/", views.analysis, name="analysis"),
    path("<int:pk>/report/", reporting.report, name="report"),
]
