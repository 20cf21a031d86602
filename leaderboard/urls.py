from django.urls import path

from . import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("puzzles/<slug:slug>/leaderboard/", views.puzzle_board, name="puzzle-board"),
]
