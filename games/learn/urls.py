from django.urls import path

from . import views

urlpatterns = [
    path("learn/", views.lessons, name="lessons"),
    path("learn/<slug:slug>/", views.lesson, name="lesson"),
]
