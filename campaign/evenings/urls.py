from django.urls import include, path

from campaign.evenings.views import dates, evenings, notes

one_evening = [
    path("", evenings.read_evening, name="evening"),
    path("for-everyone/", evenings.for_everyone, name="evening-for-everyone"),
    path("split/", evenings.split, name="evening-split"),
    path("merge/", evenings.merge, name="evening-merge"),
    path("delete/", evenings.delete_evening, name="evening-delete"),
    path("note/", notes.add_note, name="evening-note"),
    path("reword/", notes.reword, name="evening-reword"),
    path("strike/", notes.strike, name="evening-strike"),
]

urlpatterns = [
    path("evenings/", evenings.list_evenings, name="evenings"),
    path("evenings/<int:evening_id>/", include(one_evening)),
    path("evenings/next/", dates.set_date, name="next-evening"),
    path("evenings/next.ics", dates.download, name="next-evening-file"),
    path("evenings/notes/new/", notes.add_note, name="note-new"),
    path("evenings/notes/<int:note_id>/", notes.find_note, name="note"),
    path("evenings/notes/<int:note_id>/edit/", notes.edit_note, name="note-edit"),
    path("evenings/notes/<int:note_id>/delete/", notes.delete_note, name="note-delete"),
]
