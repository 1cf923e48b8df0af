from django.urls import path

from plagweb.library.views import collections, imports, sources

urlpatterns = [
    path("collections/", collections.collections, name="collections"),
    path("collections/<uuid:pk>/", collections.collection, name="collection"),
    path("collections/<uuid:pk>/settings/", collections.collection_settings, name="collection_settings"),
    path("collections/<uuid:pk>/rebuild/", collections.rebuild, name="rebuild"),
    path(
        "collections/<uuid:pk>/recheck/<uuid:assignment_pk>/",
        collections.recheck_assignment,
        name="recheck_assignment",
    ),
    path("collections/<uuid:pk>/sources/", imports.add_sources, name="add_sources"),
    path("collections/<uuid:pk>/addresses/", imports.add_addresses, name="add_addresses"),
    path("collections/<uuid:pk>/harvest/", imports.harvest, name="harvest"),
    path("collections/<uuid:pk>/import/", imports.steer_import, name="steer_import"),
    path("sources/<uuid:pk>/", sources.source, name="source"),
    path("sources/<uuid:pk>/file/", sources.source_file, name="source_file"),
    path("sources/<uuid:pk>/title/", sources.retitle, name="retitle"),
]
