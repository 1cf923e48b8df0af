from django.urls import path

from plagweb.serving import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("status/", views.status_page, name="status"),
    path("status/jobs/<uuid:pk>/", views.retry_job, name="retry_job"),
]
