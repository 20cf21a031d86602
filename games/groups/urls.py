from django.urls import path

from . import roster_views, views

urlpatterns = [
    path("", views.my_groups, name="groups"),
    path("join/", views.join, name="join-group"),
    path("<str:code>/", views.group_page, name="group"),
    path("<str:code>/qr.svg", views.join_qr, name="group-qr"),
    path("<str:code>/delete/", views.delete_group, name="delete-group"),
    path("<str:code>/roster/", roster_views.roster_page, name="roster"),
    path("<str:code>/roster/<int:row_id>/", roster_views.row_page, name="roster-row"),
]
