from django.urls import path

from plagweb.library import views

urlpatterns = [
    path("collections/", views.collections, name="collections"),
    path("collections/<uuid:pk>/", views.collection, name="collection"),
    path("collections/<uuid:pk>/settings/", views.collection_settings, name="collection_settings"),
    path("collections/<uuid:pk>/sources/", views.add_sources, name="add_sources"),
    path("sources/<uuid:pk>/", views.source, name="source"),
]
