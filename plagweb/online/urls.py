from django.urls import path

from plagweb.online import views

urlpatterns = [
    path("online/", views.providers, name="providers"),
    path("online/<slug:name>/", views.provider, name="provider"),
    path("online/searches/<uuid:pk>/", views.online_progress, name="online_progress"),
    path("online/searches/<uuid:pk>/retry/", views.retry_online, name="retry_online"),
]
