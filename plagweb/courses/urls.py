from django.urls import path

from plagweb.courses.views import assignments, courses, rosters, submissions

urlpatterns = [
    path("", courses.home, name="home"),
    path("courses/new/", courses.new_course, name="new_course"),
    path("courses/<uuid:pk>/", courses.course, name="course"),
    path("courses/<uuid:pk>/settings/", courses.course_settings, name="course_settings"),
    path("courses/<uuid:pk>/readings/", courses.readings, name="readings"),
    path("courses/<uuid:pk>/teachers/", courses.teachers, name="teachers"),
    path(
        "courses/<uuid:pk>/teachers/<uuid:teacher_pk>/remove/", courses.remove_teacher, name="remove_teacher"
    ),
    path("courses/<uuid:pk>/roster/", rosters.roster, name="roster"),
    path("courses/<uuid:pk>/roster/preview/", rosters.preview_roster, name="preview_roster"),
    path("courses/<uuid:pk>/roster/import/", rosters.import_roster, name="import_roster"),
    path("courses/<uuid:pk>/roster/invitation/", rosters.renew_invitation, name="renew_invitation"),
    path("students/<uuid:pk>/merge/<uuid:place_pk>/", rosters.merge_students, name="merge_students"),
    path("join/<slug:token>/", rosters.join, name="join"),
    path("courses/<uuid:pk>/assignments/new/", assignments.new_assignment, name="new_assignment"),
    path("assignments/<uuid:pk>/settings/", assignments.assignment_settings, name="assignment_settings"),
    path("assignments/<uuid:pk>/upload/", submissions.upload, name="upload"),
    path("assignments/<uuid:pk>/hand-in/", submissions.hand_in, name="hand_in"),
    path("check/", submissions.single_check, name="single_check"),
    path("imports/<uuid:pk>/", submissions.batch, name="batch"),
    path("submissions/<uuid:pk>/authors/", submissions.authors, name="authors"),
    path("twins/<uuid:pk>/", submissions.answer_twins, name="answer_twins"),
]
