from django.urls import path

from . import views

urlpatterns = [
    path("train/", views.train, name="train"),
    path("rush/", views.rush, name="rush"),
    path("rush/<int:pk>/card/", views.rush_card, name="rush-card"),
]
