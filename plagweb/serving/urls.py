from django.urls import path

from plagweb.serving import views

urlpatterns = [path("healthz", views.healthz, name="healthz")]
