from django.urls import path

from .views import editing, managing, playing, watching

urlpatterns = [
    path("events/", watching.events, name="events"),
    path("events/new/", editing.new_event, name="new-event"),
    path("events/<str:code>/", watching.event, name="event"),
    path("events/<str:code>/projector/", watching.projector, name="event-projector"),
    path("events/<str:code>/qr.svg", watching.qr_code, name="event-qr"),
    path("events/<str:code>/standings.csv", watching.table_as_csv, name="event-csv"),
    path("events/<str:code>/problems/<int:number>/", playing.problem, name="event-problem"),
    path("events/<str:code>/edit/", editing.edit_event, name="edit-event"),
    path("events/<str:code>/manage/", managing.manage, name="manage-event"),
    path("events/<str:code>/entrants/<int:pk>/", managing.entrant, name="event-entrant"),
    path("events/<str:code>/curate/", managing.curate, name="curate-event"),
    path("race/<str:code>/knockout/", managing.knockout_from_room, name="room-knockout"),
]
