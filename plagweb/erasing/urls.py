from django.urls import path

from plagweb.erasing import views

urlpatterns = [
    path("submissions/<uuid:pk>/delete/", views.submission, name="erase_submission"),
    path("students/<uuid:pk>/delete/", views.student, name="erase_student"),
    path("assignments/<uuid:pk>/delete/", views.assignment, name="erase_assignment"),
    path("courses/<uuid:pk>/delete/", views.course, name="erase_course"),
    path("people/<uuid:pk>/delete/", views.person, name="erase_person"),
    path("sources/<uuid:pk>/delete/", views.source, name="erase_source"),
    path("collections/<uuid:pk>/delete/", views.collection, name="erase_collection"),
    path("retention/", views.retention_policy, name="retention"),
]
