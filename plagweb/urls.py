from django.urls import include, path

urlpatterns = [
    path("", include("plagweb.accounts.urls")),
    path("", include("plagweb.library.urls")),
    path("", include("plagweb.courses.urls")),
    path("", include("plagweb.reports.urls")),
    path("", include("plagweb.online.urls")),
    path("", include("plagweb.erasing.urls")),
    path("", include("plagweb.serving.urls")),
]
