from django.urls import path

from .views import boards, puzzles

urlpatterns = [
    path("", puzzles.home, name="home"),
    path("puzzles/", puzzles.puzzles, name="puzzles"),
    path("custom/", puzzles.custom_puzzle, name="custom-puzzle"),
    path("puzzles/<slug:slug>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<slug:slug>/submit/", puzzles.submit, name="submit"),
    path("puzzles/<slug:slug>/leaderboard/", boards.puzzle_board, name="puzzle-board"),
    path("collections/<slug:slug>/", puzzles.puzzles, name="collection"),
    path("results/<int:pk>/", puzzles.result, name="result"),
    path("daily/", puzzles.daily, name="daily"),
    path("leaderboard/", boards.leaderboard, name="leaderboard"),
    path("players/<str:name>/", boards.profile, name="profile"),
    path("account/data/", boards.download_data, name="download-data"),
]
